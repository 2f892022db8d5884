"""Checks request bodies against Discord's OpenAPI file."""

import functools
import json
from pathlib import Path

from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match

from tests.standin.errors import Refusal, Refused

_STANDARD = Draft202012Validator.VALIDATORS


class OpenApi:
    def __init__(self, path):
        self._document = json.loads(Path(path).read_text(encoding="utf-8"))
        keywords = {"type": _type, "oneOf": self._union("oneOf"), "anyOf": self._union("anyOf")}
        self._validator = validators.extend(Draft202012Validator, keywords)(self._document)

    def check(self, route, body):
        operation = self._document["paths"][route.template][route.method.lower()]
        if "requestBody" not in operation:
            return
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        error = best_match(self._validator.evolve(schema=schema).iter_errors(body))
        if error:
            raise Refused(Refusal.INVALID_BODY, f"{error.json_path}: {error.message[-300:]}")

    def _union(self, keyword):
        """Go straight to the only branch that can match: far faster, and a clearer error."""

        def check(validator, branches, instance, schema):
            possible = [branch for branch in branches if self._could_match(branch, instance)]
            if len(possible) == 1:
                return validator.descend(instance, possible[0])
            return _STANDARD[keyword](validator, branches, instance, schema)

        return check

    def _could_match(self, branch, instance):
        if branch.get("type") == "null":
            return instance is None
        if "$ref" not in branch or not isinstance(instance, dict) or "type" not in instance:
            return True
        target = self._document["components"]["schemas"][branch["$ref"].rpartition("/")[2]]
        tags = target.get("properties", {}).get("type", {}).get("enum")
        return tags is None or instance["type"] in tags


def _type(validator, expected, instance, schema):
    # Discord takes an id as a number too, and discord.py often sends it so.
    if schema.get("format") == "snowflake" and type(instance) is int:
        return ()
    return _STANDARD["type"](validator, expected, instance, schema)


load = functools.cache(OpenApi)

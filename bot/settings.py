"""The operator's settings, from the environment or a `.env` file."""

import os
import re
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from typing import Any, Literal, Self

from dotenv.parser import Binding, parse_stream
from pydantic import (
    AnyHttpUrl,
    AnyWebsocketUrl,
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

_FILE = Path(".env")
_QUOTED = re.compile(r"""^(["'])(.*)\1$""")
_DEFAULT_DATABASE = "penguin.db"
_CONTROL = re.compile(r"[\a-\r]")  # from a quote that ends on a later line, or from "C:\new"
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|\[::1]")
_VARIABLE = re.compile(r"\$\{.*\}")
_INVISIBLE = re.compile(r"(?m)^[\ufeff\u200b]+")  # from joining two files, or from a web page
_DATABASE_ADDRESS = re.compile(r"(?im)^[^#\n]*(postgres|sqlite)[\w+]*://")


class SettingsError(Exception):
    """A setting cannot be used. The message is one sentence, and never holds a secret."""


class Settings(BaseModel):
    model_config = ConfigDict(hide_input_in_errors=True, frozen=True)

    discord_token: SecretStr | None = None
    database_url: str = Field(default=f"sqlite:///{_DEFAULT_DATABASE}", repr=False)
    message_content: bool = False
    shard_count: int = Field(default=1, ge=1)
    shard_ids: list[int] | None = None
    discord_api_url: AnyHttpUrl | None = None
    discord_gateway_url: AnyWebsocketUrl | None = None
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    public_url: AnyHttpUrl | None = None
    web_host: str = "127.0.0.1"
    web_port: int = Field(default=8080, ge=1, le=65535)
    privacy_policy_url: AnyHttpUrl | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @model_validator(mode="before")
    @classmethod
    def _unwrapped(cls, given: dict[str, Any]) -> dict[str, Any]:
        """`docker --env-file` keeps quotes, and `echo >> .env` can join two lines."""
        values = {name: given[name] for name in given if name in cls.model_fields}
        for name, value in values.items():
            if isinstance(value, str):
                if other := re.search(f"({_names()})=", value):
                    raise ValueError(f"{name.upper()} runs on into {other[1]}: give each a line")
                values[name] = _QUOTED.sub(r"\2", value.strip()).strip()
        return {name: value for name, value in values.items() if value != ""}

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        token = value.removeprefix("Bot ").strip()
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise ValueError("it holds a space or a character that no token has")
        return token or None

    @field_validator("public_url")
    @classmethod
    def _safe_origin(cls, url: AnyHttpUrl | None) -> AnyHttpUrl | None:
        if url and url.scheme == "http" and not _LOOPBACK.fullmatch(url.host or ""):
            raise ValueError("it must begin with https://, or sign-ins could be read on the way")
        if url and (url.path != "/" or url.query or url.fragment or url.username or url.password):
            raise ValueError("it must end with the host or its port, as https://cards.example.org")
        return url

    @property
    def public_origin(self) -> str:
        """As a browser writes it in an Origin header. Empty without a PUBLIC_URL."""
        return str(self.public_url or "").removesuffix("/")

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: str) -> str:
        return value.upper()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, value: Any) -> Any:
        return value.strip("[] ").replace(",", " ").split() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if any(not 0 <= shard < self.shard_count for shard in self.shard_ids or ()):
            raise ValueError(
                f"SHARD_IDS must lie between 0 and {self.shard_count - 1},"
                f" as SHARD_COUNT is {self.shard_count}"
            )
        return self


def _names() -> str:
    return "|".join(Settings.model_fields).upper()


def _entries() -> Iterator[tuple[int, Binding]]:
    """Those of .env that are not comments, each with the number of its first line."""
    text = _FILE.read_text(encoding="utf-8") if _FILE.exists() and not _FILE.is_dir() else ""
    if "\0" in text:
        raise UnicodeError  # UTF-16 without its mark
    for entry in parse_stream(StringIO(_INVISIBLE.sub("", text))):
        if entry.key or entry.error:
            written, line = entry.original  # with the blank lines before it
            yield line + written.removesuffix(written.lstrip()).count("\n"), entry


def unused_lines() -> list[int]:
    known = {*Settings.model_fields, "postgres_password", "compose_profiles"}
    return [line for line, entry in _entries() if (entry.key or "").lower() not in known]


def _is_single_quoted(entry: Binding) -> bool:
    return entry.original.string.partition("=")[2].lstrip().startswith("'")


def _is_altered(entry: Binding) -> bool:
    """By an escape, or a quote that ends on a later line."""
    value = entry.value or ""
    unescaped = _is_single_quoted(entry) and f"'{value}'" not in entry.original.string
    return unescaped or bool(_CONTROL.search(value.strip()))


def _from_file() -> dict[str, tuple[int, Binding]]:
    """A setting on a line that is skipped would start the bot on another database."""
    found: dict[str, tuple[int, Binding]] = {}
    for line, entry in _entries():
        written, name = entry.original.string.strip(), (entry.key or "").lower()
        meant = re.search(rf"(?im)^\s*(?:export +|set +|\$env:)?({_names()})\s*[=:]", written)
        if meant and (name != meant[1].lower() or _is_altered(entry)):
            raise SettingsError(
                f"Line {line} of .env cannot be read: write it as {meant[1].upper()}=value, with"
                " any quote closed, nothing after it, and no backslash in quotes."
            )
        if name in found and not entry.value:
            raise SettingsError(
                f"{name.upper()} is set on line {found[name][0]} of .env and emptied on line"
                f" {line}: remove one of them."
            )
        if name in Settings.model_fields and entry.value:
            found[name] = line, entry
    return found


def _given() -> dict[str, str]:
    environment = {name.lower(): value for name, value in os.environ.items()}
    given = {name: value for name, value in environment.items() if value}
    for name, (line, entry) in _from_file().items():
        if name not in given and entry.value:
            if _VARIABLE.search(entry.value) and not _is_single_quoted(entry):
                raise SettingsError(
                    f"{name.upper()} on line {line} of .env holds ${{...}}, which is not filled in:"
                    " write the value out, or put it in single quotes to use it as it stands."
                )
            given[name] = entry.value
    if "database_url" not in given:
        _check_default_database_is_meant(emptied="database_url" in environment)
    return given


def _check_default_database_is_meant(*, emptied: bool) -> None:
    for line, entry in _entries():
        if _DATABASE_ADDRESS.search(entry.original.string):
            raise SettingsError(
                f"Line {line} of .env holds a database's URL, but DATABASE_URL is not set: write"
                f" it as DATABASE_URL=value, or put # before it to use {_DEFAULT_DATABASE}."
            )
    if emptied:  # as a shell makes of DATABASE_URL=${UNSET}
        raise SettingsError(
            "DATABASE_URL is in the environment, but empty: give it a value, or unset it to use"
            f" {_DEFAULT_DATABASE} here."
        )


def load_settings() -> Settings:
    try:
        return Settings.model_validate(_given())
    except ValidationError as error:
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ")
        if first["loc"]:
            reason = re.sub(r"^[A-Z](?=[a-z])", lambda initial: initial[0].lower(), reason)
            reason = f"{str(first['loc'][0]).upper()} is not valid: {reason}"
        raise SettingsError(f"{reason}.") from None
    except UnicodeError:
        raise SettingsError("The .env file must be saved as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"The .env file cannot be read: {error.strerror}.") from None

"""The operator's settings, from the environment or a `.env` file."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AnyHttpUrl,
    AnyWebsocketUrl,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

_FILE = Path(".env")
_QUOTED = re.compile(r"""^(["'])(.*)\1$""")
# NAME=value, where a value that opens a quote closes it and has only a comment after it
_ASSIGNMENT = re.compile(r"""(export +)?\w+\s*=\s*+((["'])(\\\3|(?!\3).)*\3\s*(#.*)?|(?!["']).*)""")


class SettingsError(Exception):
    """A setting cannot be used. The message is one sentence, and never holds a secret."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
        frozen=True,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default="sqlite:///penguin.db", repr=False)
    message_content: bool = False
    shard_count: int = Field(default=1, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    discord_api_url: AnyHttpUrl | None = None
    discord_gateway_url: AnyWebsocketUrl | None = None
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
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


def _lines() -> Iterator[tuple[int, str]]:
    """Those of .env that say something, by number."""
    text = _FILE.read_text(encoding="utf-8-sig") if _FILE.is_file() else ""
    lines = enumerate(map(str.strip, text.splitlines()), 1)
    return ((number, line) for number, line in lines if line and not line.startswith("#"))


def unused_lines() -> list[int]:
    known = re.compile(rf"(export +)?({_names()}|POSTGRES_PASSWORD)\s*=", re.IGNORECASE)
    return [number for number, line in _lines() if not known.match(line)]


def _check_lines() -> None:
    """One that cannot be parsed would be skipped, and start the bot on another database."""
    for number, line in _lines():
        meant = re.match(rf"(?:export +|set +)?({_names()})\s*[=:]", line, re.IGNORECASE)
        if meant and not _ASSIGNMENT.fullmatch(line):
            raise SettingsError(
                f"Line {number} of .env cannot be read: write it as {meant[1].upper()}=value, with"
                " any quote closed and nothing after it."
            )


def load_settings() -> Settings:
    try:
        _check_lines()
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ")
        if first["loc"]:
            reason = f"{str(first['loc'][0]).upper()} is not valid: {reason[0].lower()}{reason[1:]}"
        raise SettingsError(f"{reason}.") from None
    except UnicodeDecodeError:
        raise SettingsError("The .env file must be saved as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"The .env file cannot be read: {error.strerror}.") from None

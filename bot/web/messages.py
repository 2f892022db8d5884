"""What a page may send."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

LONGEST = 1024  # bytes
SIGNED_OUT, TOO_MANY_TABS = 4401, 4429  # codes that close a socket

GameId = Annotated[int, Field(gt=0, lt=2**31)]
_GAME_ID = TypeAdapter[int](GameId)


class Message(BaseModel):
    id: Annotated[int, Field(ge=0, lt=2**53)]


class Play(Message):
    game: GameId
    revision: int  # that the page last saw
    after: int | None = None  # the id of a play that this one builds on, still unanswered


class Gesture(Message):
    card: Annotated[str, Field(pattern="^[2-9TJQKA][CDHS]$")]
    to: Annotated[str, Field(pattern=r"^(cell|column|foundation)-[0-9]$")] | None  # None is a tap


class MoveCard(Play, Gesture):
    do: Literal["move"]


class Why(Gesture):
    """A move that the last sheet's menu does not offer."""

    do: Literal["why"]


class UndoOrRedo(Play):
    do: Literal["undo", "redo"]


class Press(Message):
    do: Literal["press"]
    action: str
    value: str | None = None


class Ask(Message):
    do: Literal["games", "ping"]


class Ahead(Message):
    do: Literal["ahead"]
    moves: Literal[0, 1, 2] = 1  # how far beyond the legal moves views are to look


Incoming = MoveCard | UndoOrRedo | Press | Ask | Ahead | Why
read = TypeAdapter[Incoming](Annotated[Incoming, Field(discriminator="do")]).validate_json


class Redeem(BaseModel):
    secret: str


def game_id_in(text: str | None) -> int | None:
    try:
        return _GAME_ID.validate_python(text)
    except ValidationError:
        return None

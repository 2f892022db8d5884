"""What has happened, for whoever cares. `bot.app` says who does."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.games.model import SavedGame, Transaction

Event = TypeVar("Event")
Work = Coroutine[Any, Any, None]


@dataclass(frozen=True, slots=True)
class GameChanged:
    saved: SavedGame
    ended: bool = False


class GameStarted(GameChanged):
    """A game was dealt."""


@dataclass(frozen=True, kw_only=True)
class TurnTaken(GameChanged):
    """A member acted on the game, and the reply to them shows it."""

    before: SavedGame


class GameAmended(GameChanged):
    """Any other change, such as its par being found."""


@dataclass(frozen=True, slots=True)
class ErasingPlayer:
    """Published just before a member's rows are deleted."""

    user_id: int


class Events:
    def __init__(self, spawn: Callable[[Work], object]) -> None:
        self._spawn = spawn
        self._inside: list[tuple[type, Callable[[Transaction, Any], None]]] = []
        self._after: list[tuple[type, Callable[[Any], Work | None]]] = []

    def inside(self, kind: type[Event], listener: Callable[[Transaction, Event], None]) -> None:
        """Listen within the transaction, to write what must be committed with it."""
        self._inside.append((kind, listener))

    def after(self, kind: type[Event], *listeners: Callable[[Event], Work | None]) -> None:
        """Listen once it is committed. A listener that has to wait runs in the background."""
        self._after += [(kind, listener) for listener in listeners]

    def publish_inside(self, tx: Transaction, event: object) -> None:
        for kind, listener in self._inside:
            if isinstance(event, kind):
                listener(tx, event)

    def publish(self, event: object) -> None:
        for kind, listener in self._after:
            if isinstance(event, kind) and (work := listener(event)):
                self._spawn(work)

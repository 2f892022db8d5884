"""What has happened, for whoever cares. Each feature's `install` says who does."""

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
class VisibilityChanged:
    """A member was taken off a server's standings, or put back."""

    guild_id: int
    user_id: int


@dataclass(frozen=True, slots=True)
class ErasingPlayer:
    """The first step of a deletion. Every row is still whole, whichever listener runs first."""

    user_id: int


class DetachingPlayer(ErasingPlayer):
    """The second step, in which a feature takes the member out of rows that others still need."""


class Events:
    """A listener hears events of exactly the type that it names."""

    def __init__(self, spawn: Callable[[Work], object]) -> None:
        self._spawn = spawn
        self._inside: dict[type, list[Callable[[Transaction, Any], None]]] = {}
        self._after: dict[type, list[Callable[[Any], Work | None]]] = {}

    def inside(self, kind: type[Event], listener: Callable[[Transaction, Event], None]) -> None:
        """Listen within the transaction, to write what must be committed with it."""
        self._inside.setdefault(kind, []).append(listener)

    def after(self, kind: type[Event], *listeners: Callable[[Event], Work | None]) -> None:
        """Listen once it is committed. A listener that has to wait runs in the background."""
        self._after.setdefault(kind, []).extend(listeners)

    def publish_inside(self, tx: Transaction, event: object) -> None:
        for listener in self._inside.get(type(event), ()):
            listener(tx, event)

    def publish(self, event: object) -> None:
        for listener in self._after.get(type(event), ()):
            if work := listener(event):
                self._spawn(work)

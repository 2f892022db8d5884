"""What features add to a player's board, as data that either front end can show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.engine.moves import Move
from bot.games.actions import Button
from bot.games.model import SavedGame, Snapshot


@dataclass(frozen=True, slots=True)
class Addition:
    lines: Sequence[str] = ()  # the first is surer of a place on the board than the others
    buttons: Sequence[Button] = ()  # a coloured one is surer of a place than a grey one
    details: Sequence[str] = ()  # lines that are only under More, until the game is over
    onward: Button | None = None  # takes the place of New game, once the game is over
    result: str | None = None  # takes the place of the usual line about how it ended
    last_rows: Sequence[Button] = ()  # long labels, one to a row once the game is over
    lead: Sequence[str] = ()  # over the controls, so it must keep its height all game
    marked: Move | None = None  # gets an arrow and a green button, as a hint's move does


class Additions(list[Callable[[Snapshot, SavedGame], Addition | None]]):
    """Features append to this as they are installed."""

    def to(self, view: Snapshot, saved: SavedGame) -> list[Addition]:
        return [addition for add in self if (addition := add(view, saved))]

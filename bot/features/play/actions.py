"""The buttons of the board, and of starting a game."""

from typing import Annotated

from bot.engine.game import read_code
from bot.games.actions import Action, AtPosition, OnGame, VariantId
from bot.solver.results import Difficulty


class PlayMoves(AtPosition, name="move"):
    codes: Annotated[str, read_code]


class PickMove(AtPosition, name="menu"):
    menu: int


class Undo(AtPosition, name="undo"):
    count: int = 1


class Redo(AtPosition, name="redo"): ...


class Restart(AtPosition, name="restart"): ...


class AskHint(AtPosition, name="hint"): ...


class BackToWinnable(AtPosition, name="back"): ...


class OpenMoveBox(AtPosition, name="type"): ...


class SubmitMoveBox(AtPosition, name="typed"): ...


class Resign(AtPosition, name="resign"):
    confirmed: bool = False


class ShowMore(OnGame, name="more"): ...


class Reopen(OnGame, name="open"): ...


class ChooseGame(AtPosition, name="which"):
    ticket: str


class Replace(OnGame, name="replace"):
    """End this game, if what was asked for needs its place."""

    then: Action


def given_up(pressed: Action | None) -> int | None:
    """The game that a member agreed to end by pressing this."""
    return pressed.game_id if isinstance(pressed, Replace) else None


class TryDeal(OnGame, name="try"): ...


class HowToPlay(Action, name="help"):
    """On every board, and handled by `learn`."""

    variant: VariantId | None = None  # None for the game in front of them


class DealNew(Action, name="new"):
    variant: VariantId
    private: bool | None = None  # None leaves it to the server
    deal: int | None = None
    cells: int | None = None
    difficulty: Difficulty | None = None
    together: bool = False

"""The buttons for looking back at a game.

A `number` here counts every move made, from 1, whether it scored or not, and is never shown.
"""

from bot.games.actions import Action, OnGame

NOW = 0  # in place of a move's number: the position as it stands


class ShowReview(OnGame, name="review"):
    in_place: bool = False


class ShowMistake(OnGame, name="mistake"):
    index: int
    revealed: bool = False


class GuessBetter(OnGame, name="better"):
    index: int
    menu: int


class ShowReplay(OnGame, name="replay"):
    shortest: bool = False
    step: int | None = None  # of the shortest win, in place of its animation


class ShowPosition(OnGame, name="step"):
    number: int
    in_place: bool = False


class Analyse(ShowPosition, name="analyse"): ...


class PlayFromHere(OnGame, name="practise"):
    number: int


class StopShowing(OnGame, name="hide"):
    """Offered in the history too, and handled by `watch`."""

    in_place: bool = True


class ShowHistory(Action, name="history"):
    page: int


AsksSolver = ShowReview | ShowMistake | ShowReplay | Analyse | PlayFromHere


def names_a_move(tap: AsksSolver) -> bool:
    """Whether its answer shows a move of the solver's own."""
    return tap.revealed if isinstance(tap, ShowMistake) else isinstance(tap, ShowReplay | Analyse)

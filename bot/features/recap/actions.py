"""The buttons of a recap. Each is about the server in which it is pressed."""

from bot.games.actions import Action, OnGame


class ShowRecap(Action, name="recap"):
    challenge_id: int
    in_place: bool = False


class OnMistake(Action):
    """It names the move, so that a guess is never judged against another."""

    challenge_id: int
    source_id: int  # the game in which the move stands
    number: int


class ShowCommonMistake(OnMistake, name="recap-mistake"):
    revealed: bool = False


class GuessBetter(OnMistake, name="recap-better"):
    menu: int


class ShowBestGame(Action, name="recap-best"):
    challenge_id: int
    source_id: int | None  # the game; None for the solver's win
    step: int


class AllowMoves(OnGame, name="show-moves"): ...

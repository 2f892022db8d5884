"""The buttons for looking back at a game."""

from bot.chat.actions import OnGame

NOW = 0  # in place of a move's number: the position as it stands


class ShowReview(OnGame, name="review"):
    in_place: bool = False


class ShowMistake(OnGame, name="mistake"):
    index: int


class ShowReplay(OnGame, name="replay"):
    shortest: bool = False


class ShowPosition(OnGame, name="step"):
    number: int
    in_place: bool = False


class Analyse(ShowPosition, name="analyse"): ...


class PlayFromHere(OnGame, name="practise"):
    number: int

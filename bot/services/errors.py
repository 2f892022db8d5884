"""Why a service says no. Every message is written for a player."""

from bot.services.saved import SavedGame
from bot.storage.records import Challenge


class Refusal(Exception):
    """Nothing was changed."""


class NoGame(Refusal):
    def __init__(self) -> None:
        super().__init__("You have no game in progress. Start one with /play or /daily.")


class GameRefusal(Refusal):
    """A refusal whose answer shows the game, or offers buttons for it."""

    def __init__(self, saved: SavedGame, message: str) -> None:
        super().__init__(message)
        self.saved = saved


class Stale(GameRefusal):
    """The request was made for a position that the game has left."""

    def __init__(self, saved: SavedGame) -> None:
        super().__init__(saved, "The position had already changed, so that was not played.")


class GameOver(GameRefusal):
    def __init__(self, saved: SavedGame) -> None:
        super().__init__(saved, f"{saved.title} is over.")


class GameInProgress(GameRefusal):
    def __init__(self, saved: SavedGame) -> None:
        super().__init__(saved, f"You are in the middle of {saved.title} ({saved.status}).")


class HintCostsRank(GameRefusal):
    def __init__(self, saved: SavedGame) -> None:
        super().__init__(
            saved, "A result with hints is marked, and ranks below every result without them."
        )


class Spoiler(Refusal):
    def __init__(self, challenge: Challenge) -> None:
        super().__init__(
            "That would spoil a daily challenge that is still open, here or in another time zone,"
            " and you have not finished it. If you go on, you give up your ranking for it."
        )
        self.challenge = challenge

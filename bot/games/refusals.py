"""Why the rules say no. A reason is a type, and becomes a sentence only when it is shown."""

from dataclasses import dataclass
from typing import ClassVar, dataclass_transform

from bot.games.model import SavedGame
from bot.locales import N_, _


@dataclass_transform(eq_default=False)
class Refusal(Exception):
    """Nothing was changed. The fields of a subclass fill in its sentence."""

    sentence: ClassVar[str]

    def __init_subclass__(cls) -> None:
        dataclass(cls, eq=False)

    def __str__(self) -> str:
        return _(self.sentence, **vars(self))


class UnknownButton(Refusal):
    sentence = N_("I don't know that button. /board shows your game.")


class NoGame(Refusal):
    sentence = N_("You have no game in progress. Start one with /play or /daily.")


class GameDeleted(Refusal):
    sentence = N_("That game has been deleted.")


class NotYourGame(Refusal):
    sentence = N_("That is someone else's game. Start your own with /play.")


class NoHelp(Refusal):
    saved: SavedGame
    sentence = N_("{saved.title} is played without hints, reviews or replays.")

    def __str__(self) -> str:
        if self.saved.mode.awaits_result and not self.saved.playing:
            return _("Reviews and replays open when the contest ends.")
        return super().__str__()


class Stale(Refusal):
    saved: SavedGame
    sentence = N_("The position had already changed, so that was not played.")


class GameOver(Refusal):
    saved: SavedGame
    sentence = N_("{saved.title} is over.")

    def __str__(self) -> str:
        if self.saved.mode.awaits_result:  # its title is the contest's
            return _("That game is over, but the contest goes on.")
        return super().__str__()


class GameInProgress(Refusal):
    saved: SavedGame
    sentence = N_("You are in the middle of {saved.title}.")

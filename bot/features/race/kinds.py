"""The kinds of contest, and how their rules differ."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from bot.locales import N_


class Kind(StrEnum):
    DUEL = "duel"
    RACE = "race"
    TOURNAMENT = "tournament"


@dataclass(frozen=True, slots=True)
class Format:
    icon: str
    title: str  # this and the next are messages, translated when they are shown
    aim: str
    waits: timedelta  # to begin, before it lapses
    timed: bool = False  # the fastest win is best, so scores need not be kept from opponents
    open_entry: bool = False  # any number enter while it runs, and it ends for all at one time


FORMATS = {
    Kind.DUEL: Format(
        "⚔️",
        N_("{game} duel {id}"),
        N_("Fewest moves wins. Your time is up {when}."),
        timedelta(hours=12),
    ),
    Kind.RACE: Format(
        "🏁",
        N_("{game} race {id}"),
        N_("The fastest win takes it. Your time is up {when}."),
        timedelta(minutes=15),
        timed=True,
    ),
    Kind.TOURNAMENT: Format(
        "🏆",
        N_("{game} tournament {id}"),
        N_("Ends {when}."),
        timedelta(hours=12),
        open_entry=True,
    ),
}
OPEN_TO_ALL = [kind for kind, its in FORMATS.items() if its.open_entry]

"""How much a search may spend. Work is counted, not timed, so answers are repeatable."""

from dataclasses import dataclass

MOST_MEGABYTES = 256


@dataclass(frozen=True, slots=True)
class Budget:
    megabytes: int  # the most that the tables may take; pages are claimed only as they fill
    work: int  # positions looked at

    def __post_init__(self) -> None:
        if not 1 <= self.megabytes <= MOST_MEGABYTES:
            raise ValueError(f"A search takes from 1 to {MOST_MEGABYTES} MB.")
        if self.work < 1:
            raise ValueError("A search must be allowed some work.")


QUICK = Budget(megabytes=32, work=10_000_000)  # a player is waiting
DEEP = Budget(megabytes=240, work=150_000_000)  # the command line

"""Who beat whom."""

from collections.abc import Sequence

from bot.features.race.tables import Contest, Entrant, Outcome

_RACE_ORDER = Outcome.WON, Outcome.TIMED_OUT, Outcome.RESIGNED, Outcome.ABSENT


def _shortfall(contest: Contest, one: Entrant) -> tuple[int, int]:
    if not contest.format.timed:
        return -one.wins, one.over_par
    won = one.outcome is Outcome.WON
    return _RACE_ORDER.index(one.outcome), (one.tenths or 0) if won else -one.home


def placed(contest: Contest, field: Sequence[Entrant]) -> list[tuple[int, Entrant]]:
    """The results that stand in a finished contest, best first. Equals share a place."""
    order = sorted((one for one in field if not one.voided), key=lambda e: _shortfall(contest, e))
    places: dict[tuple[int, int], int] = {}
    return [(places.setdefault(_shortfall(contest, one), n), one) for n, one in enumerate(order, 1)]

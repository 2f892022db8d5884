"""Who beat whom."""

from collections.abc import Sequence

from bot.features.race.tables import Contest, Entrant, Kind, Outcome

_RACE_ORDER = Outcome.WON, Outcome.TIMED_OUT, Outcome.RESIGNED, Outcome.ABSENT


def _shortfall(contest: Contest, one: Entrant) -> tuple[int, int]:
    won = one.outcome is Outcome.WON
    if contest.kind is Kind.DUEL:
        return (0, one.score) if won else (1, 0)
    return _RACE_ORDER.index(one.outcome), (one.tenths or 0) if won else -one.home


def placed(contest: Contest, field: Sequence[Entrant]) -> list[tuple[int, Entrant]]:
    """The results that stand in a finished contest, best first. Equals share a place."""
    order = sorted((one for one in field if not one.voided), key=lambda e: _shortfall(contest, e))
    shortfalls = [_shortfall(contest, one) for one in order]
    return [(shortfalls.index(_shortfall(contest, one)) + 1, one) for one in order]

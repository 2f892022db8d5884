"""A player's records in one game."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from bot.engine.variants import Variant
from bot.features.daily.streaks import Dailies, Streak, dailies_of, streak_of
from bot.games.model import Mode, Snapshot
from bot.games.tables import games
from bot.games.values import ParState, Status


class _Outcome(NamedTuple):
    deal: int
    won: bool
    over_par: int | None
    par_unproved: bool
    assisted: bool


@dataclass(frozen=True, slots=True)
class PlayerStats:
    variant: Variant
    games: int
    wins: int
    assisted_wins: int
    win_streak: Streak
    over_par: list[int]
    pars_proved: bool
    dailies: Dailies


def _outcomes(user_id: int, variant: Variant, modes: Collection[type[Mode]]) -> sa.Executable:
    """The finished games that belong in a player's records, oldest first."""
    return (
        sa.select(
            games.c.deal,
            games.c.status == Status.WON,
            games.c.score - games.c.par,
            games.c.par_state == ParState.BEST_KNOWN,
            games.c.hinted | games.c.helped,
        )
        .where(games.c.user_id == user_id, games.c.variant == variant.id, games.c.log != "")
        .where(games.c.kind.in_([mode.name for mode in modes if mode.in_records]))
        .where(games.c.par_state != ParState.UNWINNABLE, games.c.status != Status.PLAYING)
        .order_by(games.c.id)
    )


def stats_of(view: Snapshot, user_id: int, variant: Variant) -> PlayerStats:
    """A deal counts once: by its first win or, failing that, its first game."""
    deals: dict[int, _Outcome] = {}
    for outcome in map(
        _Outcome._make, view.db.execute(_outcomes(user_id, variant, view.modes.values())).all()
    ):
        if (outcome.won and not deals.get(outcome.deal, outcome).won) or outcome.deal not in deals:
            deals[outcome.deal] = outcome
    wins = [deal for deal in deals.values() if deal.won]
    return PlayerStats(
        variant=variant,
        games=len(deals),
        wins=len(wins),
        assisted_wins=sum(win.assisted for win in wins),
        win_streak=streak_of(deal.won for deal in deals.values()),
        over_par=[win.over_par for win in wins if win.over_par is not None],
        pars_proved=not any(win.par_unproved for win in wins),
        dailies=dailies_of(view, user_id, variant.id),
    )

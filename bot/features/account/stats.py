"""A player's records in one game."""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from bot.engine.variants import PENGUIN, VARIANTS, Variant
from bot.features.daily import servers
from bot.features.daily.challenges import open_in
from bot.features.daily.streaks import Dailies, Streak, dailies_of, streak_of
from bot.features.daily.tables import Server
from bot.games.model import Mode, Snapshot
from bot.games.tables import games
from bot.games.values import ParState, Status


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


def _in_records(user_id: int, modes: Collection[type[Mode]]) -> sa.ColumnElement[bool]:
    return sa.and_(
        games.c.user_id == user_id,
        games.c.log != "",
        games.c.kind.in_([mode.name for mode in modes if mode.in_records]),
        games.c.par_state != ParState.UNWINNABLE,
        games.c.status != Status.PLAYING,
    )


def usual_game(view: Snapshot, user_id: int, guild_id: int | None) -> Variant:
    """The server's game or, where none has been set up, that of the player's latest record."""
    if guild_id and servers.get(view.db, guild_id) != Server(guild_id):
        return open_in(view, guild_id)[0]
    theirs = sa.select(games.c.variant).where(_in_records(user_id, view.modes.values()))
    return VARIANTS[view.db.scalar(theirs.order_by(games.c.id.desc()).limit(1)) or PENGUIN.id]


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
        .where(_in_records(user_id, modes), games.c.variant == variant.id)
        .order_by(games.c.id)
    )


def stats_of(view: Snapshot, user_id: int, variant: Variant) -> PlayerStats:
    """A deal counts once: by its first win or, failing that, its first game."""
    outcomes = view.db.execute(_outcomes(user_id, variant, view.modes.values())).all()
    is_won: dict[int, bool] = {}  # by deal
    over_par, assisted_wins, pars_proved = [], 0, True
    for deal, won, margin, par_unproved, assisted in outcomes:
        if is_won.get(deal):
            continue
        is_won[deal] = won
        if won:
            assisted_wins += assisted
            pars_proved &= not par_unproved
            if margin is not None:
                over_par.append(margin)
    return PlayerStats(
        variant=variant,
        games=len(is_won),
        wins=sum(is_won.values()),
        assisted_wins=assisted_wins,
        win_streak=streak_of(is_won.values()),
        over_par=over_par,
        pars_proved=pars_proved,
        dailies=dailies_of(view, user_id, variant.id),
    )

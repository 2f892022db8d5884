"""Puzzle ratings on /stats and /leaderboard."""

from functools import partial

from bot.chat.layout import Panel
from bot.features.puzzle import queries
from bot.features.puzzle.ratings import NEWCOMER
from bot.games.model import Snapshot
from bot.games.rankings import Ranking
from bot.locales import N_, _, ngettext, number
from render.charts.rating import RatingChart, draw_rating

_TRIES_CHARTED = 100

RANKING = Ranking(
    id="puzzles",
    name=N_("Puzzles"),
    rule=N_("Solving a puzzle raises your rating and missing one lowers it, by how hard it is."),
    how_to_enter=N_("Finish a /puzzle in this server to appear here."),
    page=queries.ranking_page,
)


def add_to_stats(view: Snapshot, panel: Panel, user_id: int, guild_id: int | None) -> None:
    if not (record := queries.record_of(view.db, user_id, _TRIES_CHARTED)):
        return
    first, now = record.latest[0], record.latest[-1]
    best = max(record.best, NEWCOMER.shown)
    span = ngettext("Last {n} puzzle", "Last {n} puzzles", len(record.latest) - 1)
    chart = RatingChart(tuple(record.latest), _("Puzzle rating"), span)
    alt = _("Chart of the puzzle rating, from {first} to {now}.", first=first, now=now)
    panel.text(
        _("**Puzzle rating: {now}** (best {best})", now=number(now), best=number(best)),
        ngettext(
            "{solved} of {n} rated puzzle solved",
            "{solved} of {n} rated puzzles solved",
            record.tried,
            solved=number(record.solved),
        ),
    ).picture("puzzle-rating.png", partial(draw_rating, chart), alt)

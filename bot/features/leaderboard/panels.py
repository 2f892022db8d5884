"""A page of a server's standings, and the ways to its others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from discord import SelectOption

from bot.chat.layout import Panel, small
from bot.dates.numbering import challenge_number
from bot.engine.variants import VARIANTS
from bot.features.daily import results
from bot.features.daily.periods import Period, Span
from bot.features.daily.results import PAGE_SIZE
from bot.features.leaderboard.actions import (
    PickLeaderboard,
    PostLeaderboard,
    ShowLeaderboard,
    ShowRanking,
)
from bot.features.leaderboard.lines import Names, placed
from bot.games.actions import Button, Nothing
from bot.games.rankings import Page, Ranking, Standing
from bot.locales import N_, _, day_name, ngettext, number

PERIODS = {
    Period.TODAY: N_("Today"),
    Period.WEEK: N_("This week"),
    Period.MONTH: N_("This month"),
    Period.ALL: N_("All time"),
}

Show = ShowLeaderboard | ShowRanking


@dataclass(frozen=True, slots=True)
class Leaderboard:
    shown: Show  # the action that shows this very page
    heading: str
    lasting_heading: str  # with a date in place of "Today"
    rule: str
    how_to_enter: str
    line: Callable[[Standing, Names], str]
    page: Page
    names: Names
    earlier: Show | None = None
    later: Show | None = None


def period_line(row: Standing, names: Names) -> str:
    points = ngettext("{n} point", "{n} points", row.value)
    return " · ".join([placed(row, names), points, ngettext("{n} day", "{n} days", row.days)])


def rating_line(row: Standing, names: Names) -> str:
    return f"{placed(row, names)} · {number(row.value)}"


def daily_heading(variant: str, period: Period, span: Span, today: date, *, by_date: bool) -> str:
    first = span.first
    if period is Period.ALL and span.last < today:
        when = _("all time, up to {date}", date=day_name(span.last, "yMMMMd"))
    elif period is Period.ALL and first > date.min:
        when = _("all time, since {date}", date=day_name(first, "yMMMMd"))
    elif period is Period.ALL or not by_date:
        when = _(PERIODS[period])
    elif period is Period.WEEK:
        when = _("week of {date}", date=day_name(first, "yMMMMd"))
    else:
        when = day_name(first, "yMMMM" if period is Period.MONTH else "yMMMMd")
    game = VARIANTS[variant].name
    if period is Period.TODAY:
        return " · ".join(
            [_("{game} Daily #{number}", game=game, number=challenge_number(first)), when]
        )
    return " · ".join([_("{game} Daily", game=game), when])


def daily_rule(period: Period) -> str:
    if period is Period.TODAY:
        return _(
            "Fewest moves wins, and ties share a place. Results with hints (💡) rank below the"
            " rest."
        )
    return _(
        "A daily won at par earns {most} points, less {each} for each extra move, and at least"
        " {least}; with hints, a tenth of that. Points only add up.",
        most=results.PAR_POINTS,
        each=results.POINTS_PER_EXTRA_MOVE,
        least=results.LEAST_POINTS,
    )


def _table(heading: str, board: Leaderboard) -> Panel:
    lines = [board.line(row, board.names) for row in board.page.rows]
    return Panel(f"**{heading}**", *lines or [_("No results yet.")])


def public_panel(board: Leaderboard) -> Panel:
    """For a channel. Its button answers each member in private, and leaves it as it is."""
    own = Button(_("See my place"), replace(board.shown, page=None))
    return _table(board.lasting_heading, board).text(small(board.rule)).buttons(own)


def private_panel(board: Leaderboard, rankings: Sequence[Ranking]) -> Panel:
    page, shown, index = board.page, board.shown, board.shown.page or 0
    own = board.how_to_enter
    if page.own:
        place = board.line(page.own, board.names)
        own = _("Your place, of {n}: {place}", n=number(page.players), place=place)
    panel = _table(board.heading, board).text(own, small(board.rule))
    if (pages := -(-page.players // PAGE_SIZE)) > 1:
        panel.buttons(
            Button("◀", replace(shown, page=index - 1), disabled=index <= 0),
            Button(_("{page} of {n}", page=index + 1, n=pages), Nothing(), disabled=True),
            Button("▶", replace(shown, page=index + 1), disabled=index + 1 >= pages),
        )
    variant = shown.variant if isinstance(shown, ShowLeaderboard) else None
    tables: dict[Show, str] = {
        **{ShowLeaderboard(variant, period, 0): name for period, name in PERIODS.items()},
        **{ShowRanking(ranking.id, 0): ranking.name for ranking in rankings},
    }
    options = [SelectOption(label=_(name), value=show.id) for show, name in tables.items()]
    return panel.menu(_("Another leaderboard"), options, PickLeaderboard).buttons(
        Button(_("Earlier"), board.earlier) if board.earlier else None,
        Button(_("Later"), board.later) if board.later else None,
        Button(_("Post here"), PostLeaderboard(shown)) if page.rows else None,
    )

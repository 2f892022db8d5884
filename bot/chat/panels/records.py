"""Leaderboards and a player's statistics."""

from statistics import fmean

from discord import ButtonStyle

from bot.chat.ids import Act
from bot.chat.panel import Panel, button, mention
from bot.chat.panels.pictures import add_drawing
from bot.engine.variants import Variant
from bot.services import results
from bot.services.leaderboards import PAGE_SIZE
from bot.services.results import Period
from bot.services.saved import counted
from bot.services.stats import PlayerStats
from bot.storage.standings import Page, Standing
from render.stats import draw_stats

PERIODS = {
    Period.TODAY: "Today",
    Period.WEEK: "This week",
    Period.MONTH: "This month",
    Period.ALL: "All time",
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_DAY_RULE = (
    "Fewest moves wins, and ties share a place. Results with hints (💡) rank below the rest."
)
_POINTS_RULE = (
    f"A daily won at par earns {results.PAR_POINTS} points, less {results.POINTS_PER_EXTRA_MOVE}"
    f" for each extra move, and at least {results.LEAST_POINTS}; with hints, a tenth of that."
    " Points only add up."
)


def _player(row: Standing) -> str:
    # Bold, because Discord would renumber a plain "4." as an item of a list.
    return f"{_MEDALS.get(row.place, f'**{row.place:,}.**')} {mention(row.user_id)}"


def day_line(row: Standing) -> str:
    return f"{_player(row)} · {counted(row.value, 'move')}{' 💡' if row.hinted else ''}"


def _period_line(row: Standing) -> str:
    return f"{_player(row)} · {counted(row.value, 'point')} · {counted(row.days, 'day')}"


def leaderboard_panel(variant: Variant, period: Period, number: int, page: Page) -> Panel:
    line = day_line if period is Period.TODAY else _period_line
    pages = max(1, -(-page.players // PAGE_SIZE))
    panel = Panel(
        f"**{variant.name} Daily · {PERIODS[period].lower()}**",
        *(map(line, page.rows) if page.rows else ["No results yet."]),
    )
    panel.text(
        f"Your place, of {page.players:,}: {line(page.own)}"
        if page.own
        else "Win a /daily to take your place.",
        f"-# {_DAY_RULE if period is Period.TODAY else _POINTS_RULE}",
    )
    if pages > 1:
        at = Act.LEADERBOARD, variant.id, period
        panel.buttons(
            button("◀", *at, number - 1, disabled=number <= 0),
            button(f"{number + 1} of {pages}", Act.NOTHING, disabled=True),
            button("▶", *at, number + 1, disabled=number + 1 >= pages),
        )
    tabs = (
        button(name, Act.NOTHING, other, style=ButtonStyle.primary, disabled=True)
        if other is period
        else button(name, Act.LEADERBOARD, variant.id, other, 0)
        for other, name in PERIODS.items()
    )
    return panel.buttons(*tabs, in_a_row=2)


async def stats_panel(user_id: int, stats: PlayerStats, can_attach: bool) -> Panel:
    panel = Panel(f"**{stats.variant.name}** · {mention(user_id)}")
    if not stats.games and not stats.dailies.played:
        return panel.text("No games yet. /play deals one.")
    assisted = f", {stats.assisted_wins:,} with hints or help" if stats.assisted_wins else ""
    share = f" ({stats.wins / stats.games:.0%}{assisted})" if stats.games else ""
    streak, daily = stats.win_streak, stats.dailies.streak
    lines = [
        f"{counted(stats.games, 'game')} · {counted(stats.wins, 'win')}{share}",
        f"Winning streak: {streak.current} (best {streak.best})",
        f"Daily streak: {daily.current} (best {daily.best})",
    ]
    if stats.over_par:
        par = "par" if stats.pars_proved else "par or best known"
        lines.append(
            f"Against {par}: best {min(stats.over_par):+}, average {fmean(stats.over_par):+.1f}"
        )
    panel.text(*lines)
    chart = stats.chart()
    bands = ", ".join(f"{label}: {wins}" for label, wins in chart.distribution)
    alt = f"Wins against par ({bands}), and a calendar of {len(stats.dailies.won)} dailies won."
    return await add_drawing(panel, lambda: draw_stats(chart), alt, can_attach)

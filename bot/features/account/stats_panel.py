"""A player's records, with their chart."""

from bisect import bisect_left
from collections import Counter
from datetime import date, timedelta
from functools import partial
from statistics import fmean

from bot.chat.layout import Panel, mention
from bot.features.account.stats import PlayerStats
from bot.features.daily.streaks import Dailies
from bot.locales import _, decimal, ngettext, number
from bot.wording.pictures import stats_chart
from render.charts.stats import draw_stats
from render.scene import CALENDAR_WEEKS, Day, StatsChart

_BANDS = {2: "+1–2", 5: "+3–5", 10: "+6–10", 20: "+11–20"}  # by the most moves over par


def mark_of(dailies: Dailies, day: date) -> Day:
    if not (played := dailies.played.get(day)):
        begun = day > min(dailies.played, default=day)
        return "missed" if day in dailies.missed and begun else "none"
    if played.score is None:
        return "played"
    return "hinted" if played.hinted else "par" if played.score <= played.par else "won"


def chart_of(stats: PlayerStats) -> StatsChart:
    limits, today = [0, *_BANDS], stats.dailies.today
    level = _("par") if stats.pars_proved else _("best")
    labels = [level, *_BANDS.values(), _("+{n} up", n=limits[-1] + 1)]
    wins = Counter(bisect_left(limits, over) for over in stats.over_par)
    monday = today - timedelta(days=today.weekday(), weeks=CALENDAR_WEEKS - 1)
    days = (monday + timedelta(days=n) for n in range((today - monday).days + 1))
    distribution = tuple((label, wins[band]) for band, label in enumerate(labels))
    marks = tuple(mark_of(stats.dailies, day) for day in days)
    return stats_chart(stats.variant.name, distribution, monday, marks)


def stats_panel(user_id: int, stats: PlayerStats) -> Panel:
    panel = Panel(f"**{stats.variant.name}** · {mention(user_id)}")
    if not stats.games and not stats.dailies.played:
        return panel.text(_("No finished games yet. /play deals one."))
    games = ngettext("{n} game", "{n} games", stats.games)
    wins = ngettext("{n} win", "{n} wins", stats.wins)
    share = [decimal(stats.wins / stats.games, "0%")] if stats.games else []
    if stats.assisted_wins:
        share.append(_("{n} with hints or help", n=number(stats.assisted_wins)))
    lines = [
        f"{games} · {wins}" + (f" ({', '.join(share)})" if share else ""),
        _("Winning streak: {current} (best {best})", **stats.win_streak._asdict()),
        _("Daily streak: {current} (best {best})", **stats.dailies.streak._asdict()),
    ]
    if stats.over_par:
        margins = {
            "best": f"{min(stats.over_par):+}",
            "mean": decimal(fmean(stats.over_par), "+0.0;-0.0"),
        }
        if stats.pars_proved:
            lines.append(_("Against par: best {best}, average {mean}", **margins))
        else:
            lines.append(_("Against par or best known: best {best}, average {mean}", **margins))
    chart = chart_of(stats)
    alt = ngettext(
        "Wins against par ({bands}), and a calendar of {n} daily won.",
        "Wins against par ({bands}), and a calendar of {n} dailies won.",
        len(stats.dailies.won),
        bands=", ".join(f"{label}: {count}" for label, count in chart.distribution),
    )
    return panel.text(*lines).picture("chart.png", partial(draw_stats, chart), alt)

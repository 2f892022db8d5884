"""A server's scores against par, as a picture and in words."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial

from bot.chat.layout import Panel
from bot.features.daily.modes import par_of, title_of
from bot.features.daily.tables import Challenge
from bot.features.play.wording import par_label
from bot.features.recap.queries import Entry, Tally
from bot.locales import _, ngettext, number
from render.charts.scores import Bar, ScoresChart, draw_scores

_MOST_OVER = -1, 0, 1, 2, 5, 10  # in each band but the last two: further over, and no win
_UNDER, _AT_PAR, _UNSOLVED = 0, 1, len(_MOST_OVER) + 1

_drawn = lru_cache(maxsize=32)(draw_scores)  # a post is edited with each of today's results


def _band(score: int | None, par: int) -> int:
    return _UNSOLVED if score is None else bisect_left(_MOST_OVER, score - par)


def chart_of(challenge: Challenge, tallies: Sequence[Tally], own: Entry | None) -> ScoresChart:
    players, hinted = Counter[int](), Counter[int]()
    for tally in tallies:
        players[band := _band(tally.score, challenge.par)] += tally.players
        hinted[band] += tally.players * tally.hinted
    level = _("par") if challenge.par_proved else _("best")
    labels = _("under"), level, "+1", "+2", "+3–5", "+6–10", _("+{n} up", n=11), _("no win")
    first = _UNDER if players[_UNDER] else _AT_PAR  # only a par that is not proved can be beaten
    bars = tuple(
        Bar(label, players[band], hinted[band], band <= _AT_PAR, band == _UNSOLVED)
        for band, label in enumerate(labels)
    )
    began = players.total()
    totals = (
        ngettext("*{n}* began", "*{n}* began", began),
        ngettext("*{n}* won", "*{n}* won", began - players[_UNSOLVED]),
    )
    return ScoresChart(
        title=title_of(challenge),
        status=par_label(par_of(challenge)) or "",
        totals=" · ".join(totals),
        bars=bars[first:],
        x_label=_("players, by moves over par")
        if challenge.par_proved
        else _("players, by moves over best known"),
        with_hints=_("with hints"),
        you=_("you"),
        own_bar=_band(own.score, challenge.par) - first if own else None,
    )


def _bar_in_words(bar: Bar) -> str:
    counted = f"{bar.label}: {number(bar.players)}"
    hinted = _("{n} with hints", n=number(bar.hinted))
    return f"{counted} ({hinted})" if bar.hinted else counted


def add_picture(panel: Panel, chart: ScoresChart) -> Panel:
    totals = f"{chart.status} · {chart.totals.replace('*', '')}"
    bars = ", ".join(_bar_in_words(bar) for bar in chart.bars if bar.players)
    alt = _(
        "Chart of the scores in {title}: {totals}. {bars}.",
        title=chart.title,
        totals=totals.replace(" ·", ","),
        bars=bars,
    )
    return panel.picture("recap.png", partial(_drawn, chart), alt, lambda: f"{totals}\n{bars}")

"""The daily post, a result to share, and leaderboards."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from discord import ButtonStyle

from bot.chat.actions import Nothing
from bot.chat.layout import Button, Panel, mention, small
from bot.chat.options import DIFFICULTIES
from bot.engine.variants import Variant
from bot.features.daily import actions, results
from bot.features.daily.challenges import difficulty_on
from bot.features.daily.modes import par_of, setup_of, title_of
from bot.features.daily.results import PAGE_SIZE, Period, Recap
from bot.features.daily.tables import Challenge, Server
from bot.features.play.actions import TryDeal
from bot.features.play.wording import against_par, move_count, par_label
from bot.features.study.panels import SQUARES
from bot.features.study.review import Judgement, Quality, Review
from bot.games.rankings import Page, Standing
from bot.games.views import Summary
from bot.locales import N_, _, day_name, ngettext, number
from bot.wording.scenes import scene_of

PERIODS = {
    Period.TODAY: N_("Today"),
    Period.WEEK: N_("This week"),
    Period.MONTH: N_("This month"),
    Period.ALL: N_("All time"),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_SQUARES_IN_A_ROW, _SQUARES_SHOWN = 10, 100


@dataclass(frozen=True, slots=True)
class PostView:
    server: Server
    challenge: Challenge
    today: Page
    recap: Recap | None


def role_mention(server: Server) -> str | None:
    if server.role_id == server.guild_id:
        return "@everyone"
    return f"<@&{server.role_id}>" if server.role_id else None


def _player(row: Standing) -> str:
    # Bold, because Discord would renumber a plain "4." as an item of a list.
    return f"{_MEDALS.get(row.place, f'**{number(row.place)}.**')} {mention(row.user_id)}"


def _day_line(row: Standing) -> str:
    return f"{_player(row)} · {move_count(row.value)}{' 💡' if row.hinted else ''}"


def _period_line(row: Standing) -> str:
    points = ngettext("{n} point", "{n} points", row.value)
    return f"{_player(row)} · {points} · {ngettext('{n} day', '{n} days', row.days)}"


def post_panel(view: PostView) -> Panel:
    challenge, today, recap = view.challenge, view.today, view.recap
    title, par, day = title_of(challenge), par_label(par_of(challenge)) or "", challenge.day
    panel, solution = Panel(), None
    if recap:
        when = day_name(recap.challenge.day, "MMMMd")
        label = _("{date}'s solution", date=when)
        if (day - recap.challenge.day).days == 1:
            when, label = _("Yesterday"), _("Yesterday's solution")
        panel.text(*_recap_lines(recap, when))
        solution = Button(label, actions.ShowSolution(recap.challenge.id))
    level = _(DIFFICULTIES[difficulty_on(day)]).lower()
    facts = " · ".join([day_name(day, "MMMMEEEEd"), level, par, _("proved winnable")])
    panel.text(f"## {title}", facts, role_mention(view.server))
    more = today.players - len(today.rows)
    panel.scene(scene_of(setup_of(challenge).start(), title=title, status=par)).text(
        _("**Standings**") if today.rows else _("Nobody has finished yet. Fewest moves wins."),
        *map(_day_line, today.rows),
        small(_("And {n} more.", n=number(more))) if more else None,
    )
    return panel.buttons(
        Button(_("Play"), actions.PlayChallenge(challenge.id), ButtonStyle.success),
        Button(_("Leaderboard"), actions.ShowLeaderboard(challenge.variant, Period.TODAY)),
        solution,
        in_a_row=2,
    )


def _recap_lines(recap: Recap, when: str) -> Iterator[str]:
    solved = _("solved by {n}", n=number(recap.players)) if recap.players else _("nobody solved it")
    yield f"**{when}** · {par_label(par_of(recap.challenge))} · {solved}"
    yield from map(_day_line, recap.podium)
    if streak := recap.group_streak:
        yield ngettext("🔥 Server streak: {n} day", "🔥 Server streak: {n} days", streak)


def _square(review: Review, move: Judgement) -> str:
    """However good it was, a move that was taken back still cost one."""
    wasted = move.number in review.taken_back and move.quality in (Quality.BEST, Quality.UNPROVED)
    return SQUARES[Quality.COSTLY if wasted else move.quality]


def result_panel(game: Summary, review: Review, streak: int) -> Panel:
    """Nothing here tells a card or a move."""
    scored = (move for move in review.moves if move.move.cost or move.quality is Quality.LOSING)
    squares = [_square(review, move) for move in scored]
    rows = [
        "".join(squares[start : start + _SQUARES_IN_A_ROW])
        for start in range(0, min(len(squares), _SQUARES_SHOWN), _SQUARES_IN_A_ROW)
    ]
    hinted = f" · {_('💡 with hints')}" if game.hinted else ""
    return Panel(
        f"**{game.title}** · {mention(game.player_id)}",
        f"{move_count(game.score)}, {against_par(game.score, game.par)} · 🔥 {streak}{hinted}",
        "\n".join(rows) + ("…" if len(squares) > _SQUARES_SHOWN else ""),
    ).buttons(Button(_("Play it too"), TryDeal(game.id)))


def _ranking_rule(period: Period) -> str:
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


def leaderboard_panel(variant: Variant, period: Period, index: int, page: Page) -> Panel:
    line = _day_line if period is Period.TODAY else _period_line
    pages, show = (
        max(1, -(-page.players // PAGE_SIZE)),
        partial(actions.ShowLeaderboard, variant.id),
    )
    own = _("Win a /daily to take your place.")
    if page.own:
        own = _("Your place, of {n}: {place}", n=number(page.players), place=line(page.own))
    panel = Panel(
        f"**{_('{game} Daily', game=variant.name)} · {_(PERIODS[period]).lower()}**",
        *(map(line, page.rows) if page.rows else [_("No results yet.")]),
    ).text(own, small(_ranking_rule(period)))
    if pages > 1:
        panel.buttons(
            Button("◀", show(period, index - 1), disabled=index <= 0),
            Button(_("{page} of {n}", page=index + 1, n=pages), Nothing(), disabled=True),
            Button("▶", show(period, index + 1), disabled=index + 1 >= pages),
        )
    tabs = (
        Button(_(name), Nothing(other), ButtonStyle.primary, disabled=True)
        if other is period
        else Button(_(name), show(other, 0))
        for other, name in PERIODS.items()
    )
    return panel.buttons(*tabs, in_a_row=2)

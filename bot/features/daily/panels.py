"""The daily post, and a result to share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.chat.escaping import escaped_name
from bot.chat.layout import Panel, mention, small
from bot.chat.options import DIFFICULTIES
from bot.engine.game import Game, MoveMade
from bot.engine.variants import VARIANTS
from bot.features.daily import actions
from bot.features.daily.calendar import challenge_number
from bot.features.daily.challenges import difficulty_on
from bot.features.daily.modes import par_of, setup_of, title_of
from bot.features.daily.periods import Period
from bot.features.daily.podiums import Podium
from bot.features.daily.results import Recap
from bot.features.daily.tables import Challenge, Post, Server
from bot.features.play.actions import HowToPlay, TryDeal
from bot.features.play.wording import against_par, move_count, par_label
from bot.features.study.panels import SQUARES
from bot.features.study.review import Quality, Review
from bot.games.actions import Button, Style
from bot.games.rankings import Page, Standing
from bot.games.views import Summary
from bot.locales import _, day_name, ngettext, number
from bot.wording.scenes import scene_of

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_SQUARES_IN_A_ROW, _SQUARES_SHOWN = 10, 200

Names = Mapping[int, str]


@dataclass(frozen=True, slots=True)
class PostView:
    post: Post
    challenge: Challenge
    today: Page
    recap: Recap | None
    names: Names
    podiums: Sequence[Podium] = ()


def role_mention(pinging: Server | Post) -> str | None:
    if pinging.role_id == pinging.guild_id:
        return "@everyone"
    return f"<@&{pinging.role_id}>" if pinging.role_id else None


def placed(row: Standing, names: Names) -> str:
    """A place and its member, who is mentioned only if no name of theirs is stored."""
    name = escaped_name(names[row.user_id]) if row.user_id in names else mention(row.user_id)
    # Bold, because Discord would renumber a plain "4." as an item of a list.
    return f"{MEDALS.get(row.place, f'**{number(row.place)}.**')} {name}"


def day_line(row: Standing, names: Names) -> str:
    return f"{placed(row, names)} · {move_count(row.value)}{' 💡' if row.hinted else ''}"


def play_button(challenge: Challenge) -> Button:
    return Button(_("Play"), actions.PlayChallenge(challenge.id), Style.SUCCESS)


def announcement(view: PostView) -> str:
    """What a pinged member's phone shows."""
    role = role_mention(view.post)
    return _("{role} {title} is open.", role=role, title=title_of(view.challenge))


def post_panel(view: PostView) -> Panel:
    challenge, today, recap = view.challenge, view.today, view.recap
    title, par, day = title_of(challenge), par_label(par_of(challenge)) or "", challenge.day
    panel, solution = Panel(), None
    for podium in view.podiums:
        panel.text(*_podium_lines(podium, view.names))
    if recap:
        when = day_name(recap.challenge.day, "MMMMd")
        label = _("{date}'s solution", date=when)
        panel.text(*_recap_lines(recap, when, view.names))
        solution = Button(label, actions.ShowSolution(recap.challenge.id))
    level = _(DIFFICULTIES[difficulty_on(day)])
    facts = " · ".join([day_name(day, "MMMMEEEEd"), level, par, _("proved winnable")])
    panel.text(f"## {title}", facts, role_mention(view.post))
    more = today.players - len(today.rows)
    panel.scene(scene_of(setup_of(challenge).start(), title=title, status=par)).text(
        _("**Standings**") if today.rows else _("Nobody has finished yet. Fewest moves wins."),
        *(day_line(row, view.names) for row in today.rows),
        small(_("And {n} more.", n=number(more))) if more else None,
    )
    leaders = actions.ShowLeaderboard(None, Period.TODAY, None, challenge_number(day))
    return panel.buttons(
        play_button(challenge),
        Button(_("How to play"), HowToPlay(challenge.variant)),
        Button(_("Leaderboard"), leaders),
        Button(_("Remind me"), actions.ShowReminders()),
        solution,
        in_a_row=2,
    )


def _podium_lines(podium: Podium, names: Names) -> Iterator[str]:
    game, first = VARIANTS[podium.variant].name, podium.period.span(podium.day)[0]
    if podium.period is Period.WEEK:
        yield _("🏆 **{game}: the week of {date}**", game=game, date=day_name(first, "MMMMd"))
    else:
        yield _("🏆 **{game}: {month}**", game=game, month=day_name(first, "yMMMM"))
    for row in podium.rows:
        yield " · ".join([placed(row, names), ngettext("{n} point", "{n} points", row.value)])
    if podium.has_more:
        yield small(_("Others share the podium: see /leaderboard."))


def _recap_lines(recap: Recap, when: str, names: Names) -> Iterator[str]:
    solved = _("solved by {n}", n=number(recap.players)) if recap.players else _("nobody solved it")
    yield f"**{when}** · {par_label(par_of(recap.challenge))} · {solved}"
    yield from (day_line(row, names) for row in recap.podium)
    if streak := recap.group_streak:
        yield ngettext("🔥 Server streak: {n} day", "🔥 Server streak: {n} days", streak)


def _square(made: MoveMade, quality: Quality) -> str:
    """However good it was, a move that was taken back still cost one."""
    wasted = made.undone and quality in (Quality.BEST, Quality.UNPROVED)
    return SQUARES[Quality.COSTLY if wasted else quality]


def squares_of(game: Game, review: Review) -> list[str]:
    """One for each move on the score. The review of a long game lacks its first moves."""
    history = game.history()
    qualities = [Quality.UNPROVED] * (len(history) - len(review.moves))
    qualities += [move.quality for move in review.moves]
    return [_square(*move) for move in zip(history, qualities, strict=True) if move[0].number]


def result_panel(game: Summary, name: str, squares: list[str], streak: int) -> Panel:
    """Nothing here tells a card or a move."""
    rows = [
        "".join(squares[start : start + _SQUARES_IN_A_ROW])
        for start in range(0, min(len(squares), _SQUARES_SHOWN), _SQUARES_IN_A_ROW)
    ]
    hinted = " · " + _("💡 with hints") if game.hinted else ""
    return Panel(
        f"**{game.title}** · {escaped_name(name)}",
        f"{move_count(game.score)}, {against_par(game.score, game.par)} · 🔥 {streak}{hinted}",
        "\n".join(rows) + ("…" if len(squares) > _SQUARES_SHOWN else ""),
    ).buttons(Button(_("Play it too"), TryDeal(game.id)))

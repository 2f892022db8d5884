"""The daily post."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.chat.layout import Panel, small
from bot.chat.options import DIFFICULTIES
from bot.dates.numbering import challenge_number
from bot.engine.variants import VARIANTS
from bot.features.daily import actions
from bot.features.daily.challenges import difficulty_on
from bot.features.daily.modes import par_of, setup_of, title_of
from bot.features.daily.periods import Period
from bot.features.daily.tables import Challenge, Post, Server
from bot.features.leaderboard.actions import ShowLeaderboard
from bot.features.leaderboard.lines import Names, day_line, placed
from bot.features.leaderboard.podiums import Podium
from bot.features.play.actions import HowToPlay
from bot.features.play.wording import par_label
from bot.games.actions import Button, Style
from bot.games.model import Snapshot
from bot.games.rankings import Page
from bot.locales import _, day_name, ngettext, number
from bot.wording.scenes import scene_of


@dataclass(frozen=True, slots=True)
class PostView:
    post: Post
    challenge: Challenge
    today: Page
    names: Names
    podiums: Sequence[Podium] = ()


class Section(NamedTuple):
    """What a later feature puts above the challenge."""

    panel: Panel
    button: Button


AddsToPost = Callable[[Snapshot, Post], Section | None]


def role_mention(pinging: Server | Post) -> str | None:
    if pinging.role_id == pinging.guild_id:
        return "@everyone"
    return f"<@&{pinging.role_id}>" if pinging.role_id else None


def play_button(challenge: Challenge) -> Button:
    return Button(_("Play"), actions.PlayChallenge(challenge.id), Style.SUCCESS)


def announcement(view: PostView) -> str:
    """What a pinged member's phone shows."""
    role = role_mention(view.post)
    return _("{role} {title} is open.", role=role, title=title_of(view.challenge))


def post_panel(view: PostView, added: Sequence[Section | None]) -> Panel:
    challenge, today, sections = view.challenge, view.today, list(filter(None, added))
    title, par, day = title_of(challenge), par_label(par_of(challenge)) or "", challenge.day
    panel = Panel()
    for podium in view.podiums:
        panel.text(*_podium_lines(podium, view.names))
    panel.parts += (part for section in sections for part in section.panel.parts)
    level = _(DIFFICULTIES[difficulty_on(day)])
    facts = " · ".join([day_name(day, "MMMMEEEEd"), level, par, _("proved winnable")])
    panel.text(f"## {title}", facts, role_mention(view.post))
    more = today.players - len(today.rows)
    panel.scene(scene_of(setup_of(challenge).start(), title=title, status=par)).text(
        _("**Standings**") if today.rows else _("Fewest moves wins."),
        *(day_line(row, view.names) for row in today.rows),
        small(_("And {n} more.", n=number(more))) if more else None,
    )
    leaders = ShowLeaderboard(None, Period.TODAY, None, challenge_number(day))
    rules = Button(_("How to play"), HowToPlay(challenge.variant))  # every board has it too
    return panel.buttons(
        play_button(challenge),
        *[section.button for section in sections] or [rules],
        Button(_("Leaderboard"), leaders),
        Button(_("Remind me"), actions.ShowReminders()),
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

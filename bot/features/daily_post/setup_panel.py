"""A server's daily settings, and what a change to them does."""

from collections.abc import Iterator
from datetime import datetime

from discord.utils import format_dt

from bot.chat.layout import Panel
from bot.engine.variants import VARIANTS
from bot.features.daily import calendar
from bot.features.daily.tables import Problem, Server
from bot.features.daily_post.actions import MoreSetup, StopPinging, SwitchDaily
from bot.features.daily_post.panels import role_mention
from bot.games.actions import Button, Style
from bot.locales import N_, _, listed, own_name

_SETTINGS = {
    "channel_id": N_("the channel"),
    "variant": N_("the game"),
    "opens_at": N_("the time"),
    "zone": N_("the time zone"),
    "role_id": N_("who is pinged"),
    "enabled": N_("whether it is posted"),
}
PROBLEMS = {
    Problem.CHANNEL_GONE: N_("The daily channel has been deleted."),
    Problem.ARCHIVED: N_("{channel} is an archived thread."),
    Problem.NOT_ALLOWED: N_("I could not post in {channel}, for want of a permission."),
    Problem.REFUSED: N_("Discord refused the post in {channel} (code {code})."),
    Problem.INTERRUPTED: N_(
        "I was interrupted while posting, and without Read Message History I can't tell"
        " whether the post went out, so I did not repeat it."
    ),
}


def setup_panel(server: Server, language: str, saved: list[str], warnings: list[str]) -> Panel:
    more = Button(_("More settings"), MoreSetup())
    spoken_here = _("Language of shared messages: {language}", language=own_name(language))
    warnings = [f"⚠️ {warning}" for warning in warnings]
    if not server.channel_id:
        return (
            Panel(*saved)
            .text(
                _("**The daily challenge has no channel here.**"),
                _("Start it with `/setup channel:#general time:9am timezone:London`."),
                spoken_here,
                *warnings,
            )
            .buttons(more)
        )
    state, next_post = _("**The daily challenge is off.**"), _("Next post: none")
    if due := server.next_post_at:
        state = _("**The daily challenge is on.**")
        next_post = _("Next post: {time}", time=_moment(due))
    elif server.enabled:
        state = _("**The daily challenge is paused.**")
        next_post = _("Next post: none until this is mended and /setup is run again")
    retry = Button(_("Try again"), SwitchDaily(True), Style.PRIMARY)
    return (
        Panel(*saved)
        .text(
            state,
            _("Channel: {channel}", channel=f"<#{server.channel_id}>"),
            _("Game: {game}", game=VARIANTS[server.variant].name),
            _("Opens at: {time} `{zone}`", time=f"{server.opens_at:%H:%M}", zone=server.zone),
            _("Pings: {role}", role=role_mention(server) or _("nobody")),
            spoken_here,
            next_post,
            *warnings,
        )
        .buttons(
            retry if server.enabled and server.problem else None,
            Button(
                _("Switch off") if server.enabled else _("Switch on"),
                SwitchDaily(not server.enabled),
            ),
            Button(_("Stop pinging"), StopPinging()) if server.role_id else None,
            more,
        )
    )


def what_was_saved(old: Server, new: Server, new_language: bool, now: datetime) -> Iterator[str]:
    changed = [name for name in _SETTINGS if getattr(old, name) != getattr(new, name)]
    names = [_(_SETTINGS[name]) for name in changed]
    if new_language:
        names.append(_("the language"))
    if not names:
        yield _("Those were the settings already.")
        return
    yield _("✅ Saved: {settings}.", settings=listed(names))
    reschedules = not {"variant", "opens_at", "zone"}.isdisjoint(changed)
    held, until = calendar.is_held(new, now), _moment(calendar.next_opening(new, now))
    if held and reschedules:
        yield _(
            "The challenge that is open runs on until {time}. The new game, time or zone takes"
            " effect then.",
            time=until,
        )
    elif held and "enabled" in changed:
        yield _("That takes effect now. The challenge that is open runs until {time}.", time=until)
    elif changed == ["role_id"] and not new_language:
        yield _("That takes effect with the next post.")
    else:
        yield _("That takes effect now.")


def _moment(when: datetime) -> str:
    return f"{format_dt(when, 'F')} ({format_dt(when, 'R')})"

"""What a finished daily's board says: what it earned, or why it earned nothing."""

from discord.utils import format_dt

from bot.chat.layout import small
from bot.features.daily import calendar, queries, results, servers, standings
from bot.features.daily.actions import ShareResult, ShowReminders
from bot.features.daily.modes import RankedDaily
from bot.features.daily.panels import MEDALS
from bot.features.daily.streaks import dailies_of
from bot.features.daily.tables import Attempt, Challenge
from bot.games.actions import Button, Style
from bot.games.additions import Addition
from bot.games.members import excluded_from
from bot.games.model import SavedGame, Snapshot
from bot.locales import _, ngettext, number


def ranked_ending(view: Snapshot, saved: SavedGame) -> Addition | None:
    """It speaks of the server where the challenge was last opened."""
    if not isinstance(saved.mode, RankedDaily) or saved.playing:
        return None
    challenge = saved.mode.challenge
    if not (attempt := queries.attempt(view.db, challenge.id, saved.player_id)):
        return None
    entered = standings.entered_in(view.db, challenge.id, saved.player_id)
    guild_id = attempt.guild_id or next(iter(entered), 0)
    server = servers.get(view.db, guild_id)
    when = format_dt(calendar.next_opening(server, view.now), "R")
    onward = small(_("Next challenge: {when}", when=when))
    if calendar.open_day(server, view.now) > challenge.day:
        onward = small(_("A new challenge is open: /daily."))
    if not saved.game.position.won:
        return Addition([onward])
    if attempt.score is None:
        return Addition([_why_unranked(attempt), onward])
    days = dailies_of(view, saved.player_id, challenge.variant).streak_on(challenge.day).current
    streak = ngettext("🔥 Streak: {n} day", "🔥 Streak: {n} days", days)
    share = Button(_("Share result"), ShareResult(saved.id), Style.SUCCESS)
    if place := _place(view, guild_id, challenge, saved.player_id):
        return Addition([place, streak, onward], onward=share)
    result = standings.result_of(view.db, guild_id, challenge.id, saved.player_id)
    if result and result.voided:
        return Addition([_("Not ranked: a moderator has voided this result."), streak, onward])
    if saved.player_id in excluded_from(view.db, guild_id):
        excluded = _("Not ranked: a moderator has excluded you from this server's standings.")
        return Addition([excluded, streak, onward])
    if result:
        return Addition([_("Not ranked while you are not on that server."), streak, onward])
    if guild_id:
        late = _(
            "Not ranked on the server where you last opened it, because it had closed there. It"
            " was in time elsewhere."
        )
        return Addition([late, streak, onward], onward=share)
    remind = Button(_("Remind me"), ShowReminders())  # they may never see a post, which has one
    unplaced = _("To take a place on a server, use /daily there before the challenge closes.")
    return Addition([streak, small(unplaced), onward], [remind], onward=share)


def _why_unranked(attempt: Attempt) -> str:
    if attempt.gave_up:
        return _("Not ranked: you gave up your ranking to see a spoiler.")
    return _("Not ranked: the challenge had closed where you were playing it.")


def _place(view: Snapshot, guild_id: int, challenge: Challenge, user_id: int) -> str | None:
    page = standings.of_day(view.db, guild_id, challenge.id, range(0), user_id)
    if not (own := page.own):
        return None
    return ngettext(
        "{medal} **Place {place} of {players}** · {n} point",
        "{medal} **Place {place} of {players}** · {n} points",
        results.points(own.value, challenge.par, own.hinted),
        medal=MEDALS.get(own.place, "🐧"),
        place=number(own.place),
        players=number(page.players),
    )

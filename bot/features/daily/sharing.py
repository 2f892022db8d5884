"""A result is shared once in a channel, and comes down with its member's data."""

import sqlalchemy as sa

from bot.chat.places import Place, RemoveMessage
from bot.features.daily import queries, servers, standings
from bot.features.daily.modes import RankedDaily
from bot.features.daily.streaks import dailies_of
from bot.features.daily.tables import Post, shared_results
from bot.games.house_rules import rules_of
from bot.games.members import excluded_from
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.outbox import owe
from bot.games.refusals import Refusal
from bot.locales import N_
from bot.storage.statements import put

_PLACE = "channel_id", "message_id", "token", "claimed_at"


class AlreadyShared(Refusal):
    sentence = N_("You have already shared that result in this channel.")


class NotCounted(Refusal):
    sentence = N_("A moderator has taken that result out of this server's standings.")


class NotRanked(Refusal):
    sentence = N_("That game was not a ranked win, so it has no result to share.")


def gathering_post(view: Snapshot, saved: SavedGame, guild_id: int | None) -> Post | None:
    """The post under which this server wants the game's result."""
    if guild_id and isinstance(saved.mode, RankedDaily):
        post = servers.post_on(view.db, guild_id, saved.mode.challenge.day)
        if post and post.message_id and rules_of(view.db, guild_id).results_in_thread:
            return post
    return None


def streak_to_share(view: Snapshot, saved: SavedGame, guild_id: int, channel_id: int) -> int:
    """As it stood on the challenge's date. Refuses a result that may not be shared here."""
    if not isinstance(saved.mode, RankedDaily):
        raise NotRanked
    challenge, user_id = saved.mode.challenge, saved.player_id
    attempt = queries.attempt(view.db, challenge.id, user_id)
    if not attempt or attempt.score is None:
        raise NotRanked
    result = standings.result_of(view.db, guild_id, challenge.id, user_id)
    if (result and result.voided) or user_id in excluded_from(view.db, guild_id):
        raise NotCounted
    theirs = sa.select(shared_results.c.message_id).filter_by(user_id=user_id)
    if view.db.scalar(theirs.filter_by(challenge_id=challenge.id, channel_id=channel_id)):
        raise AlreadyShared
    return dailies_of(view, user_id, challenge.variant).streak_on(challenge.day).current


def record(tx: Transaction, saved: SavedGame, guild_id: int, place: Place) -> None:
    tx.lock(saved.player_id)
    if not (attempt := queries.attempt_with(tx.db, saved.id)):  # their data was deleted meanwhile
        owe(tx, RemoveMessage(place))
        return
    whose = {"user_id": attempt.user_id, "challenge_id": attempt.challenge_id, "guild_id": guild_id}
    put(tx.db, shared_results, **whose, **dict(zip(_PLACE, place, strict=True)))


def take_down(tx: Transaction, user_id: int) -> None:
    query = sa.select(*shared_results.c[_PLACE]).filter_by(user_id=user_id)
    for row in tx.db.execute(query.where(shared_results.c.message_id.is_not(None))).all():
        owe(tx, RemoveMessage(Place(*row)))

"""A result is shared once in a channel, and comes down with its member's data."""

from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa

from bot.chat.places import Place, RemoveMessage
from bot.chat.requests import Sent
from bot.features.daily import queries, servers, standings
from bot.features.daily.modes import RankedDaily
from bot.features.daily.streaks import dailies_of
from bot.features.daily.tables import Post, shared_results
from bot.games.house_rules import rules_of
from bot.games.members import Member, excluded_from
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.outbox import owe
from bot.games.refusals import Refusal
from bot.locales import N_
from bot.storage.statements import insert_new

_CLAIM_LIFE = timedelta(minutes=1)  # of one that a stopped bot never settled


class AlreadyShared(Refusal):
    sentence = N_("You have already shared that result in this channel.")


class NotCounted(Refusal):
    sentence = N_("A moderator has taken that result out of this server's standings.")


class NotRanked(Refusal):
    sentence = N_("That game was not a ranked win, so it has no result to share.")


@dataclass(frozen=True, slots=True)
class Share:
    row: dict[str, int]  # its key
    streak: int  # as it stood on the challenge's date


def gathering_post(view: Snapshot, saved: SavedGame, guild_id: int | None) -> Post | None:
    """The post under which this server wants the game's result."""
    if guild_id and isinstance(saved.mode, RankedDaily):
        post = servers.post_on(view.db, guild_id, saved.mode.challenge.day)
        if post and post.message_id and rules_of(view.db, guild_id).results_in_thread:
            return post
    return None


def claim(tx: Transaction, saved: SavedGame, member: Member, channel_id: int) -> Share:
    tx.lock(user_id := member.user_id)
    if not isinstance(saved.mode, RankedDaily):
        raise NotRanked
    challenge = saved.mode.challenge
    attempt = queries.attempt(tx.db, challenge.id, user_id)
    if not attempt or attempt.score is None:
        raise NotRanked
    row = {"user_id": user_id, "challenge_id": challenge.id, "channel_id": channel_id}
    unsettled = shared_results.delete().filter_by(**row, message_id=None)
    tx.db.execute(unsettled.where(shared_results.c.claimed_at < tx.now - _CLAIM_LIFE))
    guild_id = member.guild_id or 0
    result = standings.result_of(tx.db, guild_id, challenge.id, user_id)
    if (result and result.voided) or user_id in excluded_from(tx.db, guild_id):
        raise NotCounted
    if not insert_new(tx.db, shared_results, **row, guild_id=guild_id, claimed_at=tx.now):
        raise AlreadyShared
    return Share(row, dailies_of(tx, user_id, challenge.variant).streak_on(challenge.day).current)


def settle(tx: Transaction, share: Share, sent: Sent | None) -> None:
    """Record the message, or free the claim if the channel got none."""
    tx.lock(share.row["user_id"])
    if not sent or not sent.public:
        tx.db.execute(shared_results.delete().filter_by(**share.row))
        return
    record = shared_results.update().filter_by(**share.row)
    if not tx.db.execute(record.values(message_id=sent.message_id, token=sent.token)).rowcount:
        # The member's data was deleted meanwhile.
        owe(tx, RemoveMessage(Place(sent.channel_id, sent.message_id, sent.token, tx.now)))


def take_down(tx: Transaction, user_id: int) -> None:
    where = shared_results.c["channel_id", "message_id", "token", "claimed_at"]
    query = sa.select(*where).filter_by(user_id=user_id)
    for row in tx.db.execute(query.where(shared_results.c.message_id.is_not(None))).all():
        owe(tx, RemoveMessage(Place(*row)))

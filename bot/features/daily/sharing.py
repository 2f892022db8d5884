"""A result to share: whether it counts, and where its server wants it."""

import discord

from bot.chat.failures import HAS_A_THREAD, ignoring, unless_refused
from bot.chat.permissions import granted
from bot.features.daily import queries, servers, standings
from bot.features.daily.modes import RankedDaily
from bot.features.daily.streaks import dailies_of
from bot.features.daily.tables import Post
from bot.games.house_rules import rules_of
from bot.games.members import excluded_from
from bot.games.model import SavedGame, Snapshot
from bot.games.refusals import Refusal
from bot.locales import N_

POST_KIND = "result"


class NotCounted(Refusal):
    sentence = N_("A moderator has taken that result out of this server's standings.")


class NotRanked(Refusal):
    sentence = N_("That game was not a ranked win, so it has no result to share.")


def streak_to_share(view: Snapshot, saved: SavedGame, guild_id: int) -> int:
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
    return dailies_of(view, user_id, challenge.variant).streak_on(challenge.day).current


def gathering_post(view: Snapshot, saved: SavedGame, guild_id: int) -> Post | None:
    """The post under which this server wants the game's result."""
    streak_to_share(view, saved, guild_id)  # so that no thread is made for a refusal
    assert isinstance(saved.mode, RankedDaily)
    post = servers.post_on(view.db, guild_id, saved.mode.challenge.day)
    return post if rules_of(view.db, guild_id).results_in_thread else None


async def thread_under(client: discord.Client, post: Post, name: str) -> int | None:
    """None if the post can have no thread to write in. A thread has the id of its message."""
    if not (post.message_id and (guild := client.get_guild(post.guild_id))):
        return None
    allowed = granted(client, post.channel_id)
    if allowed and not allowed.send_messages_in_threads:
        return None
    channel = client.get_partial_messageable(post.channel_id, guild_id=guild.id)
    with unless_refused():
        if not guild.get_thread(post.message_id):
            with ignoring(HAS_A_THREAD):
                await channel.get_partial_message(post.message_id).create_thread(name=name)
        return post.message_id
    return None

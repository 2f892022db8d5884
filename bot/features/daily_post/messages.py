"""What a daily post's message should be."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import discord

from bot.chat import permissions
from bot.chat.failures import THREAD_ARCHIVED, UNKNOWN_CHANNEL, Refused
from bot.chat.places import Place
from bot.chat.wanted import PlainText, Sending, Wanted
from bot.features.daily import queries, results, servers, standings
from bot.features.daily.actions import PlayChallenge
from bot.features.daily.tables import Post, Problem
from bot.features.daily_post import rules
from bot.features.daily_post.panels import (
    AddsToPost,
    PostView,
    announcement,
    play_button,
    post_panel,
)
from bot.features.daily_post.rules import ResendPost, ShowPost
from bot.features.leaderboard import podiums
from bot.games.languages import server_language
from bot.games.members import names_in
from bot.games.model import Snapshot, Transaction
from bot.locales import speaking
from bot.storage.database import Connection

_PROBLEMS = {
    UNKNOWN_CHANNEL: Problem.CHANNEL_GONE,
    THREAD_ARCHIVED: Problem.ARCHIVED,
    None: Problem.INTERRUPTED,
}


def _view_of(db: Connection, post: Post) -> PostView:
    today = standings.of_day(db, post.guild_id, post.challenge_id, range(results.PAGE_SIZE))
    ended = podiums.named_on(db, post.guild_id, post.day)
    rows = [*today.rows, *(r for one in ended for r in one.rows)]
    names = names_in(db, post.guild_id, (row.user_id for row in rows))
    return PostView(post, queries.challenge(db, post.challenge_id), today, names, ended)


def _mentions_of(post: Post) -> discord.AllowedMentions:
    everyone = post.role_id == post.guild_id
    roles = [discord.Object(post.role_id)] if post.role_id and not everyone else []
    return discord.AllowedMentions(everyone=everyone, roles=roles, users=False, replied_user=False)


@dataclass(frozen=True, slots=True)
class PostMessages:
    client: discord.Client
    sections: Sequence[AddsToPost]

    def post(self, view: Snapshot, job: ShowPost) -> Wanted | None:
        post = servers.post_on(view.db, job.guild_id, job.day)
        return self._wanted(view, post) if post else None

    def replacement(self, view: Snapshot, job: ResendPost) -> Wanted | None:
        post = servers.post_on(view.db, job.guild_id, job.day)
        channel_id = servers.get(view.db, job.guild_id).channel_id
        if not post or not post.message_id or not channel_id:
            return None
        if post.channel_id == channel_id and post.message_id != job.deleted_id:
            return None
        unsent = replace(post, channel_id=channel_id, message_id=None, role_id=None)  # one ping
        return self._wanted(view, unsent, replaces=post.message_id)

    def _wanted(self, view: Snapshot, post: Post, replaces: int | None = None) -> Wanted:
        shown = _view_of(view.db, post)
        with speaking(server_language(view.db, post.guild_id)):
            panel = post_panel(shown, [add(view, post) for add in self.sections])
            ping = PlainText(announcement(shown), play_button(shown.challenge))
        place, mentions = Place(post.channel_id, post.message_id), _mentions_of(post)
        if post.message_id:
            return Wanted(place, panel, mentions=mentions)

        def record(tx: Transaction, message_id: int) -> bool:
            return rules.record_sent(tx, replace(post, message_id=message_id), replaces)

        def on_refused(tx: Transaction, refused: Refused) -> None:
            lacking = permissions.missing(self.client, post.channel_id)
            otherwise = Problem.NOT_ALLOWED if lacking else Problem.REFUSED
            problem = _PROBLEMS.get(refused.code, otherwise)
            rules.record_refusal(tx, post, problem, refused.code, replaces)

        server = servers.get(view.db, post.guild_id)
        open_day = rules.day_to_post(server, view.now) if server.next_post_at else None
        first_as, too_late = ping if post.role_id else None, post.day != open_day
        sending = Sending(PlayChallenge(post.challenge_id), record, first_as, too_late)
        return Wanted(place, panel, sending, mentions, on_refused=on_refused)

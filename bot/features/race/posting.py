"""Opening a contest in a channel: whether it can be posted there, and whether it was."""

import discord

from bot.chat.requests import Declined, InteractionRequest
from bot.features.race import queries, refusals
from bot.features.race.jobs import KeepCard
from bot.features.race.rules import Terms
from bot.features.race.tables import Contest
from bot.games.outbox import Outbox
from bot.games.store import Store
from bot.locales import _
from bot.solver.results import Difficulty


def terms_here(
    request: InteractionRequest, variant: str, level: Difficulty | None, minutes: int
) -> Terms:
    """A contest in this channel, as long as the bot can keep its messages there."""
    if not request.guild_id:
        raise Declined(
            _("Duels, races and tournaments are for a server's channels. Start yours in one.")
        )
    if not request.interaction.client.get_guild(request.guild_id):
        raise Declined(
            _(
                "I am not a member of this server, so I can't post a contest's progress or"
                " its result here. An admin can add me to the server."
            )
        )
    allowed = request.interaction.app_permissions
    in_thread = isinstance(request.interaction.channel, discord.Thread)
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    if not (allowed.view_channel and may_send):
        raise refusals.CannotPostInThread if in_thread else refusals.CannotPost
    return Terms(
        request.guild_id, request.channel_id, request.shared_language, variant, level, minutes
    )


async def is_posted(store: Store, outbox: Outbox, contest: Contest) -> bool:
    """After the first try. False if its card is only late."""
    await outbox.tried(KeepCard(contest.id))
    contest = await store.database.read(queries.load, contest.id)
    if contest.card_lost:
        raise Declined(_("Discord would not let me post that here, so it is called off."))
    return contest.card_id is not None


def delay_notice() -> str:
    return _("Discord is not answering. I will post it as soon as I can.")

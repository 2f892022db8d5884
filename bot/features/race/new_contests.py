"""Opening a contest in a channel: whether it can be posted there, and whether it was."""

import discord

from bot.chat.layout import Panel, small
from bot.chat.requests import Declined, InteractionRequest, Request
from bot.chat.server_checks import server_with_bot
from bot.features.race import queries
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
    guild_id = server_with_bot(request)
    allowed = request.interaction.app_permissions
    in_thread = isinstance(request.interaction.channel, discord.Thread)
    if in_thread and not (allowed.view_channel and allowed.send_messages_in_threads):
        raise Declined(
            _("For a contest here, I need **View Channel** and **Send Messages in Threads**.")
        )
    if not in_thread and not (allowed.view_channel and allowed.send_messages):
        raise Declined(_("For a contest here, I need **View Channel** and **Send Messages**."))
    return Terms(guild_id, request.channel_id, request.shared_language, variant, level, minutes)


async def confirm_posted(
    request: Request, store: Store, outbox: Outbox, contest: Contest, advice: str
) -> None:
    """Tell its host what became of the first try at its card."""
    await outbox.tried(KeepCard(contest.id))
    contest = await store.database.read(queries.load, contest.id)
    if contest.card_lost:
        raise Declined(_("Discord would not let me post that here, so it is called off."))
    late = _("Discord is not answering. I will post it as soon as I can.")
    await request.send(Panel(small(advice) if contest.card_id else late))

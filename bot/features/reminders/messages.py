"""The DM that warns of a streak's end."""

import discord
from discord.utils import format_dt

from bot.chat.failures import unless_refused
from bot.chat.places import Place
from bot.chat.wanted import PlainText, Sending, Wanted
from bot.features.daily.modes import title_of
from bot.features.reminders import rules
from bot.features.reminders.actions import WantReminder
from bot.features.reminders.rules import OpenDm, Reminder, SendReminder
from bot.games.actions import Button
from bot.games.languages import member_language
from bot.games.model import Snapshot
from bot.games.outbox import owe
from bot.games.store import Store
from bot.locales import _, ngettext, speaking


def _text_of(reminder: Reminder) -> PlainText:
    """It has no Play button: opened in a DM, the challenge would take no place on a server."""
    warning = ngettext(
        "🔥 Win {title} to keep your streak of {n} day.",
        "🔥 Win {title} to keep your streak of {n} days.",
        reminder.streak,
        title=title_of(reminder.challenge),
    )
    stop = Button(_("Stop these reminders"), WantReminder(False))
    closing = _("Closing time: {when}.", when=format_dt(reminder.closes_at, "R"))
    how = _("Open it with /daily, where you usually play.")
    return PlainText(f"{warning}\n{how} {closing}", stop)


async def open_dm(client: discord.Client, store: Store, job: OpenDm) -> None:
    with unless_refused():
        channel = await client.create_dm(discord.Object(job.user_id))
        await store.write(owe, SendReminder(job.user_id, channel.id))
        return
    await store.write(rules.stop, job.user_id, refused=True)


def reminder_message(view: Snapshot, job: SendReminder) -> Wanted | None:
    if not (reminder := rules.due(view, job.user_id)):
        return None
    with speaking(member_language(view.db, job.user_id)):
        text = _text_of(reminder)
    return Wanted(
        Place(job.channel_id),
        None,
        Sending(
            WantReminder(False), lambda tx, _id: rules.record_sent(tx, job.user_id, reminder), text
        ),
        on_refused=lambda tx, _refused: rules.stop(tx, job.user_id, refused=True),
    )

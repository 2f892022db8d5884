"""Changing a server's daily settings."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.features.daily import calendar, servers, standings
from bot.features.daily.challenges import open_in
from bot.features.daily.tables import Server
from bot.games.model import Transaction
from bot.games.refusals import Refusal
from bot.locales import N_


class NoChannel(Refusal):
    sentence = N_("Choose a channel for the daily post with /setup channel.")


@dataclass(frozen=True, slots=True)
class Rescheduled:
    guild_id: int


def configure(tx: Transaction, guild_id: int, change: Callable[[Server], Server]) -> Server:
    """Change a server's settings. A challenge that is posted or being played runs its course.

    Without one, switching the daily on opens today's at once.
    """
    old = servers.lock(tx.db, guild_id)
    server = replace(change(old), failures=0, problem=None, next_post_at=None)
    if server.enabled and not server.channel_id:
        raise NoChannel
    variant, day = open_in(tx, guild_id)
    if servers.post_on(tx.db, guild_id, day) or standings.anyone_entered(tx.db, guild_id, day):
        promised = calendar.promise(old, server, tx.now)
        server = replace(
            server,
            last_day=day,
            promised_until=promised,
            held_until=calendar.handover(server, day, promised or tx.now),
            held_variant=variant.id,
        )
    elif server.enabled and (not old.next_post_at or old.problem):
        today = calendar.local_date(server.zone, tx.now)
        server = replace(
            server,
            last_day=max(today, server.last_day or today),
            promised_until=None,
            held_until=None,
            switched_on_at=tx.now,
        )
    server = replace(server, next_post_at=tx.now if server.enabled else None)
    servers.save(tx.db, server)
    if (server.zone, server.opens_at) != (old.zone, old.opens_at):
        tx.publish(Rescheduled(guild_id))
    return server

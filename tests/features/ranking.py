"""Daily results, entered without being played."""

from bot.features.daily import results, standings
from bot.features.daily.challenges import open_in
from bot.features.daily.tables import Attempt
from bot.games.members import Member, remember_name
from tests.features.acting import HERE


async def rank(services, user_id, extra=0, guild_id=HERE, name="A player", hinted=False):
    """A win of the open challenge, this many moves over par. Returns the challenge's id."""
    challenge = await services.challenges.on_day(*await services.store.read(open_in, guild_id))

    def enter(tx):
        remember_name(tx.db, Member(user_id, guild_id, name))
        standings.enter(tx.db, guild_id, challenge.id, user_id)
        attempt = Attempt(user_id, challenge.id, None, True, challenge.par + extra, hinted)
        results.count_on(tx, guild_id, challenge, attempt)

    await services.store.write(enter)
    return challenge.id

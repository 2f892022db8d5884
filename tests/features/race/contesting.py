"""Entering contests and letting time pass, as the chat layer and its timekeeper do."""

from datetime import timedelta

from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.features.race import announcing, clocks, queries, ratings, rules
from bot.features.race.places import placed
from bot.games.members import Member
from bot.games.values import Par
from bot.storage.shards import Shards
from tests.features.acting import CHANNEL, HERE, shortest_moves

DEAL = 1_000_001


def member(player, guild_id=HERE):
    return Member(player.id, guild_id, "A player")


def terms(minutes, guild_id=HERE):
    return rules.Terms(guild_id, CHANNEL, None, PENGUIN.id, None, minutes)


def line():
    return shortest_moves(deal(PENGUIN, DEAL))


async def _posted(host, contest):
    await host.services.store.write(rules.card_posted, contest.id, 77)
    return contest.id


async def invite(host, guest, guild_id=HERE):
    asked = member(host, guild_id), guest.id, terms(rules.DUEL_MINUTES, guild_id)
    return await _posted(host, await host.services.store.write(rules.invite, *asked))


async def lobby(host, *others, minutes=10):
    write = host.services.store.write
    contest_id = await _posted(host, await write(rules.open_lobby, member(host), terms(minutes)))
    for other in others:
        await write(rules.join, contest_id, member(other))
    return contest_id


async def begin(player, contest_id):
    drawn = rules.Draw(DEAL, Par.known(25, proved=True))
    await player.services.store.write(rules.begin, contest_id, member(player), drawn)
    return contest_id


async def open_board(player, contest_id):
    return await player.services.store.write(rules.open_board, contest_id, player.id)


async def duel(host, guest, guild_id=HERE):
    contest_id = await begin(guest, await invite(host, guest, guild_id))
    for player in (host, guest):
        await open_board(player, contest_id)
    return contest_id


async def start_race(*players, minutes=10, absent=()):
    contest_id = await begin(players[0], await lobby(*players, *absent, minutes=minutes))
    for player in players:
        await open_board(player, contest_id)
    return contest_id


async def beat(winner, loser):
    contest_id = await duel(winner, loser)
    await winner.win()
    await loser.resign()
    return contest_id


async def wait(services, **span):
    """Time passes while the bot is up. Returns the endings that were claimed, and shown."""
    clock, read, write = services.store.clock, services.database.read, services.store.write
    end, claims = clock() + timedelta(**span), []
    while True:
        for contest_id in await read(queries.awake, Shards(), clock.now, live=True):
            await write(clocks.check_deadlines, contest_id)
        for contest_id in await read(queries.awake, Shards(), clock.now, live=False):
            if claim := await write(announcing.claim_ending, contest_id):
                await write(announcing.all_shown, contest_id)
                claims.append(claim)
        if clock.now == end:
            return claims
        times = [await read(queries.next_waking, Shards(), live=live) for live in (True, False)]
        before, clock.now = clock.now, min(filter(None, [*times, end]))
        # As if each heartbeat in between had come.
        await services.database.write(queries.mark_races_seen, Shards(), clock.now, before)


async def contest_of(services, contest_id):
    return await services.database.read(queries.find, contest_id)


async def field_of(services, contest_id):
    return await services.database.read(queries.field, contest_id)


async def places(services, contest_id):
    order = placed(await contest_of(services, contest_id), await field_of(services, contest_id))
    return {one.user_id: place for place, one in order}


async def table(services, guild_id=HERE):
    page = await services.database.read(ratings.page, guild_id, range(50), None)
    return {row.user_id: row.value for row in page.rows}

"""Entering contests and letting time pass, as the chat layer and its timekeeper do."""

from dataclasses import replace
from datetime import timedelta

from bot.engine.deals import deal
from bot.engine.variants import PENGUIN
from bot.features.race import clocks, queries, ratings, rules, tournaments
from bot.features.race.placings import placed
from bot.features.race.tables import UNPLAYED, Draw, contests
from bot.games.members import Member
from bot.games.values import Par
from bot.storage.shards import Shards
from tests.features.acting import CHANNEL, HERE, shortest_moves

DEAL = 1_000_001
_CARDS_SHOWN = contests.update().where(contests.c.stage.in_(UNPLAYED)).values(announced=True)


def member(player, guild_id=HERE):
    return Member(player.id, guild_id, "A player")


def terms(minutes, guild_id=HERE):
    return rules.Terms(guild_id, CHANNEL, None, PENGUIN.id, None, minutes)


def line():
    return shortest_moves(deal(PENGUIN, DEAL))


async def _posted(host, contest):
    await host.services.database.write(queries.update, contest, card_id=77)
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
    drawn = Draw(DEAL, Par.known(25, proved=True))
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


async def organise(organiser, deals=3, days=2, weekly=False):
    asked = replace(terms(days * 24 * 60), deal_count=deals)
    return await organiser.services.store.write(tournaments.organise, organiser.id, asked, weekly)


async def deal_out(services, contest):
    """Every deal is the same, which no rule minds."""
    for number in range(1, contest.deal_count + 1):
        drawn = Draw(DEAL, Par.known(sum(move.cost for move in line()), proved=True))
        await services.store.write(tournaments.add_deal, contest, number, drawn)
    return contest.id


async def tournament(organiser, **options):
    contest, _is_new = await organise(organiser, **options)
    await _posted(organiser, contest)
    return await deal_out(organiser.services, contest)


async def enter(player, contest_id):
    return await player.services.store.write(tournaments.play, contest_id, member(player))


async def beat(winner, loser):
    contest_id = await duel(winner, loser)
    await winner.win()
    await loser.resign()
    return contest_id


async def wait(services, **span):
    """Time passes while the bot is up. Returns the contests that it has ended."""
    clock, read, write = services.store.clock, services.database.read, services.store.write
    end, ended = clock() + timedelta(**span), []
    while True:
        await services.database.write(lambda db: db.execute(_CARDS_SHOWN))
        for contest_id in await read(queries.awake, Shards(), clock.now):
            contest = await write(clocks.check_deadlines, contest_id)
            if contest.closed_at == clock.now:
                ended.append(contest_id)
        if clock.now == end:
            return ended
        waking = await read(queries.next_waking, Shards())
        before, clock.now = clock.now, min(waking or end, end)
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

"""A daily post, and other members' moves, while the recap of 500 finishers is worked out.

python -m tests.benchmarks.recap [--postgres]
"""

import argparse
import asyncio
import random
import time
from datetime import UTC, datetime, timedelta

from bot.engine.deals import deal
from bot.engine.game import Game, Setup
from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN
from bot.features.daily import queries, servers, standings
from bot.features.daily.modes import RankedDaily
from bot.features.daily.tables import Attempt, Post
from bot.features.recap.consent import ALLOWED, SHOW_MOVES
from bot.features.recap.queries import finding
from bot.games import tables
from bot.games.values import Status
from bot.solver import search
from tests.benchmarks.crowd import crowd, game_row
from tests.standin import until

FINISHERS, DEAL, MOVES_A_SECOND = 500, 1, 10


def wins(best):
    """Each follows the shortest win for a while, strays, and then wins as it can."""
    chance = random.Random(1)
    while True:
        game = Game.new(Setup(PENGUIN, DEAL))
        game = game.play_all(step.move for step in best.line[: chance.randrange(15)])
        game = game.play(chance.choice(legal_moves(game.position)))
        if line := search.solve(game.position).line:
            yield game.play_all(step.move for step in line)


def post_yesterday(db, guild, best):
    today = datetime.now(UTC).date()
    for day in today, (yesterday := today - timedelta(days=1)):
        queries.add_challenge(db, PENGUIN.id, day, DEAL, best)
    challenge_id = queries.challenge_on(db, PENGUIN.id, yesterday).id
    servers.save_post(db, Post(guild.id, yesterday, challenge_id, guild.general.id, 1))
    return challenge_id


def finish(db, guild_id, challenge_id, user_id, game):
    row = game_row(user_id, game, Status.WON)
    row |= {"kind": RankedDaily.name, "challenge_id": challenge_id}
    (game_id,) = db.execute(tables.games.insert().values(row)).inserted_primary_key
    db.execute(tables.players.insert().values(user_id=user_id))
    queries.save_attempt(db, Attempt(user_id, challenge_id, game_id, True, game.score))
    standings.enter(db, guild_id, challenge_id, user_id)
    standings.rank(db, guild_id, challenge_id, user_id, game.score, False)
    SHOW_MOVES.choose(db, user_id, ALLOWED)


async def post_after(scene, best, games):
    """Switch a server's daily on, which makes its post due. Returns what the recap is kept by."""
    manager = scene.discord.add_user("Manager")
    guild = scene.discord.add_guild(managers=[manager])
    challenge_id = await scene.database.write(post_yesterday, guild, best)
    for number, game in enumerate(games):
        scene.discord.join(user := scene.discord.add_user(f"Finisher {number}"), guild)
        await scene.database.write(finish, guild.id, challenge_id, user.id, game)
    await asyncio.sleep(1)
    began = time.monotonic()
    scene.discord.slash(manager, guild.general, "setup", channel=guild.general)
    await until(lambda: any("proved winnable" in one.text for one in guild.general.messages))
    print(f"The post, after {len(games)} finishers: {(time.monotonic() - began) * 1000:.0f} ms")
    return guild.id, challenge_id


async def found(scene, where):
    began = time.monotonic()
    while True:
        if (result := await scene.database.read(finding, *where)).is_current:
            return result, time.monotonic() - began
        await asyncio.sleep(0.25)


async def main(postgres):
    best = search.shortest(deal(PENGUIN, DEAL))
    games = [game for _, game in zip(range(FINISHERS), wins(best), strict=False)]
    async with crowd([1] * 60, postgres=postgres) as scene:
        print(f"Moves before: {await scene.at_rate(MOVES_A_SECOND, seconds=6)}")
        for _ in range(2):  # the first also draws the board
            await post_after(scene, best, [])
        work = asyncio.create_task(found(scene, await post_after(scene, best, games)))
        print(f"Moves meanwhile: {await scene.at_rate(MOVES_A_SECOND, done=work.done)}")
        result, seconds = await work
        print(f"A mistake of {result.mistake.players} in {result.games}, after {seconds:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    asyncio.run(main(parser.parse_args().postgres))

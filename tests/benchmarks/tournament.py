"""What a tournament of 2,000 costs each of its players, and how soon its result comes.

python -m tests.benchmarks.tournament [--postgres] [--entrants N] [--rounds N]

Most entrants are written into the tables: a third have played all three deals, and the others
are in the middle of one. Twenty play at once, while others enter and resign.
"""

import argparse
import asyncio
import random
import time
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from bot.engine.deals import deal
from bot.engine.game import Game, Setup
from bot.engine.variants import PENGUIN
from bot.features.race import queries
from bot.features.race.modes import InContest
from bot.features.race.tables import Outcome, contest_games, contests, entrants, ratings
from bot.games import tables
from bot.games.members import members
from bot.games.values import Status
from bot.solver import search
from tests.benchmarks.crowd import Replies, crowd, game_row
from tests.benchmarks.race import MOVES, THINKING, Shuttler
from tests.processes.players import rows_of
from tests.standin import until

AT_ONCE = 20
CONTEST = 1  # the first in a new database


def _fill(db, guild_id, count, lines):
    chance, now = random.Random(1), datetime.now(UTC)
    starts = [Game.new(Setup(PENGUIN, drawn.deal)) for drawn in queries.deals(db, CONTEST)]
    moves = [[step.move for step in line] for line in lines]
    won = [start.play_all(line) for start, line in zip(starts, moves, strict=True)]
    begun = [start.play_all(line[:-1]) for start, line in zip(starts, moves, strict=True)]
    add_games = tables.games.insert().returning(tables.games.c.id, sort_by_parameter_order=True)
    seats = range(1, count + 1)
    played = {seat: chance.choice([0, 1, 1, 2, 3, 3]) for seat in seats}
    plays = [(seat, n) for seat in seats for n in range(min(played[seat] + 1, len(starts)))]
    rows = [
        game_row(seat, won[n], Status.WON)
        if n < played[seat]
        else game_row(seat, begun[n], Status.PLAYING)
        for seat, n in plays
    ]
    db.execute(tables.players.insert(), [{"user_id": seat} for seat in seats])
    game_ids = db.scalars(add_games, [row | {"kind": InContest.name} for row in rows]).all()
    latest = {seat: game_id for (seat, _), game_id in zip(plays, game_ids, strict=True)}
    times = {"started_at": now, "active_at": now}
    db.execute(
        entrants.insert(),
        [
            {"contest_id": CONTEST, "seat": seat, "user_id": seat, "game_id": latest[seat], **times}
            | {"played": done, "wins": done, "over_par": chance.randint(0, 12 * done), "score": 30}
            | {"outcome": Outcome.WON if done == len(starts) else Outcome.PLAYING}
            for seat, done in played.items()
        ],
    )
    db.execute(
        contest_games.insert(),
        [
            {"game_id": game_id, "contest_id": CONTEST, "seat": seat, "number": n + 1}
            | {"outcome": Outcome.WON if n < played[seat] else Outcome.PLAYING}
            | {"won_in": won[n].score if n < played[seat] else None}
            for (seat, n), game_id in zip(plays, game_ids, strict=True)
        ],
    )
    named = [{"guild_id": guild_id, "user_id": seat, "name": f"Entrant {seat}"} for seat in seats]
    db.execute(members.insert(), named)


async def measure(count, rounds, postgres):
    async with crowd([1], postgres=postgres) as run:
        discord, database, chance = run.discord, run.database, random.Random(1)
        organiser, loner = discord.add_user("Organiser"), discord.add_user("Loner")
        guild, elsewhere = discord.add_guild(managers=[organiser]), discord.add_guild().general
        channel, asked = guild.general, time.monotonic()
        await discord.slash(organiser, channel, "tournament")
        card = channel.messages[-1]
        await until(lambda: "Ends" in card.text, within=60)
        print(f"Dealt after {time.monotonic() - asked:.1f} s")
        drawn = await database.read(queries.deals, CONTEST)
        lines = [search.shortest(deal(PENGUIN, one.deal)).line for one in drawn]
        await database.write_at_length(lambda db: _fill(db, guild.id, count - AT_ONCE, lines))

        async def enter():
            await discord.click(user := discord.add_user("Newcomer"), card, "Play").answered()
            return user

        async def come_and_go(pauses):
            for pause in pauses:
                await asyncio.sleep(pause)
                question = await discord.slash(user := await enter(), channel, "resign")
                await discord.click(user, question.message, "Resign").answered()

        def pauses(mean, count):
            return [chance.uniform(mean / 2, mean * 3 / 2) for _ in range(count)]

        await discord.slash(loner, elsewhere, "play", deal=1, private=True)
        alone = Shuttler(discord, elsewhere, loner, search.shortest(deal(PENGUIN, 1)).line)
        players = [Shuttler(discord, channel, await enter(), lines[0]) for _ in range(AT_ONCE)]
        single = Shuttler(discord, channel, await enter(), lines[0])
        for _ in range(rounds):  # in turns, so that the machine's moods fall on both
            await asyncio.sleep(2)
            for pause in pauses(THINKING / AT_ONCE, 5 * MOVES):
                await alone.play([pause])
                await single.play([pause])
            playing = (one.play(pauses(THINKING, MOVES // 2)) for one in players)
            await asyncio.gather(*playing, come_and_go(pauses(THINKING, MOVES // 2)))
        print(f"Alone: {(solo := Replies(alone.milliseconds))}")
        for label, who in ("One entrant", [single]), (f"{AT_ONCE} at once", players):
            replies = Replies([one for player in who for one in player.milliseconds])
            print(f"{label}: {replies}; {replies.median / solo.median - 1:+.0%} (target: 20%)")

        end = datetime.now(UTC) + timedelta(seconds=3)
        await database.write(
            lambda db: db.execute(contests.update(), {"due_at": end, "wake_at": end})
        )
        await enter()  # at which the bot looks when it is next due
        await until(lambda: any("🥇" in one.text for one in channel.messages), within=60)
        late = (datetime.now(UTC) - end).total_seconds()
        ((rated,),) = await rows_of(database, sa.select(sa.func.count()).select_from(ratings))
        print(f"Result, with {rated:,} rated: {late:.1f} s after the end (target: 10 s)")
        alone.milliseconds.clear()
        await alone.play(pauses(THINKING / AT_ONCE, 5 * MOVES))
        print(f"Elsewhere, while its unfinished games are ended: {Replies(alone.milliseconds)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    asyncio.run(measure(options.entrants, options.rounds, options.postgres))


if __name__ == "__main__":
    main()

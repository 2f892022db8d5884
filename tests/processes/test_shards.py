import asyncio
from contextlib import aclosing

from bot.storage.database import Database
from tests.processes.players import daily_posts, make_posts_due
from tests.standin import BotProcess, StandIn, until


async def test_two_processes_share_one_database(postgres_url):
    async with (
        StandIn(shard_count=2) as discord,
        BotProcess(discord, wait=False, DATABASE_URL=postgres_url, SHARD_IDS="0") as first,
        BotProcess(discord, wait=False, DATABASE_URL=postgres_url, SHARD_IDS="1") as second,
        aclosing(Database(postgres_url)) as database,
    ):
        adelie = discord.add_user("Adélie")
        channels = [discord.add_guild(shard=n % 2).general for n in range(6)]
        await asyncio.gather(first.ready(), second.ready())
        await make_posts_due(database, channels)

        here, there = channels[:2]
        await discord.slash(adelie, here, "play", deal=1)
        await discord.slash(adelie, there, "share")
        live = next(message for message in there.messages if "Suggest" in message.labels)
        await discord.slash(adelie, here, "move", move="2 to 5")
        await discord.slash(adelie, there, "move", move="5 to 3")
        board = (await discord.slash(adelie, here, "move", move="1 to cell")).message
        assert "3 moves" in board.text
        await until(lambda: live.alt_text == board.alt_text)

        # A restart also looks for due posts, should both have looked before they were due.
        for process in (first, second):
            assert await process.terminate() == 0
        await asyncio.gather(first.start(), second.start())
        await until(lambda: all(map(daily_posts, channels)))
        for process in (first, second):
            assert await process.terminate() == 0
            assert "Traceback" not in process.output
        assert [len(daily_posts(channel)) for channel in channels] == [1] * 6
        assert len({daily_posts(channel)[0].alt_text for channel in channels}) == 1

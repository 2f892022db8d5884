import asyncio
import random
import resource
import sqlite3
from contextlib import closing

import psycopg
import pytest
import sqlalchemy as sa

from bot.games.limits import ACTION_BURST
from tests.conftest import POSTGRES_URL
from tests.processes.players import Player, button_for, daily_posts
from tests.standin import Answer, BotProcess, Route, until


async def playing(discord, channel):
    player = Player(discord, channel, 1, random.Random(1))
    await player.begin()
    await until(lambda: "par" in player.board.text)
    return player


@pytest.fixture
async def player(discord, channel, bot):
    return await playing(discord, channel)


async def test_discords_faults_are_survived(discord, channel, player):
    discord.faults.fail(Route.CALLBACK, 429)
    await player.act()
    discord.faults.fail(Route.CALLBACK, 502)
    await player.act()
    await until(lambda: channel.messages == [player.board])

    discord.expire_tokens()
    await player.look()
    await until(lambda: channel.messages == [player.board])

    await discord.gateway.drop()
    await until(lambda: any(s.connection for s in discord.gateway.sessions.values()))
    await player.act()
    assert not discord.unanswered


async def test_a_reply_that_comes_too_late_still_reaches_the_board(discord, player):
    discord.limits.answer_seconds = 0.2
    discord.faults.delay(Route.CALLBACK, 0.5)
    discord.click(player.user, player.board, custom_id=button_for(player.board, "8C5"))
    await until(lambda: "1 move" in player.board.text)
    discord.limits.answer_seconds = 3
    assert "2 moves" in (await player.slash("move", move="5 to 3")).message.text


async def test_a_double_tap_plays_once(discord, player):
    seen = player.board.snapshot()
    for tap in [
        discord.click(player.user, seen, custom_id=button_for(seen, "8C5")) for _ in range(2)
    ]:
        await tap
    await player.look()
    assert "1 move" in player.board.text


async def test_typed_moves_keep_their_order(discord, player):
    for typed in ("2 to a", "a to 5", "5 to 3", "1 to cell"):
        last = player.slash("move", move=typed)
    await last
    await until(lambda: len(player.channel.messages) == 1)
    assert "4 moves" in player.channel.messages[0].text


async def refused_then_played(player, mend):
    refusal = (await player.slash("move", move="3 to cell")).message
    assert "nothing was changed" in refusal.text
    assert refusal.private_to is player.user
    await mend()
    assert "1 move" in (await player.slash("move", move="3 to cell")).message.text


async def test_a_locked_database_changes_nothing_and_recovers(bot, player):
    with closing(sqlite3.connect(bot.database_file)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")

        async def unlock():
            intruder.rollback()

        await refused_then_played(player, unlock)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_a_full_disk_changes_nothing_and_recovers(bot, player):
    roomy = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    journal = bot.database_file.with_name("penguin.db-wal")
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (journal.stat().st_size, roomy[1]))

    async def make_room():
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, roomy)

    await refused_then_played(player, make_room)


async def test_an_unreachable_database_changes_nothing_and_recovers(discord, channel, postgres_url):
    name = sa.make_url(postgres_url).database
    admin = await psycopg.AsyncConnection.connect(POSTGRES_URL, autocommit=True)
    async with BotProcess(discord, DATABASE_URL=postgres_url) as bot:
        player = await playing(discord, channel)
        await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
            [name],
        )
        await refused_then_played(
            player, lambda: admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        )
        assert "Unexpected error" not in bot.output
    await admin.close()


async def test_sigterm_finishes_the_work_in_hand(discord, bot, player):
    async def stop_meanwhile(_):
        stopping.append(asyncio.create_task(bot.terminate()))
        await until(lambda: "Stopping" in bot.output)
        assert "restarting" in (await player.slash("undo")).message.text

    stopping = []
    discord.faults.hook(Route.CALLBACK, stop_meanwhile)
    board = (await player.slash("move", move="3 to cell")).message
    assert await stopping[0] == 0
    assert player.channel.messages == [board]
    assert "1 move" in board.text


async def test_a_flood_is_slowed_and_holds_up_nobody(discord, channel, player):
    flooder = discord.add_user("Skua")
    discord.limits.answer_seconds = 30  # a slow machine must not fail this test
    flood = [
        discord.slash(flooder, channel, "play", private=True) for _ in range(ACTION_BURST + 50)
    ]
    move = await player.act()
    assert move.answer in (Answer.MESSAGE, Answer.UPDATE) or not all(x.reply_seconds for x in flood)
    answers = [(await one).message.text for one in flood]
    assert any("Too fast" in text for text in answers)
    assert any("Give me a few seconds" in text for text in answers)


async def test_one_servers_trouble_holds_up_no_other(discord, adelie, bot):
    gone, muted, plain, well = (discord.add_guild(managers=[adelie]).general for _ in range(4))
    discord.deny_bot(muted, "send_messages")
    discord.deny_bot(plain, "attach_files")
    elsewhere = discord.add_channel(gone.guild, "admins")
    await until(lambda: "Ready as" in bot.output)

    async def set_up(channel, where=None):
        return (
            await discord.slash(adelie, where or channel, "setup", channel=channel)
        ).message.text

    # /setup waits only so long for its post, and a new bot has yet to draw the challenge.
    await set_up(first := discord.add_guild(managers=[adelie]).general)
    await until(lambda: daily_posts(first), within=120)
    discord.faults.hook(Route.CREATE_MESSAGE, lambda _: discord.delete_channel(gone))
    assert "deleted" in await set_up(gone, elsewhere)
    assert "Send Messages" in await set_up(muted)
    assert "Attach Files" in await set_up(plain)
    assert "```" in daily_posts(plain)[0].text
    discord.faults.fail(Route.CREATE_MESSAGE, 502, after=True)
    await set_up(well)
    assert len(daily_posts(well)) == 1


async def test_no_move_is_acknowledged_into_a_deleted_database(bot, player):
    bot.database_file.unlink()
    assert "nothing was changed" in (await player.slash("move", move="3 to cell")).message.text
    assert "penguin.db was deleted or replaced" in bot.output

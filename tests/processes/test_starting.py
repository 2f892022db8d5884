import socket

import aiohttp
import pytest
from discord import Permissions

from tests.standin import BotProcess, StandIn, until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "a.secret.guess"}, "rejected DISCORD_TOKEN"),
        ({"SHARD_COUNT": "two"}, "SHARD_COUNT is not valid"),
        ({"DATABASE_URL": "mysql://root:secret@127.0.0.1/penguin"}, "must look like"),
        ({"DATABASE_URL": "sqlite:///nowhere/penguin.db"}, "nowhere for the database"),
    ],
)
async def test_a_bad_setting_is_one_sentence(discord, settings, cause):
    async with BotProcess(discord, wait=False, **settings) as bot:
        assert await bot.exited() == 2
        (line,) = bot.output.splitlines()
        assert cause in line
        assert "secret" not in line


async def test_an_intent_that_is_off_is_named(discord):
    async with BotProcess(discord, wait=False, MESSAGE_CONTENT="true") as bot:
        assert await bot.exited() == 2
        assert "Message Content intent is off" in bot.output.splitlines()[-1]
        assert "Traceback" not in bot.output


async def test_no_network_is_one_sentence():
    async with StandIn() as gone:
        pass
    async with BotProcess(gone, wait=False) as bot:
        assert await bot.exited() == 1
        assert bot.output == "Error: Discord cannot be reached: check the network.\n"


async def test_the_invite_link_health_and_metrics(discord, adelie, channel):
    port = free_port()
    async with (
        BotProcess(discord, METRICS_PORT=port) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):
        needed = Permissions(
            view_channel=True,
            send_messages=True,
            send_messages_in_threads=True,
            attach_files=True,
            read_message_history=True,
        )
        assert f"permissions={needed.value}" in bot.output
        await until(lambda: "Ready as" in bot.output)
        await discord.slash(adelie, channel, "setup", channel=channel)
        await until(lambda: "Daily post for" in bot.output)  # the first round may have claimed it
        assert (await http.get("/health")).status == 200
        metrics = await (await http.get("/metrics")).text()
        assert 'penguin_daily_posts_total{outcome="posted"} 1.0' in metrics
        for name in ("reply_seconds", "event_loop_lag_seconds", "search_seconds", "search_queue"):
            assert f"\npenguin_{name}" in metrics

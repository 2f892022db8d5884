import signal

import pytest

from tests.standin import BotProcess, Route

TINY_BOT = ("-m", "tests.standin.tiny_bot")


def shard(discord, shard_id):
    return BotProcess(discord, arguments=TINY_BOT, SHARD_IDS=shard_id)


async def test_two_processes_serve_their_shards_through_a_kill_and_a_stop(discord, ada):
    channels = [discord.add_guild(shard=number).general for number in range(2)]

    async def answers():
        return [(await discord.slash(ada, each, "where")).message.text for each in channels]

    async with shard(discord, 0) as first, shard(discord, 1) as second:
        assert await answers() == [f"process {first.pid}", f"process {second.pid}"]

        discord.faults.hook(Route.CALLBACK, lambda request: second.kill(), after=True)
        last_words = await discord.slash(ada, channels[1], "where")
        assert await second.exited() == -signal.SIGKILL
        assert last_words.message in channels[1].messages

        await second.start()
        assert await answers() == [f"process {first.pid}", f"process {second.pid}"]
        assert await first.terminate() == 0
        assert "Closed" in first.output
    assert not second.running
    assert not second.folder.exists()


async def test_a_failed_start_shows_the_bots_output(discord):
    with pytest.raises(AssertionError, match="exited with code 1") as caught:
        async with BotProcess(discord, arguments=TINY_BOT, DISCORD_TOKEN="wrong"):
            pass
    assert "LoginFailure" in caught.value.__notes__[0]

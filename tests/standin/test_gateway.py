import pytest
from discord import LoginFailure, PrivilegedIntentsRequired

from tests.standin import until
from tests.standin.tiny_bot import TinyBot


async def test_a_wrong_token_is_rejected(discord):
    async with TinyBot() as bot:
        with pytest.raises(LoginFailure):
            await bot.login("wrong")
    assert [request.status for request in discord.requests] == [401]


async def test_a_privileged_intent_that_is_off_closes_the_gateway(discord):
    async with TinyBot(message_content=True, shard_count=1) as bot:
        with pytest.raises(PrivilegedIntentsRequired):
            await bot.start(discord.token)


async def test_events_go_to_their_servers_shard_and_dms_to_the_first(discord, connect, ada):
    guilds = [discord.add_guild(), discord.add_guild()]
    first = await connect(shard_count=2, shard_ids=[0])
    assert not discord.slash(ada, guilds[1].general, "where").delivered
    second = await connect(shard_count=2, shard_ids=[1])
    for channel in (guilds[0].general, guilds[1].general, discord.dm(ada)):
        await discord.slash(ada, channel, "where")
    assert (first.inbox.qsize(), second.inbox.qsize()) == (2, 1)
    assert [guild.id for guild in first.guilds] == [guilds[0].id]
    assert [guild.id for guild in second.guilds] == [guilds[1].id]


async def test_a_resumed_session_gets_what_it_missed_once(discord, bot, ada, channel):
    await discord.slash(ada, channel, "where")
    await discord.gateway.drop(0)
    (session,) = discord.gateway.sessions_for(channel.guild)
    assert not session.ready
    await discord.slash(ada, channel, "where")
    await until(lambda: session.ready)
    assert (session.resumes, discord.gateway.identifies, bot.inbox.qsize()) == (1, 2, 2)


async def test_a_lost_session_identifies_again(discord, bot, ada, channel):
    await discord.gateway.drop(0, resumable=False)
    missed = discord.slash(ada, channel, "where")
    await until(lambda: discord.gateway.identifies == 3)
    await discord.slash(ada, channel, "where")
    assert not missed.delivered
    assert bot.inbox.qsize() == 1


async def test_joining_an_outage_and_leaving(discord, bot):
    guild = discord.add_guild()
    assert (await bot.wait_for("guild_join", timeout=30)).id == guild.id
    for change, event in [
        (discord.start_outage, "guild_unavailable"),
        (discord.end_outage, "guild_available"),
        (discord.remove_bot, "guild_remove"),
    ]:
        change(guild)
        assert (await bot.wait_for(event, timeout=30)).id == guild.id


async def test_without_the_intent_only_text_meant_for_the_bot_is_readable(
    discord, bot, sender, ada, channel
):
    await sender.send("Ordinary")
    await discord.slash(ada, channel, "where")
    ordinary, response = channel.messages
    mention = f"{discord.bot.mention} 3 to cell"
    discord.say(ada, channel, "chat")
    discord.say(ada, channel, mention)
    discord.say(ada, channel, "reply", reply_to=ordinary)
    discord.say(ada, channel, "reply", reply_to=response)
    discord.say(ada, discord.dm(ada), "direct")
    heard = [(await bot.heard.get()).content for _ in range(5)]
    assert heard == ["", mention, "reply", "", "direct"]


async def test_with_the_intent_all_text_is_readable(discord, connect, ada, channel):
    discord.privileged_intents.message_content = True
    bot = await connect(message_content=True)
    discord.say(ada, channel, "chat")
    assert (await bot.heard.get()).content == "chat"

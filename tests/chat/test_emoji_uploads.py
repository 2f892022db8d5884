import discord

from bot.chat import emojis


async def test_uploads_carry_on_when_each_one_exhausts_the_rate_limit(world, monkeypatch):
    for emoji in await world.bot.fetch_application_emojis():
        await emoji.delete()
    create, calls = discord.Client.create_application_emoji, []

    async def every_other(client, **emoji):
        calls.append(emoji["name"])
        if len(calls) % 2 == 0:
            raise discord.RateLimited(3600)
        return await create(client, **emoji)

    monkeypatch.setattr(discord.Client, "create_application_emoji", every_other)
    await world.restart()
    assert len(await world.bot.fetch_application_emojis()) == 1
    for _ in emojis.pictures():
        await world.env.advance_time(3600)
    uploaded = await world.bot.fetch_application_emojis()
    assert {emoji.name for emoji in uploaded} == emojis.pictures().keys()

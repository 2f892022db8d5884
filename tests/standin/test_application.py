import aiohttp
import pytest
from discord import Interaction, Locale, PartialEmoji, app_commands, ui

from tests.standin import Impossible, Route
from tests.standin.tiny_bot import layout

PNG = b"\x89PNG\r\n\x1a\n" + bytes(32)


async def test_the_portals_settings_and_flags(discord, bot):
    info = await bot.application_info()
    assert "bot" in info.guild_integration_config.oauth2_install_params.scopes
    assert info.user_integration_config
    assert not info.flags.gateway_message_content_limited

    discord.application.server_scopes = ("applications.commands",)
    discord.application.user_scopes = None
    discord.application.privacy_policy_url = "https://example.org/privacy"
    discord.privileged_intents.message_content = True
    info = await bot.application_info()
    assert "bot" not in info.guild_integration_config.oauth2_install_params.scopes
    assert info.user_integration_config is None
    assert info.privacy_policy_url == "https://example.org/privacy"
    assert info.flags.gateway_message_content_limited

    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as http:
        current = await (await http.get(f"{discord.api_url}/applications/@me")).json()
    assert (current["flags"], list(current["integration_types_config"])) == (
        info.flags.value,
        ["0"],
    )


async def test_synced_commands_can_be_read_back(bot):
    commands = {command.name: command for command in await bot.tree.fetch_commands()}
    assert commands.keys() == {"where", "play", "daily"}
    assert commands["daily"].default_member_permissions.manage_guild


async def test_a_refused_sync_gives_its_reason(discord, bot):
    discord.faults.refuse_sync("Command name is invalid", times=1)
    with pytest.raises(app_commands.CommandSyncFailure, match="Command name is invalid"):
        await bot.tree.sync()
    assert await bot.tree.sync()


async def test_a_sync_may_not_drop_an_entry_point(discord, bot, refused):
    discord.application.has_activities = True
    await refused(bot.tree.sync(), 50240)
    assert "launch" in [command.name for command in await bot.tree.fetch_commands()]


async def test_a_group_of_subcommands(discord, bot, ada, channel):
    moderate = app_commands.Group(name="moderate", description="Moderate")
    results = app_commands.Group(name="result", description="Results", parent=moderate)

    @results.command()
    async def void(interaction: Interaction, day: str):
        await interaction.response.send_message(f"Void {day}")

    @void.autocomplete("day")
    async def days(interaction, typed):
        return [app_commands.Choice(name=f"{typed}day", value=typed)]

    bot.tree.add_command(moderate)
    await bot.tree.sync()
    name = "moderate result void"
    assert (await discord.slash(ada, channel, name, day="Monday")).message.text == "Void Monday"
    assert (await discord.autocomplete(ada, channel, name, day="Fri")).choices == [
        {"name": "Friday", "value": "Fri"}
    ]
    with pytest.raises(Impossible, match="needs a subcommand"):
        discord.slash(ada, channel, "moderate result")


async def test_an_interaction_carries_both_locales(discord, bot):
    user, guild = discord.add_user("Inès", locale="fr"), discord.add_guild(locale="de")
    discord.slash(user, guild.general, "play")
    asked = await bot.inbox.get()
    assert (asked.locale, asked.guild_locale) == (Locale.french, Locale.german)
    assert bot.get_guild(guild.id).preferred_locale is Locale.german
    discord.slash(user, discord.dm(user), "play")
    asked = await bot.inbox.get()
    assert (asked.locale, asked.guild_locale) == (Locale.french, None)


async def test_a_server_can_have_the_commands_without_the_bot(discord, bot, ada):
    guild = discord.add_guild(has_bot=False, has_commands=True)
    discord.slash(ada, guild.general, "play")
    asked = await bot.inbox.get()
    assert asked.is_guild_integration()
    assert bot.get_guild(guild.id) is None


async def test_emojis_are_uploaded_listed_and_deleted(discord, bot, refused):
    clubs = await bot.create_application_emoji(name="clubs", image=PNG)
    assert discord.application.emojis["clubs"].data == PNG
    assert await bot.fetch_application_emojis() == [clubs]
    await refused(bot.create_application_emoji(name="clubs", image=PNG), 50035)
    await clubs.delete()
    assert await bot.fetch_application_emojis() == []
    await refused(clubs.delete(), 10014)


async def test_emojis_that_are_refused(discord, bot, refused):
    upload = bot.create_application_emoji
    await refused(upload(name="♣♣", image=PNG), 50035, violation="name")
    await refused(upload(name="vast", image=PNG + bytes(2**18)), 50035, violation="bytes")
    discord.faults.fail(Route.CREATE_EMOJI, 403, code=50001)
    await refused(upload(name="clubs", image=PNG), 50001)
    discord.limits.application_emojis = 0
    await refused(upload(name="clubs", image=PNG), 30008)
    assert not discord.application.emojis


async def test_a_button_takes_only_an_emoji_that_exists(bot, sender, channel, refused):
    def wearing(emoji):
        return layout(ui.ActionRow(ui.Button(label="8", emoji=emoji, custom_id="eight")))

    await sender.send(view=wearing(await bot.create_application_emoji(name="clubs", image=PNG)))
    assert channel.messages[0].buttons[0]["emoji"]["name"] == "clubs"
    gone = PartialEmoji(name="hearts", id=10**17)
    await refused(sender.send(view=wearing(gone)), 50035, violation="Invalid emoji")

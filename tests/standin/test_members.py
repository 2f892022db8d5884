import pytest

from tests.standin import until


@pytest.fixture
def guild(channel):
    return channel.guild


async def test_a_member_can_be_fetched_until_they_leave(discord, bot, ada, guild, refused):
    server = bot.get_guild(guild.id)
    await refused(server.fetch_member(ada.id), 10007)
    discord.join(ada, guild)
    guild.nicknames[ada] = "Countess"
    assert (await server.fetch_member(ada.id)).display_name == "Countess"
    discord.leave(ada, guild)
    await refused(server.fetch_member(ada.id), 10007)
    discord.join(ada, guild)
    assert (await server.fetch_member(ada.id)).display_name == "Ada"
    discord.remove_bot(guild)
    await refused(server.fetch_member(ada.id), 10004)


async def test_giving_a_role_needs_manage_roles(discord, bot, ada, guild, refused):
    role, server = discord.add_role(guild, "Champion"), bot.get_guild(guild.id)
    discord.join(ada, guild)
    member = await server.fetch_member(ada.id)
    await refused(member.add_roles(role), 50013)
    discord.grant_bot(guild, "manage_roles")
    await until(lambda: server.me.guild_permissions.manage_roles)
    assert server.get_role(role.id).is_assignable()
    await member.add_roles(role)
    assert guild.roles_of[ada] == {role}
    await member.remove_roles(role)
    assert not guild.roles_of[ada]


async def test_only_an_ordinary_role_below_the_bots_can_be_given(discord, bot, ada, guild, refused):
    discord.grant_bot(guild, "manage_roles")
    discord.join(ada, guild)
    server = bot.get_guild(guild.id)
    member = await server.fetch_member(ada.id)
    await refused(member.add_roles(discord.add_role(guild, "Booster", managed=True)), 50013)
    role = discord.add_role(guild, "Champion")
    await member.add_roles(role)
    discord.edit_role(guild, role, position=guild.bot_role.position + 1)
    await refused(member.remove_roles(role), 50013)
    await until(lambda: server.get_role(role.id) and not server.get_role(role.id).is_assignable())
    discord.delete_role(guild, role)
    await refused(member.remove_roles(role), 10011)
    await until(lambda: not server.get_role(role.id))
    assert not guild.roles_of[ada]


async def test_an_interaction_carries_its_members_roles(discord, bot, ada, guild):
    lower = discord.add_role(guild, "Champion")
    higher = discord.add_role(guild, "Moderator", "manage_roles")
    discord.join(ada, guild, higher)
    discord.slash(ada, guild.general, "play")
    asked = await bot.inbox.get()
    assert asked.permissions.manage_roles
    assert asked.user.top_role.id == higher.id
    assert asked.user.top_role > asked.guild.get_role(lower.id)

"""The roles that the bot hands out, against the stand-in."""

import discord as library

from bot.features.account.data import erase
from bot.features.roles import guard
from bot.features.roles.tables import Obstacle, Offer, Purpose
from bot.games import outbox
from tests.features.acting import running
from tests.standin import Route, until
from tests.standin.model import Role


async def test_the_role_follows_the_podium(club):
    ada, bo, cy = club.ada, club.bo, club.cy
    await club.allow_roles()
    assert "⚠️" not in (await club.choose(club.prize)).text
    await club.rank((ada, 1), (bo, 0), (cy, 0))
    post = await club.pass_days(7)
    assert "🥇 Bo · 100 points" in post.text
    assert club.holders() == {bo, cy}

    record = await club.slash(ada, "moderate", member=bo)
    assert "duration unknown · inputs unknown" in record.text
    await club.click(ada, record, "Void 1")
    assert "Bo" not in post.text + club.posts[0].text
    assert club.holders() == {cy}
    await club.click(ada, await club.slash(ada, "moderate", member=cy), "Exclude")
    assert club.holders() == {ada}
    await club.click(ada, record, "Restore 1")
    assert club.holders() == {bo}
    await club.services.store.write(erase, bo.id)
    await club.idle()
    assert "Bo" not in post.text
    assert club.holders() == {ada}

    await club.rank((bo, 3))
    await club.pass_days(7)
    assert club.holders() == {bo}
    await club.click(ada, await club.settings(), "No champion")
    assert club.holders() == set()


async def test_a_winner_who_had_the_role_already_keeps_it(club):
    await club.allow_roles()
    club.discord.join(club.bo, club.guild, club.prize)
    await club.choose(club.prize)
    await club.rank((club.bo, 0), (club.cy, 0))
    await club.pass_days(7)
    assert club.holders() == {club.bo, club.cy}
    await club.pass_days(7)
    assert club.holders() == {club.bo}


async def test_a_role_that_was_once_offered_cannot_be_taken_as_champion(club):
    await club.allow_roles()
    await club.slash(club.ada, "setup", role=club.prize)
    await club.click(club.ada, await club.settings(), "Let them take it")
    panel = await club.click(club.bo, club.posts[0], "Remind me")
    await club.click(club.ada, await club.slash(club.ada, "setup"), "Stop pinging")
    await club.choose(club.prize)
    await club.slash(club.ada, "setup", role=club.prize)
    await club.click(club.bo, panel, "Take the role")
    assert club.holders() == set()


async def test_a_champion_needs_a_daily_post(club):
    await club.allow_roles()
    await club.slash(club.ada, "setup", enabled=False)
    assert "not being sent" in (await club.choose(club.prize)).text
    assert "⚠️" not in (await club.slash(club.ada, "setup", enabled=True)).text


async def test_a_refusal_is_explained_and_not_repeated(club):
    assert "**Manage Roles**" in (await club.choose(club.prize)).text
    await club.allow_roles()
    await club.rank((club.bo, 0))
    fault = club.discord.faults.fail(Route.ADD_ROLE, 403, times=None)
    for days in (7, 1, 1):
        await club.pass_days(days)
    assert len(fault.hits) == 1
    assert "could not pass on" in (await club.slash(club.ada, "setup")).text
    fault.cancel()
    assert "⚠️" not in (await club.click(club.ada, await club.settings(), "Try again")).text
    assert club.holders() == {club.bo}


async def test_the_guard_is_asked_when_choosing_and_at_each_use(club, monkeypatch):
    discord, guild = club.discord, club.guild
    refused = {
        "moderating": discord.add_role(guild, "Mods", "manage_messages", position=1),
        "nobody assign": discord.add_role(guild, "Boosters", managed=True, position=1),
        "higher role": discord.add_role(guild, "Elders"),
    }
    await club.allow_roles()
    for words, role in refused.items():
        assert words in (await club.choose(role)).text
    assert "choose a role" in (await club.settings()).text

    await club.choose(club.prize)
    await club.rank((club.bo, 0))
    discord.edit_role(guild, club.prize, permissions=["kick_members"])
    assert "moderating" in (await club.slash(club.ada, "setup")).text
    await club.pass_days(7)
    assert club.holders() == set()

    discord.edit_role(guild, club.prize, permissions=[])
    await club.services.store.write(erase, club.ada.id)
    assert "must be chosen" in (await club.slash(club.ada, "setup")).text

    seen, offer = club.app.bot.get_guild(guild.id), Offer(guild.id, Purpose.PING, guild.id, 1)
    assert await guard.obstacle_to(seen, offer) is Obstacle.NOT_ASSIGNABLE
    overwrite = library.PermissionOverwrite(manage_messages=True)  # the stand-in has none for roles
    monkeypatch.setattr(library.TextChannel, "overwrites_for", lambda *_: overwrite)
    assert f"**Manage Messages** (<#{club.channel.id}>)" in (await club.choose(club.prize)).text


async def test_a_role_is_judged_by_what_it_adds(club, monkeypatch):
    discord, guild = club.discord, club.guild
    usual = ["view_channel", "send_messages", "mention_everyone"]
    discord.edit_role(guild, Role(guild.id, "@everyone"), permissions=usual)
    discord.edit_role(guild, club.prize, permissions=["mention_everyone", "manage_messages"])
    await club.allow_roles()
    assert "lack: **Manage Messages**." in (await club.choose(club.prize)).text

    discord.edit_role(guild, club.prize, permissions=["mention_everyone"])
    overwrite = library.PermissionOverwrite(mention_everyone=True)
    monkeypatch.setattr(library.TextChannel, "overwrites_for", lambda *_: overwrite)
    await club.choose(club.prize)
    await club.rank((club.bo, 0))
    await club.pass_days(7)
    assert club.holders() == {club.bo}


async def test_a_want_of_two_factor_authentication_is_named(club):
    async def is_named():
        return "two-factor" in (await club.slash(club.ada, "setup")).text

    await club.allow_roles()
    await club.choose(club.prize)
    for winner, route in ((club.bo, Route.ADD_ROLE), (club.cy, Route.REMOVE_ROLE)):
        await club.rank((winner, 0))
        fault = club.discord.faults.fail(route, 403, code=60003, times=None)
        await club.pass_days(7)
        assert await is_named()
        fault.cancel()
        await club.click(club.ada, await club.settings(), "Try again")
        assert club.holders() == {winner}
        assert not await is_named()

    await club.click(club.ada, await club.settings(), "No champion")
    await club.slash(club.ada, "setup", role=club.prize)
    await club.click(club.ada, await club.settings(), "Let them take it")
    panel = await club.click(club.bo, club.posts[0], "Remind me")
    club.discord.faults.fail(Route.ADD_ROLE, 403, code=60003)
    for refused in (True, False):
        await club.click(club.bo, panel, "Take the role")
        assert await is_named() is refused


async def test_members_take_the_ping_role_once_it_is_offered(club):
    await club.allow_roles()
    await club.slash(club.ada, "setup", role=club.prize)
    assert "Take" not in (await club.click(club.bo, club.posts[0], "Remind me")).text
    await club.click(club.ada, await club.settings(), "Let them take it")
    assert "anybody may take" in (await club.choose(club.prize)).text
    panel = await club.click(club.bo, club.posts[0], "Remind me")
    await club.click(club.bo, panel, "Take the role")
    assert club.holders() == {club.bo}
    await club.click(club.bo, panel, "Drop the role")
    club.discord.edit_role(club.guild, club.prize, permissions=["ban_members"])
    assert "/setup" in (await club.click(club.bo, panel, "Take the role")).text
    assert club.holders() == set()


async def crown_bo(club):
    await club.allow_roles()
    await club.choose(club.prize)
    await club.rank((club.bo, 0))
    await club.pass_days(7)


async def test_the_role_is_given_and_taken_back_across_an_outage(club, monkeypatch):
    monkeypatch.setattr(outbox, "FIRST_RETRY", 0.01)
    faults = [club.discord.faults.fail(one, 503) for one in (Route.ADD_ROLE, Route.REMOVE_ROLE)]
    await crown_bo(club)
    await until(lambda: club.holders() == {club.bo})
    await club.services.store.write(erase, club.bo.id)
    await until(lambda: not club.holders())
    assert all(fault.hits for fault in faults)


async def test_the_role_is_taken_back_after_a_deletion_and_a_kill(club, sqlite_url):
    await crown_bo(club)
    async with running(sqlite_url, club.now) as killed:  # it commits, and never reaches Discord
        await killed.store.write(erase, club.bo.id)
    assert club.holders() == {club.bo}
    club.services.outbox.recovery.ring()
    await until(lambda: not club.holders())

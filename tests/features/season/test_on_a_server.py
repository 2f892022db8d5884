"""Roles, departures, threads and DMs, against the stand-in."""

from datetime import timedelta

import discord as library
import pytest

from bot.features.account.data import erase
from bot.features.daily import posting
from bot.features.season import guard
from bot.features.season.tables import Obstacle, Offer, Purpose
from tests.features.acting import Player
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


async def test_a_podium_is_not_repeated_after_a_kill_and_a_day_down(club):
    await club.rank((club.bo, 0))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(posting, "sent", lambda *_: True)  # as if killed before the record
        await club.pass_days(7)
    await club.pass_days(1)
    assert ["the week of" in post.text for post in club.posts[-2:]] == [True, False]


async def test_those_who_leave_drop_out_and_come_back(club):
    discord, bo = club.discord, club.bo
    await club.rank((bo, 0), (club.cy, 1))
    discord.leave(bo, club.guild)
    held = discord.faults.hold(Route.GET_MEMBER)
    await discord.slash(club.ada, club.channel, "leaderboard")
    await until(lambda: held.hits)
    held.release()
    await club.idle()
    asked = discord.faults.delay(Route.GET_MEMBER, 0)
    board = await club.slash(club.ada, "leaderboard", period="all")
    assert "🥇 Cy" in board.text
    assert "Bo" not in board.text + club.posts[0].text
    assert not asked.hits
    discord.join(bo, club.guild)
    await club.pass_days(1)
    assert all("🥇 Bo" in post.text for post in club.posts)


async def test_the_streak_dm_can_be_stopped_and_a_closed_one_is_explained(club):
    club.cy.accepts_dms, panels = False, []
    for user in (club.bo, club.cy):
        await Player(club.services, user.id).win_daily(club.guild.id)
        panels.append(await club.click(user, club.posts[0], "Remind me"))
        await club.click(user, panels[-1], "DM me")
    await club.pass_days(1)
    club.ahead += timedelta(hours=9)
    club.app.reminding.alarm.ring()
    await club.idle()
    (dm,) = club.discord.dms_sent
    assert "to keep your streak of 1 day" in dm.notification
    assert "no DMs" in (await club.click(club.bo, dm, "Stop these reminders")).text
    assert "would not deliver" in (await club.click(club.cy, club.posts[0], "Remind me")).text


async def test_private_by_default(club):
    bo = club.bo
    await club.click(club.ada, await club.settings(), "Make them private")
    assert (await club.slash(bo, "play", deal=1)).private_to == bo
    assert (await club.slash(club.cy, "play", deal=1, together=True)).private_to is None
    assert (await club.slash(bo, "play", deal=1, private=False)).private_to is None
    guide = await club.slash(club.ada, "help")
    (play,) = (one["label"] for one in guide.buttons if one["custom_id"].startswith("new:"))
    assert (await club.click(club.ada, guide, play)).private_to == club.ada


async def test_results_are_gathered_in_a_thread(club):
    await club.click(club.ada, await club.settings(), "Gather them in a thread")
    for user in (club.bo, club.cy):
        await Player(club.services, user.id).win_daily(club.guild.id)
        ending = await club.slash(user, "daily")
        assert "Shared in" in (await club.click(user, ending, "Share result")).text
    assert "already" in (await club.click(club.cy, ending, "Share result")).text
    await club.services.store.write(erase, club.bo.id)
    await club.idle()
    assert ["Cy" in one.text for one in club.posts[0].thread.messages] == [True]

    club.discord.deny_bot(club.channel, "create_public_threads")
    await club.pass_days(1)
    assert "Create Public Threads" in (await club.slash(club.ada, "setup")).text
    await Player(club.services, club.cy.id).win_daily(club.guild.id)
    shared = await club.click(club.cy, await club.slash(club.cy, "daily"), "Share result")
    assert (shared.channel, shared.private_to) == (club.channel, None)


async def test_an_unproved_par_is_not_called_par_before_a_moderator(club):
    await club.rank((club.bo, -1))
    assert "· best known " in (await club.slash(club.ada, "moderate", member=club.bo)).text


async def test_the_excluded_are_not_promised_a_place(club):
    await club.click(club.ada, await club.slash(club.ada, "moderate", member=club.bo), "Exclude")
    for options in ({}, {"ranking": "duels"}, {"ranking": "puzzles"}):
        assert "excluded you" in (await club.slash(club.bo, "leaderboard", **options)).text
    assert "take your place" in (await club.slash(club.cy, "leaderboard")).text


async def test_a_new_table_is_confirmed_and_the_old_one_readable(club):
    await club.rank((club.bo, 0))
    await club.pass_days(1)
    question = await club.click(
        club.ada, await club.slash(club.ada, "moderate"), "New all-time table…"
    )
    assert "Bo" in (await club.slash(club.cy, "leaderboard", period="all")).text
    club.guild.managers.remove(club.ada)
    assert "Manage Server" in (await club.click(club.ada, question, "Start afresh")).text
    club.guild.managers.add(club.ada)
    await club.click(club.ada, question, "Start afresh")
    board = await club.slash(club.cy, "leaderboard", period="all")
    assert "Bo" not in board.text
    assert "🥇 Bo" in (await club.click(club.cy, board, "Earlier")).text
    assert "since" in (await club.click(club.cy, board, "Later")).text

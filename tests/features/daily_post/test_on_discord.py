"""The daily against the stand-in, for Discord's rules that simcord lacks."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route as LibraryRoute

from bot.app import App
from bot.features.daily.challenges import Challenges, open_in
from bot.features.daily_post import rules as post_rules
from bot.features.daily_post import scheduler
from bot.settings import Settings
from bot.storage.errors import StorageError
from tests.features.acting import Player, configure
from tests.shortcuts import unpaced
from tests.standin import Route, StandIn, until


@pytest.fixture
async def discord(monkeypatch):
    monkeypatch.setattr(LibraryRoute, "BASE", LibraryRoute.BASE)  # put back afterwards
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    async with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def ada(discord):
    return discord.add_user("Ada")


@pytest.fixture
def channel(discord, ada):
    return discord.add_guild(managers=[ada]).general


@pytest.fixture
def logged_in(discord, sqlite_url):
    """A bot that makes requests, and does nothing until a test asks it to."""

    @asynccontextmanager
    async def start():
        urls = {"discord_api_url": discord.api_url, "discord_gateway_url": discord.gateway_url}
        settings = Settings(database_url=sqlite_url, **urls)
        app = unpaced(App(settings))
        app.services.challenges = Challenges(app.services.database, app.services.searches)
        await app.bot.login(discord.token)
        try:
            yield app
        finally:
            await app.bot.close()

    return start


@pytest.fixture
async def app(logged_in, channel):
    async with logged_in() as app:
        await configure(app.services, channel.guild.id, channel_id=channel.id, enabled=True)
        yield app


async def idle(app):
    await until(lambda: not app.services.background.tasks)


async def post_now(app, channel):
    await post_rules.owe_if_due(app.services.store, app.services.challenges, channel.guild.id)
    await idle(app)


def scheduler_of(app):
    return scheduler.Scheduler(app.services, app.services.challenges, app.chat.shards)


async def test_a_ping_is_readable_and_comes_once(discord, app, channel):
    role = discord.add_role(channel.guild, "Puzzlers")
    await configure(app.services, channel.guild.id, role_id=role.id)
    await post_now(app, channel)
    (post,) = channel.messages
    assert post.attachments
    assert "Penguin Daily #" in post.notification
    assert post.mentioned == post.pinged == {role.id}

    other = discord.add_thread(channel, "Dailies")
    await configure(app.services, channel.guild.id, channel_id=other.id)
    await post_now(app, channel)
    assert [one.pinged for one in other.messages] == [set()]
    assert post not in channel.messages
    assert not discord.violations


async def test_a_post_under_way_follows_a_corrected_channel(discord, app, channel):
    held, other = discord.faults.hold(Route.CREATE_MESSAGE), discord.add_thread(channel, "Dailies")
    await post_rules.owe_if_due(app.services.store, app.services.challenges, channel.guild.id)
    await until(lambda: held.hits)
    await configure(app.services, channel.guild.id, channel_id=other.id)
    await post_rules.owe_if_due(app.services.store, app.services.challenges, channel.guild.id)
    held.release()
    await idle(app)
    assert (len(channel.messages), len(other.messages)) == (0, 1)


async def test_a_global_limit_is_waited_out(discord, app, channel):
    await app.services.challenges.on_day(*await app.services.store.read(open_in, 0))
    limit = discord.faults.limit_globally(0.5)
    await post_now(app, channel)
    assert limit.hits
    assert len(channel.messages) == 1


async def test_limited_uploads_get_a_text_board_and_capped_edits_land(discord, app, channel, ada):
    channel.guild.uploads_limited = True
    await post_now(app, channel)
    (post,) = channel.messages
    assert "```" in post.text
    cap = discord.faults.cap_edits(post, 0.05, times=1)
    await Player(app.services, ada.id).win_daily(channel.guild.id)
    await until(lambda: "🥇 A player" in post.text)
    assert cap.hits
    assert not post.unknown_users


async def test_a_thread_gets_the_post_and_two_taps_share_once(discord, app, channel, ada):
    connection = asyncio.create_task(app.bot.connect())
    thread = discord.add_thread(channel, "Dailies")
    await configure(app.services, channel.guild.id, enabled=False)
    await until(lambda: app.bot.get_guild(channel.guild.id))
    assert "⚠️" not in (await discord.slash(ada, channel, "setup", channel=thread)).message.text
    assert len(thread.messages) == 1
    await Player(app.services, ada.id).win_daily(channel.guild.id)
    ending = (await discord.slash(ada, channel, "daily")).message
    for tap in [discord.click(ada, ending, "Share result") for _ in range(2)]:
        await tap.answered()
    await until(lambda: not app.chat.dispatcher.in_hand)
    assert sum("🟩" in message.text for message in channel.messages) == 1
    await app.bot.close()
    await connection


async def test_the_scheduler_is_alive_until_its_rounds_stop(app, monkeypatch):
    rounds = scheduler_of(app)
    assert not rounds.trouble()
    rounds.alarm.ring()
    await idle(app)
    assert not rounds.trouble()
    two_hours_on = scheduler.monotonic() + 7200
    monkeypatch.setattr(scheduler, "monotonic", lambda: two_hours_on)
    assert rounds.trouble() == "daily posts have stopped"
    rounds.alarm.ring()
    await idle(app)
    assert not rounds.trouble()


async def test_the_scheduler_is_dead_while_its_rounds_keep_failing(app, monkeypatch):
    def fail(*_arguments):
        raise StorageError("database disk image is malformed")

    rounds = scheduler_of(app)
    now, verdicts = scheduler.monotonic(), []
    monkeypatch.setattr(scheduler, "monotonic", lambda: now)
    monkeypatch.setattr(scheduler.servers, "due", fail)
    for _ in range(4):
        rounds.alarm.ring()
        await asyncio.gather(*app.services.background.tasks, return_exceptions=True)
        verdicts.append(not rounds.trouble())
        now += 240
    assert verdicts == [True, True, True, False]

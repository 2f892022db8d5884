"""The daily against the stand-in, for Discord's rules that simcord lacks."""

import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route as LibraryRoute

from bot.app import App
from bot.features.daily import post_messages, poster, posting, results, servers
from bot.features.daily.challenges import open_in
from bot.settings import Settings
from bot.storage.errors import StorageError
from tests.features.acting import Player, configure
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
    async def start(ahead=0):
        urls = {"discord_api_url": discord.api_url, "discord_gateway_url": discord.gateway_url}
        settings = Settings(database_url=sqlite_url, **urls)
        app = App(settings, lambda: datetime.now(UTC) + timedelta(seconds=ahead))
        app.poster.standings.interval = 0
        app.services.challenges = app.daily.challenges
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


@pytest.mark.parametrize("killed", [None, "before the record", "before the edit"])
async def test_a_ping_is_readable_and_comes_once(discord, app, logged_in, channel, killed):
    guild_id, role = channel.guild.id, discord.add_role(channel.guild, "Puzzlers")
    await configure(app.services, guild_id, role_id=role.id)
    with pytest.MonkeyPatch.context() as patch:
        if killed == "before the record":
            patch.setattr(posting, "sent", lambda *_: 1 / 0)
        app.services.background.closing = bool(killed)
        await app.poster.post(guild_id)
    (post,) = channel.messages
    assert not (killed and post.attachments)
    discord.forget_nonces()
    async with logged_in(ahead=31) as restarted:
        restarted.poster.alarm.ring()
        await until(lambda: post.attachments)
        await idle(restarted)
    assert channel.messages == [post]
    assert "Penguin Daily #" in post.notification
    assert post.mentioned == post.pinged == {role.id}
    assert not discord.violations


async def test_a_slow_send_keeps_its_claim(discord, app, channel, monkeypatch):
    monkeypatch.setattr(poster, "_RENEWAL_SECONDS", 0.01)
    store, guild_id = app.services.store, channel.guild.id
    held = discord.faults.hold(Route.CREATE_MESSAGE)
    sending = asyncio.create_task(app.poster.post(guild_id))
    await until(lambda: held.hits)
    day = (await store.read(open_in, guild_id))[1]
    later = store.clock() + posting.LEASE * 3
    store.clock = lambda: later
    for _ in range(3000):
        post = await store.database.read(servers.post_on, guild_id, day)
        if post.lease_until > later:
            break
        await asyncio.sleep(0.01)
    await app.poster.post(guild_id)
    assert channel.messages == []
    held.release()
    await sending
    assert len(channel.messages) == 1


async def test_a_send_that_lost_its_claim_is_taken_down(discord, app, logged_in, channel):
    held = discord.faults.hold(Route.CREATE_MESSAGE)
    sending = asyncio.create_task(app.poster.post(channel.guild.id))
    await until(lambda: held.hits)
    async with logged_in(ahead=31) as other:
        await other.poster.post(channel.guild.id)
    (post,) = channel.messages
    discord.forget_nonces()
    held.release()
    await sending
    assert channel.messages == [post]


async def test_a_global_limit_is_waited_out(discord, app, channel, monkeypatch):
    monkeypatch.setattr(poster, "_RENEWAL_SECONDS", 0.01)
    await app.services.challenges.on_day(*await app.services.store.read(open_in, 0))
    limit = discord.faults.limit_globally(0.5)
    await app.poster.post(channel.guild.id)
    assert limit.hits
    assert len(channel.messages) == 1


async def test_limited_uploads_get_a_text_board_and_capped_edits_land(discord, app, channel, ada):
    channel.guild.uploads_limited = True
    await app.poster.post(channel.guild.id)
    (post,) = channel.messages
    assert "```" in post.text
    cap = discord.faults.cap_edits(post, 0.05, times=1)
    await Player(app.services, ada.id).win_daily(channel.guild.id)
    await until(lambda: "🥇 A player" in post.text)
    assert cap.hits
    assert not post.unknown_users


async def test_changes_wait_for_a_capped_post(discord, app, logged_in, channel):
    await app.poster.post(channel.guild.id)
    cap = discord.faults.cap_edits(channel.messages[0], 600)
    day = (await app.services.store.read(open_in, channel.guild.id))[1]
    for _ in range(3):
        await app.services.store.write(results.redo_post, channel.guild.id, day)
        await idle(app)
    assert len(cap.hits) == 1
    cap.cancel()
    async with logged_in() as restarted:
        restarted.poster.alarm.ring()
        await until(lambda: channel.messages[0].edits)


async def test_a_failed_edit_is_tried_again(discord, app, channel, ada, monkeypatch):
    monkeypatch.setattr(post_messages, "_RETRY_SECONDS", 0.01)
    await app.poster.post(channel.guild.id)
    fault = discord.faults.fail(Route.EDIT_MESSAGE, 409)
    await Player(app.services, ada.id).win_daily(channel.guild.id)
    await until(lambda: "🥇" in channel.messages[0].text)
    assert fault.hits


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
        await tap
    assert sum("🟩" in message.text for message in channel.messages) == 1
    await app.bot.close()
    await connection


async def test_the_poster_is_alive_until_its_rounds_stop(app, monkeypatch):
    assert app.poster.is_alive()
    app.poster.alarm.ring()
    await idle(app)
    assert app.poster.is_alive()
    two_hours_on = poster.monotonic() + 7200
    monkeypatch.setattr(poster, "monotonic", lambda: two_hours_on)
    assert not app.poster.is_alive()
    app.poster.alarm.ring()
    await idle(app)
    assert app.poster.is_alive()


async def test_the_poster_is_dead_while_its_rounds_keep_failing(app, monkeypatch):
    def fail(*_arguments):
        raise StorageError("database disk image is malformed")

    now, verdicts = poster.monotonic(), []
    monkeypatch.setattr(poster, "monotonic", lambda: now)
    monkeypatch.setattr(poster.servers, "due", fail)
    for _ in range(4):
        app.poster.alarm.ring()
        await asyncio.gather(*app.services.background.tasks, return_exceptions=True)
        verdicts.append(app.poster.is_alive())
        now += 240
    assert verdicts == [True, True, True, False]

"""What /health notices, and what the gauges count."""

import asyncio
import math
import socket
from types import SimpleNamespace

import aiohttp
import pytest

from bot import monitor
from bot.app import App
from bot.features.play.dealer import Dealer
from bot.settings import Settings
from bot.storage.health import check_write, ping
from bot.storage.migrate import migrate
from tests.features.acting import Player, snowflake
from tests.storage.damage import corrupt


@pytest.fixture
def starts_migrated():
    return True


@pytest.fixture
async def app(sqlite_url, monkeypatch):
    app = App(Settings(database_url=sqlite_url))
    await migrate(app.services.database)
    monkeypatch.setattr(app.bot, "is_ready", lambda: True)
    yield app
    await asyncio.gather(*app.services.background.tasks, return_exceptions=True)
    await app.services.close()


@pytest.fixture
async def get(app, monkeypatch, request):
    monkeypatch.setattr(monitor, "CHECK_SECONDS", getattr(request, "param", 0))
    monkeypatch.setattr(monitor, "_INTEGRITY_SHARE", math.inf)
    app.writes = []
    monkeypatch.setattr(monitor, "check_write", lambda db: app.writes.append(1) or check_write(db))
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    async with (
        monitor.monitoring(app, "127.0.0.1", port),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):

        async def get(path):
            async with http.get(path) as response:
                return response.status, await response.text()

        yield get


async def test_health_notices_failing_writes_and_stopped_daily_posts(app, get):
    async def read_only(on):
        await app.services.database.write(lambda db: db.exec_driver_sql(f"PRAGMA query_only={on}"))

    assert await get("/health") == (200, "ok\n")
    app.chat.health_checks.append(lambda: "daily posts have stopped")
    assert await get("/health") == (503, "daily posts have stopped\n")
    await read_only(1)
    await ping(app.services.database)
    assert await get("/health") == (503, "the database is not taking writes\n")


@pytest.mark.parametrize("get", [3600], indirect=True)
async def test_a_flood_of_probes_is_one_write(app, get):
    assert set(await asyncio.gather(*(get("/health") for _ in range(50)))) == {(200, "ok\n")}
    assert app.writes == [1]


async def test_gauges_count_players_and_games(app, get):
    app.services.dealer = Dealer(app.services.store, app.services.searches, [])
    for number in (1, 1, 2):
        await Player(app.services, snowflake(number)).start(deal=1)
    lines = (await get("/metrics"))[1].splitlines()
    assert {
        "penguin_servers 0.0",
        "penguin_active_players 2.0",
        'penguin_games{state="playing"} 2.0',
        'penguin_games{state="ended"} 1.0',
    } <= set(lines)


@pytest.mark.parametrize(("latency", "status"), [(0.05, 200), (math.inf, 503), (math.nan, 503)])
async def test_a_shard_without_a_heartbeat_is_not_connected(app, get, monkeypatch, latency, status):
    shard = SimpleNamespace(is_closed=lambda: False, latency=latency)
    monkeypatch.setattr(type(app.bot), "shards", {0: shard})
    assert (await get("/health"))[0] == status


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (corrupt, "file is corrupt"),
        (lambda file: file.unlink(), "penguin.db was deleted or replaced"),
        (lambda file: file.with_suffix(".db-wal").unlink(), "penguin.db-wal was deleted"),
    ],
)
async def test_health_names_what_happened_to_the_file(get, tmp_path, harm, cause):
    assert await get("/health") == (200, "ok\n")
    harm(tmp_path / "penguin.db")
    status, text = await get("/health")
    assert (status, cause in text) == (503, True), text

"""What is kept about a person or a server, and what is left when they go."""

import gzip
import json

import pytest

from bot.engine.variants import PENGUIN
from bot.features.account import data as account_data
from bot.features.account.data import erase, forget_server
from bot.features.daily import servers
from bot.features.daily.modes import (
    DailyPractice,
)
from bot.features.daily.periods import Period
from bot.features.daily.tables import Server
from bot.games.refusals import NoGame
from tests.features.acting import (
    HERE,
    THERE,
    configure,
    forget_closed,
    leaderboard,
    post_due,
)
from tests.features.traces import leave_traces, win_and_share_the_daily
from tests.storage.played_in import rows


async def tables_naming(services, some_id):
    stored = await rows(services.database)
    return {name for name in stored if any(some_id in row for row in stored[name])}


@pytest.fixture
async def history(services, clock, adelie, gentoo):
    """Two players who have each left a trace in every table that can hold one."""
    for guild_id in (HERE, THERE):
        await configure(services, guild_id, channel_id=guild_id + 50, enabled=True)
    for days in (0, 5):
        clock.advance(days=days)
        await post_due(services)
        for player in (adelie, gentoo):
            await win_and_share_the_daily(services, player)
    await leave_traces(services, adelie, gentoo)


async def test_an_export_holds_all_of_ones_own_and_no_secret(
    services, history, adelie, gentoo, monkeypatch
):
    name, data = await adelie.export()
    tables = json.loads(data)
    assert name == "penguin-data.json"
    assert not tables.pop("withdrawals")  # which only a deletion leaves
    assert set(tables) == await tables_naming(services, adelie.id)
    assert all(tables.values())
    assert str(gentoo.id).encode() not in data
    assert not {"token", "plan"} & set(tables["games"][0])
    dailies = {game["challenge_day"]: game["deal"] for game in tables["games"]}
    assert dailies["2026-03-02"]
    assert dailies["2026-03-07"] is None

    monkeypatch.setattr(account_data, "_LARGEST_UPLOAD", len(data) - 1)
    name, packed = await adelie.export()
    assert (name, gzip.decompress(packed)) == ("penguin-data.json.gz", data)


async def test_deleting_leaves_only_the_bars_on_a_second_attempt_and_from_a_server(
    services, clock, history, adelie, gentoo
):
    others = await gentoo.stats()
    await services.store.write(erase, adelie.id)
    assert await tables_naming(services, adelie.id) == {"attempts", "exclusions"}
    assert (await adelie.stats()).dailies.played == {}
    with pytest.raises(NoGame):
        await adelie.game()
    assert await gentoo.stats() == others
    assert (await gentoo.type("3 to cell")).playing

    assert (await adelie.daily()).mode.name == DailyPractice.name
    await services.store.write(erase, adelie.id)
    clock.advance(days=3)
    await forget_closed(services)
    assert await tables_naming(services, adelie.id) == {"exclusions"}


async def test_leaving_a_server_removes_it_and_keeps_players_records(
    services, clock, history, adelie
):
    before = await adelie.stats()
    await services.database.write(forget_server, HERE)
    assert await tables_naming(services, HERE) == set()
    assert await services.database.read(servers.get, HERE) == Server(HERE)
    assert await adelie.stats() == before
    page = await leaderboard(services, THERE, PENGUIN, Period.ALL, clock.now.date())
    assert [row.value for row in page.rows] == [200, 200]
    assert (await adelie.type("3 to cell")).playing

"""What is kept about a person or a server, and what is left when they go."""

import gzip
import json

import pytest

from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN
from bot.services import personal
from bot.services.errors import NoGame
from bot.services.results import Period
from bot.storage.records import Kind, Server
from bot.storage.tables import metadata
from tests.features.acting import CHANNEL, HERE, THERE, Player, post_due


async def tables_naming(services, some_id):
    async with services.database.read() as db:
        rows = {name: await db.execute(table.select()) for name, table in metadata.tables.items()}
        return {name for name in rows if any(some_id in row for row in rows[name])}


@pytest.fixture
async def history(services, clock, adelie, gentoo):
    """Two players who have each left a trace in every table that can hold one."""
    for guild_id in (HERE, THERE):
        await services.posting.configure(guild_id, channel_id=guild_id + 50, enabled=True)
    for days in (0, 5):
        clock.advance(days=days)
        await post_due(services)
        for player in (adelie, gentoo):
            await player.win_daily(HERE)
            await player.daily(THERE)
    for player, other in ((adelie, gentoo), (gentoo, adelie)):
        await Player(services, player.id, player.id + 50).start(deal=1, together=True)
        await Player(services, other.id, player.id + 50).type("3 to cell")
    for player, other in ((adelie, gentoo), (gentoo, adelie)):
        saved = await player.start(deal=1, seen_in=HERE)
        await player.hint()
        await services.spectating.reserve(saved, HERE, CHANNEL)
        await services.spectating.suggest(saved, other.id, legal_moves(saved.game.position)[0])


async def test_an_export_holds_all_of_ones_own_and_no_secret(
    services, history, adelie, gentoo, monkeypatch
):
    name, data = await services.personal.export(adelie.id)
    tables = json.loads(data)
    assert name == "penguin-data.json"
    assert set(tables) == await tables_naming(services, adelie.id)
    assert all(tables.values())
    assert str(gentoo.id).encode() not in data
    assert not {"token", "plan"} & set(tables["games"][0])
    dailies = {game["challenge_day"]: game["deal"] for game in tables["games"]}
    assert dailies["2026-03-02"]
    assert dailies["2026-03-07"] is None

    monkeypatch.setattr(personal, "_LARGEST_UPLOAD", len(data) - 1)
    name, packed = await services.personal.export(adelie.id)
    assert (name, gzip.decompress(packed)) == ("penguin-data.json.gz", data)


async def test_deleting_leaves_only_the_bar_on_a_second_attempt(
    services, clock, history, adelie, gentoo
):
    others = await services.stats.of(gentoo.id, PENGUIN)
    await services.personal.erase(adelie.id)
    assert await tables_naming(services, adelie.id) == {"attempts"}
    assert (await services.stats.of(adelie.id, PENGUIN)).dailies.played == {}
    with pytest.raises(NoGame):
        await adelie.game()
    assert await services.stats.of(gentoo.id, PENGUIN) == others
    assert (await gentoo.type("3 to cell")).playing

    assert (await adelie.daily()).record.kind is Kind.PRACTICE
    await services.personal.erase(adelie.id)
    clock.advance(days=3)
    await services.challenges.forget_closed()
    assert await tables_naming(services, adelie.id) == set()


async def test_leaving_a_server_removes_it_and_keeps_players_records(
    services, clock, history, adelie
):
    before = await services.stats.of(adelie.id, PENGUIN)
    await services.posting.forget(HERE)
    assert await tables_naming(services, HERE) == set()
    assert await services.posting.settings(HERE) == Server(HERE)
    assert await services.stats.of(adelie.id, PENGUIN) == before
    page = await services.leaderboards.page(THERE, PENGUIN, Period.ALL, clock.now.date())
    assert [row.value for row in page.rows] == [200, 200]
    assert (await adelie.type("3 to cell")).playing

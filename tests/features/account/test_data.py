"""What is kept about a person or a server, and what is left when they go."""

import gzip
import json

import pytest

from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN
from bot.features.account import data as account_data
from bot.features.account.data import erase, forget_server
from bot.features.daily import servers
from bot.features.daily import sharing as daily_sharing
from bot.features.daily.modes import (
    DailyPractice,
)
from bot.features.daily.periods import Period
from bot.features.daily.tables import Server
from bot.features.puzzle import queries as puzzle_queries
from bot.features.puzzle import sharing as puzzle_sharing
from bot.features.watch import rules
from bot.games.addressing import Turn
from bot.games.refusals import NoGame
from tests.features.acting import (
    CHANNEL,
    HERE,
    THERE,
    Player,
    configure,
    forget_closed,
    leaderboard,
    post_due,
)
from tests.features.puzzle.solving import answer, made, member, rated, stock_up
from tests.features.race.contesting import beat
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
            won = await player.win_daily(HERE)
            await services.store.write(daily_sharing.claim, won, member(player), CHANNEL)
            await player.daily(THERE)
    await beat(adelie, gentoo)
    await stock_up(services)
    for player in (adelie, gentoo):
        solved = await player.play(*answer(await rated(player)))
        await services.store.write(
            puzzle_sharing.reserve, Turn(player.id, player.id + 50, solved.id), HERE
        )
        await services.database.write(puzzle_queries.add, *made(), player.id)
        await player.prefer(language="de")
    for player, other in ((adelie, gentoo), (gentoo, adelie)):
        await Player(services, player.id, player.id + 50).start(deal=1, together=True)
        await Player(services, other.id, player.id + 50).type("3 to cell")
    for player, other in ((adelie, gentoo), (gentoo, adelie)):
        saved = await player.start(deal=1, seen_in=HERE)
        await player.hint()
        await services.store.write(rules.reserve, saved, HERE, CHANNEL)
        await services.store.write(
            rules.suggest, other.at(saved), legal_moves(saved.game.position)[0]
        )


async def test_an_export_holds_all_of_ones_own_and_no_secret(
    services, history, adelie, gentoo, monkeypatch
):
    name, data = await adelie.export()
    tables = json.loads(data)
    assert name == "penguin-data.json"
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


async def test_deleting_leaves_only_the_bar_on_a_second_attempt(
    services, clock, history, adelie, gentoo
):
    others = await gentoo.stats()
    await services.store.write(erase, adelie.id)
    assert await tables_naming(services, adelie.id) == {"attempts"}
    assert (await adelie.stats()).dailies.played == {}
    with pytest.raises(NoGame):
        await adelie.game()
    assert await gentoo.stats() == others
    assert (await gentoo.type("3 to cell")).playing

    assert (await adelie.daily()).mode.name == DailyPractice.name
    await services.store.write(erase, adelie.id)
    clock.advance(days=3)
    await forget_closed(services)
    assert await tables_naming(services, adelie.id) == set()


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

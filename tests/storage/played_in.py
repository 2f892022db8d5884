"""A played-in database of each format, and what it must show when any later release opens it.

After adding a migration, freeze the new format: python -m tests.storage.played_in
"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from datetime import time
from pathlib import Path

from bot.engine.game import Game, Setup
from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN, VARIANTS
from bot.services.challenges import solution_of
from bot.services.results import Period
from bot.storage.tables import challenges, games, metadata
from tests.features.acting import CHANNEL, HERE, THERE, Clock, Player, post_due, running, snowflake

FORMATS = Path(__file__).with_name("formats")
DUMPS = sorted(FORMATS.glob("*.sql"))
USERS = [snowflake(number) for number in (1, 2, 3)]
OPENED_AT = "2026-03-03 12:00"


def restore(dump, file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(dump.read_text())
    return f"sqlite:///{file}"


def expected(dump):
    return json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))


async def rows(database):
    async with database.read() as db:
        return {
            name: list(await db.execute(table.select().order_by(*table.primary_key)))
            for name, table in metadata.tables.items()
        }


async def as_users_see_it(url):
    async with running(url, Clock(OPENED_AT)) as services:
        stored, seen = await rows(services.database), {}
        for row in stored[games.name]:
            saved = await services.games.load(row.id)
            position, record = saved.game.position, saved.record
            seen[f"game {row.id}"] = _words(
                *(record.user_id, record.kind, record.status, saved.game.score, record.par),
                *(record.hinted, record.helped, record.private, saved.game.can_redo),
                *(record.message_id, *record.shown_in, *(move.text for move in saved.plan[:1])),
                *(_words("|", *pile) for pile in (position.cells, *position.columns)),
                *(
                    _words(move.text, votes)
                    for move, votes in await services.spectating.votes(saved)
                ),
                *(_words(one.user_id, one.moves) for one in await services.games.credits(row.id)),
            )
        for row in stored[challenges.name]:
            win = solution_of(await services.challenges.get(row.id))
            seen[f"challenge {row.day}"] = _words(row.deal, row.par, win.score, win.position.won)
        for user_id in USERS:
            stats = await services.stats.of(user_id, PENGUIN)
            chosen = await services.games.preferences(user_id)
            current = await services.games.current(user_id, CHANNEL)
            seen[f"player {user_id}"] = _words(
                *(stats.games, stats.wins, *stats.over_par, *stats.dailies.streak),
                *(chosen.deck, chosen.text_board, chosen.watchable, current.record.id),
            )
        for guild_id in (HERE, THERE):
            server = await services.posting.settings(guild_id)
            seen[f"server {guild_id}"] = _words(
                server.channel_id, server.role_id, server.zone, server.opens_at, server.next_post_at
            )
            for period in Period:
                today = services.clock().date()
                page = await services.leaderboards.page(guild_id, PENGUIN, period, today)
                places = (_words(row.place, row.user_id, row.value) for row in page.rows)
                seen[f"{period} in {guild_id}"] = _words(*places)
        return seen


def _words(*values):
    return " ".join(map(str, values))


async def _play_in(services, clock):
    adelie, gentoo, macaroni = (Player(services, user_id) for user_id in USERS)
    await services.remember("commands of 1", "digest")
    await services.games.set_preferences(gentoo.id, deck="classic", text_board=True)
    await services.games.set_preferences(macaroni.id, watchable=False)
    await services.posting.configure(HERE, channel_id=CHANNEL, enabled=True, role_id=snowflake(7))
    await services.posting.configure(
        THERE, channel_id=CHANNEL + 5, enabled=True, zone="Asia/Tokyo", opens_at=time(9, 30)
    )
    for days in (0, 1):
        clock.advance(days=days)
        await post_due(services)
        await adelie.win_daily(wasted=days)
        await adelie.daily(THERE)
        await gentoo.win_daily(hinted=True)
    await macaroni.daily()
    await macaroni.type("1 to cell")

    for variant in VARIANTS.values():
        await services.dealer.find_par(await gentoo.start(variant=variant, deal=3))
        await gentoo.win(wasted=1)
    await gentoo.start(deal=1126, private=True)
    await gentoo.resign()
    await Player(services, gentoo.id, CHANNEL + 1).start(deal=2, together=True)
    await Player(services, adelie.id, CHANNEL + 1).type("1 to cell")

    await adelie.start(deal=1, cells=6, seen_in=HERE)
    await adelie.type("2 to 5, 5 to 3, 1 to cell")
    await adelie.change(Game.undo)
    saved = await adelie.hint()
    await services.spectating.reserve(saved, HERE, CHANNEL)
    await services.spectating.suggest(saved, gentoo.id, legal_moves(saved.game.position)[0])
    opening = tuple(step.move for step in saved.game.line)
    setup = Setup(PENGUIN, 1, 6, opening)
    await services.dealer.practise(gentoo.id, setup, None)


async def _freeze(file):
    url, clock = f"sqlite:///{file}", Clock()
    async with running(url, clock) as services:
        await _play_in(services, clock)
        assert all((await rows(services.database)).values()), "a table is empty"
    with closing(sqlite3.connect(file)) as connection:
        (version,) = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        with (FORMATS / f"{version}.sql").open("x") as dump:  # a frozen format never changes
            dump.writelines(f"{line}\n" for line in connection.iterdump())
    seen = json.dumps(await as_users_see_it(url), indent=0, ensure_ascii=False)
    (FORMATS / f"{version}.json").write_text(f"{seen}\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_freeze(Path(folder, "penguin.db")))

"""A played-in database of each format, and what it must show when any later release opens it.

After adding a migration, freeze the new format: python -m tests.storage.played_in
"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from datetime import time, timedelta
from pathlib import Path

from bot.chat import send_attempts
from bot.engine.game import Game
from bot.engine.options import legal_moves
from bot.engine.variants import PENGUIN, VARIANTS
from bot.features.account.servers import joined_servers
from bot.features.daily import queries, servers
from bot.features.daily.modes import solution_of
from bot.features.daily.periods import Period
from bot.features.daily.tables import Problem, challenges
from bot.features.moderation import rules as moderation
from bot.features.moderation.queries import Source
from bot.features.play.board_messages import board_of
from bot.features.play.modes import credits_at
from bot.features.recap.tables import common_mistakes
from bot.features.watch import queries as watch_queries
from bot.features.watch import rules
from bot.features.watch.queries import votes
from bot.games.house_rules import set_rule
from bot.games.languages import choose_for_server
from bot.games.queries import preferences
from bot.games.tables import games
from bot.storage import notes
from bot.storage.statements import insert_new
from bot.storage.tables import metadata
from bot.wording.scenes import deck_in
from tests.features.acting import (
    CHANNEL,
    HERE,
    THERE,
    Clock,
    Player,
    configure,
    leaderboard,
    post_due,
    refuse_post,
    running,
    snowflake,
)
from tests.features.traces import leave_traces, win_and_share_the_daily

FORMATS = Path(__file__).with_name("formats")
DUMPS = sorted(FORMATS.glob("*.sql"))
USERS = [snowflake(number) for number in (1, 2, 3)]
RIVALS = [snowflake(number) for number in (4, 5)]
OPENED_AT = "2026-03-03 12:00"
# The first release counted a game in progress as a game that was not won.
_CORRECTED = {
    "0001": {
        f"player {USERS[0]}": "2 2 0 1 2 2 four-colour False True 13",
        f"player {USERS[2]}": "0 0 0 0 four-colour False False 5",
    }
}


def restore(dump, file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(dump.read_text())
    return f"sqlite:///{file}"


def expected(dump):
    frozen = json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))
    return frozen | _CORRECTED.get(dump.stem, {})


async def rows(database):
    def read_all(db):
        return {
            name: list(db.execute(table.select().order_by(*table.primary_key)))
            for name, table in metadata.tables.items()
        }

    return await database.read(read_all)


async def as_users_see_it(url):
    async with running(url, Clock(OPENED_AT)) as services:
        stored, seen = await rows(services.database), {}
        for row in stored[games.name]:
            saved = await services.store.load(row.id)
            position = saved.game.position
            board = board_of(saved)
            shown_in = await services.store.read(rules.shown_in, saved)
            seen[f"game {row.id}"] = _words(
                *(
                    saved.player_id,
                    saved.mode.name,
                    saved.status,
                    saved.game.score,
                    saved.par.moves,
                ),
                *(saved.hinted, saved.helped, saved.private, saved.game.can_redo),
                *(
                    board and board.message_id,
                    *shown_in,
                    *(move.text for move in saved.plan.line[:1]),
                ),
                *(_words("|", *pile) for pile in (position.cells, *position.columns)),
                *(
                    _words(move.text, votes)
                    for move, votes in await services.database.read(votes, saved)
                ),
                *(
                    _words(one.user_id, one.moves)
                    for one in await services.database.read(credits_at, row.id)
                ),
            )
        for row in stored[challenges.name]:
            win = solution_of(await services.database.read(queries.challenge, row.id))
            seen[f"challenge {row.day}"] = _words(row.deal, row.par, win.score, win.position.won)
        for user_id in USERS:
            player = Player(services, user_id)
            stats = await player.stats()
            chosen = await services.database.read(preferences, user_id)
            current = await player.game()
            seen[f"player {user_id}"] = _words(
                *(stats.games, stats.wins, *stats.over_par, *stats.dailies.streak),
                *(deck_in(PENGUIN, chosen.deck), chosen.text_board, chosen.watchable, current.id),
            )
        for guild_id in (HERE, THERE):
            server = await services.database.read(servers.get, guild_id)
            seen[f"server {guild_id}"] = _words(
                server.channel_id, server.role_id, server.zone, server.opens_at, server.next_post_at
            )
            for period in Period:
                today = services.store.clock().date()
                page = await leaderboard(services, guild_id, PENGUIN, period, today)
                places = (_words(row.place, row.user_id, row.value) for row in page.rows)
                seen[f"{period} in {guild_id}"] = _words(*places)
        for ranking in services.rankings:
            if rated := (await services.database.read(ranking.page, HERE, range(10), None)).rows:
                seen[ranking.id] = _words(*(_words(row.user_id, row.value) for row in rated))
        return seen


def _words(*values):
    return " ".join(map(str, values))


async def _play_in(services, clock):
    adelie, gentoo, macaroni = (Player(services, user_id) for user_id in USERS)
    await services.database.write(notes.save, "commands of 1", "digest")
    await gentoo.prefer(deck="classic", text_board=True)
    await macaroni.prefer(watchable=False)
    await configure(services, HERE, channel_id=CHANNEL, enabled=True, role_id=snowflake(7))
    await configure(
        services,
        THERE,
        channel_id=CHANNEL + 5,
        enabled=True,
        zone="Asia/Tokyo",
        opens_at=time(9, 30),
    )
    for days in (0, 1):
        clock.advance(days=days)
        await post_due(services)
        await adelie.win_daily(wasted=days)
        await adelie.daily(THERE)
        await gentoo.win_daily(hinted=True)
    await macaroni.daily()
    await macaroni.type("1 to cell")

    await adelie.daily(day=clock.now.date() - timedelta(1))  # practice on a challenge
    await adelie.win()

    for variant in VARIANTS.values():
        await services.pars.find(await gentoo.start(variant=variant, deal=3))
        await gentoo.win(wasted=1)
    await gentoo.start(deal=1126, private=True)
    await gentoo.resign()
    await Player(services, gentoo.id, CHANNEL + 1).start(deal=2, together=True)
    await Player(services, adelie.id, CHANNEL + 1).type("1 to cell")

    await adelie.start(deal=1, cells=6, seen_in=HERE)
    await adelie.type("2 to 5, 5 to 3, 1 to cell")
    await adelie.change(Game.undo)
    saved = await adelie.hint()
    await services.store.write(rules.open_board, saved, HERE, CHANNEL)
    await services.store.write(rules.suggest, gentoo.at(saved), legal_moves(saved.game.position)[0])
    await gentoo.practise(saved)

    await configure(services, THERE + 1, channel_id=CHANNEL + 6, enabled=True)
    await refuse_post(services, THERE + 1, Problem.REFUSED, 50001)

    rivals = [Player(services, user_id) for user_id in RIVALS]
    for player in rivals:
        await win_and_share_the_daily(services, player)
    await services.store.write(moderation.start_afresh, THERE, Source.DAILY)
    await leave_traces(services, *rivals)
    await rivals[0].type("dig 3s")
    await services.database.write(set_rule, THERE, "private_games", True)
    await services.store.write(choose_for_server, THERE, "de")
    await services.store.write(_as_discord_would_leave_it, saved)


def _as_discord_would_leave_it(tx, saved):
    """Rows that only a connected bot writes."""
    board = watch_queries.LiveBoard(saved.id, CHANNEL + 1, HERE, snowflake(10_999), tx.now)
    watch_queries.save_board(tx.db, board)
    watch_queries.drop_board(tx.db, board)
    send_attempts.begin(tx, rules.RefreshLiveBoard(saved.id, CHANNEL), CHANNEL, "A title")
    insert_new(tx.db, joined_servers, guild_id=HERE, application_id=1)
    insert_new(tx.db, common_mistakes, guild_id=HERE, challenge_id=1, games_digest="none")


async def _freeze(file):
    url, clock = f"sqlite:///{file}", Clock()
    async with running(url, clock) as services:
        await _play_in(services, clock)
        empty = [name for name, found in (await rows(services.database)).items() if not found]
        assert not empty, f"nothing was played into {empty}"
    with closing(sqlite3.connect(file)) as connection:
        (version,) = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        with (FORMATS / f"{version}.sql").open("x") as dump:  # a frozen format never changes
            dump.writelines(f"{line}\n" for line in connection.iterdump())
    seen = json.dumps(await as_users_see_it(url), indent=0, ensure_ascii=False)
    (FORMATS / f"{version}.json").write_text(f"{seen}\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_freeze(Path(folder, "penguin.db")))

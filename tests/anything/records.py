"""The database as plain rows, read without the bot's own queries."""

import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from bot.engine.game import Game, Setup
from bot.engine.moves import Move
from bot.engine.variants import VARIANTS


def moment(stored):
    return datetime.fromisoformat(stored).replace(tzinfo=UTC)


@lru_cache(2000)
def replay(variant, deal, cells, opening, free_slips, free_undo, log):
    moves = tuple(map(Move.from_code, opening.split()))
    return Game.from_log(Setup(VARIANTS[variant], deal, cells, moves, free_slips, free_undo), log)


def game_of(row):
    rule = row.free_slips, bool(row.free_undo)
    return replay(row.variant, row.deal, row.cells, row.opening, *rule, row.log)


def _row(cursor, values):
    return SimpleNamespace(**{c[0]: v for c, v in zip(cursor.description, values, strict=True)})


class Records:
    def __init__(self, path, now):
        self.now = now
        with closing(sqlite3.connect(path)) as db:
            db.row_factory = _row
            db.execute("BEGIN")

            def rows(table):
                return db.execute(f"SELECT * FROM {table}").fetchall()

            self.games = {row.id: row for row in rows("games")}
            self.players = {row.user_id: row for row in rows("players")}
            chosen = rows("player_settings")
            self.unwatchable = {
                r.user_id for r in chosen if (r.name, r.value) == ("watchable", "off")
            }
            self.challenges = {row.id: row for row in rows("challenges")}
            self.servers = {row.guild_id: row for row in rows("servers")}
            self.attempts = {(row.user_id, row.challenge_id): row for row in rows("attempts")}
            self.entries = {
                (e.user_id, e.challenge_id, e.guild_id): e for e in rows("server_results")
            }
            self.totals = rows("totals")
            self.contests = {row.id: row for row in rows("contests")}
            self.contest_deals = rows("contest_deals")
            seated = {(row.contest_id, row.seat): row for row in rows("entrants")}
            self.entrants = {
                row.game_id: seated[row.contest_id, row.seat] for row in rows("contest_games")
            }
            self.puzzles = rows("puzzles")
            self.tries = {row.game_id: row for row in rows("puzzle_tries")}
            self.live_boards = {row.message_id: row.game_id for row in rows("live_boards")}

    def contest_of(self, game):
        entrant = self.entrants.get(game.id)
        return entrant and self.contests[entrant.contest_id]

    def mode_of(self, game):
        return ((self.contest_of(game) or game).kind).lower()

    def day_of(self, challenge_id):
        return date.fromisoformat(self.challenges[challenge_id].day)

    def day_open_in(self, guild_id):
        server = self.servers.get(guild_id)
        if not server:
            return self.now.date()
        last = date.fromisoformat(server.last_day) if server.last_day else date.min
        if server.held_until and self.now < moment(server.held_until):
            return last
        local = self.now.astimezone(ZoneInfo(server.zone))
        early = local.time() < time.fromisoformat(server.opens_at)
        return max(last, local.date() - timedelta(days=early))

    def is_open(self, challenge_id):
        posting = [one.guild_id for one in self.servers.values() if one.enabled]
        return self.day_of(challenge_id) >= min(map(self.day_open_in, [None, *posting]))

    def has_finished(self, user_id, challenge_id):
        attempt = self.attempts.get((user_id, challenge_id))
        return bool(attempt and attempt.finished)

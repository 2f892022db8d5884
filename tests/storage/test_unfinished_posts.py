"""What a stored database still owed its daily posts."""

import sqlite3
from contextlib import closing
from datetime import date

from bot.chat import send_attempts
from bot.chat.places import Place, RemoveMessage
from bot.features.daily.actions import PlayChallenge
from bot.features.daily_post.rules import ShowPost
from bot.games.outbox import outbox
from tests.features.acting import CHANNEL, HERE, OTHER_CHANNEL, THERE, Clock, running, utc
from tests.storage import played_in

MONDAY, TUESDAY = date(2026, 3, 2), date(2026, 3, 3)


async def test_it_is_carried_over_to_the_outbox(tmp_path):
    url = played_in.restore(played_in.FORMATS / "0002.sql", tmp_path / "old.db")
    changes = [
        (HERE, MONDAY, "unshown = 2"),
        (HERE, TUESDAY, "message_id = NULL"),
        (THERE, TUESDAY, f"old_channel_id = {OTHER_CHANNEL}, old_message_id = 77"),
    ]
    with closing(sqlite3.connect(tmp_path / "old.db")) as db, db:
        db.execute("UPDATE posts SET unshown = 0")
        for guild_id, day, change in changes:
            db.execute(f"UPDATE posts SET {change} WHERE guild_id = {guild_id} AND day = '{day}'")
    async with running(url, Clock(played_in.OPENED_AT)) as services:
        rows = await services.database.read(lambda db: db.execute(outbox.select()).all())
        attempt = await services.database.read(send_attempts.of, ShowPost(HERE, TUESDAY))
    owed = {(row.name, row.fields) for row in rows}
    jobs = [ShowPost(*change[:2]) for change in changes] + [RemoveMessage(Place(OTHER_CHANNEL, 77))]
    assert owed >= {(job.name, job.fields) for job in jobs}
    assert (ShowPost.name, ShowPost(THERE, MONDAY).fields) not in owed
    assert attempt[2:] == (CHANNEL, PlayChallenge(2).id, utc("2026-03-03 11:58"))

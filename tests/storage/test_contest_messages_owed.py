"""Messages that contests and members' posts were still owed in format 0002."""

import sqlite3
from contextlib import closing

from bot.chat import send_attempts
from bot.chat.places import RemoveMessage
from bot.features.account.data import erase
from bot.features.member_posts.rules import KeepPost, find
from bot.features.puzzle.actions import TryPuzzle
from bot.features.race import messages
from bot.features.race.actions import Rematch
from bot.features.race.jobs import KeepCard, KeepResult
from bot.games.outbox import outbox
from tests.features.acting import CHANNEL, Clock, running
from tests.storage import played_in


async def upgraded(tmp_path, changes=""):
    """Its two duels have finished, and neither result has been claimed."""
    url = played_in.restore(played_in.FORMATS / "0002.sql", tmp_path / "old.db")
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript(changes)
    return running(url, Clock(played_in.OPENED_AT))


async def owed(services, *kinds):
    rows = await services.database.read(lambda db: db.execute(outbox.select()).all())
    return {kind.parse(row.fields) for kind in kinds for row in rows if row.name == kind.name}


async def test_a_result_is_still_owed_and_one_in_doubt_is_looked_for(tmp_path):
    in_doubt = "UPDATE contests SET claimed_at = closed_at WHERE id = 2"
    async with await upgraded(tmp_path, in_doubt) as services:
        assert await owed(services, KeepResult) == {KeepResult(1), KeepResult(2)}
        assert not await services.database.read(send_attempts.of, KeepResult(1))
        attempt = await services.database.read(send_attempts.of, KeepResult(2))
        wanted = await services.store.read(messages.result, KeepResult(2))
    assert attempt.marker == wanted.sending.marker.id == Rematch(2).id
    assert attempt.channel_id == wanted.place.channel_id


async def test_an_announced_result_is_not_owed_though_its_card_may_be(tmp_path):
    shown = "UPDATE contests SET announced = 1; UPDATE contests SET wake_at = NULL WHERE id = 1"
    async with await upgraded(tmp_path, shown) as services:
        assert await owed(services, KeepCard, KeepResult) == {KeepCard(2)}


async def test_a_puzzles_post_in_doubt_is_looked_for(tmp_path):
    async with await upgraded(tmp_path) as services:
        job, _other = await owed(services, KeepPost)
        attempt = await services.database.read(send_attempts.of, job)
        post = await services.database.read(find, id=job.post_id)
    assert (attempt.marker, attempt.channel_id) == (TryPuzzle(post.subject_id).id, post.channel_id)


async def test_a_shared_result_still_comes_down_with_its_members_data(tmp_path):
    member = played_in.RIVALS[0]
    sent = f"UPDATE shared_results SET message_id = 77, token = 't' WHERE user_id = {member}"
    async with await upgraded(tmp_path, sent) as services:
        post = await services.database.read(find, message_id=77)
        assert (await services.store.load(post.subject_id)).player_id == member
        await services.store.write(erase, member)
        removed = {job.place[:3] for job in await owed(services, RemoveMessage)}
    assert (CHANNEL, 77, "t") in removed

"""Boards and live boards follow a game, whichever front end changes it."""

from bot.features.play import board_messages
from bot.features.watch import queries
from bot.features.watch.rules import IDLE
from bot.games.addressing import Turn
from bot.games.delivery import BoardDelivered, note_delivery
from bot.games.outbox import outbox
from tests.chat.reading import text

PAUSE = 100  # seconds; longer than the simulator waits by itself


async def owed(world):
    return await world.app.services.database.read(lambda db: db.execute(outbox.select()).all())


async def test_a_tap_makes_one_request_and_leaves_nothing_owed(world, adelie, shortest_line):
    await adelie.slash("play", deal=1)
    before = len(world.env.http_requests)
    await adelie.tap(adelie.board, shortest_line[0].move)
    await world.env.advance_time(PAUSE)
    assert len(world.env.http_requests) == before + 1
    assert not await owed(world)


async def test_turns_outside_chat_reach_the_board_in_one_edit_after_a_pause(
    world, adelie, monkeypatch
):
    monkeypatch.setattr(board_messages, "AFTER_A_TURN", PAUSE)
    await adelie.slash("play", deal=1)
    before = len(world.env.http_requests)
    for move in ("3 to cell", "2 to 5"):
        await world.app.services.turns.play_text(Turn(adelie.id), move)
    assert len(world.env.http_requests) == before
    assert await owed(world)
    await world.restart()
    assert "2 moves" in text(adelie.board)
    assert [sent.method for sent in world.env.http_requests[before:]].count("PATCH") == 1


async def test_a_game_is_delivered_once_whichever_front_end_shows_it_next(world, adelie):
    deliveries, services = [], world.app.services
    services.events.after(BoardDelivered, deliveries.append)
    await adelie.slash("play", deal=1)
    await adelie.slash("board")
    await services.store.write(note_delivery, saved := await adelie.game())
    assert deliveries == [BoardDelivered(saved.id)]


async def test_sharing_again_replaces_a_deleted_live_board(world, adelie):
    lounge = world.channel.guild.create_text_channel("lounge")
    await adelie.slash("play", deal=1, private=True)
    await adelie.at(lounge).slash("share")
    (old,) = lounge.history(viewer=world.members[1].actor)
    world.env.inject_error("PATCH", f"/channels/*/{old.id}", status=404, code=10008)
    assert "is shown live" in text(await adelie.at(lounge).slash("share"))
    (board,) = await world.app.services.database.read(
        queries.boards_of_game, (await adelie.game()).id
    )
    assert board.message_id not in (None, old.id)


async def test_an_idle_live_board_that_was_never_posted_closes_unseen(world, adelie):
    lounge, services = world.channel.guild.create_text_channel("lounge"), world.app.services
    await adelie.slash("play", deal=1)
    saved = await adelie.game()
    await world.env.advance_time(IDLE.total_seconds())
    unposted = queries.LiveBoard(saved.id, lounge.id, lounge.guild.id, None, saved.updated_at)
    await services.database.write(queries.save_board, unposted)
    await world.restart()
    assert not lounge.history()
    assert not await world.app.services.database.read(queries.boards_of_game, saved.id)

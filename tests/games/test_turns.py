"""Playing: what is kept, what is refused, and who wins a race."""

import asyncio

import pytest

from bot.engine.errors import RuleError
from bot.engine.game import MAX_MOVES, Game
from bot.engine.options import legal_moves
from bot.engine.reasons import Reason, Why
from bot.games.addressing import reopen
from bot.games.refusals import NoGame, NotYourGame, Stale
from bot.games.turns import NotPlayed
from tests.features.acting import (
    Player,
    race,
    stored,
)


async def test_another_process_sees_every_committed_move(second_process, adelie):
    twin = Player(second_process, adelie.id)
    await adelie.start(deal=1)
    await adelie.type("3 to cell")
    await twin.type("2 to 5")
    with pytest.raises(NotPlayed):
        await adelie.type("1 to cell, 9 to 9")
    await adelie.change(Game.undo)
    redone = await twin.change(Game.redo)
    seen = await adelie.game()
    assert stored(seen) == stored(redone)
    assert (seen.game.score, seen.game.depth) == (2, 2)  # the undo was a free slip


async def test_a_double_tap_plays_once_and_typed_moves_queue(services, second_process, adelie):
    saved = await adelie.start(deal=1)
    move = legal_moves(saved.game.position)[0]
    hubs = (services, second_process) * 2
    played, refused = await race(
        *(hub.turns.change(adelie.at(saved), lambda game: game.play(move)) for hub in hubs)
    )
    assert len(played) == 1
    assert {(type(one), one.saved.game.log) for one in refused} == {(Stale, move.code)}
    await asyncio.gather(*(adelie.type(f"{column} to cell") for column in (4, 5, 6)))
    assert (await adelie.game()).game.score == 4


async def test_typed_moves_follow_the_game_last_opened(services, adelie, gentoo):
    casual = await adelie.start(deal=1)
    daily = await adelie.daily()
    assert (await adelie.type("1 to cell")).id == daily.id
    await services.store.write(reopen, adelie.at(casual))
    assert (await adelie.type("1 to cell")).id == casual.id
    with pytest.raises(NotYourGame):
        await services.turns.resign(gentoo.at(casual))
    with pytest.raises(NoGame):
        await gentoo.type("1 to cell")


async def test_a_game_has_a_limit_and_can_still_be_resigned(adelie):
    saved = await adelie.start(deal=1)
    move = legal_moves(saved.game.position)[0]

    def dither(game):
        while game.moves_made < MAX_MOVES - 1:
            game = game.play(move).undo()
        return game

    await adelie.change(dither)
    with pytest.raises(RuleError) as refused:
        await adelie.type("1 to cell, 2 to cell")
    assert refused.value.reason == Reason(Why.MOVE_LIMIT, limit=MAX_MOVES)
    await adelie.type("1 to cell")
    await adelie.change(Game.undo)
    with pytest.raises(RuleError) as refused:
        await adelie.change(Game.redo)
    assert refused.value.reason == Reason(Why.MOVE_LIMIT, limit=MAX_MOVES)
    assert (await adelie.resign()).game.moves_made == MAX_MOVES

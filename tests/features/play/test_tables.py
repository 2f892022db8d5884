"""A channel playing one game together."""

import pytest

from bot.engine.game import Game
from bot.engine.options import legal_moves
from bot.features.play.modes import credits_at
from bot.games.refusals import GameInProgress, GameOver, NoGame
from bot.games.turns import NotTheHost
from tests.features.acting import OTHER_CHANNEL, Player, race


async def test_moves_at_one_instant_at_a_table_apply_once(services, second_process, adelie):
    table = await adelie.start(deal=1, together=True)
    guests = [Player(hub, adelie.id + n) for n, hub in enumerate((services, second_process) * 2, 1)]
    movers = []
    for _ in range(3):
        table = await services.store.load(table.id)
        moves = legal_moves(table.game.position)
        played, _ = await race(
            *(
                guest.services.turns.change(guest.at(table), lambda game, m=move: game.play(m))
                for guest, move in zip(guests, moves, strict=False)
            )
        )
        (saved,) = (one.saved for one in played)
        movers.append(guests[moves.index(saved.game.last_step.move)].id)
    credits = await services.database.read(credits_at, table.id)
    assert {one.user_id: one.moves for one in credits} == {one: movers.count(one) for one in movers}
    assert (await adelie.game()).game.log == saved.game.log


async def test_a_table_belongs_to_its_channel_and_its_host(services, adelie, gentoo, macaroni):
    opened, refused = await race(*(one.start(deal=1, together=True) for one in (adelie, gentoo)))
    assert (len(opened), [type(one) for one in refused]) == (1, [GameInProgress])
    host = Player(services, opened[0].player_id)
    await macaroni.type("3 to cell")
    with pytest.raises(NoGame):
        await Player(services, macaroni.id, OTHER_CHANNEL).type("2 to 5")
    with pytest.raises(NotTheHost):
        await macaroni.resign()
    await host.resign()
    with pytest.raises(GameOver):
        await services.turns.play_text(macaroni.on(opened[0]), "2 to 5")
    assert (await macaroni.start(deal=2, together=True)).playing


async def test_a_free_undo_comes_off_the_credit_of_whoever_moved(services, adelie, gentoo):
    await adelie.start(deal=1, together=True)
    await gentoo.type("3 to cell, 2 to 5")
    for action, hers, his in [(Game.undo, 0, 1), (Game.redo, 1, 1), (Game.restart, 0, 0)]:
        saved = await adelie.change(action)
        credits = await services.database.read(credits_at, saved.id)
        assert {one.user_id: one.moves for one in credits} == {adelie.id: hers, gentoo.id: his}
        assert saved.game.score == hers + his

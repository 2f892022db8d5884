"""Dealing and playing: what is kept, what is refused, and who wins a race."""

import asyncio

import pytest

from bot.engine.errors import RuleError
from bot.engine.game import MAX_MOVES, Game
from bot.engine.options import legal_moves
from bot.engine.variants import VARIANTS
from bot.services.errors import GameInProgress, GameOver, NoGame, Refusal, Stale
from bot.services.games import NotPlayed
from bot.solver import search
from bot.solver.difficulty import rate
from bot.solver.results import Difficulty, Solution, Verdict
from bot.storage.records import ParState, Status
from tests.features.acting import OTHER_CHANNEL, Player


async def race(*attempts):
    """What succeeded, and the refusals."""
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    failures = [one for one in outcomes if isinstance(one, BaseException)]
    assert all(isinstance(one, Refusal) for one in failures), failures
    return [one for one in outcomes if one not in failures], failures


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
    assert (seen.record, seen.game.position) == (redone.record, redone.game.position)
    assert (seen.record.score, seen.game.depth) == (3, 2)


async def test_a_double_tap_plays_once_and_typed_moves_queue(services, second_process, adelie):
    saved = await adelie.start(deal=1)
    move = legal_moves(saved.game.position)[0]
    hubs = (services, second_process) * 2
    played, refused = await race(
        *(hub.games.change(adelie.at(saved), lambda game: game.play(move)) for hub in hubs)
    )
    assert len(played) == 1
    assert {(type(one), one.saved.record.log) for one in refused} == {(Stale, move.code)}
    await asyncio.gather(*(adelie.type(f"{column} to cell") for column in (4, 5, 6)))
    assert (await adelie.game()).record.score == 4


async def test_a_game_with_moves_makes_way_only_when_named(services, second_process, adelie):
    first = await adelie.start(deal=1)
    await adelie.type("3 to cell")
    for give_up in (None, first.record.id + 1):
        with pytest.raises(GameInProgress):
            await adelie.start(give_up, deal=2)
    await adelie.start(first.record.id, deal=2)
    assert (await services.games.load(first.record.id)).record.status is Status.RESIGNED

    twin = Player(second_process, adelie.id)
    await asyncio.gather(adelie.start(deal=3), twin.start(deal=4))
    assert len(await services.games.in_progress(adelie.id)) == 1


async def test_typed_moves_follow_the_game_last_opened(services, adelie, gentoo):
    casual = await adelie.start(deal=1)
    daily = await adelie.daily()
    assert (await adelie.type("1 to cell")).record.id == daily.record.id
    await services.games.reopen(adelie.at(casual))
    assert (await adelie.type("1 to cell")).record.id == casual.record.id
    with pytest.raises(Refusal, match="someone else's"):
        await services.games.resign(gentoo.at(casual))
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
    with pytest.raises(RuleError, match=f"{MAX_MOVES:,}"):
        await adelie.type("1 to cell, 2 to cell")
    await adelie.type("1 to cell")
    await adelie.change(Game.undo)
    with pytest.raises(RuleError, match=f"{MAX_MOVES:,}"):
        await adelie.change(Game.redo)
    assert (await adelie.resign()).record.score == MAX_MOVES


async def test_a_deal_is_proved_for_what_was_asked(adelie):
    for level in Difficulty:
        saved = await adelie.start(difficulty=level)
        assert rate(saved.variant, saved.record.deal) is level
    position = (await adelie.start(cells=4)).game.position
    assert len(position.cells) == 4
    assert search.solve(position).verdict is Verdict.WINNABLE
    lost = await adelie.start(variant=VARIANTS["freecell"], deal=11982)
    assert lost.record.par_state is ParState.UNWINNABLE
    for order in ({"deal": 1, "difficulty": Difficulty.EASY}, {"together": True, "private": True}):
        with pytest.raises(Refusal):
            await adelie.start(**order)
    with pytest.raises(RuleError, match="cells"):
        await adelie.start(cells=8)
    assert (await adelie.game()).record == lost.record


async def test_best_known_is_never_worse_than_the_players_own_win(services, adelie, monkeypatch):
    async def first_win(position, user_id):
        return Solution(Verdict.WINNABLE, search.solve(position).line)

    monkeypatch.setattr(services.searches, "shortest", first_win)
    for par_comes_first in (True, False):
        saved = await adelie.start(deal=1)
        assert saved.record.par is None
        if par_comes_first:
            await services.dealer.find_par(saved)
        score = (await adelie.win()).record.score
        if not par_comes_first:
            await services.dealer.find_par(saved)
        assert score < search.solve(saved.game.position).score
        assert (await adelie.game()).status == f"Won in {score} · best known {score}"


async def test_moves_at_one_instant_at_a_table_apply_once(services, second_process, adelie):
    table = await adelie.start(deal=1, together=True)
    guests = [Player(hub, adelie.id + n) for n, hub in enumerate((services, second_process) * 2, 1)]
    movers = []
    for _ in range(3):
        table = await services.games.load(table.record.id)
        moves = legal_moves(table.game.position)
        played, _ = await race(
            *(
                guest.services.games.change(guest.at(table), lambda game, m=move: game.play(m))
                for guest, move in zip(guests, moves, strict=False)
            )
        )
        (saved,) = played
        movers.append(guests[moves.index(saved.game.last_step.move)].id)
    credits = await services.games.credits(table.record.id)
    assert {one.user_id: one.moves for one in credits} == {one: movers.count(one) for one in movers}
    assert (await adelie.game()).record.log == saved.record.log


async def test_a_table_belongs_to_its_channel_and_its_host(services, adelie, gentoo, macaroni):
    opened, refused = await race(*(one.start(deal=1, together=True) for one in (adelie, gentoo)))
    assert (len(opened), [type(one) for one in refused]) == (1, [GameInProgress])
    host = Player(services, opened[0].record.user_id)
    await macaroni.type("3 to cell")
    with pytest.raises(NoGame):
        await Player(services, macaroni.id, OTHER_CHANNEL).type("2 to 5")
    with pytest.raises(Refusal, match="Only the host"):
        await macaroni.resign()
    await host.resign()
    with pytest.raises(GameOver):
        await macaroni.type("2 to 5")
    assert (await macaroni.start(deal=2, together=True)).playing

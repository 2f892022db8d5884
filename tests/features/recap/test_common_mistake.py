"""Finding the move that cost the most players, on each database."""

from types import SimpleNamespace

import pytest

from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.features.account.data import erase
from bot.features.recap import mistakes, rules
from bot.features.recap.mistakes import FindCommonMistake
from bot.games.outbox import RetryLater
from bot.solver import search
from tests.features.acting import HERE

pytestmark = pytest.mark.usefixtures("quick_challenges")


@pytest.fixture
async def day(services, adelie, gentoo, macaroni):
    """All three allow it, and make one mistake, each into another cell."""
    saved = await adelie.daily()
    start = saved.game.position
    par = search.shortest(start).score
    parked = (move for move in legal_moves(start) if move.to in start.free_cells)
    card = next(m.card for m in parked if search.shortest(play(start, m).after).score >= par)
    for player, cell in zip((adelie, gentoo, macaroni), "abc", strict=True):
        await player.prefer(show_moves=True)
        await player.daily()
        await player.type(f"{card.code} to cell {cell}")
        await player.win()
    where = HERE, saved.mode.challenge.id
    return SimpleNamespace(
        find=lambda: services.outbox.handlers[FindCommonMistake](FindCommonMistake(*where)),
        recap=lambda: services.store.read(rules.recap_for, *where, adelie.id),
    )


async def test_the_choice_of_cell_makes_no_other_mistake(services, day, adelie, macaroni):
    assert not (await day.recap()).finding.is_current
    await day.find()
    recap = await day.recap()
    assert (recap.finding.mistake.players, recap.finding.mistake.number) == (3, 1)
    assert recap.best.standing.user_id == adelie.id

    await services.store.write(erase, macaroni.id)
    assert (await day.recap()).finding == (2, True, None)


async def test_a_full_pool_only_delays_it(day, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(RetryLater):
        patch.setattr("bot.games.searches.BACKGROUND_WAITING", 0)
        await day.find()
    await day.find()
    assert (await day.recap()).finding.mistake


async def test_nothing_is_claimed_once_the_searches_are_spent(day, monkeypatch):
    monkeypatch.setattr(mistakes, "MOVES_JUDGED", 0)
    await day.find()
    assert (await day.recap()).finding == (3, True, None)

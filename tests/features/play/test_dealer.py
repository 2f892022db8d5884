"""Dealing the game that a member asks for."""

import pytest

from bot.engine.errors import RuleError
from bot.engine.reasons import Why
from bot.engine.variants import VARIANTS
from bot.features.play.dealer import NumberAndDifficulty, PrivateTable
from bot.games.values import ParState
from bot.solver import search
from bot.solver.difficulty import rate
from bot.solver.results import Difficulty, Verdict
from tests.features.acting import stored


async def test_a_deal_is_proved_for_what_was_asked(adelie):
    for level in Difficulty:
        saved = await adelie.start(difficulty=level)
        assert rate(saved.variant, saved.game.setup.deal) is level
    position = (await adelie.start(cells=4)).game.position
    assert len(position.cells) == 4
    assert search.solve(position).verdict is Verdict.WINNABLE
    lost = await adelie.start(variant=VARIANTS["freecell"], deal=11982)
    assert lost.par.state is ParState.UNWINNABLE
    with pytest.raises(NumberAndDifficulty):
        await adelie.start(deal=1, difficulty=Difficulty.EASY)
    with pytest.raises(PrivateTable):
        await adelie.start(together=True, private=True)
    with pytest.raises(RuleError) as refused:
        await adelie.start(cells=8)
    assert refused.value.reason.why is Why.WRONG_NUMBER_OF_CELLS
    assert stored(await adelie.game()) == stored(lost)

"""Short walks that once broke a rule."""

from tests.anything.stage import staged
from tests.anything.walker import Walker


async def test_reviewing_an_unfinished_daily_that_has_just_closed_asks_first():
    async with staged(1) as stage:
        walker, adelie = Walker(stage, 1), stage.seat("Adélie")
        await walker.command(adelie, "daily")
        await walker.play_well(adelie, 3)
        await walker.wait(25 * 3600)
        await walker.command(adelie, "review")
        assert not walker.records.games[1].hinted
        await walker.press(adelie, "anyway")
        assert walker.records.games[1].hinted

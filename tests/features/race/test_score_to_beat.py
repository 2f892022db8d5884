"""The line on a casual board that gives the server's best score."""

from datetime import timedelta

from bot.features.moderation.rules import set_excluded
from bot.features.race.additions import ScoreToBeat
from tests.features.acting import HERE


async def test_it_comes_within_a_minute_and_goes_at_once(services, adelie, gentoo, clock):
    addition, playing = ScoreToBeat().addition, await gentoo.start(deal=1, seen_in=HERE)
    assert not await services.store.read(addition, playing)
    await adelie.start(deal=1, seen_in=HERE)
    won = await adelie.win()
    clock.now += timedelta(minutes=1)
    (line,) = (await services.store.read(addition, playing)).lines
    assert line == f"-# Best on this server: {won.game.score} moves"
    await services.store.write(set_excluded, HERE, adelie.id, True)
    assert not await services.store.read(addition, playing)

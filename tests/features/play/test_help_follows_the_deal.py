"""A deal that is played again keeps the marks for what its player was shown."""

from bot.engine.variants import VARIANTS
from bot.features.learn import modes as lessons
from bot.features.learn.lessons import LESSONS
from bot.games.views import summary_of


async def test_a_hint_marks_each_later_game_of_the_deal(adelie, gentoo):
    await adelie.start(deal=1)
    hinted = await adelie.hint()
    assert (await adelie.practise(hinted)).hinted
    assert not (await adelie.start(deal=2)).hinted
    assert not (await adelie.start(deal=1, variant=VARIANTS["freecell"])).hinted
    assert not (await gentoo.start(deal=1)).hinted
    await adelie.start(deal=1)
    won = summary_of(await adelie.win())
    assert (won.hinted, won.helped) == (True, False)


async def test_a_lesson_is_not_marked(services, adelie):
    lesson = LESSONS["runs"]
    await adelie.start(deal=lesson.deal)
    await adelie.hint()
    assert not (await services.store.write(lessons.start, adelie.id, lesson)).saved.hinted


async def test_a_hint_in_practice_marks_the_game_of_that_deal_in_progress(services, adelie):
    again = await adelie.start(deal=1)
    await adelie.practise(again)
    assert not (await services.store.load(again.id)).hinted
    await adelie.hint()
    assert (await services.store.load(again.id)).hinted

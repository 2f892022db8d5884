"""Medals, first wins and personal bests."""

import pytest

from bot.chat.layout import Panel
from bot.engine.variants import VARIANTS
from bot.features.daily.revising import set_voided
from bot.features.medals.panels import add_to_stats, earnings
from bot.features.medals.rules import Medal, medal_for
from tests.features.acting import HERE, THERE

pytestmark = pytest.mark.usefixtures("quick_challenges")


async def said(services, saved):
    addition = await services.store.read(lambda view: earnings(view, view.load(saved.id)))
    return "\n".join(addition.lines) if addition else ""


async def stats(player):
    await player.services.store.read(add_to_stats, panel := Panel(), player.id, HERE)
    return "\n".join(panel.parts)


@pytest.mark.parametrize(
    ("days", "medal"),
    [(6, None), (7, Medal.BRONZE), (14, Medal.BRONZE), (15, Medal.SILVER), (25, Medal.GOLD)],
)
def test_a_month_has_its_highest_medal(days, medal):
    assert medal_for(days) is medal


@pytest.mark.parametrize(("day", "words"), [(25, "6 more for bronze"), (26, "bronze takes 7")])
async def test_no_medal_is_promised_that_is_out_of_reach(services, clock, adelie, day, words):
    clock.set(f"2026-03-{day} 12:00")
    assert words in await said(services, await adelie.win_daily())


async def test_seven_days_earn_bronze_once_and_a_void_takes_it_back(services, clock, adelie):
    assert await stats(adelie) == ""
    endings = []
    for day in range(7):
        clock.advance(days=1)
        endings.append(await adelie.win_daily(hinted=day == 3))
    assert "March 2026: 6 dailies won · 1 more for bronze" in await said(services, endings[5])
    assert "earned" not in await said(services, endings[5])
    earned = (
        "🏅 **You have earned a bronze medal!**\n-# March 2026: 7 dailies won · 8 more for silver"
    )
    assert await said(services, endings[6]) == earned

    clock.advance(minutes=5)
    await adelie.daily(variant=VARIANTS["freecell"])
    second_game = await said(services, await adelie.win())
    assert "7 dailies won" in second_game
    assert "earned" not in second_game
    assert "🥉 Bronze × 1 · Mar 2026" in await stats(adelie)

    await services.store.write(set_voided, HERE, endings[0].mode.challenge.id, adelie.id, True)
    assert await stats(adelie) == "**Medals**\nMarch 2026: 6 dailies won · 1 more for bronze"
    assert await said(services, endings[0]) == ""


async def test_a_win_that_another_server_counts_survives_a_void(services, adelie):
    await adelie.daily(THERE)
    won = await adelie.win_daily()
    await services.store.write(set_voided, HERE, won.mode.challenge.id, adelie.id, True)
    assert "1 daily won" in await stats(adelie)


async def test_a_month_starts_afresh_and_a_late_win_earns_nothing(services, clock, adelie):
    clock.set("2026-03-31 12:00")
    assert "March 2026: 1 daily won" in await said(services, await adelie.win_daily())
    clock.advance(days=1)
    assert "April 2026: 1 daily won · 6 more" in await said(services, await adelie.win_daily())
    clock.advance(days=1)
    await adelie.daily()
    clock.advance(days=1)
    assert await said(services, await adelie.win()) == ""


async def test_firsts_and_personal_bests(services, clock, adelie):
    await adelie.start(deal=1)
    assert await said(services, await adelie.win()) == "⭐ Your first win at Penguin!"
    stars = []
    for wasted, hinted in (5, False), (5, False), (0, True), (2, False), (3, False):
        clock.advance(days=1)
        words = await said(services, await adelie.win_daily(wasted=wasted, hinted=hinted))
        stars.append(words.partition("⭐ ")[2].partition("\n")[0])
    assert stars == ["Your first daily win!", "", "", "A personal best in Penguin dailies!", ""]

"""The question about moves, medals and the recap, on the page."""

from datetime import timedelta

from bot.engine.deals import deal
from bot.features.daily import challenges
from bot.solver import search
from tests.standin import until
from tests.web.harness import link_from


async def test_a_daily_won_on_the_page_leads_to_its_recap(
    app, discord, adelie, channel, browser, clock, win, monkeypatch
):
    monkeypatch.setattr(challenges, "_choose", lambda game, day: (1, search.solve(deal(game, 1))))
    await discord.slash(adelie, channel, "setup", channel=channel)
    await until(lambda: any("proved winnable" in one.text for one in channel.messages))
    board = (await discord.slash(adelie, channel, "daily")).message
    tab = await browser.open(await link_from(discord, adelie, board))
    await tab.play_all(win)
    assert "1 daily won" in tab.text
    question = tab.buttons["Show my moves"]["action"]
    for _ in range(2):
        assert (await tab.ask("press", action=question))[0]
    assert "Show my moves" not in tab.buttons

    clock.ahead += timedelta(hours=24) - timedelta(seconds=5)
    await tab.ask("games")
    await tab.press(next(label for label in tab.buttons if label.startswith("Recap of")))
    assert any("1 began, 1 won" in part.get("alt", "") for part in tab.sheet["parts"])
    assert "The best game\n🥇 Adélie" in tab.text
    await tab.press("Step through")
    assert tab.sheet["board"]["hint"]["card"] == win[0].card.code

"""A tournament on the full-screen board."""

from bot.features.race.tables import Draw
from bot.games.values import Par
from tests.standin import until
from tests.web.harness import link_from


async def test_a_page_leads_from_one_deal_to_the_next(app, discord, adelie, browser, monkeypatch):
    drawn = Draw(1_000_001, Par.known(25, proved=True))
    monkeypatch.setattr("bot.features.race.rules.draw", lambda contest: drawn)
    channel = discord.add_guild(managers=[adelie]).general
    await until(lambda: app.bot.get_guild(channel.guild.id))
    await discord.slash(adelie, channel, "tournament")
    (card,) = channel.messages
    await until(lambda: "Ends" in card.text)
    board = (await discord.click(adelie, card, "Play")).message
    tab = await browser.open(await link_from(discord, adelie, board))
    await tab.press("Resign")
    await tab.press("Resign")
    await tab.press("Next deal")
    assert (tab.view["title"], tab.view["state"]) == ("Penguin tournament 1 · 2/3", "playing")

    await tab.press("Resign")
    await tab.press("Resign")
    await tab.ask("games")
    await tab.press("FreeCell")
    await tab.ask("games")
    await tab.press("Penguin tournament 1 · Next deal")
    assert tab.view["title"] == "Penguin tournament 1 · 3/3"

"""A race on the full-screen board."""

from bot.features.race.tables import Draw
from bot.games.values import Par
from bot.solver import search
from tests.standin import until
from tests.web.harness import link_from


async def test_a_race_is_won_on_the_page_and_its_deal_stays_secret(
    app, discord, adelie, gentoo, channel, new_browser, monkeypatch
):
    drawn = Draw(1_000_001, Par.known(25, proved=True))
    monkeypatch.setattr("bot.features.race.rules.draw", lambda contest: drawn)
    channel.guild.members.add(gentoo)

    async def card_with(label):
        return await until(lambda: next((m for m in channel.messages if label in m.labels), None))

    await discord.slash(adelie, channel, "race")
    await discord.click(gentoo, await card_with("Join"), "Join").answered()
    await until(lambda: "2 of 25" in channel.messages[0].text)
    await discord.click(adelie, await card_with("Start"), "Start").answered()
    tabs = []
    for racer in (adelie, gentoo):
        opened = await discord.click(racer, await card_with("Open my board"), "Open my board")
        link = await link_from(discord, racer, opened.message)
        tabs.append(await (await new_browser()).open(link))
    winner, other = tabs
    assert winner.view["piles"] == other.view["piles"] and not winner.view["tools"]["hint"]
    assert any(span.get("until", 0) > 0 for line in winner.view["text"] for span in line["spans"])

    position = (await app.services.store.load(winner.view["game"])).game.position
    await winner.play_all([step.move for step in search.shortest(position).line])
    assert winner.view["state"] == "won" and "Your time: 0:" in winner.text
    assert "Review" not in winner.buttons
    assert not any(str(drawn[0]) in str(tab.received) for tab in tabs)

    await other.press("Resign")
    await other.press("Resign")
    await winner.until(lambda: "Review" in winner.buttons)
    await winner.press("Result")
    assert "🥇 Adélie · 0:" in winner.text

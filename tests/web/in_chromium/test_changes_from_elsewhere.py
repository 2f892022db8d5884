"""An open page follows what is done in another tab, or in Discord."""

import pytest
from playwright.async_api import expect

from bot.engine.deals import deal
from bot.engine.moves import Move
from bot.engine.rules import play
from bot.engine.variants import PENGUIN
from tests.standin import until
from tests.web.harness import link_from
from tests.web.screen import piles_of

START = deal(PENGUIN, 1)


async def test_a_card_in_hand_is_put_down_when_another_tab_moves(phone, browser, link, tab, win):
    screen = await phone(reduced_motion="reduce")
    cookies = [
        {"name": one.key, "value": one.value, "url": link} for one in browser.http.cookie_jar
    ]
    await screen.page.context.add_cookies(cookies)
    await screen.open(link)
    await screen.lift("3D", "Cell A")
    await tab.move(win[0])
    await expect(screen.status).to_contain_text("1 move")
    await screen.drop()
    position = play(START, win[0]).after
    assert await screen.piles() == piles_of(position)

    await screen.card("3D").dblclick()  # which must not also play the card that it uncovers
    await screen.saved()
    assert await screen.piles() == piles_of(play(position, Move.from_code("3DA")).after)


async def test_names_stay_text_and_the_whole_page_changes_language(app, discord, channel, phone):
    name = "<b>x</b>**y**[a](//b)<t:1:R>"
    user = discord.add_user(name)
    table = (await discord.slash(user, channel, "play", deal=1, together=True)).message
    screen = await phone(await link_from(discord, user, table))
    await screen.tap("8C")
    note = screen.page.locator("#text")
    await expect(note).to_have_text(f"Last turn: {name}")
    await expect(note.locator("a, b, strong, time")).to_have_count(0)

    await screen.button("More").tap()
    await discord.select(user, (await discord.slash(user, channel, "settings")).message, "de")
    await expect(screen.status).to_contain_text("1 Zug")
    await expect(screen.button("Mehr")).to_be_visible()
    await expect(screen.sheet).to_be_hidden()


@pytest.mark.slow
async def test_a_spectator_follows_and_suggests_until_shut_out(
    discord, adelie, channel, phone, tab, win
):
    await discord.slash(adelie, channel, "share")
    live = await until(lambda: next((m for m in channel.messages if "🔴" in m.text), None))
    screen = await phone(await link_from(discord, discord.add_user("Gentoo"), live))
    await screen.tap(win[0].card.code)
    assert await screen.piles() == piles_of(START)
    await tab.move(win[0])
    await expect(screen.status).to_contain_text("1 move")
    assert await screen.piles() == piles_of(play(START, win[0]).after)

    await screen.button("Suggest").tap()
    await expect(screen.sheet).to_contain_text("Suggest a move to Adélie")
    await screen.lift("3D", "Column 3")
    await screen.drop()
    await expect(screen.toast).to_contain_text("4♦")
    await expect(screen.toast).to_be_in_viewport(ratio=1)
    await screen.lift("3D", "Cell F")
    await screen.drop()
    await expect(screen.sheet).to_contain_text("You suggested 3♦ → cell")
    await tab.until(lambda: "Suggested: 3♦ → cell" in tab.text)

    await tab.until(lambda: "Watchers" in tab.buttons)
    await tab.press("Watchers")
    await tab.press("Stop showing")
    await expect(screen.page.locator("#notice")).to_contain_text("not showing")
    await expect(screen.cards).to_have_count(0)

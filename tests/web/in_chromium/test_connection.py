"""A slow line, a cut one, and a bot that is killed."""

import pytest
from playwright.async_api import expect

from bot.engine.deals import deal
from bot.engine.rules import play
from bot.engine.variants import PENGUIN
from bot.web.piles import taps_in
from tests.standin import BotProcess, until
from tests.web.harness import link_to_new_game
from tests.web.screen import piles_of

START = deal(PENGUIN, 1)


@pytest.mark.slow
async def test_on_a_slow_line_nothing_waits_and_nothing_unsaved_stays(line, phone, link):
    position, asked = START, []
    screen = await phone(reduced_motion="reduce")
    screen.page.on("websocket", lambda socket: socket.on("framereceived", asked.append))
    await screen.open(link)
    line.delay = 0.2
    await screen.page.evaluate("dispatchEvent(new Event('online'))")  # which times the line
    await until(lambda: any('"ahead":' in frame for frame in asked))

    async def tap():
        nonlocal position
        move = next(m for m in taps_in(position).values() if m.card not in position.cells)
        await screen.tap(move.card.code)
        position = play(position, move).after

    line.flowing.clear()
    for _ in range(2):
        await tap()
        assert await screen.piles() == piles_of(position)  # with no word from the bot
    await screen.tap("KD")  # which is too far ahead for the page to know that it is buried
    await tap()  # and this still counts
    line.flowing.set()
    await expect(screen.status).to_contain_text("3 moves")
    saved = position
    assert await screen.piles() == piles_of(saved)

    line.flowing.clear()
    for _ in range(3):  # after such haste, the bot looks further ahead
        await tap()
        assert await screen.piles() == piles_of(position)
    for _ in range(6):
        await screen.page.keyboard.press("Control+z")
    assert await screen.piles() == piles_of(START)
    line.delay = 0
    line.cut()
    await expect(screen.toast).to_contain_text("may not have been saved")
    assert await screen.piles() == piles_of(saved)
    await screen.saved()
    assert await screen.piles() == piles_of(saved)


@pytest.mark.slow
async def test_a_kill_in_mid_game(discord, adelie, channel, line, phone, win):
    async with BotProcess(discord, **line.settings) as bot:
        screen = await phone(await link_to_new_game(discord, adelie, channel, deal=1))
        await screen.drag(win[0])
        await screen.saved()
        saved = play(START, win[0]).after

        line.flowing.clear()
        await screen.drag(win[1])
        assert await screen.piles() == piles_of(play(saved, win[1]).after)
        await bot.kill()
        line.cut()
        await expect(screen.page.get_by_role("status")).to_have_text("Reconnecting…")
        assert await screen.piles() == piles_of(saved)

        await bot.start()
        await screen.saved()
        assert await screen.piles() == piles_of(saved)
        await screen.drag(win[1])
        await expect(screen.status).to_contain_text("2 moves")

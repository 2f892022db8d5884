"""Moves by tap, drag and keyboard, and the buttons beside the cards."""

import asyncio

import pytest
from playwright.async_api import expect

from bot.engine.deals import deal
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.engine.variants import PENGUIN
from bot.web.piles import taps_in
from tests.web.screen import piles_of

START = deal(PENGUIN, 1)


@pytest.mark.slow
async def test_a_drop_a_hint_an_undo_and_a_resignation(phone, link, win):
    screen = await phone(link, reduced_motion="reduce")
    assert "#" not in screen.page.url
    home = await screen.card("8C").bounding_box()
    await screen.lift("8C", "Column 1")
    await expect(screen.page.locator(".target")).to_have_count(7 + 1)  # the cells, and on the 9
    await screen.drop()
    await expect(screen.toast).to_contain_text("9♣")
    assert await screen.card("8C").bounding_box() == home

    await screen.hold("8C")
    await expect(screen.page.locator(".target")).to_have_count(7 + 1)
    await asyncio.sleep(0.6)  # from which it is no tap
    await screen.drop()
    await screen.at_rest()
    assert await screen.piles() == piles_of(START)

    await screen.lift("8C", "Cell F")
    await screen.drop()
    await expect(screen.status).to_contain_text("1 move")
    assert (await screen.piles())[5] == ["8C"]
    await screen.button("Undo").tap()
    await screen.saved()
    assert await screen.piles() == piles_of(START)

    await screen.tap("KD")
    await expect(screen.toast).to_contain_text("is under")
    await screen.button("Hint").tap()
    assert await screen.toast.is_hidden()  # or it would cover the hint
    await expect(screen.page.locator(".ring")).to_have_count(1)
    await expect(screen.page.locator(".asking")).to_have_count(0)
    await screen.button("Hint").tap()
    await expect(screen.page.locator(".arrow")).to_be_visible()

    await screen.button("More").tap()
    await screen.button("Resign").tap()
    await expect(screen.sheet).to_contain_text("It can't be taken up again.")
    await screen.button("Resign").tap()
    await screen.button("New game").tap()
    await expect(screen.page.get_by_role("heading")).not_to_have_text("Penguin #1")

    stranger = await phone(locale="de")
    await stranger.page.goto(link)
    await expect(stranger.page.locator("#notice")).to_contain_text("Link wurde schon benutzt")


@pytest.mark.slow
async def test_a_win_by_taps_and_drags_and_its_replay(line, phone, link, win):
    screen, position = await phone(link), START
    for number, move in enumerate(win):
        if number % 3 and taps_in(position)[move.card] == move:
            await screen.tap(move.card.code)
        else:
            await screen.drag(move)
        position = play(position, move).after
        await screen.saved()
        assert await screen.piles() == piles_of(position)
    await expect(screen.page.get_by_role("heading", name="Solved!")).to_be_visible()

    await screen.button("Replay").tap()
    await expect(screen.sheet).to_contain_text("before move 1 ")
    assert await screen.piles() == piles_of(START)
    line.flowing.clear()
    for _ in range(3):
        await screen.button("Later ▶").tap()
    line.flowing.set()
    await expect(screen.sheet).to_contain_text("before move 4 ")
    await screen.page.keyboard.press("ArrowLeft")
    await screen.page.keyboard.press("ArrowLeft")
    await expect(screen.sheet).to_contain_text("before move 2 ")
    await screen.button("Play from here").tap()
    await expect(screen.sheet).to_be_hidden()
    assert await screen.piles() == piles_of(play(START, win[0]).after)


@pytest.mark.slow
async def test_a_win_by_keyboard(phone, link, win):
    screen, position = await phone(link, reduced_motion="reduce"), START
    press = screen.page.keyboard.press

    async def go_to(name, key):
        for _ in range(20):
            if await screen.focused() == name:
                return
            await press(key)
        raise AssertionError(f"{key} never reaches {name}")

    async def name_of(card):
        return await screen.page.locator(f"#card-{card.code}").get_attribute("aria-label")

    await press("Tab")
    assert await screen.focused() == "3 of diamonds"
    for move in win:
        _place, run = position.find(move.card)
        await go_to(await name_of(run[-1]), "ArrowRight")
        await go_to(await name_of(move.card), "ArrowUp")
        await press("Enter")
        if sum(other.card == move.card for other in legal_moves(position)) > 1:
            await go_to(await screen.name_of_target(move), "ArrowRight")
            await press("Enter")
        position = play(position, move).after
        await screen.saved()
    await expect(screen.status).to_contain_text("Won in 30")

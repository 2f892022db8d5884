"""A finished game's review, by touch and by keyboard."""

import pytest
from playwright.async_api import expect

from bot.engine.moves import Move


@pytest.mark.slow
async def test_a_review_keeps_its_chart_and_takes_an_answer_by_touch(phone, link):
    screen = await phone(link, width=360, height=640, reduced_motion="reduce")
    for card in ("3D", "2C", "4D"):
        await screen.tap(card)
    await expect(screen.status).to_contain_text("3 moves")
    await screen.button("More").tap()
    await screen.button("Resign").tap()
    await expect(screen.sheet).to_contain_text("It can't be taken up again.")
    for label in ("Resign", "Review", "Step through mistakes"):
        await screen.button(label).tap()
    await expect(screen.sheet).to_contain_text("Can you find a better move?")
    await expect(screen.page.locator("#chart .current.costly")).to_be_in_viewport(ratio=1)

    await screen.card("TC").focus()
    for key in ("ArrowLeft", "ArrowRight", "ArrowLeft", "Enter", "Escape"):
        await screen.page.keyboard.press(key)  # which must neither step on nor close the review
        assert "asking" not in await screen.page.evaluate("document.body.className")
    assert await screen.focused() == "8 of clubs"
    assert "mistake 1 of 2" in await screen.sheet.inner_text()
    await screen.tap("KD")
    await expect(screen.toast).to_contain_text("is under")
    await screen.drag(Move.from_code("8C5"))
    await expect(screen.sheet).to_contain_text("is as good as any move I know")
    await screen.page.locator("#chart .best").tap()
    await expect(screen.page.locator("#chart .current.best")).to_be_visible()
    await expect(screen.sheet).to_contain_text("before move ")

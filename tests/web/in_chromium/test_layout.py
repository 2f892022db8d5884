"""The cards stay in sight, on any screen."""

import json

import pytest
from playwright.async_api import expect

from bot.engine.deals import deal
from bot.engine.variants import PENGUIN, VARIANTS
from bot.web.piles import board_of
from bot.wording.scenes import scene_of
from tests.web.harness import link_from

_FIT = """async (games) => {
    const { Layout } = await import("./static/layout.js");
    const table = document.getElementById("table").getBoundingClientRect();
    const { scrollWidth, scrollHeight } = document.body;
    return JSON.parse(games).map((piles) => new Layout(piles, table)).map(({ card, spots }) => ({
        width: card.width,
        index: card.width * Math.min(...[...spots.values()].map(({ squeeze }) => squeeze)),
        inside: [...spots.values()].every(({ x, y }) =>
            x >= 0 && x + card.width <= table.width && y + card.width / 2 <= table.height),
        scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight,
    }));
}"""


@pytest.mark.slow
async def test_every_game_fits_every_screen_with_its_longest_column(phone, link):
    screen = await phone(link, reduced_motion="reduce")
    games = [board_of(scene_of(deal(variant, 1)))["piles"] for variant in VARIANTS.values()]
    for piles in games:
        column = next(pile for pile in piles if pile["fan"])
        column["cards"] = [*column["cards"], *map(str, range(12))]  # a whole run on its last
    upright = [(360, 640), (390, 664), (390, 844), (430, 932)]
    for width, height in [*upright, *(size[::-1] for size in upright), (1440, 900)]:
        await screen.page.set_viewport_size({"width": width, "height": height})
        fits = await screen.page.evaluate(_FIT, json.dumps(games))
        for variant, fit in zip(VARIANTS.values(), fits, strict=True):
            case = width, height, variant.name
            assert fit["inside"] and not fit["scrolls"], case
            assert fit["index"] * 0.34 >= 9, case  # the height of its capitals, in pixels
            assert fit["width"] >= 48 or (variant, width) != (PENGUIN, 390), case


@pytest.mark.slow
async def test_a_lessons_win_leaves_its_cards_in_sight(app, discord, adelie, channel, phone):
    board = (await discord.slash(adelie, channel, "learn")).message
    screen = await phone(await link_from(discord, adelie, board))
    for _ in range(2):
        await screen.tap("2S")
        await screen.saved()
    await screen.page.locator(".confetto").first.wait_for(state="attached")
    await expect(screen.page.get_by_role("heading", name="Solved!")).to_have_count(0)

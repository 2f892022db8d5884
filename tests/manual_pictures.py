"""The manual's pictures: python -m tests.manual_pictures (the screenshot needs Chromium)."""

import asyncio
import io
from pathlib import Path

from PIL import Image

from bot.engine.deals import deal
from bot.engine.game import Game, Setup
from bot.engine.variants import PENGUIN, VARIANTS
from bot.features.learn.help import help_panel
from bot.features.study.panels import chart_of
from bot.features.study.review import Reviews
from bot.games.searches import Searches
from bot.metrics import Metrics
from bot.solver import search
from bot.wording.scenes import hint_of, scene_of
from render.board.picture import draw_board
from render.charts.review import draw_review
from tests.standin import BotProcess, StandIn
from tests.web.harness import link_to_new_game, web_settings
from tests.web.screen import Screen, chromium

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"


def guide():
    return asyncio.run(help_panel(PENGUIN).render()).files["guide.png"]


def board():
    *_, last, hinted = search.shortest(deal(PENGUIN, 1)).line[:7]
    hint = hint_of(hinted.move)
    return draw_board(scene_of(last.after, last_step=last, hint=hint, title="Penguin #1"))


def cousins():
    games = [variant for variant in VARIANTS.values() if variant is not PENGUIN]
    sheet = Image.new("RGB", (1000, 750))
    for index, variant in enumerate(games):
        picture = draw_board(scene_of(deal(variant, 1), title=f"{variant.name} #1"))
        half = Image.open(io.BytesIO(picture)).convert("RGB").reduce(2)
        sheet.paste(half, (index % 2 * half.width, index // 2 * half.height))
    return _small_png(sheet)


def review():
    game = Game.new(Setup(PENGUIN, 1))
    game = game.play_all(step.move for step in search.solve(game.position).line)
    judged = asyncio.run(Reviews(Searches(Metrics())).of(game, user_id=1))
    return draw_review(chart_of(judged, "Penguin #1"))


async def _full_screen():
    async with StandIn() as discord, chromium() as browser:
        member = discord.add_user("Adélie")
        channel = discord.add_guild(managers=[member]).general
        async with BotProcess(discord, **web_settings()):
            screen = await Screen.new(browser, height=740, device_scale_factor=2)
            await screen.open(await link_to_new_game(discord, member, channel, deal=1))
            for step in search.shortest(deal(PENGUIN, 1)).line[:6]:
                await screen.drag(step.move)
            await screen.status.filter(has_text="6 moves · par 30").wait_for()
            for mark in (".ring", ".arrow"):
                await screen.button("Hint").tap()
                await screen.page.locator(f"body:not(.asking) {mark}").first.wait_for()
            return await screen.page.screenshot(animations="disabled")


def screenshot():
    """In all its colours, since a palette would band the sky."""
    return asyncio.run(_full_screen())


def _small_png(image):
    file = io.BytesIO()
    image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", optimize=True)
    return file.getvalue()


if __name__ == "__main__":
    for draw in (guide, board, cousins, review, screenshot):
        (FOLDER / f"{draw.__name__}.png").write_bytes(draw())

"""A member's channel in Chromium, on a phone, in a chat that is anchored at its bottom."""

from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from bot.chat import emojis
from tests.cli.browser import BROWSER, PATIENCE, browser_environment

_EMOJIS = "https://cdn.simcord.invalid/emojis"
_FLAGS = ["--disable-background-networking", "--font-render-hinting=none"]  # as phones draw text
_DISCORDS_CODE = ".code-block code { font-family: inherit; font-size: 14px }"
_SHOWS = """(revision) => window.simcordPreview?.ready
    && simcordPreview.publishedRevision > revision
    && [...document.querySelectorAll("article img")].every((image) => image.naturalWidth)
    && simcordPreview.publishedRevision"""
_BOARDS = """async () => {
    await document.fonts.ready;
    const chat = document.getElementById("channel-timeline");
    chat.scrollTop = chat.scrollHeight;
    const box = (part) => {
        const { x, y, width, height } = part.getBoundingClientRect();
        return { x, y, width, height };
    };
    const all = (within, selector) => [...within.querySelectorAll(selector)];
    const boards = "article:has([role=combobox]):has(.gallery-image, .code-block)";
    return all(chat, boards).map((message) => ({
        words: message.innerText,
        message: box(message),
        picture: box(message.querySelector(".gallery-image, .code-block")),
        cutOff: all(message, ".code-block").some((code) => code.scrollWidth > code.clientWidth),
        menus: all(message, "[role=combobox]").map(box),
        rows: all(message, ".component-row:has(.component-button)").map(
            (row) => all(row, ".component-button").map(box)),
    }));
}"""


class Screen:
    def __init__(self, preview, page):
        self.preview, self.page, self._revision = preview, page, 0

    async def loaded(self):
        shown = await self.page.wait_for_function(_SHOWS, arg=self._revision)
        self._revision = await shown.json_value()

    async def boards(self):
        """Each board in progress, with its parts' boxes in pixels from the screen's corner."""
        await self.preview.refresh()
        await self.loaded()
        return await self.page.evaluate(_BOARDS)


@asynccontextmanager
async def screen_of(member, width=360):
    env, pictures = member.world.env, emojis.pictures()
    assets = {
        f"{_EMOJIS}/{emoji.id}.png": (f"{emoji.name}.png", pictures[emoji.name]())
        for emoji in env.backend.application_emojis.values()
    }
    shown = env.preview(member.channel, viewers=[member.actor], layout="channel", assets=assets)
    with browser_environment() as variables:
        async with shown as preview, async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=BROWSER, args=_FLAGS, env=variables
            )
            page = await browser.new_page(viewport={"width": width, "height": 900}, bypass_csp=True)
            page.set_default_timeout(PATIENCE * 1000)
            await page.goto(preview.url)
            await page.add_style_tag(content=_DISCORDS_CODE)
            await (screen := Screen(preview, page)).loaded()
            yield screen
            await browser.close()

"""The full-screen board in a real browser, with touch, and a line to it that can be slowed."""

import asyncio
from contextlib import asynccontextmanager, suppress

from playwright.async_api import async_playwright, expect

from bot.web.piles import pile_id
from bot.wording.pictures import spoken_card
from tests.cli.browser import BROWSER, PATIENCE, browser_environment
from tests.web.harness import free_port

_PILES = """() => [...document.querySelectorAll(".place")].map((place) =>
    place.getAttribute("aria-owns").replaceAll("card-", "").split(" ").filter(Boolean))"""
_AT_REST = """async () => {
    const where = () => [...document.querySelectorAll(".card")].map((card) => card.style.zIndex);
    const flying = () => where().some((z) => z >= 100) || document.querySelector("#cards")
        .getAnimations({ subtree: true }).length;
    do await new Promise((done) => setTimeout(done, 30)); while (flying());
}"""


@asynccontextmanager
async def chromium():
    expect.set_options(timeout=PATIENCE * 1000)
    with browser_environment() as env:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=BROWSER, args=["--disable-background-networking"], env=env
            )
            yield browser
            await browser.close()


def piles_of(position):
    """As `Screen.piles` gives them, but for the foundations."""
    cells = [[card.code] if card else [] for card in position.cells]
    return cells + [[card.code for card in column] for column in position.columns]


class Screen:
    """A member's phone. `faults` gathers script errors and what the security policy blocks."""

    def __init__(self, page, devtools):
        self.page, self.devtools, self.faults = page, devtools, []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Policy" in line.text and self.faults.append(line.text))
        self.status, self.toast = page.locator("#status"), page.locator("#toast")
        self.cards, self.sheet = page.locator(".card"), page.get_by_role("dialog")

    @classmethod
    async def new(cls, browser, width=390, height=844, **options):
        size = {"width": width, "height": height}
        context = await browser.new_context(viewport=size, **{"has_touch": True} | options)
        page = await context.new_page()
        return cls(page, await context.new_cdp_session(page))

    async def open(self, link):
        await self.page.goto(link)
        await self.saved()

    def card(self, code):
        return self.page.get_by_role("button", name=spoken_card(code), exact=True)

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True).last

    async def focused(self):
        return await self.page.evaluate("document.activeElement.ariaLabel")

    async def saved(self):
        await self.page.locator('#table[aria-busy="false"]').wait_for()

    async def at_rest(self):
        await self.page.evaluate(_AT_REST)

    async def piles(self):
        """The cells and the columns, as a screen reader finds them."""
        piles = await self.page.evaluate(_PILES)
        homes = await self.page.locator(".place").evaluate_all(
            "(places) => places.map((place) => place.querySelector('.suit') !== null)"
        )
        return [pile for pile, home in zip(piles, homes, strict=True) if not home]

    async def _touch(self, kind, *points):
        await self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def _top_of(self, locator):
        box = await locator.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + 10}

    async def tap(self, code):
        await self.at_rest()
        await self.page.touchscreen.tap(**await self._top_of(self.page.locator(f"#card-{code}")))

    async def lift(self, code, pile):
        """Carry a card over the pile with this name, and keep hold of it."""
        await self.at_rest()
        start = await self._top_of(self.page.locator(f"#card-{code}"))
        end = await self._top_of(self.page.get_by_role("group", name=pile, exact=True))
        await self._touch("touchStart", start)
        await self._touch("touchMove", {"x": start["x"], "y": start["y"] + 30})
        await self._touch("touchMove", end)

    async def hold(self, code):
        await self.at_rest()
        await self._touch("touchStart", await self._top_of(self.page.locator(f"#card-{code}")))

    async def drop(self):
        await self._touch("touchEnd")

    async def name_of_target(self, move):
        zone, _dash, slot = pile_id(move.to, move.card).partition("-")
        places = {"column": ".fan", "foundation": ":has(.suit)", "cell": ":not(.fan, :has(.suit))"}
        place = self.page.locator(f".place{places[zone]}").nth(int(slot))
        return await place.get_attribute("aria-label")

    async def drag(self, move):
        await self.lift(move.card.code, await self.name_of_target(move))
        await self.drop()


class Line:
    """A relay to a local port, which delays each way by `delay` seconds while `flowing` is set."""

    def __init__(self, delay=0):
        self.delay, self.flowing, self.downloaded = delay, asyncio.Event(), 0
        self._port, self._writers = free_port(), []
        self.flowing.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.settings = {"PUBLIC_URL": f"http://127.0.0.1:{port}", "WEB_PORT": self._port}
        return self

    async def __aexit__(self, *error):
        self._server.close()
        self.cut()

    def cut(self):
        """What was on its way is lost."""
        while self._writers:
            self._writers.pop().transport.abort()
        self.flowing.set()

    async def _relay(self, from_browser, to_browser):
        with suppress(OSError):
            from_bot, to_bot = await asyncio.open_connection("127.0.0.1", self._port)
            self._writers += (to_browser, to_bot)
            await asyncio.gather(
                self._carry(from_browser, to_bot), self._carry(from_bot, to_browser, down=True)
            )
        to_browser.close()

    async def _carry(self, reader, writer, down=False):
        loop = asyncio.get_running_loop()
        try:
            while data := await reader.read(65536):
                await self.flowing.wait()
                self.downloaded += down * len(data)
                loop.call_later(self.delay, lambda d=data: writer.is_closing() or writer.write(d))
        finally:
            loop.call_later(self.delay + 0.01, writer.close)

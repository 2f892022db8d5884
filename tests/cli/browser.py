"""The demo, in a real browser at the width of a phone.

with running_demo() as address, phone(address) as page:
    visitor = Visitor(page)
    visitor.slash("play", deal=1)
    before = visitor.buttons()
    visitor.tap(re.compile("cell"))
    assert visitor.buttons()[-1].box == before[-1].box
    visitor.screenshot("board.png")
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from xml.sax.saxutils import escape

from playwright.sync_api import expect, sync_playwright

BROWSER = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
REPOSITORY = Path(__file__).resolve().parents[2]
PATIENCE = 120  # seconds, for a busy machine
# A shell's background job, and all that it starts, would otherwise ignore Ctrl+C.
AS_IN_A_TERMINAL = (
    "import runpy, signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
    "runpy.run_module('bot.cli', run_name='__main__', alter_sys=True)"
)


@contextmanager
def browser_environment():
    """Chromium's variables, with which it finds the Noto fonts in simcord and no others."""
    fonts = escape(str(files("simcord") / "preview/static/fonts"))
    with TemporaryDirectory() as folder:
        config = Path(folder, "fonts.conf")
        config.write_text(
            f"<fontconfig><dir>{fonts}</dir><cachedir>{escape(folder)}</cachedir></fontconfig>",
            encoding="utf-8",
        )
        yield os.environ | {"FONTCONFIG_FILE": str(config)}


@contextmanager
def running_demo():
    command = [sys.executable, "-u", "-c", AS_IN_A_TERMINAL, "demo", "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=REPOSITORY, text=True, **pipes) as demo:
        try:
            yield next(line.split()[-1] for line in demo.stdout if line.startswith("Play at"))
            demo.send_signal(signal.SIGINT)
            assert "Traceback" not in demo.communicate(timeout=60)[0]
            assert demo.returncode == 0
        finally:
            demo.kill()


@contextmanager
def phone(address, height=844, scale=1, *, welcomed=True):
    """A Playwright page, 390 px wide. Once `welcomed`, the welcome has been put away."""
    with sync_playwright() as playwright, browser_environment() as env:
        browser = playwright.chromium.launch(
            executable_path=BROWSER, args=["--disable-background-networking"], env=env
        )
        size = {"width": 390, "height": height}
        page = browser.new_page(viewport=size, device_scale_factor=scale)
        expect.set_options(timeout=PATIENCE * 1000)
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(address)
        Visitor(page).settle()
        if welcomed:
            page.get_by_role("button", name="Start playing").click()
        yield page
        browser.close()


def board_on(page):
    return page.get_by_role("article").filter(has=page.get_by_role("button", name="Undo"))


class Box(NamedTuple):
    """In pixels from the top left corner of its message."""

    x: int
    y: int
    width: int
    height: int


class Button(NamedTuple):
    label: str
    box: Box
    enabled: bool
    in_view: bool


_MEASURE = """(message, selector) => {
    const origin = message.getBoundingClientRect();
    const view = document.getElementById("channel-timeline").getBoundingClientRect();
    return [...message.querySelectorAll(selector)].map((part) => {
        const { x, y, width, height, top, bottom } = part.getBoundingClientRect();
        return [
            part.innerText,
            [x - origin.x, y - origin.y, width, height].map(Math.round),
            !part.disabled && part.ariaDisabled !== "true",
            top >= view.top - 1 && bottom <= view.bottom + 1,
        ];
    });
}"""
_SETTLED = """() => window.simcordPreview?.ready
    && [...document.querySelectorAll(".gallery-image")].every((image) => image.naturalWidth)"""


class Visitor:
    """Each action returns once the bot has answered and the pictures have loaded.

    `on` is a message's locator, by default the last message that has an Undo button.
    """

    def __init__(self, page):
        self.page = page
        self.messages = page.get_by_role("log").get_by_role("article")
        self.board, self.last = board_on(page).last, self.messages.last

    def message(self, text):
        """The last message with this text or pattern."""
        return self.messages.filter(has_text=text).last

    def settle(self):
        self._until(_SETTLED)
        self.page.evaluate("new Promise(requestAnimationFrame)")  # in which it may scroll

    def _until(self, condition):
        """Playwright's own `wait_for_function` is against the page's security policy."""
        deadline = time.monotonic() + PATIENCE
        while not self.page.evaluate(condition):
            assert time.monotonic() < deadline, f"still false: {condition}"
            self.page.wait_for_timeout(50)

    @contextmanager
    def _answered(self):
        shown = "[simcordPreview.viewerId, simcordPreview.publishedRevision].join()"
        before = self.page.evaluate(shown)
        yield
        self._until(f"{shown} !== {before!r}")
        self.settle()

    def tap(self, button, on=None):
        """A message's button: its place among `buttons()`, or the first with a label or pattern."""
        buttons = (on or self.board).locator(".component-button")
        by_place = isinstance(button, int)
        self.choose(buttons.nth(button) if by_place else buttons.filter(has_text=button).first)

    def choose(self, control):
        with self._answered():
            control.click()

    def green_button(self):
        return self.board.locator(".component-button.button-style-3")

    def open_menu(self, on=None, number=0):
        """Returns the locator of its options."""
        (on or self.board).get_by_role("combobox").nth(number).click()
        self.settle()
        return (on or self.board).get_by_role("listbox").get_by_role("option")

    def pick(self, option, on=None, number=0):
        self.choose(self.open_menu(on, number).filter(has_text=option).first)

    def fill_in(self, text):
        """Answer the text box that a tap has opened."""
        box = self.page.locator("#modal-root")
        box.get_by_role("textbox").fill(text)
        with self._answered():
            box.get_by_role("button", name="Submit").click()

    def say(self, text):
        self.page.get_by_role("textbox", name="Message").fill(text)
        self._send()

    def slash(self, name, **options):
        """Give an option that has choices by the name that it shows, such as `game="FreeCell"`."""
        page, composer = self.page, self.page.locator("#channel-composer")
        page.get_by_role("textbox", name="Message").fill(f"/{name}")
        composer.get_by_role("option").get_by_text(f"/{name}", exact=True).first.click()
        for key, value in options.items():
            field = composer.get_by_label(re.compile(rf"^{key}(, required)?$"))
            if not field.count():
                offered = composer.get_by_role("option", name=re.compile(rf"^{key}\b"))
                if not offered.count():
                    composer.get_by_role("button", name=re.compile(r"^\+\d")).click()
                offered.click()
            field.fill(str(value))
            choice = composer.get_by_role("option", name=str(value), exact=True)
            if choice.count():
                choice.click()
            self.settle()
        self._send()

    def _send(self):
        with self._answered():
            self.page.get_by_role("button", name="Send", exact=True).click()

    def become(self, member):
        with self._answered():
            self.page.get_by_role("combobox", name="Viewing as").select_option(label=member)

    def refresh(self):
        with self._answered():
            self.page.get_by_role("button", name="Refresh preview").click()

    def next_day(self):
        with self._answered():
            self.page.get_by_role("button", name="Next day").click()

    def buttons(self, on=None):
        return self._measure(on, ".component-button")

    def picture(self, on=None):
        """Measured as a button is, with no label."""
        return self._measure(on, ".gallery-image")[0]

    def alt_text(self, on=None):
        return (on or self.board).locator(".gallery-image").get_attribute("alt")

    def _measure(self, on, selector):
        found = (on or self.board).evaluate(_MEASURE, selector)
        return [Button(label, Box(*box), *state) for label, box, *state in found]

    def screenshot(self, path, on=None):
        """The whole screen, or one message."""
        (on or self.page).screenshot(path=path)

"""The demo, in a real browser at the width of a phone.

with running_demo() as address, chromium() as browser:
    visitor = Visitor(browser, address)
    visitor.say("/play deal:1")
    before = visitor.buttons()
    visitor.tap(re.compile("cell"))
    assert visitor.buttons()[-1].box == before[-1].box
    visitor.page.screenshot(path="board.png")
"""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from xml.sax.saxutils import escape

from playwright.sync_api import expect, sync_playwright

from bot.engine.cards import CARDS, Suit
from bot.engine.position import Position
from bot.engine.variants import PENGUIN

BROWSER = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
REPOSITORY = Path(__file__).resolve().parents[2]
PATIENCE = 45  # seconds: enough for a busy machine, and less than the bot's one-minute timers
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
def chromium():
    with sync_playwright() as playwright, browser_environment() as env:
        expect.set_options(timeout=PATIENCE * 1000)
        browser = playwright.chromium.launch(
            executable_path=BROWSER, args=["--disable-background-networking"], env=env
        )
        yield browser
        browser.close()


@contextmanager
def running_demo():
    """Its address. It must log nothing, and end cleanly at Ctrl+C."""
    command = [sys.executable, "-u", "-c", AS_IN_A_TERMINAL, "demo", "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=REPOSITORY, text=True, **pipes) as demo:
        try:
            assert demo.stdout.readline().startswith("Starting")
            invitation = demo.stdout.readline()
            assert invitation.startswith("Play at"), invitation
            demo.stdout.readline()
            yield invitation.split()[-1]
            demo.send_signal(signal.SIGINT)
            assert demo.communicate(timeout=60)[0] == ""
            assert demo.returncode == 0
        finally:
            demo.kill()


class Box(NamedTuple):
    """In pixels from the top left corner of the screen."""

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
    const view = document.querySelector("main").getBoundingClientRect();
    return [...message.querySelectorAll(selector)].map((part) => {
        const { x, y, width, height, top, bottom } = part.getBoundingClientRect();
        return [
            part.innerText,
            [x, y, width, height].map(Math.round),
            !part.disabled,
            top >= view.top - 1 && bottom <= view.bottom + 1,
        ];
    });
}"""
_NOTE_ANSWER = """() => {
    document.body.classList.remove("answered");
    const answer = '.by-bot[aria-busy="false"], #sheet:has(form) > *, #problem';
    const observer = new MutationObserver((changes) => {
        const added = changes.flatMap((change) => [...change.addedNodes]);
        if (added.some((node) => (node.matches ? node : node.parentElement)?.matches(answer))) {
            document.body.classList.add("answered");
            observer.disconnect();
        }
    });
    observer.observe(document.body, { childList: true, subtree: true });
}"""


class Visitor:
    """A member's tab. An action returns once the bot has posted or edited a message.

    That can be a message that moves by itself, so use `expect` while a race or a live board runs.
    `on` is a message's locator, by default the last message that has a picture.
    """

    def __init__(self, browser, address, member="Adélie", *, width=390, height=844, scale=1):
        size = {"width": width, "height": height}
        self.page = page = browser.new_page(viewport=size, device_scale_factor=scale)
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{address}/?as={member}" if member else address)  # with none, the welcome
        self.messages = page.get_by_role("log").locator("article")
        self.boards = self.messages.filter(has=page.locator(".picture"))
        self.board, self.last = self.boards.last, self.messages.last
        self.box = page.get_by_role("textbox", name="Message")
        page.locator("article").first.wait_for()

    def message(self, text):
        """The last message with this text or pattern."""
        return self.messages.filter(has_text=text).last

    @contextmanager
    def _answered(self):
        self.page.evaluate(_NOTE_ANSWER)
        yield
        self.page.locator("body.answered").wait_for()

    def say(self, text):
        """A move, or a command such as `/play game:FreeCell deal:1`."""
        self.box.fill(text)
        with self._answered():
            self.box.press("Enter")

    def tap(self, button, on=None):
        """A message's button: its place among `buttons()`, or the first with a label or pattern."""
        buttons = (on or self.board).locator(".button")
        by_place = isinstance(button, int)
        self.choose(buttons.nth(button) if by_place else buttons.filter(has_text=button).first)

    def choose(self, control):
        with self._answered():
            control.click()

    def pick(self, option, on=None, number=0):
        """The first option of a message's menu with this text or pattern."""
        (on or self.board).locator(".menu").nth(number).click()
        self.choose(self.page.locator("#sheet .choice").filter(has_text=option).first)

    def fill_in(self, text):
        """Answer the text box that a tap has opened."""
        form = self.page.get_by_role("dialog")
        form.get_by_role("textbox").fill(text)
        self.choose(form.get_by_role("button", name="Submit"))

    def buttons(self, on=None):
        return self._measure(on, ".button")

    def picture(self, on=None):
        """Measured as a button is, with no label."""
        return self._measure(on, ".picture")[0]

    def alt_text(self, on=None):
        return (on or self.board).locator(".picture").get_attribute("alt")

    def _measure(self, on, selector):
        found = (on or self.board).evaluate(_MEASURE, selector)
        return [Button(label, Box(*box), *state) for label, box, *state in found]


_CARD = re.compile(r"\b(ace|jack|queen|king|10|[2-9])(?: of)? (club|diamond|heart|spade)s\b")
_DEPTH = 7


def position_in(alt_text):
    """Of a fresh deal of Penguin. Its number may be secret."""
    codes = (("T" if rank == "10" else rank[0]) + suit[0] for rank, suit in _CARD.findall(alt_text))
    cards = [CARDS[code.upper()] for code in codes][: PENGUIN.columns * _DEPTH]
    beak = cards[0]
    return Position(
        variant=PENGUIN,
        columns=tuple(tuple(cards[top : top + _DEPTH]) for top in range(0, len(cards), _DEPTH)),
        cells=(None,) * PENGUIN.cells,
        home=tuple(int(suit != beak.suit) for suit in Suit),
        beak=beak,
    )

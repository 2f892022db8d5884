"""The demo, played in a real browser at the width of a phone."""

import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
REPOSITORY = Path(__file__).resolve().parents[2]

pytestmark = pytest.mark.skipif(not BROWSER, reason="there is no Chromium on the PATH")


@pytest.fixture
def address():
    command = [sys.executable, "-u", "-m", "bot.cli", "demo", "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=REPOSITORY, text=True, **pipes) as demo:
        try:
            yield next(line.split()[-1] for line in demo.stdout if line.startswith("Play at"))
            demo.send_signal(signal.SIGINT)
            assert "Traceback" not in demo.communicate(timeout=60)[0]
            assert demo.returncode == 0
        finally:
            demo.kill()


@pytest.fixture
def page(address):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=BROWSER, args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 390, "height": 844})
        expect.set_options(timeout=30_000)
        page.goto(address)
        yield page
        browser.close()


def test_a_visitor_plays_by_tapping_and_typing(address, page):
    assert address.startswith("http://127.0.0.1:")
    expect(page.get_by_role("heading", name="Penguin Daily")).to_be_visible()
    expect(page.get_by_role("combobox", name="Viewing as").get_by_role("option")).to_have_count(2)
    board = page.get_by_role("article").filter(has_text="Every legal move")

    board.get_by_role("button", name=re.compile("→")).first.click()
    undo = board.get_by_role("button", name="Undo")
    expect(undo).to_be_enabled()

    # The third of these replaces a board that only a paced request can delete.
    for cell in "efg":
        box = page.get_by_role("textbox", name="Message")
        box.fill(f"1 to {cell}")
        page.get_by_role("button", name="Send", exact=True).click()
        expect(board.last).to_contain_text(f"→ cell {cell.upper()}")
        expect(board).to_have_count(1)

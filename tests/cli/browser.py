"""The demo, in a real browser at the width of a phone."""

import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

BROWSER = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
REPOSITORY = Path(__file__).resolve().parents[2]


@contextmanager
def running_demo():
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


@contextmanager
def phone(address, height=844, scale=1):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=BROWSER, args=["--disable-background-networking"]
        )
        size = {"width": 390, "height": height}
        page = browser.new_page(viewport=size, device_scale_factor=scale)
        expect.set_options(timeout=30_000)
        page.goto(address)
        yield page
        browser.close()


def board_on(page):
    return page.get_by_role("article").filter(has_text="Every legal move")

"""The full-screen board in Chromium, with touch at 390 px. Each file launches its own."""

import pytest
import pytest_asyncio

from tests.cli.browser import BROWSER
from tests.web.screen import Line, Screen, chromium


@pytest_asyncio.fixture(loop_scope="module")
async def line():
    async with Line() as line:
        yield line


@pytest.fixture
def settings(line):
    return line.settings


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def launched():
    if not BROWSER:
        pytest.skip("there is no Chromium on the PATH")
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def phone(launched):
    screens = []

    async def new(link=None, **options):
        screens.append(screen := await Screen.new(launched, **options))
        if link:
            await screen.open(link)
        return screen

    yield new
    for screen in screens:
        await screen.page.context.close()
    assert not any(screen.faults for screen in screens)

import re

import pytest
from playwright.sync_api import expect

from tests.cli.browser import BROWSER, board_on, phone, running_demo

pytestmark = pytest.mark.skipif(not BROWSER, reason="there is no Chromium on the PATH")


@pytest.fixture
def page():
    with running_demo() as address, phone(address) as page:
        yield page


def test_a_visitor_plays_by_tapping_and_typing(page):
    assert page.url.startswith("http://127.0.0.1:")
    expect(page.get_by_role("heading", name="Penguin Daily")).to_be_visible()
    expect(page.get_by_role("combobox", name="Viewing as").get_by_role("option")).to_have_count(2)
    board = board_on(page)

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

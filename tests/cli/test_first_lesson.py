import pytest
from playwright.sync_api import expect

from tests.cli.browser import BROWSER, Visitor, phone, running_demo


@pytest.mark.skipif(not BROWSER, reason="there is no Chromium on the PATH")
def test_the_first_lesson_on_a_phone():
    with running_demo() as address, phone(address) as page:
        visitor = Visitor(page)
        visitor.slash("learn")
        for move in ("2S to cell", "2S to 2"):
            expect(visitor.board.get_by_text(f"/move {move}")).to_be_in_viewport()
            visitor.slash("move", move=move)
        visitor.tap("Next", on=visitor.message("Well done"))
        expect(visitor.board).to_contain_text("Lesson: Runs")

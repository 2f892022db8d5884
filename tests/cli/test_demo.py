"""One visit to the demo, at 390 by 844, serves all these tests, since it takes seconds to start."""

import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from bot.cli.demo.page import SUGGESTIONS
from bot.engine.deals import deal
from bot.engine.variants import VARIANTS
from bot.solver import search
from tests.cli.browser import BROWSER, Visitor, board_on, phone, running_demo

pytestmark = pytest.mark.skipif(not BROWSER, reason="there is no Chromium on the PATH")

GAME, DEAL = VARIANTS["seahaven"], 2  # the most columns, and a win in ten taps
PADDING_MISSES_BY = 2  # pixels, which can shift only the second button of a row, sideways

# Keeps the text and height of each picture that is put on the page before it has loaded.
WATCH_PICTURES = """() => {
    window.loading = [];
    new MutationObserver(() => {
        for (const image of document.querySelectorAll(".gallery-image:not([src])")) {
            loading.push([getComputedStyle(image).fontSize, image.offsetHeight]);
        }
    }).observe(document.body, { childList: true, subtree: true });
}"""


@pytest.fixture(scope="module")
def address():
    with running_demo() as address:
        yield address


@pytest.fixture(scope="module")
def visitor(address):
    with phone(address) as page:
        yield Visitor(page)


def controls(visitor):
    """The buttons down to Undo."""
    buttons = visitor.buttons()
    return buttons[: [one.label for one in buttons].index("Undo") + 1]


def assert_still_and_in_view(visitor, first):
    now = controls(visitor)
    assert all(one.in_view for one in (visitor.picture(), *now))
    for one, then in zip(now, first, strict=True):
        slack = 0 if then.box.x == first[0].box.x else PADDING_MISSES_BY
        assert (one.box.y, one.box.height) == (then.box.y, then.box.height)
        assert abs(one.box.x - then.box.x) <= slack, one


def test_a_welcome_opens_on_a_board_and_yesterdays_podium(address, visitor):
    assert address.startswith("http://127.0.0.1:")
    page, welcome = visitor.page, visitor.page.locator("#welcome")
    welcome.evaluate("dialog => dialog.show()")  # again, for `phone` has put it away
    expect(welcome).to_be_in_viewport(ratio=1)
    expect(welcome.locator("code")).to_have_text(list(SUGGESTIONS))
    for control in welcome.locator("b").all_inner_texts():
        named = page.get_by_role("button", name=control).or_(page.get_by_label(control))
        expect(named).to_be_in_viewport(ratio=1)
    welcome.get_by_role("button").click()
    expect(welcome).to_be_hidden()
    assert visitor.picture().in_view
    for member in ("Adélie", "Gentoo", "Macaroni"):
        expect(visitor.message("Penguin Daily")).to_contain_text(member)


def test_a_menu_opens_after_the_picture_has_loaded_and_the_next_keeps_its_room(visitor):
    before = visitor.alt_text()
    parking = visitor.open_menu().filter(has_text="cell").first
    visitor.page.evaluate(WATCH_PICTURES)
    visitor.choose(parking)
    assert visitor.alt_text() != before
    assert len(visitor.alt_text()) > 500
    loading = visitor.page.evaluate("loading")
    assert {tuple(one) for one in loading} == {("0px", visitor.picture().box.height)}


def test_a_whole_game_in_which_no_control_moves(visitor):
    visitor.become("Gentoo")
    visitor.slash("play", deal=DEAL, game=GAME.name)
    first = controls(visitor)
    assert len(first) == GAME.columns + 1
    for number, step in enumerate(search.shortest(deal(GAME, DEAL)).line):
        if number == 3:
            visitor.tap("Hint")
        assert_still_and_in_view(visitor, first)
        visitor.tap(step.before.find(step.move.card)[0].slot)
    expect(visitor.last).to_contain_text("par, a perfect game")


def test_a_visitor_types_moves(visitor):
    visitor.tap("New game", on=visitor.last)
    boards = board_on(visitor.page).count()
    visitor.tap("Type")
    visitor.fill_in("1 to cell")
    assert "1 move" in visitor.alt_text()
    visitor.say("2 to cell")
    assert "2 moves" in visitor.alt_text()
    expect(board_on(visitor.page)).to_have_count(boards)


def test_the_first_lesson_by_its_green_buttons(visitor):
    visitor.slash("learn")
    first = controls(visitor)
    for instruction in ("A cell holds one card", "Free the cell"):
        assert_still_and_in_view(visitor, first)
        words, green = visitor.board.get_by_text(instruction), visitor.green_button()
        expect(words).to_be_in_viewport(ratio=1)
        expect(green).to_be_in_viewport(ratio=1)
        assert words.bounding_box()["y"] < green.bounding_box()["y"]
        visitor.choose(green)
    visitor.tap("Next", on=visitor.message("Well done"))
    expect(visitor.board).to_contain_text("Lesson 2 of 6: Runs")


def test_the_next_day_brings_a_new_daily_and_a_longer_streak(visitor):
    def todays_number():
        return int(re.search(r"Daily #(\d+)", visitor.message("Penguin Daily").inner_text())[1])

    today = todays_number()
    visitor.next_day()
    assert todays_number() == today + 1
    expect(visitor.last).to_contain_text(re.compile(r"streak\D+2 days"))
    expect(visitor.last).to_contain_text("Macaroni")


def test_the_page_answers_only_to_its_own_name_and_key(address):
    def status(method, path, **headers):
        connection = HTTPConnection(urlsplit(address).netloc)
        connection.request(method, path, "{}", headers)
        with connection.getresponse() as response:
            return response.status

    port, key = urlsplit(address).port, {"X-Simcord-Capability": urlsplit(address).fragment}
    assert status("GET", "/", Host=f"localhost:{port}") == 200
    assert status("GET", "/", Host=f"example.org:{port}") == 403
    assert status("POST", "/api/pages") == 401
    assert status("POST", "/api/pages", Origin=f"http://example.org:{port}", **key) == 401
    assert status("POST", "/api/pages", Origin=f"http://127.0.0.1:{port}", **key) == 200
    assert status("POST", "/next-day/guess") == 404

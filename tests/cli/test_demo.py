"""One demo serves all these tests, since it takes seconds to start."""

import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from bot.cli.demo.page import SUGGESTIONS
from tests.cli.browser import BROWSER, Visitor, board_on, phone, running_demo

pytestmark = pytest.mark.skipif(not BROWSER, reason="there is no Chromium on the PATH")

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


@pytest.fixture
def visitor(address):
    with phone(address) as page:
        yield Visitor(page)


def test_a_welcome_opens_on_a_board_and_yesterdays_podium(address):
    assert address.startswith("http://127.0.0.1:")
    with phone(address, welcomed=False) as page:
        welcome = page.get_by_role("dialog", name="Welcome")
        expect(welcome).to_be_in_viewport(ratio=1)
        expect(welcome.locator("code")).to_have_text(list(SUGGESTIONS))
        for control in welcome.locator("b").all_inner_texts():
            named = page.get_by_role("button", name=control).or_(page.get_by_label(control))
            expect(named).to_be_in_viewport(ratio=1)
        welcome.get_by_role("button").click()
        expect(welcome).to_be_hidden()
        visitor = Visitor(page)
        assert visitor.picture().in_view
        post = visitor.message("Penguin Daily")
        for member in ("Adélie", "Gentoo", "Macaroni"):
            expect(post).to_contain_text(member)


def test_a_menu_opens_after_the_picture_has_loaded(visitor):
    before = visitor.alt_text()
    options = visitor.open_menu()
    expect(options.first).to_be_in_viewport()
    visitor.page.keyboard.press("Escape")
    visitor.pick("cell")
    assert visitor.alt_text() != before


def test_a_loading_picture_keeps_its_room_and_hides_its_alt_text(visitor):
    visitor.page.evaluate(WATCH_PICTURES)
    visitor.tap(0)
    loading = visitor.page.evaluate("loading")
    assert {tuple(one) for one in loading} == {("0px", visitor.picture().box.height)}
    assert len(visitor.alt_text()) > 500


def test_a_visitor_plays_by_tapping_and_typing(visitor):
    visitor.become("Gentoo")
    visitor.slash("play", deal=1, game="Penguin")
    expect(visitor.board).to_contain_text("Penguin #1 ")
    assert visitor.picture().in_view
    boards = board_on(visitor.page).count()
    visitor.tap("Type")
    visitor.fill_in("2 to 5")
    visitor.slash("move", move="5 to 3")
    expect(visitor.board).to_contain_text("2 moves")

    # The third of these replaces a board that only a paced request can delete.
    for cell in "efg":
        visitor.say(f"1 to {cell}")
        assert f"Cell {cell.upper()}:" in visitor.alt_text()
        expect(board_on(visitor.page)).to_have_count(boards)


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

"""One demo serves all these tests, since it takes seconds to start. Each deals its own game."""

import re
import socket
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from bot.chat import emojis
from bot.cli.demo import demo
from bot.cli.demo.page import SUGGESTIONS
from bot.solver import search
from tests.cli.browser import BROWSER, Visitor, chromium, position_in, running_demo


@pytest.fixture(scope="module")
def address():
    with running_demo() as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        pytest.skip("there is no Chromium on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def open_tabs():
    """Each member's stays open for the next test. The welcome needs a new one."""
    return {}


@pytest.fixture
def visit(browser, address, open_tabs, request):
    used, errors, failed = set(), [], request.session.testsfailed

    def note(error):
        errors.append(error)

    def visit(member):
        if member not in open_tabs:
            open_tabs[member] = Visitor(browser, address, member)
        used.add(member)
        open_tabs[member].page.on("pageerror", note)
        return open_tabs[member]

    yield visit
    for member in used:
        open_tabs[member].page.remove_listener("pageerror", note)
        if not member or request.session.testsfailed > failed:
            open_tabs.pop(member).page.close()
    assert not errors


def dealt(visitor, deal):
    visitor.say(f"/play deal:{deal}")
    expect(visitor.last).to_contain_text(re.compile(f"Penguin #{deal} |Resign and deal"))
    if "Resign and deal" in visitor.last.inner_text():
        visitor.tap("Resign and deal", on=visitor.last)
    expect(visitor.last).to_contain_text(f"Penguin #{deal} ")
    return visitor


def race_board(visitor):
    return visitor.boards.filter(has_text=re.compile(r"race 1 .*Only you can see this", re.DOTALL))


def test_the_welcome_lies_over_the_standings_and_runs_what_it_suggests(visit):
    visitor = visit(None)
    welcome = visitor.page.get_by_role("dialog")
    expect(welcome).to_be_in_viewport(ratio=1)
    expect(welcome.locator(".choice b")).to_have_text(list(SUGGESTIONS))
    for member in ("Gentoo", "Macaroni"):
        expect(visitor.messages.first).to_contain_text(member)
    visitor.choose(welcome.get_by_role("button", name="/leaderboard"))
    expect(welcome).to_be_hidden()
    expect(visitor.message("used /leaderboard")).to_contain_text("Macaroni")


@pytest.mark.parametrize(
    ("deal", "text", "answer"),
    [(2, "1 to 1", "already in column 1"), (3, "help", "How to play Penguin")],
)
def test_the_answer_to_a_wrong_move_or_help_is_seen_and_play_goes_on(visit, deal, text, answer):
    player = dealt(visit("Adélie"), deal)
    player.say(text)
    expect(player.last.get_by_text(answer)).to_be_in_viewport(ratio=1)
    player.say("column 3 to cell")
    expect(player.message(f"Penguin #{deal} ")).to_contain_text("1 move")


def test_an_ambiguous_move_is_asked_about(visit):
    player = dealt(visit("Adélie"), 1)
    player.say("3d")  # the 3♦, or column 3 to cell D
    expect(player.last.locator(".button")).to_have_count(2)
    assert all(reading.in_view for reading in player.buttons(on=player.last))
    player.tap(0, on=player.last)
    expect(player.message("Penguin #1 ")).to_contain_text("1 move")


def test_what_a_visitor_types_stays_text(visit):
    player = visit("Adélie")
    player.say("<img src=x> **bold**")
    said = player.page.locator("article:not(.by-bot)").last
    expect(said).to_contain_text("<img src=x> bold")
    expect(said.locator("img")).to_have_count(0)


def test_moves_by_menu_text_box_and_suggestion(visit):
    player = dealt(visit("Adélie"), 4)
    player.pick("cell")
    expect(player.board).to_contain_text("1 move")
    player.tap("Type")
    player.fill_in("column 2 to cell")
    expect(player.board).to_contain_text("2 moves")
    player.box.fill("/mov")
    player.page.get_by_role("button", name="/move Play").click()
    player.page.locator("#offers").get_by_text("Column 7").first.click()
    player.choose(player.page.get_by_role("button", name="Send"))
    expect(player.board).to_contain_text("3 moves")


def test_each_button_shows_its_own_suit(visit):
    player = dealt(visit("Adélie"), 6)
    shown = player.board.locator(".button .emoji").all()
    assert len({image.get_attribute("alt") for image in shown}) > 2
    for image in shown:
        picture = player.page.request.get(image.evaluate("image => image.src")).body()
        assert picture == emojis.pictures()[image.get_attribute("alt")]()


def test_a_command_that_cannot_be_read_is_explained_and_kept(visit):
    player = visit("Adélie")
    player.say("/play game:Klondike")
    expect(player.page.get_by_role("alert")).to_contain_text("one of: Penguin, FreeCell")
    expect(player.box).to_have_value("/play game:Klondike")


@pytest.mark.slow
def test_a_live_board_moves_by_itself(visit):
    player, spectator = dealt(visit("Adélie"), 5), visit("Gentoo")
    player.say("/share")
    live = spectator.message("🔴 Penguin #5 ")
    expect(live).to_contain_text("0 moves")
    player.say("/move column 3 to cell")
    expect(live).to_contain_text("1 move")


@pytest.mark.slow
def test_a_race_is_timed_by_the_wall_clock_and_won_by_the_faster(visit):
    slow, fast = visit("Adélie"), visit("Gentoo")
    slow.say("/race difficulty:Easy")
    fast.tap("Join", on=fast.message(re.compile("Join")))
    before_start = time.monotonic()
    slow.tap("Start", on=slow.message(re.compile("Join")))
    line = search.solve(position_in(slow.alt_text(race_board(slow)))).line
    win = f"/move {', '.join(step.move.text for step in line)}"
    fast.tap(0, on=fast.message("has started"))
    race_board(fast).wait_for()
    after_start = time.monotonic()
    fast.say(win)
    expect(fast.message("Your time:")).to_be_visible()
    slow.page.wait_for_timeout(1000)  # in which nothing happens, but the clock must run
    before_finish = time.monotonic()
    slow.say(win)

    result = fast.message("🥈")
    expect(result).to_contain_text(re.compile(r"🥇\W*Gentoo.*🥈\W*Adélie", re.DOTALL))
    minutes, seconds = re.search(r"🥈.*?(\d+):([\d.]+)", result.inner_text()).groups()
    taken = 60 * int(minutes) + float(seconds)
    assert before_finish - after_start - 0.2 < taken < time.monotonic() - before_start


@pytest.mark.slow
def test_the_first_lesson_by_its_green_buttons(visit):
    visitor = visit("Gentoo")
    visitor.say("/learn game:Penguin")
    for step in ("Lesson 1 of", "✅"):
        expect(visitor.board).to_contain_text(step)
        green = visitor.board.locator(".button.success")
        expect(green).to_be_in_viewport(ratio=1)
        assert visitor.picture().in_view
        visitor.choose(green)
    visitor.tap("Next", on=visitor.message("Well done"))
    expect(visitor.board).to_contain_text("Lesson 2 of")


@pytest.mark.slow
def test_the_next_day_brings_a_new_daily_which_macaroni_plays(visit):
    visitor = visit("Gentoo")
    posts = visitor.messages.filter(has_text="proved winnable")
    today = int(re.search(r"Daily #(\d+)", posts.last.inner_text())[1])
    visitor.page.get_by_role("button", name="Next day").click()
    expect(posts.last).to_contain_text(re.compile(rf"Daily #{today + 1}.*Macaroni", re.DOTALL))
    expect(
        posts.last.get_by_alt_text(f"Chart of the scores in Penguin Daily #{today}")
    ).to_be_visible()
    visitor.tap("Recap of", on=posts.last)
    expect(visitor.message("The best game")).to_be_visible()


def test_the_page_answers_only_to_its_own_name_and_origin(address):
    def status(path, **headers):
        connection = HTTPConnection(urlsplit(address).netloc)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status

    port = urlsplit(address).port
    assert address == f"http://127.0.0.1:{port}"
    assert status("/", Host=f"localhost:{port}") == 200
    assert status("/", Host=f"example.org:{port}") == 403
    assert status("/socket", Origin=f"http://example.org:{port}") == 403


@pytest.mark.slow
def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(demo, ["--port", port, "--no-open"])
    assert result.exit_code == 1
    assert "The demo cannot start" in result.output
    assert port in result.output


@pytest.mark.slow
def test_the_welcome_leads_straight_to_the_full_screen_board(visit):
    page = visit(None).page
    page.get_by_role("button", name="play full screen").click()
    expect(page.get_by_role("button", name="10 of clubs")).to_be_attached()
    assert "#" not in page.url

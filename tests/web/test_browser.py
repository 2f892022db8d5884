"""The full-screen board in Chromium, with touch at 390 px."""

import asyncio
import json

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.engine.deals import deal
from bot.engine.moves import Move
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.engine.variants import PENGUIN, VARIANTS
from bot.web.piles import board_of, taps_in
from bot.wording.scenes import scene_of
from tests.cli.browser import BROWSER
from tests.standin import BotProcess, until
from tests.web.harness import link_from, link_to_new_game
from tests.web.screen import Line, Screen, chromium, piles_of

pytestmark = pytest.mark.skipif(not BROWSER, reason="there is no Chromium on the PATH")
START = deal(PENGUIN, 1)


@pytest_asyncio.fixture(loop_scope="module")
async def line():
    async with Line() as line:
        yield line


@pytest.fixture
def settings(line):
    return line.settings


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def launched():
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


async def focused(screen):
    return await screen.page.evaluate("document.activeElement.ariaLabel")


@pytest.mark.slow
async def test_a_drop_a_hint_an_undo_and_a_resignation(phone, link, win):
    screen = await phone(link, reduced_motion="reduce")
    assert "#" not in screen.page.url
    home = await screen.card("8C").bounding_box()
    await screen.lift("8C", "Column 1")
    await expect(screen.page.locator(".target")).to_have_count(7 + 1)  # the cells, and on the 9
    await screen.drop()
    await expect(screen.toast).to_contain_text("9♣")
    assert await screen.card("8C").bounding_box() == home

    await screen.hold("8C")
    await expect(screen.page.locator(".target")).to_have_count(7 + 1)
    await asyncio.sleep(0.6)  # from which it is no tap
    await screen.drop()
    await screen.at_rest()
    assert await screen.piles() == piles_of(START)

    await screen.lift("8C", "Cell F")
    await screen.drop()
    await expect(screen.status).to_contain_text("1 move")
    assert (await screen.piles())[5] == ["8C"]
    await screen.button("Undo").tap()
    await screen.saved()
    assert await screen.piles() == piles_of(START)

    await screen.tap("KD")
    await expect(screen.toast).to_contain_text("is under")
    await screen.button("Hint").tap()
    assert await screen.toast.is_hidden()  # or it would cover the hint
    await expect(screen.page.locator(".ring")).to_have_count(1)
    await expect(screen.page.locator(".asking")).to_have_count(0)
    await screen.button("Hint").tap()
    await expect(screen.page.locator(".arrow")).to_be_visible()

    await screen.button("More").tap()
    await screen.button("Resign").tap()
    await expect(screen.sheet).to_contain_text("It can't be taken up again.")
    await screen.button("Resign").tap()
    await screen.button("New game").tap()
    await expect(screen.page.get_by_role("heading")).not_to_have_text("Penguin #1")

    stranger = await phone(locale="de")
    await stranger.page.goto(link)
    await expect(stranger.page.locator("#notice")).to_contain_text("Link wurde schon benutzt")


@pytest.mark.slow
async def test_on_a_slow_line_nothing_waits_and_nothing_unsaved_stays(line, phone, link):
    position, asked = START, []
    screen = await phone(reduced_motion="reduce")
    screen.page.on("websocket", lambda socket: socket.on("framereceived", asked.append))
    await screen.open(link)
    line.delay = 0.2
    await screen.page.evaluate("dispatchEvent(new Event('online'))")  # which times the line
    await until(lambda: any('"ahead":' in frame for frame in asked))

    async def tap():
        nonlocal position
        move = next(m for m in taps_in(position).values() if m.card not in position.cells)
        await screen.tap(move.card.code)
        position = play(position, move).after

    line.flowing.clear()
    for _ in range(2):
        await tap()
        assert await screen.piles() == piles_of(position)  # with no word from the bot
    await screen.tap("KD")  # which is too far ahead for the page to know that it is buried
    await tap()  # and this still counts
    line.flowing.set()
    await expect(screen.status).to_contain_text("3 moves")
    saved = position
    assert await screen.piles() == piles_of(saved)

    line.flowing.clear()
    for _ in range(3):  # after such haste, the bot looks further ahead
        await tap()
        assert await screen.piles() == piles_of(position)
    for _ in range(6):
        await screen.page.keyboard.press("Control+z")
    assert await screen.piles() == piles_of(START)
    line.delay = 0
    line.cut()
    await expect(screen.toast).to_contain_text("may not have been saved")
    assert await screen.piles() == piles_of(saved)
    await screen.saved()
    assert await screen.piles() == piles_of(saved)


async def test_a_card_in_hand_is_put_down_when_another_tab_moves(phone, browser, link, tab, win):
    screen = await phone(reduced_motion="reduce")
    cookies = [
        {"name": one.key, "value": one.value, "url": link} for one in browser.http.cookie_jar
    ]
    await screen.page.context.add_cookies(cookies)
    await screen.open(link)
    await screen.lift("3D", "Cell A")
    await tab.move(win[0])
    await expect(screen.status).to_contain_text("1 move")
    await screen.drop()
    position = play(START, win[0]).after
    assert await screen.piles() == piles_of(position)

    await screen.card("3D").dblclick()  # which must not also play the card that it uncovers
    await screen.saved()
    assert await screen.piles() == piles_of(play(position, Move.from_code("3DA")).after)


@pytest.mark.slow
async def test_a_spectator_follows_and_suggests_until_shut_out(
    discord, adelie, channel, phone, tab, win
):
    await discord.slash(adelie, channel, "share")
    live = await until(lambda: next((m for m in channel.messages if "🔴" in m.text), None))
    screen = await phone(await link_from(discord, discord.add_user("Gentoo"), live))
    await screen.tap(win[0].card.code)
    assert await screen.piles() == piles_of(START)
    await tab.move(win[0])
    await expect(screen.status).to_contain_text("1 move")
    assert await screen.piles() == piles_of(play(START, win[0]).after)

    await screen.button("Suggest").tap()
    await expect(screen.sheet).to_contain_text("Suggest a move to Adélie")
    await screen.lift("3D", "Column 3")
    await screen.drop()
    await expect(screen.toast).to_contain_text("4♦")
    await expect(screen.toast).to_be_in_viewport(ratio=1)
    await screen.lift("3D", "Cell F")
    await screen.drop()
    await expect(screen.sheet).to_contain_text("You suggested 3♦ → cell")
    await tab.until(lambda: "Suggested: 3♦ → cell" in tab.text)

    await tab.until(lambda: "Watchers" in tab.buttons)
    await tab.press("Watchers")
    await tab.press("Stop showing")
    await expect(screen.page.locator("#notice")).to_contain_text("not showing")
    await expect(screen.cards).to_have_count(0)


@pytest.mark.slow
async def test_a_lessons_win_leaves_its_cards_in_sight(app, discord, adelie, channel, phone):
    board = (await discord.slash(adelie, channel, "learn")).message
    screen = await phone(await link_from(discord, adelie, board))
    for _ in range(2):
        await screen.tap("2S")
        await screen.saved()
    await screen.page.locator(".confetto").first.wait_for(state="attached")
    await expect(screen.page.get_by_role("heading", name="Solved!")).to_have_count(0)


async def test_names_stay_text_and_the_whole_page_changes_language(app, discord, channel, phone):
    name = "<b>x</b>**y**[a](//b)<t:1:R>"
    user = discord.add_user(name)
    table = (await discord.slash(user, channel, "play", deal=1, together=True)).message
    screen = await phone(await link_from(discord, user, table))
    await screen.tap("8C")
    note = screen.page.locator("#text")
    await expect(note).to_have_text(f"Last turn: {name}")
    await expect(note.locator("a, b, strong, time")).to_have_count(0)

    await screen.button("More").tap()
    await discord.select(user, (await discord.slash(user, channel, "settings")).message, "de")
    await expect(screen.status).to_contain_text("1 Zug")
    await expect(screen.button("Mehr")).to_be_visible()
    await expect(screen.sheet).to_be_hidden()


_FIT = """async (games) => {
    const { Layout } = await import("./static/layout.js");
    const table = document.getElementById("table").getBoundingClientRect();
    const { scrollWidth, scrollHeight } = document.body;
    return JSON.parse(games).map((piles) => new Layout(piles, table)).map(({ card, spots }) => ({
        width: card.width,
        index: card.width * Math.min(...[...spots.values()].map(({ squeeze }) => squeeze)),
        inside: [...spots.values()].every(({ x, y }) =>
            x >= 0 && x + card.width <= table.width && y + card.width / 2 <= table.height),
        scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight,
    }));
}"""


@pytest.mark.slow
async def test_every_game_fits_every_screen_with_its_longest_column(phone, link):
    screen = await phone(link, reduced_motion="reduce")
    games = [board_of(scene_of(deal(variant, 1)))["piles"] for variant in VARIANTS.values()]
    for piles in games:
        column = next(pile for pile in piles if pile["fan"])
        column["cards"] = [*column["cards"], *map(str, range(12))]  # a whole run on its last
    upright = [(360, 640), (390, 664), (390, 844), (430, 932)]
    for width, height in [*upright, *(size[::-1] for size in upright), (1440, 900)]:
        await screen.page.set_viewport_size({"width": width, "height": height})
        fits = await screen.page.evaluate(_FIT, json.dumps(games))
        for variant, fit in zip(VARIANTS.values(), fits, strict=True):
            case = width, height, variant.name
            assert fit["inside"] and not fit["scrolls"], case
            assert fit["index"] * 0.34 >= 9, case  # the height of its capitals, in pixels
            assert fit["width"] >= 48 or (variant, width) != (PENGUIN, 390), case


@pytest.mark.slow
async def test_a_win_by_taps_and_drags_and_its_replay(line, phone, link, win):
    screen, position = await phone(link), START
    for number, move in enumerate(win):
        if number % 3 and taps_in(position)[move.card] == move:
            await screen.tap(move.card.code)
        else:
            await screen.drag(move)
        position = play(position, move).after
        await screen.saved()
        assert await screen.piles() == piles_of(position)
    await expect(screen.page.get_by_role("heading", name="Solved!")).to_be_visible()

    await screen.button("Replay").tap()
    await expect(screen.sheet).to_contain_text("before move 1 ")
    assert await screen.piles() == piles_of(START)
    line.flowing.clear()
    for _ in range(3):
        await screen.button("Later ▶").tap()
    line.flowing.set()
    await expect(screen.sheet).to_contain_text("before move 4 ")
    await screen.page.keyboard.press("ArrowLeft")
    await screen.page.keyboard.press("ArrowLeft")
    await expect(screen.sheet).to_contain_text("before move 2 ")
    await screen.button("Play from here").tap()
    await expect(screen.sheet).to_be_hidden()
    assert await screen.piles() == piles_of(play(START, win[0]).after)


@pytest.mark.slow
async def test_a_review_keeps_its_chart_and_takes_an_answer_by_touch(phone, link):
    screen = await phone(link, width=360, height=640, reduced_motion="reduce")
    for card in ("3D", "2C", "4D"):
        await screen.tap(card)
    await expect(screen.status).to_contain_text("3 moves")
    await screen.button("More").tap()
    await screen.button("Resign").tap()
    await expect(screen.sheet).to_contain_text("It can't be taken up again.")
    for label in ("Resign", "Review", "Step through mistakes"):
        await screen.button(label).tap()
    await expect(screen.sheet).to_contain_text("Can you find a better move?")
    await expect(screen.page.locator("#chart .current.costly")).to_be_in_viewport(ratio=1)

    await screen.card("TC").focus()
    for key in ("ArrowLeft", "ArrowRight", "ArrowLeft", "Enter", "Escape"):
        await screen.page.keyboard.press(key)  # which must neither step on nor close the review
        assert "asking" not in await screen.page.evaluate("document.body.className")
    assert await focused(screen) == "8 of clubs"
    assert "mistake 1 of 2" in await screen.sheet.inner_text()
    await screen.tap("KD")
    await expect(screen.toast).to_contain_text("is under")
    await screen.drag(Move.from_code("8C5"))
    await expect(screen.sheet).to_contain_text("is as good as any move I know")
    await screen.page.locator("#chart .best").tap()
    await expect(screen.page.locator("#chart .current.best")).to_be_visible()
    await expect(screen.sheet).to_contain_text("before move ")


@pytest.mark.slow
async def test_a_win_by_keyboard(phone, link, win):
    screen, position = await phone(link, reduced_motion="reduce"), START
    press = screen.page.keyboard.press

    async def go_to(name, key):
        for _ in range(20):
            if await focused(screen) == name:
                return
            await press(key)
        raise AssertionError(f"{key} never reaches {name}")

    async def name_of(card):
        return await screen.page.locator(f"#card-{card.code}").get_attribute("aria-label")

    await press("Tab")
    assert await focused(screen) == "3 of diamonds"
    for move in win:
        _place, run = position.find(move.card)
        await go_to(await name_of(run[-1]), "ArrowRight")
        await go_to(await name_of(move.card), "ArrowUp")
        await press("Enter")
        if sum(other.card == move.card for other in legal_moves(position)) > 1:
            await go_to(await screen.name_of_target(move), "ArrowRight")
            await press("Enter")
        position = play(position, move).after
        await screen.saved()
    await expect(screen.status).to_contain_text("Won in 30")


@pytest.mark.slow
async def test_a_kill_in_mid_game(discord, adelie, channel, line, phone, win):
    async with BotProcess(discord, **line.settings) as bot:
        screen = await phone(await link_to_new_game(discord, adelie, channel, deal=1))
        await screen.drag(win[0])
        await screen.saved()
        saved = play(START, win[0]).after

        line.flowing.clear()
        await screen.drag(win[1])
        assert await screen.piles() == piles_of(play(saved, win[1]).after)
        await bot.kill()
        line.cut()
        await expect(screen.page.get_by_role("status")).to_have_text("Reconnecting…")
        assert await screen.piles() == piles_of(saved)

        await bot.start()
        await screen.saved()
        assert await screen.piles() == piles_of(saved)
        await screen.drag(win[1])
        await expect(screen.status).to_contain_text("2 moves")

"""Links, cookies, and what the server refuses."""

import json
from datetime import timedelta
from urllib.parse import urlsplit

import aiohttp
import pytest

from bot.features.account import data
from bot.features.play.actions import Resign
from bot.web import messages, sign_ins, tables
from bot.web.tabs import TABS_PER_MEMBER
from tests.processes.players import rows_of
from tests.web.harness import Tab, link_from, link_to_new_game

POLICY_VIOLATION, TOO_BIG = 1008, 1009


async def closing_code(browser):
    return await Tab(await browser.connect()).closed()


@pytest.mark.parametrize("settings", [{}])
async def test_without_an_address_there_is_no_button(app, discord, adelie, channel):
    board = (await discord.slash(adelie, channel, "play", deal=1)).message
    more = (await discord.click(adelie, board, "More")).message
    assert "Full screen" not in [*board.labels, *more.labels]
    assert not app.bot.starters


async def test_a_link_is_private_and_signs_in_one_browser_once(
    app, adelie, channel, link, browser, new_browser
):
    assert channel.seen_by(adelie)[-1].private_to == adelie
    response = await browser.sign_in(link)
    cookie = response.cookies["penguin"]
    assert cookie["httponly"] and cookie["samesite"] == "Strict"

    second = await new_browser()
    assert (await second.sign_in(link)).status == 403
    assert await closing_code(second) == messages.SIGNED_OUT
    assert (await browser.open(link)).view  # as when its page is opened again

    stored = str(await rows_of(app.services.database, tables.sign_ins.select()))
    assert cookie.value not in stored and urlsplit(link).fragment not in stored


async def test_a_link_is_no_cookie_and_lasts_ten_minutes(link, browser, clock):
    clock.ahead = timedelta(minutes=10)
    assert (await browser.sign_in(link)).status == 403
    clock.ahead = timedelta()
    browser.http.cookie_jar.update_cookies({"penguin": urlsplit(link).fragment})
    assert await closing_code(browser) == messages.SIGNED_OUT


async def test_a_sign_in_lasts_a_month_and_is_then_forgotten(app, browser, tab, clock, monkeypatch):
    monkeypatch.setattr("bot.web.tabs.QUIET_POLLS", 1)
    clock.ahead = timedelta(days=29)
    assert (await browser.tab()).view["title"] == "Penguin #1"
    clock.ahead = timedelta(days=30)
    assert await tab.closed() == messages.SIGNED_OUT
    await app.services.store.write(sign_ins.forget_expired)
    for table in (tables.sign_ins, tables.visits):
        assert not await rows_of(app.services.database, table.select())


async def test_settings_signs_out_every_browser(discord, adelie, channel, browser, tab, win):
    board = channel.messages[0]
    await browser.open(await link_from(discord, adelie, board))
    assert await tab.move(win[0]) == (True, "")  # a second link leaves the first tab be
    unused = await link_from(discord, adelie, board)

    settings = (await discord.slash(adelie, channel, "settings")).message
    assert "signed in on 1 browser." in settings.text
    await discord.click(adelie, settings, "Sign out")
    assert await tab.closed() == messages.SIGNED_OUT
    assert (await browser.sign_in(unused)).status == 403
    assert "Sign out" not in (await discord.slash(adelie, channel, "settings")).message.labels


async def test_sign_ins_are_exported_without_keys_and_erased(app, adelie, browser, tab):
    store = app.services.store
    exported = json.loads((await store.read(data.export, adelie.id, []))[1])
    assert [[*row] for row in exported["sign_ins"]] == [["user_id", "redeemed", "expires_at"]]
    assert [row["name"] for row in exported["visits"]] == ["Adélie"]
    await store.write(data.erase, adelie.id)
    assert await tab.closed() == messages.SIGNED_OUT
    assert await closing_code(browser) == messages.SIGNED_OUT


async def test_another_origin_is_refused(link, browser, tab):
    for origin in (None, "null", f"{browser.origin}0"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await browser.http.ws_connect(f"{browser.at}/socket", origin=origin)
    browser_with_no_origin = browser.http.post(f"{browser.at}/sign-in", json={"secret": "x"})
    assert (await browser_with_no_origin).status == 403


async def test_files_are_small_cached_and_under_a_strict_policy(link, browser):
    await browser.sign_in(link)
    async with browser.http.get(browser.at) as page:
        policy, etag = page.headers["Content-Security-Policy"], page.headers["ETag"]
        assert page.content_type == "text/html" and page.headers["Content-Encoding"] == "gzip"
    assert "default-src 'self'" in policy and "unsafe" not in policy
    assert (await browser.http.get(browser.at, headers={"If-None-Match": etag})).status == 304
    words = await (await browser.http.get(f"{browser.at}/words?language=fr-CA")).json()
    assert (words["language"], words["words"]["TC"]) == ("fr", "10 de trèfle")


async def test_bad_messages_close_the_socket(browser, link):
    await browser.sign_in(link)
    move = {"id": 1, "do": "move", "game": 1, "revision": 0, "card": "8C", "to": "cell-0"}
    for text, code in [
        ("{", POLICY_VIOLATION),
        ("[]", POLICY_VIOLATION),
        (json.dumps(move | {"to": "cell--1"}), POLICY_VIOLATION),
        (json.dumps(move | {"card": "1X"}), POLICY_VIOLATION),
        (json.dumps(move | {"game": 2**70}), POLICY_VIOLATION),
        (json.dumps(move | {"more": "x" * messages.LONGEST}), TOO_BIG),
    ]:
        tab = await browser.tab(f"game={2**70}")
        await tab.socket.send_str(text)
        assert await tab.closed() == code
    for body, status in (("{", 400), ("x" * 2 * messages.LONGEST, 413)):
        sent = browser.http.post(f"{browser.at}/sign-in", data=body, headers={"Origin": browser.at})
        assert (await sent).status == status


async def test_a_flood_is_cut_off(tab):
    for _ in range(600):
        await tab.send("ping")
    assert await tab.closed() == POLICY_VIOLATION


async def test_tabs_are_capped_for_each_member(browser, tab):
    others = [await browser.tab() for _ in range(TABS_PER_MEMBER - 1)]
    assert await closing_code(browser) == messages.TOO_MANY_TABS
    assert await others[0].ask("ping") == (True, "")


async def test_only_what_was_offered_can_be_pressed(browser, tab):
    offered = tab.buttons["Resign"]["action"]
    unasked = Resign(tab.view["game"], 0, confirmed=True).id
    for action in (unasked, f"{unasked} {offered.split()[1]}", "é é"):
        ok, why = await tab.ask("press", action=action)
        assert not ok and why.startswith("I don't know that button")
    reconnected = await browser.tab()
    assert await reconnected.ask("press", action=offered) == (True, "")


@pytest.mark.parametrize("together", [False, True])
async def test_a_games_id_opens_nothing(app, discord, adelie, gentoo, channel, browser, together):
    await discord.slash(adelie, channel, "play", deal=1, together=together)
    own = await browser.open(await link_to_new_game(discord, gentoo, channel, deal=2))
    other = await browser.tab("game=1")
    assert other.gone == "The player is not showing that game."
    for tab in (own, other):
        assert not (await tab.ask("move", game=1, revision=0, card="8C", to="cell-0"))[0]
    assert not (await app.services.store.load(1)).revision

"""What the first release stored opens whole through the bot, on both engines."""

import re

import pytest

from bot.solver import search
from tests.release import frozen
from tests.release.frozen import CASUAL, DAILY, DAILY_WIN, TABLE, after
from tests.release.members import button, old_message, with_id
from tests.release.seeing import Seen


@pytest.fixture
def url(database_url):
    return database_url


def left_behind(world, message_id, custom_id):
    with with_id(world.env, message_id):
        return old_message(world.env, world.general, button(custom_id))


def figures(line):
    """The numbers on a line, less any id."""
    return [int(number) for number in re.findall(r"\b\d{1,4}\b", line)]


async def test_a_board_plays_on_to_a_win_with_its_old_score(world, adelie):
    message = left_behind(world, frozen.ADELIES_BOARD, "redo:13:2")
    board = await adelie.click(message, "redo:13:2")
    assert board.in_place
    assert board.shows(after(CASUAL, "3DA"))
    assert board.says(r"\b4 moves")
    assert board.says("hinted")
    assert (await adelie.slash("undo")).says(r"\b4 moves")  # no undo was free in that release
    line = search.shortest(CASUAL.position).line
    won = await adelie.play(" ".join(step.move.code for step in line))
    assert won.says(rf"won in {4 + sum(step.move.cost for step in line)}\b")


async def test_a_ranked_attempt_is_finished_and_joins_the_old_post(world, adelie, gentoo, macaroni):
    post = left_behind(world, frozen.TODAYS_POST, "daily:2")
    assert (await macaroni.click(post, "daily:2")).shows(DAILY)
    assert not (await macaroni.play(DAILY_WIN)).public
    standings = Seen(one for one in world.general.history() if one.id == post.id)
    assert 25 in figures(standings.lines_about(macaroni))
    assert 25 in figures(standings.lines_about(adelie))
    week = await gentoo.slash("leaderboard", period="week")
    assert 95 in figures(week.lines_about(macaroni))


async def test_practice_and_a_table_are_still_in_progress(world, gentoo, macaroni):
    await gentoo.pick("setting:text_board:0", "off", private=True)
    practice = await gentoo.play("7D5")
    assert practice.shows(after(CASUAL, "7D5"))
    assert practice.says(r"\b1 move")
    assert not practice.public
    table = await macaroni.at(world.lounge).press("move:12:1:9HB")
    assert table.shows(after(TABLE, "9HB"))
    more = await macaroni.at(world.lounge).press("more:12")
    assert more.lines_about(world.members[0])  # credited with its first move


async def test_standings(world, adelie, gentoo):
    today = await adelie.slash("leaderboard")
    ahead, behind = today.lines_about(adelie), today.lines_about(gentoo)
    assert 25 in figures(ahead)
    assert 24 in figures(behind)
    assert today.text.index(ahead.split("\n")[0]) < today.text.index(behind)  # Gentoo had a hint
    for period in ("week", "month", "all"):
        table = await adelie.slash("leaderboard", period=period)
        assert 195 in figures(table.lines_about(adelie))
        assert 20 in figures(table.lines_about(gentoo))
    abroad = await world.abroad.slash("leaderboard", period="all")
    assert 195 in figures(abroad.lines_about(adelie))
    assert not abroad.lines_about(gentoo)


async def test_results_and_streaks(adelie, gentoo):
    for member, wins in ((adelie, 2), (gentoo, 3)):  # her third game is still in progress
        stats = await member.slash("stats")
        assert stats.says(rf"\b{wins} games.*\b{wins} wins")
        assert stats.says(r"daily streak\D*2\b")
    for game in ("freecell", "bakers", "eight-off", "seahaven"):
        assert (await gentoo.slash("stats", game=game)).says(r"\b1 game.*\b1 win")
    assert (await adelie.slash("daily")).says(r"won in 25\b")


async def test_members_settings(adelie, gentoo, macaroni):
    chosen = await gentoo.slash("settings")
    assert "classic" in [one.value for menu in chosen.menus for one in menu.options if one.default]
    text_only = await gentoo.slash("board")
    assert text_only.says("```")
    assert not text_only.files
    await macaroni.slash("play", deal=1)
    await adelie.press(f"watch:{macaroni.id}")
    assert not (await adelie.press("step:15:0")).files  # as Macaroni is not to be watched
    await macaroni.pick("setting:watchable:0", "on", private=True)
    await adelie.press(f"watch:{macaroni.id}")
    assert (await adelie.press("step:15:0")).files


async def test_each_server_posts_tomorrow_at_its_own_time_and_today_not_again(world, adelie):
    def posted(channel):
        return set(re.findall(r"Daily #(\d+)", Seen(channel.history()).text))

    assert not posted(world.general) | posted(world.tokyo)
    await world.env.advance_time(12 * 3600 + 15 * 60)
    assert "428" in posted(world.general)
    assert not posted(world.tokyo)
    post = Seen(world.general.history())
    assert post.says(f"<@&{frozen.PINGED_ROLE}>")
    assert post.says(f"🥇 <@{adelie.id}>")  # on yesterday's podium
    await world.env.advance_time(30 * 60)
    assert "428" in posted(world.tokyo)
    assert (await world.abroad.slash("setup")).says("09:30.*Tokyo")

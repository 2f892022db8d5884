"""The ids that the first release put on daily posts, standings and settings."""

import json

import pytest

from tests.release.frozen import CASUAL, DAILY, DAILY_WIN, HERE, PINGED_ROLE, YESTERDAYS_DAILY
from tests.release.members import with_id
from tests.release.seeing import Seen

DAY = 24 * 3600
CROWD = {1400000000000000100 + number: 190 - number for number in range(10)}
CROWDS_TOTALS = "".join(
    f"INSERT INTO totals VALUES({user_id}, {HERE}, 'penguin', 'all', {points}, 2);"
    for user_id, points in CROWD.items()
)


async def test_play_opens_that_days_challenge(adelie, macaroni):
    board = await macaroni.press("daily:2")
    assert board.shows(DAILY)
    assert not board.public
    assert (await adelie.insist("daily:1")).says("#426")


async def test_a_solution(adelie):
    solution = await adelie.press("solution:1")
    assert solution.has_numbers(426, 22)
    assert solution.files
    assert not solution.public


async def test_sharing_a_result(adelie):
    result = await adelie.press("result:3", private=True)
    assert result.has_numbers(427, 25)
    assert result.public


@pytest.mark.parametrize(
    ("custom_id", "is_what_was_asked_for"),
    [
        ("forfeit:2:review:5", lambda seen: seen.says("review.*#427") and seen.files),
        ("forfeit:2:replay:5:1", lambda seen: seen.has_numbers(427, 24) and seen.files),
        ("forfeit:2:solution:2", lambda seen: seen.has_numbers(427, 24) and seen.files),
        ("forfeit:2:analyse:5:0", lambda seen: seen.shows(DAILY)),
    ],
    ids=["review", "replay", "solution", "analysis"],
)
async def test_giving_up_a_ranking_goes_on_to_the_spoiler(
    macaroni, adelie, custom_id, is_what_was_asked_for
):
    assert is_what_was_asked_for(await macaroni.insist(custom_id, private=True))
    assert (await macaroni.play(DAILY_WIN)).says("won")
    assert not (await adelie.slash("leaderboard")).lines_about(macaroni)


async def test_giving_up_one_days_ranking_keeps_anothers(macaroni, adelie):
    assert (await macaroni.press("forfeit:1:daily:1", private=True)).shows(YESTERDAYS_DAILY)
    await macaroni.slash("daily")
    await macaroni.play(DAILY_WIN)
    assert (await adelie.slash("leaderboard")).lines_about(macaroni)


async def test_leaderboards(adelie):
    from_the_post = await adelie.press("leaders:penguin:today")
    assert "25" in from_the_post.lines_about(adelie)
    assert not from_the_post.in_place
    for custom_id, figure, period in (
        ("leaders:penguin:today:0", "25", "today"),
        ("leaders:penguin:week:0", "195", "week"),
        ("leaders:penguin:month:0", "195", "month|march"),
        ("leaders:penguin:all:0", "195", "all.time"),
    ):
        table = await adelie.press(custom_id, private=True)
        assert figure in table.lines_about(adelie)
        assert table.says(period)
        assert table.in_place
    assert not (await adelie.press("leaders:freecell:all:0", private=True)).lines_about(adelie)


@pytest.mark.parametrize("more_rows", [CROWDS_TOTALS], ids=["crowd"])
async def test_a_leaderboards_second_page(world, adelie, gentoo):
    for user_id in CROWD:
        with with_id(world.env, user_id):
            user = world.env.create_user(f"Chick {user_id % 100}")
        world.general.guild.add_member(user)
    assert not (await adelie.press("leaders:penguin:all:0", private=True)).lines_about(gentoo)
    assert (await adelie.press("leaders:penguin:all:1", private=True)).lines_about(gentoo)


async def test_switching_the_daily_off_and_on(world, adelie):
    await adelie.insist("daily-switch:0", private=True)
    await world.env.advance_time(DAY)
    assert not Seen(world.general.history()).says("#428")
    await adelie.press("daily-switch:1", private=True)
    assert Seen(world.general.history()).says("#428")


async def test_stop_pinging(adelie):
    assert (await adelie.slash("setup")).says(f"<@&{PINGED_ROLE}>")
    await adelie.press("no-ping", private=True)
    assert not (await adelie.slash("setup")).says(f"<@&{PINGED_ROLE}>")


async def test_choosing_a_deck(world, adelie):
    await adelie.slash("board")  # which finds its par, and so changes the picture
    pictures = {}
    for deck in ("classic", "colour-blind", "four-colour"):
        await adelie.pick("setting:deck:0", deck, private=True)
        (picture,) = (await adelie.slash("board")).files
        with world.env.time_context():
            pictures[deck] = await picture.read()
    assert pictures["colour-blind"] != pictures["classic"] != pictures["four-colour"]


async def test_choosing_a_text_board(adelie):
    await adelie.pick("setting:text_board:0", "True", private=True)
    assert not (await adelie.slash("board")).files
    await adelie.pick("setting:text_board:0", "False", private=True)
    assert await adelie.is_at(CASUAL)


async def test_choosing_whether_to_be_watched(adelie, macaroni):
    await adelie.pick("setting:watchable:0", "False", private=True)
    assert not (await macaroni.press("step:13:0")).shows(CASUAL)
    await adelie.pick("setting:watchable:0", "True", private=True)
    await macaroni.slash("watch", player=adelie.actor)  # switching it off closed the live board
    assert (await macaroni.press("step:13:0")).shows(CASUAL)


async def test_export(world, adelie):
    export = await adelie.press("export", private=True)
    (file,) = export.files
    with world.env.time_context():
        games = json.loads(await file.read())["games"]
    assert sorted(game["id"] for game in games) == [1, 3, 13]
    assert not export.public


async def test_deleting_ones_data_asks_first(adelie, gentoo):
    await adelie.press("erase:0", private=True)
    assert await adelie.is_at(CASUAL)
    await adelie.press("erase:1", private=True)
    assert not await adelie.is_at(CASUAL)
    assert not (await gentoo.slash("leaderboard", period="all")).lines_about(adelie)

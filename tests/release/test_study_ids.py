"""The ids that the first release put on reviews, replays and live boards."""

from io import BytesIO

import pytest
from PIL import Image

from bot.solver import search
from tests.release.frozen import CASUAL, CASUAL_START, DAILY, LOUNGE, after
from tests.release.seeing import Seen, cards_in

BEFORE_MOVE_2 = after(CASUAL_START, "8C5")


def moves_needed(game):
    return sum(step.move.cost for step in search.shortest(game.position).line)


async def frames(world, seen):
    (animation,) = seen.files
    with world.env.time_context():
        return Image.open(BytesIO(await animation.read())).n_frames


async def test_a_review_anew_and_in_place(adelie):
    for custom_id, in_place in (("review:3", False), ("review:3:1", True)):
        review = await adelie.press(custom_id, private=True)
        assert review.says(r"review.*#427")
        assert review.files
        assert review.in_place == in_place


async def test_each_mistake_shows_the_position_before_it(macaroni):
    wasteful = "8C5 9C3 3DA 2HB 6SC"
    await macaroni.slash("play", deal=1, cells=6)
    await macaroni.play(wasteful)
    await macaroni.insist("resign:15:1")
    made = after(CASUAL_START, wasteful).history()
    shown = []
    for custom_id in ("mistake:15:0", "mistake:15:1"):
        mistake = await macaroni.press(custom_id, private=True)
        shown.append(next(one.before for one in made if mistake.shows(one.before)))
    costly = [
        one.before
        for one in made
        if moves_needed(one.after) + one.step.move.cost > moves_needed(one.before)
    ]
    assert [game.position for game in shown] == [game.position for game in costly[:2]]


async def test_replays_of_the_game_and_of_the_shortest_win(world, adelie):
    played = await frames(world, await adelie.insist("replay:13"))
    assert await frames(world, await adelie.insist("replay:13:0")) == played > 1
    shortest = await adelie.insist("replay:13:1")
    assert shortest.has_numbers(moves_needed(CASUAL_START))
    assert await frames(world, shortest) > played


@pytest.mark.parametrize(
    ("custom_id", "game", "in_place"),
    [("step:13:0", CASUAL, False), ("step:13:2:1", BEFORE_MOVE_2, True)],
    ids=["now", "earlier"],
)
async def test_a_step(macaroni, custom_id, game, in_place):
    step = await macaroni.press(custom_id, private=in_place)
    assert step.shows(game)
    assert (step.in_place, step.public) == (in_place, False)


@pytest.mark.parametrize(
    ("custom_id", "game", "in_place"),
    [("analyse:13:0", CASUAL, False), ("analyse:13:2:1", BEFORE_MOVE_2, True)],
    ids=["now", "earlier"],
)
async def test_an_analysis(macaroni, custom_id, game, in_place):
    analysis = await macaroni.press(custom_id, private=in_place)
    assert analysis.shows(game)
    assert analysis.has_numbers(moves_needed(game))
    assert (analysis.in_place, analysis.public) == (in_place, False)


async def test_practice_from_a_position(macaroni):
    await macaroni.insist("practise:13:0")
    assert (await macaroni.play("7D5")).shows(after(CASUAL, "7D5"))
    question = await macaroni.press("practise:13:2", private=True)
    _resume, resign_and_deal = question.ids
    await macaroni.click(question.messages[-1], resign_and_deal)
    assert await macaroni.is_at(BEFORE_MOVE_2)


@pytest.fixture
async def watcher(world, macaroni):
    """Macaroni, watching Adélie's game from the lounge."""
    watcher = macaroni.at(world.lounge)
    await watcher.press("watch:1400000000000000002", private=True)  # whose game is private
    assert not Seen(world.lounge.history()).shows(CASUAL)
    await watcher.press("watch:1400000000000000001", private=True)
    return watcher


async def test_watching_and_stopping_it(world, adelie, watcher):
    assert Seen(world.lounge.history()).shows(CASUAL)
    assert (await adelie.press("showing:13")).says(f"<#{LOUNGE}>")
    assert not (await adelie.press("showing:14")).says(f"<#{LOUNGE}>")
    await adelie.press("hide:13", private=True)
    assert not Seen(world.lounge.history()).shows(CASUAL)
    assert not (await watcher.press("step:13:0")).shows(CASUAL)


async def test_suggesting_offers_the_legal_moves(watcher):
    offer = await watcher.press("suggest:13")
    assert "7D5" in [option.value for menu in offer.menus for option in menu.options]
    assert not offer.public


async def offers_of_7d(player):
    board = await player.slash("board")
    return cards_in(board.text).count("7D") + sum("7D5" in one for one in board.ids)


async def test_a_picked_suggestion_reaches_the_player(adelie, watcher):
    before = await offers_of_7d(adelie)
    await watcher.pick("suggest-pick:13:1:0", "7D5", private=True)
    assert await offers_of_7d(adelie) == before
    await watcher.pick("suggest-pick:13:2:0", "7D5", private=True)
    assert await offers_of_7d(adelie) > before


@pytest.mark.parametrize(
    ("opener", "box", "arrives"),
    [
        ("suggest-type:13:2", None, True),
        ("suggest-type:13:2", "suggest-typed:13:2", True),
        ("suggest-type:13:2", "suggest-typed:13:1", False),
    ],
)
async def test_a_typed_suggestion(adelie, watcher, opener, box, arrives):
    before = await offers_of_7d(adelie)
    await watcher.press(opener, private=True)
    await watcher.fill_in("7d to 5", as_id=box)
    assert (await offers_of_7d(adelie) > before) == arrives


async def test_letting_finishers_see_a_ranked_game(adelie, macaroni):
    await macaroni.pick("setting:watchable:0", "True", private=True)
    await macaroni.slash("share")
    await macaroni.press("peek:14:1", private=True)
    assert not (await adelie.press("step:5:0")).shows(DAILY)
    await macaroni.press("peek:5:1", private=True)
    assert (await adelie.press("step:5:0")).shows(DAILY)
    await macaroni.press("peek:5:0", private=True)
    assert not (await adelie.press("step:5:0")).shows(DAILY)

import re

import discord
import pytest

from bot.cli.demo.page import SUGGESTIONS
from bot.features.learn.help import COMMANDS
from bot.features.learn.lessons import COUSINS, PENGUIN_COURSE
from bot.settings import Settings
from tests.chat.reading import buttons, files, menus, text
from tests.render.pixels import content_of

POLICY = "https://example.org/privacy"


@pytest.fixture
def settings(sqlite_url):
    return Settings(database_url=sqlite_url, privacy_policy_url=POLICY)


async def tap_green(member, board):
    (green,) = (k for k, one in buttons(board).items() if one.style is discord.ButtonStyle.success)
    return await member.click(board, green)


async def test_the_course_is_done_as_its_text_says_and_leaves_other_games_alone(adelie):
    await adelie.slash("play", deal=1)
    casual = await adelie.game()
    board = await adelie.slash("learn")
    for lesson in PENGUIN_COURSE:
        assert board.flags.ephemeral
        assert lesson.name in text(board)
        for _ in lesson.steps:
            board = await adelie.move(re.search(r"`/move (.+?)`", text(board))[1])
        assert "Well done" in text(board)
        if lesson is not PENGUIN_COURSE[-1]:
            board = await adelie.click(board, "Next")
    assert "page 1 of 1" in text(await adelie.slash("history"))
    await adelie.click(board, "Back to Penguin #1")
    back = await adelie.game()
    assert (back.id, back.revision) == (casual.id, casual.revision)


async def test_every_lesson_can_be_done_by_its_one_green_button(adelie):
    for lessons in (PENGUIN_COURSE, *([cousin] for cousin in COUSINS)):
        board = await adelie.slash("learn", game=lessons[0].variant)
        for lesson in lessons:
            assert lesson.name in text(board)
            for done in range(len(lesson.steps)):
                assert f"👉 {lesson.instruction(done)}" in text(board)
                board = await tap_green(adelie, board)
            assert "Well done" in text(board)
            if lesson is not lessons[-1]:
                board = await tap_green(adelie, board)
        assert "Play a game" in buttons(board)


async def test_learn_follows_the_current_game_and_ends_in_an_easy_deal(adelie):
    await adelie.slash("play", deal=1, game="freecell")
    board = await adelie.slash("learn")
    assert "Alternate colours" in text(board)
    for _ in range(3):
        board = await tap_green(adelie, board)
    dealt = await adelie.game()
    assert (dealt.variant.id, dealt.difficulty) == ("freecell", "easy")


async def test_a_wrong_move_gets_a_kind_word_and_a_retry(adelie):
    await adelie.slash("learn")
    board = await adelie.move("7 to cell")
    assert "No harm done" in text(board)
    assert "`/move 2S to cell`" in text(await adelie.click(board, "Try again"))
    for name in ("review", "replay"):
        assert "without hints, reviews or replays" in text(await adelie.slash(name))


async def test_lessons_are_offered_on_a_first_game_and_a_first_ranked_one(adelie):
    assert "Learn" in buttons(await adelie.slash("play", deal=1))
    assert "Learn" not in buttons(await adelie.move("3 to cell"))
    assert "Learn" in buttons(await adelie.slash("daily"))


async def test_help_teaches_the_game_being_played(adelie):
    await adelie.slash("play", deal=1, game="freecell")
    guide = await adelie.slash("help")
    assert "How to play FreeCell" in text(guide)
    assert "`10H on JS`" in text(guide)
    assert "David Parlett" in text(await adelie.click(guide, "Questions"))
    assert f"[Privacy policy](<{POLICY}>)" in text(guide)


async def test_help_is_drawn_in_the_readers_deck(adelie):
    async def picture():
        guide = await adelie.slash("help")
        assert files(guide) == ["guide.png"]
        return content_of(await guide.attachments[0].read())

    usual, panel = await picture(), await adelie.slash("settings")
    assert await picture() == usual
    await adelie.select(panel, "colour-blind", menus(panel)[0])
    assert await picture() != usual


async def test_help_and_the_demo_suggest_only_commands_that_exist(world):
    suggested = {*COMMANDS.split(), *(name.removeprefix("/") for name in SUGGESTIONS)}
    assert suggested <= {command.name for command in world.bot.tree.get_commands()}

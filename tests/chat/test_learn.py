import re

from bot.features.learn.lessons import PENGUIN_COURSE
from tests.chat.reading import buttons, text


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


async def test_a_wrong_move_gets_a_kind_word_and_a_retry(adelie):
    await adelie.slash("learn")
    board = await adelie.move("7 to cell")
    assert "No harm done" in text(board)
    assert "`/move 2S to cell`" in text(await adelie.click(board, "Try again"))
    for name in ("review", "replay"):
        assert "no hints, reviews or replays" in text(await adelie.slash(name))


async def test_lessons_are_offered_on_a_first_game_and_a_first_ranked_one(adelie):
    assert "Learn" in buttons(await adelie.slash("play", deal=1))
    assert "Learn" not in buttons(await adelie.move("3 to cell"))
    assert "Learn" in buttons(await adelie.slash("daily"))


async def test_help_teaches_the_game_being_played(adelie):
    await adelie.slash("play", deal=1, game="freecell")
    guide = await adelie.slash("help")
    assert "How to play FreeCell" in text(guide)
    assert "`dig 3s`" in text(guide)
    assert "David Parlett" in text(await adelie.click(guide, "Questions"))

import pytest

from bot.engine.notation import MAX_TEXT, could_be_move, looks_like_move
from bot.engine.notation.vocabulary import ENGLISH
from bot.engine.variants import VARIANTS
from tests.engine.boards import start

MOVES = """
3 to cell | 3 To Cell. | 3 cell | 3a | 25 | 2 5 | 2-5 | 2 → 5 | 8c | 8♣ | qs | 8c 9c | qs ks | 10c
3 to 5 | a to 3 | k home | 10 to cell | 0 to cell | three to cell | ten of clubs to cell | bh
25 53 | 8c; 9c | 3 to cell, ah | as home | 3a 32 7b 3h | 1. 2 to 5\\n2. 5 to 3 | 8 on 9
dig 3s | #1\\n3a 32 7b | 2h to temp | 3h out | 3а | 3 to cell 👍 | park 2♠ | 8c, 25
"""
CONVERSATION = """
as | ah | k | a | ok | home | 1 | 10 | 50 | 100 | 2024 | 10/10 | me too | 5 to go | hello | gg
be | he | ha | eh | bad | done | b4 | 2k | 24h | 3.5 | 5:30 | 1-0 | +1 | -25 | #25 | <3 | 1, 2, 3
ah ha | ha ha ha | ah ah ah | as a | a ha | at home | a cat | one two | one to one | a to z | ace
the beak | free cell | 3 to cell? | try 3 to cell | 3 to cell is bad | 3 to cel | ... | 👍 | 11
dig | dig it | 2 out | 5 out of 7 | hint | а 5 | 2 в 5 | #1 fan | game 2 | deal 5 | >a ha
25 🎉 | 8c 😂 | the 25
"""


def texts(table):
    rows = table.strip().splitlines()
    return [text.strip().replace("\\n", "\n") for row in rows for text in row.split("|")]


@pytest.mark.parametrize("game", VARIANTS)
def test_moves_are_recognised_whether_or_not_they_are_legal(game):
    assert [text for text in texts(MOVES) if not looks_like_move(start(game), text)] == []


@pytest.mark.parametrize("game", VARIANTS)
def test_conversation_is_not(game):
    chat = [*texts(CONVERSATION), "", "25 " * MAX_TEXT]
    assert [text for text in chat if looks_like_move(start(game), text)] == []


@pytest.mark.parametrize("separator", [", ", "\n", " "])
@pytest.mark.parametrize("unit", ["2 to 5", "8c on 9c", "Column 3: 10♣ → cell A"])
def test_a_long_text_is_judged_by_its_opening(unit, separator):
    moves = separator.join([unit] * 100)
    assert looks_like_move(start(), moves)
    assert not looks_like_move(start(), f"I tried {moves}")


def test_a_long_text_is_tried_in_one_game_only():
    games = iter([start(game) for game in VARIANTS])
    assert could_be_move(games, "k " * 2000, vocabulary=ENGLISH) is None
    assert len(list(games)) == len(VARIANTS) - 1


@pytest.mark.parametrize(
    "text",
    ["well, that was a good game of cards", "https://example.com/" + "a1" * 60, "今日は" * 40],
)
def test_long_conversation_could_be_no_move(text):
    assert could_be_move(map(start, VARIANTS), text, vocabulary=ENGLISH) is False

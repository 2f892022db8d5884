"""The examples in the players' manual."""

import re
from pathlib import Path

import pytest

from bot.engine.notation import Ambiguous, command_in, read, vocabulary_for
from bot.wording.moves import move_label
from tests.engine.boards import board, start

MANUAL = (Path(__file__).parents[3] / "docs" / "typing-moves.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\| ([a-z-]+) (\d+) \| `(.+?)` \| (.+?) \|", MANUAL, re.MULTILINE)
TRANSLATED = re.findall(r"^\| (es|pt|fr|de) \| `(.+?)` \| (.+?) \|", MANUAL, re.MULTILINE)


def outcome(position, text, language="en"):
    vocabulary = vocabulary_for(language)
    if command := command_in(text, vocabulary=vocabulary):
        return command.verb.name.lower()
    try:
        return ", ".join(map(move_label, read(position, text, vocabulary=vocabulary).moves))
    except Ambiguous:
        return "asks"


def test_no_example_is_missed():
    assert len(EXAMPLES) == len(re.findall(r"^\| \S+ \d+ \|", MANUAL, re.MULTILINE)) > 0
    assert len(TRANSLATED) == len(re.findall(r"^\| [a-z]{2} \|", MANUAL, re.MULTILINE)) > 0


@pytest.mark.parametrize(("game", "number", "text", "plays"), EXAMPLES)
def test_an_example_plays_what_it_says(game, number, text, plays):
    assert outcome(start(game, int(number)), text) == plays


@pytest.mark.parametrize(("language", "text", "plays"), TRANSLATED)
def test_an_example_in_another_language(language, text, plays):
    assert outcome(start(), text, language) == plays


@pytest.mark.parametrize(
    ("text", "card"), [("3 to 5 x2", "8H"), ("2 cards from 3 to 5", "8H"), ("all of 3 to 5", "9C")]
)
def test_the_ways_to_count_cards(text, card):
    position = board("freecell", "9D | 9H | 7D 9C 8H 7S | 9S | -")
    assert f"`{text}`" in MANUAL
    assert read(position, text).moves[0].text == f"{card} to 5"

"""No text crashes the reader, breaks its promises or makes it search without end."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import rules
from bot.engine.digging import play_dig
from bot.engine.notation import MAX_TEXT, Ambiguous, Refused, Unreadable, looks_like_move, read
from bot.engine.notation.tokens import lexicon_of
from bot.engine.notation.vocabulary import ENGLISH
from bot.engine.variants import VARIANTS
from bot.wording.refusals import reading_labels, why
from tests.engine.boards import board, saying, start, wander

PIECES = [
    *"0123456789abcdefghjkqstvxz♣♦♥♠,-→>.\n" * 2,
    *["10", "to", "to", "cell", "home", "from", "of", "x2", "x0", "2 cards", "all", "dig", "#"] * 3,
    *lexicon_of(ENGLISH).words,
]


def check_promises(position, text, just_gone=()):
    """Returns the kind of outcome."""
    assert looks_like_move(position, text) in (True, False)
    try:
        readings, outcome = [read(position, text, just_gone=just_gone)], "played"
    except Ambiguous as error:
        readings, outcome = error.readings, "asked"
        labels = reading_labels(error)
        assert 1 <= len(readings) == len(labels) == len(set(labels)) <= 13
        assert len({reading.moves for reading in readings}) == len(readings)
        assert all(0 < len(label) <= 80 for label in reading_labels(error))
    except (Refused, Unreadable) as error:
        assert 10 < len(why(error)) < 400
        assert why(error).isprintable()
        assert not error.suggestion or rules.objection(position, error.suggestion) is None
        if dig := getattr(error, "dig", None):
            assert play_dig(position, dig).steps
        return type(error).__name__
    for reading in readings:
        assert reading.steps or reading.skipped
        now = position
        for step in reading.steps:
            assert step == rules.play(now, step.move)
            now = step.after
    return outcome


@pytest.mark.parametrize("game", VARIANTS)
def test_jumbled_notation(game):
    chance, outcomes = random.Random(game), set()
    steps = [step for seed in range(1, 6) for step in wander(VARIANTS[game], seed, 30)]
    for _ in range(700):
        step = chance.choice(steps)
        pieces = chance.choices(PIECES, k=chance.randint(1, 6))
        text = "".join(piece + chance.choice(["", " ", " "]) for piece in pieces)
        outcomes.add(check_promises(step.after, text, step.automatic))
    assert outcomes >= {"played", "Refused", "Unreadable"}


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.text(st.characters(), max_size=30))
def test_any_characters(text):
    assert check_promises(start(), text)
    assert check_promises(start(), f"3 to {text}\ud800") == "Unreadable"


@pytest.mark.parametrize("unit", ["1 ", "1", "a-", "3d,", "cell a ", "tocell", "\n", "2a a5 5a "])
def test_the_longest_texts(unit):
    assert check_promises(start(), (unit * MAX_TEXT)[:MAX_TEXT]) != "played"


@pytest.mark.parametrize("text", ["0 from 2 to 5", "0 from 2", "0 from cell home"])
def test_there_is_no_rank_0(text):
    assert check_promises(start(), text) in ("Refused", "Unreadable")


def test_the_longest_solution_is_played_and_a_longer_one_refused():
    assert len(read(start(), "2a" + " a5 5a" * 199 + " a5").moves) == 400
    with saying(Unreadable, "a solution can have up to 400 moves"):
        read(start(), "2a" + " a5 5a" * 200)


def test_a_text_past_the_limit_is_refused_before_any_card_moves(monkeypatch):
    def legal_line(length):
        return "2a" + " a-5 5-a" * (length // 2)

    assert len(read(start(), legal_line(265)).moves) == 265
    monkeypatch.setattr(rules, "play", lambda *move: pytest.fail("A move was tried."))
    with saying(Unreadable, "too many moves to read at once"):
        read(start(), legal_line(269))


@pytest.mark.parametrize("unit", ["12 21 ", "12 21 13 32 ", "1-2,2-1,", "1-2 2-1 1-3 3-2 "])
def test_doubt_at_every_move_does_not_multiply_the_work(unit, monkeypatch):
    position = board("freecell", "KC QH JC TH 9C 8H 7C 6H 5C 4H 3C" + " | -" * 7)
    plays, play = [], rules.play
    monkeypatch.setattr(rules, "play", lambda *move: plays.append(move) or play(*move))
    with pytest.raises((Refused, Unreadable)):
        read(position, unit * 40 + "87")
    assert 0 < len(plays) < 1000

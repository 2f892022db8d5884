"""Questions, corrections and asides, at the start of Penguin deal 1. They are model-written."""

import pytest

from bot.engine.errors import RuleError
from bot.engine.notation import (
    Ambiguous,
    Command,
    Unreadable,
    Verb,
    command_in,
    looks_like_move,
    read,
    vocabulary_for,
)
from bot.wording.refusals import why
from tests.engine.boards import saying, start
from tests.engine.notation.test_chatter import texts
from tests.engine.notation.test_languages import outcome
from tests.engine.notation.test_only_what_was_meant import rows

PLAYED = {
    "en": """
TCA | ok 3 to cell | let's move 3 to cell | 3 to cell thx | *3 to cell | *3 to cell*
TCA | 3 to free slot | 10c in 3 to cell | the 10 in column 3 to a cell
8C5 | now 2 to 5 | 8c goes on 9c | row 2 to row 5 | ok, first 2 to 5
TCA 8C5 | 1) 3 to cell 2) 2 to 5 | 1: 3 to cell\\n2: 2 to 5 | * 3 to cell\\n* 2 to 5
""",
    "es": "TCA 8C5 | primero, 3 ala celda y ahora 2 pa la 5\n3DA | vale, 3 de oros a la celda",
    "pt": "TCA 8C5 | primeiro 3 pra celula e ai 2 pra 5\nTCA | 10♣ na coluna 3 pra celula kkk"
    "\nTCA 8C5 | 3 pra celula o 8 de paus pra 5",
    "fr": "TCA | je mets le 10 en cellule | d'abord 10♣ dans la colonne 3 en cellule, merci",
    "de": "TCA 8C5 | erst 3 in ne Zelle, jetzt Reihe 2 auf Reihe 5",
}
REFUSED = {
    "en": "3 to cell, first 2 to 5 | 8c 9c 10c cell | 2 5 3 cell | 10c in 2 to cell | 2 on 5 on 3",
    "es": "2 a 5, primero 3 a celda | 2 a 5 después de 3 a la celda",
    "pt": "2 pra 5, primeiro 3 pra celula | 2 pra 5 depois de 3 pra celula",
    "fr": "2 sur 5, d'abord 3 en cellule",
    "de": "2 auf 5, zuerst 3 in die Zelle",
}
CHAT = """
~~3 to cell~~ | > 3 to cell | 3 to cell 🤔 | can you move 3 to cell | 25 lol | 25 now | and 25
3 free | ok 25
"""


@pytest.mark.parametrize(("language", "row"), rows(PLAYED))
def test_a_move_among_small_words_is_played(language, row):
    meant, *sayings = texts(row)
    assert [text for text in sayings if outcome(start(), text, language) != meant] == []


@pytest.mark.parametrize(("language", "row"), rows(REFUSED))
def test_moves_are_never_regrouped_or_played_out_of_order(language, row):
    for text in texts(row):
        with pytest.raises(RuleError):
            read(start(), text, vocabulary=vocabulary_for(language))


@pytest.mark.parametrize("text", ["2 to 5?", "8c?", "2 to 5 🤔", "¿8♣ a la 5", "25⁉️"])
def test_a_question_is_offered_and_not_played(text):
    with saying(Ambiguous, "^Did you mean “Column 2: 8♣ → column 5”") as question:
        read(start(), text, vocabulary=vocabulary_for("es"))
    assert [reading.code for reading in question.value.readings] == ["8C5"]


@pytest.mark.parametrize(
    "text",
    ["~~3 to cell~~ 2 to cell", "3 to cell *2", "3 to cell, *2 to cell", "3 to cell\n2 to cell*"],
)
def test_a_corrected_text_plays_nothing(text):
    with saying(Unreadable, "has a correction in it"):
        read(start(), text)


@pytest.mark.parametrize("text", ["c2 to c5", "8c to 9c in 5"])
def test_one_move_is_not_told_to_use_commas(text):
    with pytest.raises(Unreadable) as refusal:
        read(start(), text)
    assert "comma" not in why(refusal.value)


def test_remarks_are_left_to_the_others():
    assert [text for text in texts(CHAT) if looks_like_move(start(), text)] == []
    remarks = ("back", "go back", "restart lol", "hints", "oops undo")
    assert [text for text in remarks if command_in(text, overheard=True)] == []


@pytest.mark.parametrize(
    "text", ["undo that", "oops undo", "go back", "undo the last move", "can you undo"]
)
def test_undo_as_people_say_it(text):
    assert command_in(text) == Command(Verb.UNDO)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("es", "deshaz el 8"),
        ("fr", "annule le 8"),
        ("en", "undo the 8"),
        ("en", "undo 3a"),
        ("en", "move 8 back"),
    ],
)
def test_a_card_is_not_a_number_of_moves_to_undo(language, text):
    assert command_in(text, vocabulary=vocabulary_for(language)) is None

"""Texts that could be misread, at the start of Penguin deal 1. They are model-written."""

import json
from pathlib import Path

import pytest

from bot.engine.errors import RuleError
from bot.engine.notation import Ambiguous, Unreadable, looks_like_move, read, vocabulary_for
from tests.engine.boards import saying, start
from tests.engine.notation.test_chatter import texts
from tests.engine.notation.test_languages import outcome

ROWS = (Path(__file__).parent / "typed-in-languages.jsonl").read_text("utf-8").splitlines()
# Each row is what is played, then ways to say it.
PLAYED = {
    "en": """
TCA | 10c 3 to cell | ♣10 ③ → cell | 10 ③ → cell | ③ ♣10 → cell | park 3 | 3rd to cell
TCA | 3 to cell :D | 10c 3 cell | put 10c a free cell
TCA | move the card in column 3 to a free cell | <:clubs:1586061746>10 to cell | 3 to cell 🙂
3DA | park 3d | move the 3d to a cell | the three of diamonds to cell
8C5 | second to fifth | 8c to the 5 | from the 2 to the 5 | 💡 Play **8♣ → 5**.
TCA+6DB | free 3s
""",
    "es": """
TCA | la 3 a la celda | 3ra columna a celda | 10t a celda | deja 10♣ | 3ª a la celda porfa
8C5 | del 2 al 5 | el 8 sobre el 9 | 2da a 5ta | 8t sobre 9t
""",
    "pt": """
TCA | 3º para a célula | 3a coluna para a célula | guarda o 10 de paus | 3 p/ célula
TCA | a 3 na reserva | mova a coluna 3
8C5 | coloca o 8 no 9 | 8p no 9p | manda a 2 pra 5 | do 2 pro 5 | 2.ª para 5.ª
6SA | 6e pra célula
""",
    "fr": """
TCA | 3e colonne en cellule | 3ème colonne vers la case | ‹3 en cellule› | gare le 10 de trèfle
8C5 | 8t sur 9t | le huit sur le neuf | du 2 au 5 | 2 » 5
3DA | 3k en cellule | 1ère colonne en cellule
""",
    "de": """
3DA | Zieh Karo 3 | Karo-3 | Karo 3 in der Zelle ablegen | Karo 3 parken | »1 in die Zelle«
8C5 | die 8 auf die 9 | von der 2 auf die 5 | 2. auf 5. | 8♣ → 5 spielen
TCB | 3 in die 2. Zelle
6SA | P6 in die Zelle
TCA+6DB | grab Pik 3 aus | leg Pik 3 frei
""",
}
# The first of each row is among the readings on offer.
ASKED = {
    "en": """
8CA TCB | 8c, 10c to cells | 2 and 3 to cell | park 8c and 10c
8CA TCB 6SC | 8c, 10c and 6s to cells
8C5 9C3 | 2, 5 | 8c, 5
3DA | move a 3 to cell | move card 3 to cell
TCA | 3 to free space
""",
    "es": "3DA | mueve el 3 a la celda\n8CA TCB | 2 y 3 a celda\n2HA | 2c a celda",
    "pt": "3DA | o 3 para a célula\n8CA TCB | 8♣ e 10♣ para a célula\nTCE | 3e",
    "fr": "3DA | mets le 3 en cellule | joue un 3\n8CA TCB | 2 et 3 en cellule",
    "de": "3DA | die 3 in die Zelle\n8CA TCB | Kreuz 8 und Kreuz 10 in die Zellen\n8C5 | K8 auf K9",
}
REFUSED = {
    "en": """
park 3 in one | park 8c on 9c | 3 ⬅ 5 | 3 🆓 | not 3 to cell | 3 or 2 to cell | 8c 3 to cell | 3 the
8c 9c 10c to cells | 2 5 3 to cell | 2 to 5 9c | 1. 2 to 5 | 2>5>3 | 3 move
25, top card of 5 to 3 | 25, all of 5 to cell | 2a, 9 from cell to 3 | 3 to cell and home
3 any | park 3 2 5 | move a card to 5
""",
    "es": "8 con 9 | no 3 a celda | 3 o 2 | 3a celda | sube el 3 | 3 la | 3 2 a celda",
    "pt": "3 ou 2 | 2a pra 5a | sobe o 3 | 3 o | 3 uma | não 3 pra célula",
    "fr": "pas 3 en cellule | 2e sur 5e | monte le 3 | 3 le | 3l | 3 2 en cellule",
    "de": "leg 5 hin | Leg Karo 3 ab | Karo 3 ablegen | nicht 3 in die Zelle | 3 die | ab 5",
}


def rows(tables):
    return [(language, row) for language in tables for row in tables[language].strip().split("\n")]


@pytest.mark.parametrize("row", [*map(json.loads, ROWS)], ids=lambda row: row["text"])
def test_reference_rows(row):
    position, vocabulary = start(row["game"], row["deal"]), vocabulary_for(row["language"])
    try:
        readings = [read(position, row["text"], vocabulary=vocabulary)]
    except Ambiguous as question:
        readings = question.readings if row.get("may_ask") else []
    except RuleError:
        readings = []
    offered = [", ".join(move.text for move in reading.moves) for reading in readings]
    assert row["plays"] in (offered or ["nothing"])


@pytest.mark.parametrize(("language", "row"), rows(PLAYED))
def test_a_plain_text_is_played(language, row):
    meant, *sayings = texts(row)
    assert [text for text in sayings if outcome(start(), text, language) != meant] == []


@pytest.mark.parametrize(("language", "row"), rows(ASKED))
def test_a_doubtful_text_is_asked_about(language, row):
    meant, *sayings = texts(row)
    for text in sayings:
        with pytest.raises(Ambiguous) as question:
            read(start(), text, vocabulary=vocabulary_for(language))
        assert meant in [reading.code for reading in question.value.readings], text


@pytest.mark.parametrize(("language", "text"), [("de", "K8 auf K9"), ("en", "1 to f")])
def test_a_doubtful_move_among_chat_is_answered(language, text):
    assert looks_like_move(start("freecell"), text, vocabulary=vocabulary_for(language))


@pytest.mark.parametrize(("language", "row"), rows(REFUSED))
def test_no_word_is_dropped_to_make_a_move(language, row):
    assert [text for text in texts(row) if outcome(start(), text, language)] == []


@pytest.mark.parametrize("text", ["3 2 cell", "2 to 5 9c", "8c 9c 10c to cells"])
def test_moves_that_run_together_are_told_to_use_commas(text):
    with saying(Unreadable, f"“{text}” can't be read as a move. For separate moves, put a comma"):
        read(start(), text)


@pytest.mark.parametrize(("language", "word"), [("de", "ja"), ("fr", "je"), ("en", "jab")])
def test_a_short_word_is_not_taken_apart(language, word):
    with saying(Unreadable, f"“{word}” is not a card"):
        read(start(), word, vocabulary=vocabulary_for(language))

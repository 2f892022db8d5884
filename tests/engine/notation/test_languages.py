import random
import unicodedata

import pytest

from bot.engine.errors import RuleError
from bot.engine.notation import (
    Ambiguous,
    Command,
    Verb,
    command_in,
    looks_like_move,
    read,
    vocabulary_for,
)
from bot.engine.notation.tokens import lexicon_of
from bot.engine.notation.vocabulary import ENGLISH
from bot.engine.variants import VARIANTS
from tests.engine.boards import board, start
from tests.engine.notation.test_chatter import CONVERSATION, MOVES, texts

LANGUAGES = ["es", "pt", "fr", "de"]
# Each row is a text in English, then ways to say it.
SAYINGS = {
    "es": """
3 to cell | 3 a celda | 3 a la celda | ¡Mueve la columna 3 a una celda libre! | 3 en celda
3 to cell | diez de tréboles a la primera celda libre | la tercera columna a la celda
3 to b | 3 a b | 3 a la celda B | 3 a celda b | 3 a la segunda celda
2 to 5 | 2 a 5 | 2a5 | de 2 a 5 | de la columna 2 a la 5 | 8 de tréboles sobre el 9 de ♣ | 8c a 9c
2 to 5, 5 to 3 | 2 a 5 y 5 a 3 | 2 a 5 5 a 3 | 2 a 5 y luego 2 cartas de 5 a 3
2 to a, a to 5 | 2 a a, a a 5 | 2 a celda a, celda a a la columna 5 | 2 a celda, de celda a 5
3 to cell, 2 to cell | 3 a celda 2 a celda
dig 3d to 4d | desenterrar el 3 de diamantes al 4 de diamantes | destapa 3♦ a 4♦
dig qs home | desentierra la reina de picas a la base
""",
    "pt": """
3 to cell | 3 para a célula | 3 na célula | 3 pra célula livre | mover a coluna 3 para a célula
3 to e | 3 para e | 3 para a célula E
3 to a | 3 para a | 3 para a célula a
2 to 5 | 2 para 5 | 2 a 5 | da 2 para a 5 | a 2 para a 5 | oito de paus no nove de paus
2 to 5, 5 to 3 | 2 para 5 e 5 para 3 | 2 para a 5 e depois 5 para a 3 | 2 para a 5 e 5 para a 3
3 to cell, 2 to cell | 3 para a célula e 2 para a célula
2 to e, e to 5 | 2 para e, célula e para 5
dig qs home | desenterrar a dama de espadas para a fundação
""",
    "fr": """
3 to cell | 3 vers la cellule | 3 à la cellule | 3 dans une cellule libre, s’il te plaît
2 to 5 | 2 à 5 | de 2 vers 5 | le huit de trèfle sur le neuf de trèfle | la deuxième colonne en 5
2h to cell | 2 de cœur en cellule | deux de coeur vers la cellule
2 to 5, 5 to 3 | 2 sur 5 puis 5 sur 3
dig qs home | dégager la dame de pique vers la fondation
""",
    "de": """
3 to cell | 3 in die Zelle | Kreuz 10 in eine freie Zelle legen | dritte Spalte zur Zelle
2 to 5 | von 2 nach 5 | Kreuz 8 auf Kreuz 9 | Kreuz-8 auf die Kreuz-9 | Kreuz 8 Kreuz 9
2 to 5 | Kreuzacht auf Kreuzneun | Spalte zwei auf Spalte fünf
2 to 5, 5 to 3 | 2 auf 5 und dann 2 Karten von 5 auf 3
dig 3s | Pik 3 ausgraben | freilegen Pik 3
dig qs home | Pik Dame auf die Ablage ausgraben
""",
}
CHAT = {
    "es": "a casa | en casa | a la 1 | a las 5 | a 5 | de 3 | 1 de 3 | el rey | as | y tú | ja ja"
    " | de la base | a ver | se | es 5 | te | una carta | todo | dos | casado | al 100"
    " | deja 3 | 2p",
    "pt": "e a base | e no 5 | às 5 | é 5 | 3 é 5 | em casa | a casa | da 5 | e aí | kkk | né | tá"
    " | 2 e 3 | 1 e 2 e 3 | a e b | e a dama | de boa | no 1 | até | até as 5 | dá | uma dica boa"
    " | vc | rs | te | sobe 2",
    "fr": "à 5 | à 5h | a 5h | à la maison | ça | ça va | tu as 5 | as | et 2 | de base | le roi"
    " | en 2 | ah ça | c'est ça | de 3 | un cœur | 2 et 3 | je | ce 5 | j'ai 2 | à + | tout à 5",
    "de": "ja | ach ja | da | das | ab 5 | nach Hause | zu Hause | der König | 1 von 3 | 2 und 3"
    " | die Dame | auf 3 | acht | alles | ein Herz | he | eh | dann 5 | ab und zu | aus | ah ja",
}
COMMANDS = {
    "es": "deshacer rehacer pista ayuda reiniciar tablero",
    "pt": "desfazer refazer dica ajuda recomeçar tabuleiro",
    "fr": "annuler rétablir indice aide recommencer plateau",
    "de": "rückgängig wiederholen Tipp Hilfe Neustart Spielfeld",
}


def outcome(position, text, language):
    """What is played, a list of what is offered, or None."""
    try:
        return read(position, text, vocabulary=vocabulary_for(language)).code
    except Ambiguous as error:
        return sorted(reading.code for reading in error.readings)
    except RuleError:
        return None


def keyboards(text):
    apart = unicodedata.normalize("NFD", text)
    return {text, text.upper(), apart, "".join(c for c in apart if not unicodedata.combining(c))}


@pytest.mark.parametrize(
    ("language", "row"),
    [(language, row) for language in SAYINGS for row in SAYINGS[language].strip().splitlines()],
)
def test_a_move_means_what_it_does_in_english(language, row):
    english, *sayings = texts(row)
    typed = [text for saying in sayings for text in keyboards(saying)]
    meant = read(start(), english).code
    assert {text: outcome(start(), text, language) for text in typed} == dict.fromkeys(typed, meant)
    vocabulary = vocabulary_for(language)
    assert [
        text for text in typed if not looks_like_move(start(), text, vocabulary=vocabulary)
    ] == []


@pytest.mark.parametrize(
    ("language", "text", "result"),
    [
        ("fr", "as de pique en cellule", "ASB"),
        ("fr", "l'as de cœur à la cellule", "AHB"),
        ("de", "Pik Ass in die Zelle", "ASB"),
        ("pt", "ás de copas para a célula", "AHB"),
        ("es", "A de picas a celda", "ASB"),
        ("es", "as a celda", ["AHB", "ASB"]),
        ("es", "7c a celda", ["7CB", "7HB"]),
        ("es", "8c a celda", ["8HB"]),
        ("es", "8h a celda", "8HB"),
        ("fr", "d♥ en cellule", "QHB"),
        ("fr", "dame de cœur en cellule", "QHB"),
        ("pt", "3 e 4 f", ["7CB 7HF"]),
    ],
)
def test_a_word_of_two_senses_is_never_guessed(language, text, result):
    position = board("penguin", "AS | AH | 7C | 7H | 8H | QH", "7S", beak="3D")
    assert outcome(position, text, language) == result


@pytest.mark.parametrize(
    ("language", "text", "result"),
    [
        ("es", "3 a 5", "7C5"),
        ("es", "3 a 4", None),
        ("es", "3 a 4 b", None),
        ("es", "a 5", ["7S5"]),
        ("es", "a5", "7S5"),
        ("es", "a a 5", "7S5"),
        ("es", "celda a 5", "7S5"),
        ("es", "mover a 5", ["8HB"]),
        ("fr", "à 5", None),
        ("pt", "3 é", None),
    ],
)
def test_a_letter_that_is_also_a_word(language, text, result):
    position = board("freecell", "KS | KH | 7C | 7H | 8H | QH", "7S")
    assert outcome(position, text, language) == result


def test_the_name_of_the_ace_of_spades_moves_no_other_ace_unasked():
    position = board("penguin", "AS 9D | AH", beak="3D")
    assert outcome(position, "as a celda", "es") == ["AHA"]
    assert outcome(position, "el as a celda", "es") == "AHA"


def test_a_as_a_cell_and_as_to():
    position = board("freecell", "9S | 9C | 8H | KS")
    assert outcome(position, "3 a 2 4 a b", "es") == "8H2 KSB"
    assert outcome(position, "3 a 9s", "es") == "8H1"
    assert outcome(position, "3 a 4 b", "es") == ["8HA KSB"]
    assert outcome(board("penguin", "AD | KD", beak="3C"), "2 a d", "es") == "KDD"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", VARIANTS)
def test_chat_is_told_from_moves(language, game):
    def is_move(text):
        return looks_like_move(start(game), text, vocabulary=vocabulary_for(language))

    english = set(texts(CONVERSATION)) - {"at home", "3 to cel"}  # AT is a card, "cél." a cell
    assert list(filter(is_move, [*texts(CHAT[language]), *english])) == []
    assert [text for text in texts(MOVES) if not is_move(text)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_commands(language):
    vocabulary, words = vocabulary_for(language), COMMANDS[language].split()
    for verb, word in zip(Verb, words, strict=True):
        for text in [*keyboards(word), f"¡{word}!", verb.name]:
            assert command_in(text, vocabulary=vocabulary) == Command(verb)
        assert command_in(word) is None
    assert command_in(f"{words[0]} 3", vocabulary=vocabulary) == Command(Verb.UNDO, 3)


def test_a_region_has_its_language_and_any_other_has_english():
    assert vocabulary_for("es-419") is vocabulary_for("es") is not ENGLISH
    assert vocabulary_for("pt_BR") is vocabulary_for("pt") is not ENGLISH
    assert vocabulary_for("ja") is vocabulary_for("") is ENGLISH
    assert outcome(start(), "3 a celda", "en") is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_english_word_loses_a_sense(language):
    words = lexicon_of(vocabulary_for(language)).words
    for word, senses in lexicon_of(ENGLISH).words.items():
        assert senses.items() <= words[word].items()


@pytest.mark.parametrize("language", LANGUAGES)
def test_jumbled_words_are_played_asked_about_or_refused(language):
    chance, vocabulary = random.Random(language), vocabulary_for(language)
    pieces = [*"1234578aaaecdkh♥-,à" * 8, *["as", "de"] * 8, *lexicon_of(vocabulary).words]
    results = set()
    for _ in range(800):
        words = chance.choices(pieces, k=chance.randint(1, 6))
        text = "".join(word + chance.choice(["", " ", " ", "  "]) for word in words)
        results.add(type(outcome(start(), text, language)))
        results.add(looks_like_move(start(), text, vocabulary=vocabulary))
    assert results == {str, list, type(None), True, False}

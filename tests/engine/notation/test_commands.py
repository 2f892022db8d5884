import pytest

from bot.engine.notation import Command, Unreadable, Verb, command_in, read, vocabulary_for
from tests.engine.boards import saying, start


@pytest.mark.parametrize("verb", Verb)
@pytest.mark.parametrize("form", ["{}", "/{}", " {}! ", "**{}**", "{}?", "{}, please", "“{}.”"])
def test_a_command_however_it_is_typed(verb, form):
    for word in (verb.name, verb.name.lower(), verb.name.title()):
        assert command_in(form.format(word)) == Command(verb, 1)


@pytest.mark.parametrize(
    "text",
    [
        "undo 3",
        "UNDO3",
        "undo x3",
        "undo three",
        "undo (3)",
        "undo 3 moves",
        "/undo count:3",
        "undo ３",
    ],
)
def test_undo_takes_a_count(text):
    assert command_in(text) == Command(Verb.UNDO, 3)


@pytest.mark.parametrize(
    "text",
    ["", "3 to cell", "undo 0", "undo -1", "undo 1.5", "hint 3", "help me", "no undo", "ﷺ" * 4000],
)
def test_anything_else_is_not_a_command(text):
    assert command_in(text) is None


@pytest.mark.parametrize(
    "text", ["undo <@1586061746>", "<:undo:1586061746>", "undo :3", "redo <3", "undo =3", "undo 8)"]
)
def test_an_id_or_a_face_is_no_count(text):
    assert command_in(text) is None


def test_among_chat_only_a_bare_word_is_a_command():
    german = vocabulary_for("de")
    for text in ("Undo", "undo.", "/undo count:2", "undo 2, please", "rückgängig", "zurück"):
        assert command_in(text, vocabulary=german, overheard=True).verb is Verb.UNDO
    french = vocabulary_for("fr")
    assert command_in("annuler s'il te plaît", vocabulary=french, overheard=True)
    assert command_in("il recommence", vocabulary=french, overheard=True) is None
    for text in (
        "restart?",
        "restart x_x",
        "restart 😂",
        "hint!",
        "“undo”",
        "undo...",
        "Tipp:",
    ):
        assert command_in(text, vocabulary=german)
        assert command_in(text, vocabulary=german, overheard=True) is None


@pytest.mark.parametrize("text", ["hint", "25, undo", "undo 25 53", "board 3"])
def test_a_command_is_never_read_as_a_move(text):
    with saying(Unreadable, "is not a move: send it by itself"):
        read(start(), text)

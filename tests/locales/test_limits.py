"""No translation is longer than Discord allows where it is used."""

import ast

import pytest

from bot.app import create_bot
from bot.chat.translator import Translator
from bot.games.settings import Setting
from bot.locales import catalogue
from bot.settings import Settings
from tests.locales.catalogues import ROOT, TRANSLATED, template, translations_in

_ROOM = {"Button": 80, "confirm": 80, "SelectOption": 100, "menu": 150, "move_box": 45}
_ROOM[Setting.__name__] = 100
_MARKS = ("_", "N_", "ngettext")
_PLACEHOLDERS = 20  # characters kept free for what fills them


def name_of(call):
    return getattr(call.func, "id", getattr(call.func, "attr", None))


def calls_in(tree, names):
    return (one for one in ast.walk(tree) if isinstance(one, ast.Call) and name_of(one) in names)


def marked_in(tree):
    first_arguments = (call.args[0] for call in calls_in(tree, _MARKS) if call.args)
    return {one.value for one in first_arguments if isinstance(one, ast.Constant)}


@pytest.fixture(scope="module")
def sources():
    return [ast.parse(file.read_text(encoding="utf-8")) for file in (ROOT / "bot").rglob("*.py")]


def test_babel_finds_every_marked_message(sources):
    """It does not look inside f-strings."""
    found = {one.id if isinstance(one.id, str) else one.id[0] for one in template()}
    assert set().union(*map(marked_in, sources)) - found == set()


@pytest.fixture(scope="module")
def limits(sources):
    """For each message, the least room of any place where it is used."""
    calls = (call for tree in sources for call in calls_in(tree, _ROOM))
    uses = ((message, _ROOM[name_of(call)]) for call in calls for message in marked_in(call))
    return dict(sorted(uses, reverse=True))


@pytest.mark.parametrize("language", TRANSLATED)
def test_labels_fit(limits, language):
    assert len(limits) > 50
    texts = {message: catalogue(language).gettext(message) for message in limits}
    room = {one: limits[one] - _PLACEHOLDERS * ("{" in one) for one in limits}
    assert [text for message, text in texts.items() if len(text) > room[message]] == []
    assert translations_in(language)[None, "Undo"] != "Undo"


def entries(payload):
    yield payload
    for part in (*payload.get("options", ()), *payload.get("choices", ())):
        yield from entries(part)


async def test_commands_are_translated_within_the_limits(sqlite_url):
    tree = create_bot(Settings(database_url=sqlite_url)).tree
    commands = [await one.get_translated_payload(tree, Translator()) for one in tree.get_commands()]
    for entry in (entry for command in commands for entry in entries(command)):
        texts = entry["name_localizations"] | entry.get("description_localizations", {})
        assert set(texts) == {"de", "es-ES", "es-419", "fr", "pt-BR"}
        assert [text for text in texts.values() if len(text) > 100] == []
    for siblings in (commands, *(command["options"] for command in commands)):
        owners = {}
        for entry in siblings:
            for locale, name in entry["name_localizations"].items():
                for taken in ((locale, name), (locale, entry["name"])):
                    assert owners.setdefault(taken, entry["name"]) == entry["name"]

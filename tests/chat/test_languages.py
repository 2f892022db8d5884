"""Who is answered in which language."""

import shutil

import pytest

from bot.locales import FOLDER, _, speaking
from bot.settings import Settings
from tests.chat.reading import alt_text, buttons, menus, text


@pytest.fixture
def english_commands():
    """Here they are synced with their translations."""


@pytest.fixture
def settings(sqlite_url):
    return Settings(database_url=sqlite_url, message_content=True)


@pytest.fixture
def clients(world, monkeypatch):
    """The locale of each member's client, and of each server, by id."""
    locales, emit = {}, world.env.backend.emit

    def with_locales(event, payload, *args, **kwargs):
        if event == "INTERACTION_CREATE":
            user_id = int(payload.get("member", payload)["user"]["id"])
            payload["locale"] = locales.get(user_id, "en-US")
            payload["guild_locale"] = locales.get(int(payload.get("guild_id") or 0), "en-US")
        return emit(event, payload, *args, **kwargs)

    monkeypatch.setattr(world.env.backend, "emit", with_locales)
    return locales


def undo_in(locale):
    with speaking(locale):
        return _("Undo")


def latest_board(channel):
    return [one for one in channel.history() if one.author.bot and not one.flags.ephemeral][-1]


@pytest.mark.parametrize(
    ("locale", "typed"),
    [
        ("es-419", "3 a la celda"),
        ("pt-BR", "3 para a celula"),
        ("fr", "3 vers la cellule"),
        ("de", "3 in die Zelle"),
    ],
)
async def test_a_members_language_is_remembered_for_typed_moves(
    world, clients, adelie, locale, typed
):
    clients[adelie.id] = locale
    await adelie.slash("play", deal=1)
    board = latest_board(world.channel)  # as redrawn, unasked, with its par
    assert undo_in(locale) in buttons(board)
    assert undo_in(locale) != "Undo"
    assert "clubs" not in alt_text(board)
    await world.restart()
    await adelie.actor.send(world.channel, typed)
    await adelie.actor.send(world.channel, "2 to 5")
    assert (await adelie.game()).game.log == "TCA 8C5"
    assert undo_in(locale) in buttons(latest_board(world.channel))


async def test_settings_overrule_the_client(world, clients, adelie):
    clients[adelie.id] = "ja"
    assert "Undo" in buttons(await adelie.slash("play", deal=1))
    panel = await adelie.slash("settings")
    menu = next(one for one in menus(panel) if "language" in one.custom_id)
    assert "Your settings" not in text(await adelie.select(panel, "fr", menu))
    assert undo_in("fr") in buttons(latest_board(world.channel))
    clients[adelie.id] = "de"
    assert undo_in("fr") in buttons(await adelie.move("3 to cell"))


async def test_shared_messages_are_in_the_servers_language(world, clients, adelie, gentoo):
    clients |= {world.channel.guild.id: "de", adelie.id: "fr", gentoo.id: "es-ES"}
    await adelie.slash("play", deal=1, together=True)
    table = await gentoo.move("3 a celda")
    assert undo_in("de") in buttons(table)
    assert "Zelle" in text(table)
    assert "celda" not in text(table)

    await adelie.slash("setup", channel=world.channel)
    assert "Spielen" in buttons(latest_board(world.channel))
    await adelie.slash("setup", language="en_GB")
    assert "Play" in buttons(latest_board(world.channel))


async def test_stats_are_in_the_language_of_whoever_asks(world, clients, adelie):
    clients |= {world.channel.guild.id: "de", adelie.id: "fr"}
    with speaking("fr"):
        assert _("No finished games yet. /play deals one.") in text(await adelie.slash("stats"))


@pytest.mark.parametrize("case", ["new", "community", "chosen", "set up before"])
async def test_a_new_server_gets_its_admins_language(world, clients, adelie, case):
    if case == "community":
        world.bot.get_guild(world.channel.guild.id).features = ["COMMUNITY"]
    elif case == "chosen":
        await adelie.slash("setup", language="en_GB")
    elif case == "set up before":
        await adelie.slash("setup", channel=world.channel)
    for locale in ("de", "fr"):
        clients[adelie.id] = locale
        await adelie.slash("setup", channel=world.channel)
        assert ("Spielen" if case == "new" else "Play") in buttons(latest_board(world.channel))


async def test_a_boards_note_does_not_stay_in_the_old_language(world, adelie):
    await adelie.slash("play", deal=1)
    assert "takes the place" in text(await adelie.slash("play", deal=2))
    panel = await adelie.slash("settings")
    await adelie.select(panel, "de", next(m for m in menus(panel) if "language" in m.custom_id))
    await world.env.advance_time(2)
    assert undo_in("de") in buttons(latest_board(world.channel))
    assert "takes the place" not in text(latest_board(world.channel))


async def test_a_changed_translation_is_synced(world, monkeypatch, tmp_path):
    def syncs():
        return sum(sent.method == "PUT" for sent in world.env.http_requests)

    await world.restart()
    assert syncs() == 1
    german = shutil.copytree(FOLDER, tmp_path / "locales") / "de.po"
    monkeypatch.setattr("bot.locales.FOLDER", german.parent)
    await world.restart()
    assert syncs() == 1
    german.write_bytes(german.read_bytes().replace(b'msgstr "spielen"', b'msgstr "spiel"'))
    await world.restart()
    assert syncs() == 2


async def test_a_date_is_read_and_offered_in_the_members_language(world, clients, adelie):
    clients[adelie.id] = "de"
    offered = await adelie.actor.autocomplete(world.channel, "daily", "date", "05.12.2025")
    assert [choice["name"] for choice in offered] == ["#339 · Fr., 5. Dez. 2025"]
    for typed in ("05.12.2025", offered[0]["name"]):
        assert "#339" in text(await adelie.slash("daily", date=typed))
    assert "1. Januar 2026" in text(await adelie.slash("daily", date="2.1.26"))

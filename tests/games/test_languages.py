"""Languages are kept in memory only for as long as nothing can have changed them."""

from bot.features.account import data
from bot.games.languages import LANGUAGE, Asker, Languages, choose_for_server
from bot.locales import ENGLISH
from bot.storage.shards import Shards

SERVER = 1 << 40


async def test_a_process_among_others_follows_their_changes(services, second_process, adelie):
    languages, asker = Languages(services.store, Shards(2, [0])), Asker(adelie.id, None, None, None)
    assert await languages.of(asker) == (ENGLISH, ENGLISH)
    await second_process.database.write(LANGUAGE.choose, adelie.id, "fr")
    assert await languages.of(asker) == ("fr", "fr")


async def test_a_lone_process_follows_its_own(services, adelie):
    languages, typed = Languages(services.store, Shards()), Asker(adelie.id, SERVER, None, None)
    assert await languages.of(typed) == (ENGLISH, ENGLISH)
    await languages.of(typed._replace(locale="de", guild_locale="fr"))
    assert await languages.of(typed) == ("de", "fr")
    await services.store.write(choose_for_server, SERVER, "es")
    assert await languages.of(typed) == ("de", "es")
    await services.store.write(data.erase, adelie.id)
    assert await languages.of(typed) == (ENGLISH, "es")

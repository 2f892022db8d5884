"""A server's language and house rules."""

import pytest

from bot.features.daily import servers
from bot.games.languages import server_languages
from tests.chat.reading import buttons, text


async def stored(world):
    """The daily's settings, and the language chosen."""

    def read(db):
        languages = db.execute(server_languages.select()).all()
        return servers.get(db, world.channel.guild.id), [row.chosen for row in languages]

    return await world.app.services.database.read(read)


@pytest.mark.parametrize("enabled", [True, False, None], ids=["on", "off", "never set up"])
async def test_a_language_is_stored_and_shown_and_changes_nothing_else(world, adelie, enabled):
    if enabled is not None:
        await adelie.slash("setup", channel=world.channel, time="9pm", enabled=enabled)
    daily, _chosen = await stored(world)
    for language in ("en_GB", "auto"):
        reply = text(await adelie.slash("setup", language=language))
        assert "Saved: the language." in reply
        assert "Language of shared messages: English" in reply
        assert await stored(world) == (daily, [language])


async def test_a_language_among_other_options_is_reported_truly(world, adelie):
    await adelie.slash("setup", channel=world.channel)
    for expected in ("Saved: the language.", "Those were the settings already."):
        assert expected in text(
            await adelie.slash("setup", channel=world.channel, language="en_GB")
        )
    both = await adelie.slash("setup", time="9pm", language="auto")
    assert "Saved: the time and the language." in text(both)


async def test_the_buttons_of_an_earlier_public_game_deal_in_private(world, adelie, gentoo):
    lounge = world.channel.guild.create_text_channel("lounge")
    await gentoo.slash("play", deal=1)
    await gentoo.at(lounge).slash("share")
    ending = await gentoo.win()
    assert not (await gentoo.game()).private
    more = await adelie.click(await adelie.slash("setup"), "More settings")
    await adelie.click(more, "Make them private")

    (shared,) = (one for one in lounge.history() if "Try this deal" in buttons(one))
    tried = await adelie.at(lounge).click(shared, "Try this deal")
    assert "Penguin #1" in text(tried)
    assert tried.flags.ephemeral
    await gentoo.click(ending, "New game")
    assert gentoo.board.id not in {message.id for message in adelie.sees()}

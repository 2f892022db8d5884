import pytest

from bot.chat import emojis
from bot.chat.escaping import escaped, escaped_name
from render.scene import Deck


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("https://a.example", "https:\u200b//a.example"),
        ("discord.gg/abc", "discord.gg\u200b/abc"),
        ("\u202e*Adélie*", r"\*Adélie\*"),
        ("try /board", "try /board"),
    ],
)
def test_text_stays_text(typed, shown):
    assert escaped(typed) == shown


async def test_a_name_gets_no_card_emojis(world):
    line = f"{escaped_name('♥Anna♥️')} played 3♥"
    await emojis.upload_suits(world.bot)
    name, card = emojis.in_text(line, Deck.TWO_COLOUR, 1000).split(" played ")
    assert name == "♥\ufe0eAnna♥️"
    assert card.startswith("3<:hearts")

"""The essence of what a member is shown, whatever its wording and layout."""

import re

import discord

_RANKS = {"ace": "A", "10": "T", "jack": "J", "queen": "Q", "king": "K"}
_SUITS = {"♣": "C", "♦": "D", "♥": "H", "♠": "S"}
_CARD = re.compile(
    rf"\b({'|'.join(_RANKS)}|[2-9AJQK])(?: of | ?<:\w*?| )?([♣♦♥♠]|club|diamond|heart|spade)",
    re.IGNORECASE,
)


def cards_in(text):
    """The code of each card named, in words, with a suit's sign or with its emoji."""
    return [
        _RANKS.get(rank.lower(), rank.upper()) + _SUITS.get(suit, suit[0].upper())
        for rank, suit in _CARD.findall(text)
    ]


def _parts(components):
    for part in components:
        yield part
        yield from _parts(getattr(part, "children", ()))
        yield from _parts(filter(None, [getattr(part, "accessory", None)]))


class Seen:
    """Some messages, read together."""

    def __init__(self, messages, *, in_place=False):
        self.messages, self.in_place = list(messages), in_place
        self.files = [file for message in self.messages for file in message.attachments]
        self.public = any(not message.flags.ephemeral for message in self.messages)
        self.buttons, self.menus = self._all(discord.Button), self._all(discord.SelectMenu)
        displays = [display.content for display in self._all(discord.TextDisplay)]
        self.text = "\n".join([*(message.content for message in self.messages), *displays]).strip()
        galleries = self._all(discord.MediaGalleryComponent)
        self.alt_text = "\n".join(item.description or "" for g in galleries for item in g.items)

    def __repr__(self):
        return f"<Seen {self.text!r} {self.alt_text!r} {[one.label for one in self.buttons]}>"

    def _all(self, kind):
        parts = _parts(part for message in self.messages for part in message.components)
        return [part for part in parts if isinstance(part, kind)]

    def shows(self, game):
        """Whether a picture has this game's columns."""
        columns = [[card.code for card in column] for column in game.position.columns if column]
        assert columns
        listed = map(cards_in, re.split(r"[.;\n]", self.alt_text))
        return all(column in listed for column in columns)  # an iterator, so in this order

    def says(self, pattern):
        return bool(re.search(pattern, self.text, re.IGNORECASE))

    def lines_about(self, member):
        """Whichever lines name this member."""
        names = f"<@{member.id}>", member.actor.name
        return "\n".join(line for line in self.text.split("\n") if any(n in line for n in names))

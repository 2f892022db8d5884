"""Reading a simulated message as a person would."""

import re
from copy import copy

import discord

_SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_EMOJI = re.compile(rf"<:({'|'.join(_SIGNS)})\w*:\d+>")
_UNSEEN = re.compile("[\ufe0e\u200b]")
_SUIT_FIRST = re.compile("^([♣♦♥♠])(10|[2-9AJQK])")
_WRAPPED = re.compile(r"\*\* \n-# \*\*| \n-# ")


def plain(words):
    """With signs for the suits' emojis."""
    return _EMOJI.sub(lambda match: _SIGNS[match[1]], words).replace("\ufe0e", "")


def _label(part):
    """Without padding, and with the suit that its emoji shows: `♣8 ② → ⑤`, `♣8 → ⑤`, `8♣ → 5`."""
    sign = plain(str(part.emoji))
    label = (sign if sign in _SIGNS.values() else "") + _UNSEEN.sub("", part.label)
    label = " ".join(label.replace("→", " → ").split())
    return label if re.search("[①-⑩🏠]", label) else _SUIT_FIRST.sub(r"\2\1", label)


def _parts(components):
    for part in components:
        yield part
        yield from _parts(getattr(part, "children", ()))


def _of(message, kind):
    message = getattr(message, "message", message)
    return [part for part in _parts(message.components) if isinstance(part, kind)]


def text(message):
    """With wrapped lines joined, and without blank ones."""
    lines = (part.content for part in _of(message, discord.TextDisplay))
    return plain(_WRAPPED.sub(" ", "\n".join(lines)).replace("\n-# \u200b", ""))


def buttons(message):
    return {_label(part): part for part in _of(message, discord.Button)}


def menus(message):
    found = [copy(menu) for menu in _of(message, discord.SelectMenu)]
    for menu in found:
        menu.options = [copy(option) for option in menu.options]
        for option in menu.options:
            option.label = _label(option)
            option.description = option.description and plain(option.description)
    return found


def alt_text(message):
    galleries = _of(message, discord.MediaGalleryComponent)
    return "\n".join(item.description for gallery in galleries for item in gallery.items)


def files(message):
    return [attachment.filename for attachment in message.attachments]

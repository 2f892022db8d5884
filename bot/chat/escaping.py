"""What members write, shown as they wrote it."""

import re

import discord

from bot.chat.emojis import as_letterforms

_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_BEFORE_PATH = re.compile(r"(?<=[\w:])(?=/)")  # an invitation is a link even with no scheme


def escaped(text: str) -> str:
    """No markup, ping or link, and no reversal of the rest of its line."""
    unlinked = _BEFORE_PATH.sub("\u200b", _DIRECTION_MARKS.sub("", text))
    plain = discord.utils.escape_markdown(unlinked, ignore_links=False)
    return discord.utils.escape_mentions(plain).replace("<", "<\u200b")


def escaped_name(name: str) -> str:
    """A heart in a name is no card, so it gets none of the deck's emojis."""
    return escaped(as_letterforms(name))

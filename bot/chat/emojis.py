"""Suits that can be read on any theme: the application's own emojis, or else plain letterforms."""

import asyncio
import logging
import math
import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from http import HTTPStatus

import discord

from bot.chat.failures import DISCORD_FAILURES
from bot.engine.cards import Suit
from render.art.emoji import draw_suit_emoji, draw_vacancy_emoji
from render.art.suits import ink, is_hollow
from render.scene import Deck

log = logging.getLogger(__name__)

NO_CARD = "□"  # begins a label in place of a suit, and takes as much room

RETRY_SECONDS = 600
_VACANCY = "empty"
_SUITS = {suit.symbol: suit for suit in Suit}
_SIGN = re.compile(f"[{''.join(_SUITS)}](?![\ufe0e\ufe0f])")  # one with a form keeps it
_CODE_OR_SIGN = re.compile(rf"```.*?```|(?<!\\)`[^`\n]+`|({_SIGN.pattern})", re.DOTALL)
_LEADING_CARD = re.compile(f"^(10|[2-9AJQK])([{''.join(_SUITS)}])")
_LETTERFORM = "\ufe0e"  # without it, a phone draws ♣ and ♠ as black emojis, even on black

# A process serves one application. This holds all of its emojis, or none.
_uploaded: dict[str, discord.PartialEmoji] = {}


@cache
def _name(suit: Suit, deck: Deck) -> str:
    """Decks that draw a suit alike share its emoji. A screen reader says the name."""
    looks = {one: (ink(suit.code, one), is_hollow(suit.code, one)) for one in Deck}
    first = next(one for one in Deck if looks[one] == looks[deck])
    return (suit.name if first is Deck.FOUR_COLOUR else f"{suit.name}_{first.name}").lower()


def pictures() -> dict[str, Callable[[], bytes]]:
    """How to draw each emoji, by its name."""
    suits = {_name(s, deck): partial(draw_suit_emoji, s.code, deck) for deck in Deck for s in Suit}
    return {**suits, _VACANCY: draw_vacancy_emoji}


async def upload_suits(client: discord.Client) -> float | None:
    """Find the emojis, and upload any that are missing. Returns when to carry on, if it must."""
    wanted = pictures()
    try:
        found = await _listed(client)
        if missing := [name for name in wanted if name not in found]:
            _uploaded.clear()  # Discord refuses a button whose emoji has been deleted
            for name in missing:
                await _upload(client, name, await asyncio.to_thread(wanted[name]))
            found = await _listed(client)
    except discord.RateLimited as error:
        return error.retry_after
    except DISCORD_FAILURES as error:
        log.warning("The suits' emojis could not be fetched: %s", type(error).__name__)
        return RETRY_SECONDS
    if wanted.keys() <= found.keys():
        _uploaded.update(found)
    else:
        log.warning("Discord refused the suits' emojis, so suits are shown as text")
    return None


async def _listed(client: discord.Client) -> dict[str, discord.PartialEmoji]:
    emojis = await client.fetch_application_emojis()
    return {one.name: discord.PartialEmoji(name=one.name, id=one.id) for one in emojis}


async def _upload(client: discord.Client, name: str, image: bytes) -> None:
    try:
        await client.create_application_emoji(name=name, image=image)
    except discord.HTTPException as error:
        if error.status != HTTPStatus.BAD_REQUEST:  # as when another process has just made it
            raise


def version() -> int:
    """Changes when the emojis do, for whoever keeps something that holds one."""
    return hash(tuple(emoji.id for emoji in _uploaded.values()))


def _emoji(sign: str, deck: Deck) -> discord.PartialEmoji | None:
    return _uploaded.get(_name(_SUITS[sign], deck))


def in_text(text: str, deck: Deck, room: int) -> str:
    """Markdown with the best suits that add no more than `room` characters. Code is left be."""

    def as_emoji(match: re.Match[str]) -> str:
        return str(_emoji(match[1], deck) or match[1] + _LETTERFORM) if match[1] else match[0]

    def as_letterform(match: re.Match[str]) -> str:
        return match[1] + _LETTERFORM if match[1] else match[0]

    if not _SIGN.search(text):
        return text
    forms = (_CODE_OR_SIGN.sub(form, text) for form in (as_emoji, as_letterform))
    return next((form for form in forms if len(form) - len(text) <= room), text)


def as_letterforms(words: str, limit: float = math.inf) -> str:
    """For where no emoji of ours belongs."""
    shown = _SIGN.sub(lambda sign: sign[0] + _LETTERFORM, words)
    return shown if len(shown) <= limit else words


def on_label(label: str, deck: Deck, limit: int) -> tuple[discord.PartialEmoji | None, str]:
    """A button or an option takes one emoji, ahead of its words.

    A card that begins the label has its suit as that emoji. Any other keeps its sign.
    """
    sign, rest, whole = _label_forms(label, limit)
    emoji = _uploaded.get(_VACANCY) if sign == NO_CARD else _emoji(sign, deck) if sign else None
    return emoji, rest if emoji else whole


@lru_cache(4096)  # a board has about 25 labels, and boards share most of them
def _label_forms(label: str, limit: int) -> tuple[str | None, str, str]:
    """The sign that begins it, and its words without that sign and with it."""
    label = _LEADING_CARD.sub(r"\2\1", label)
    sign = label[0] if label.startswith(NO_CARD) or _SIGN.match(label) else None
    rest = label[1:] if label[1:].strip() else label
    return sign, as_letterforms(rest, limit), as_letterforms(label, limit)

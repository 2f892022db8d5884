"""Stage 1: from text as keyboards and phones produce it to plain lower case."""

import re
import unicodedata
from string import ascii_lowercase

from bot.engine.notation.results import Unreadable
from bot.engine.reasons import Reason, Why

MAX_TEXT = 4000

_LOOKALIKES = {
    "♣": "♧☘🍀",
    "♦": "♢◆◇🔶🔷🔸🔹💎",
    "♥": "♡❤🖤💗💖",
    "♠": "♤",
    "-": "‐‑‒–—―−⁃➖•◦▪",
    "→": ">›»⇒⇨⇾⟶⟹➔➙➜➝➞➟➠➡➢➤⮕⭢↦▶►▸⏩👉",
    ",": ";、&|",
    "\n": "\r\v\f\x85\u2028\u2029",
    " ": "\t.。·!?:*_~`'\"‘’‚“”„«()[]{}",
    "x": "×✖",
    "10": "🔟",
    "a": "🅰",
    "b": "🅱",
    " 🏠 ": "🏠🏡",
}
_PLAYING_CARDS = {
    0x1F0A1 + 16 * row + offset: f" {rank}{suit} "
    for row, suit in enumerate("♠♥♦♣")
    for offset, rank in enumerate("a23456789tj-qk")
    if rank != "-"  # the Knight
}
_PLAIN: dict[int, str] = {
    **{ord(char): plain for plain, chars in _LOOKALIKES.items() for char in chars},
    **{ord("🇦") + index: letter for index, letter in enumerate(ascii_lowercase)},
    **dict.fromkeys(range(127995, 128000), ""),
    **_PLAYING_CARDS,
}

_KEYCAPS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SHORTCODES = {
    **{word: str(number) for number, word in enumerate(_KEYCAPS, 1)},
    **{f"regional_indicator_{letter}": letter for letter in ascii_lowercase},
    **dict.fromkeys(("arrow_right", "arrow_forward", "point_right"), "→"),
    "keycap_ten": "10",
    "clubs": "♣",
    "diamonds": "♦",
    "hearts": "♥",
    "heart": "♥",
    "spades": "♠",
    "house": "🏠",
}
# Only those that look like ours: a small "в" is a word of its own, and nothing like a "b".
_CYRILLIC = str.maketrans("АВСЕНІЈКМОРԚЅТХасԁеһіјорԛѕху", "abcehijkmopqstxacdehijopqsxy")
_SHORTCODE = re.compile(f":({'|'.join(_SHORTCODES)}):")
_COMMAND = re.compile(r"\A\s*/move\b")
_LIST_NUMBER = re.compile(r" *([0-9]{1,3})[.)] +(?!to\b|on\b|[-→])(?=\S)")
_LATIN_WORD = re.compile("[a-zß-ÿœ]{2,}")
_UNACCENTED = str.maketrans(
    {char: unicodedata.normalize("NFD", char)[0] for char in "àáâãäçèéêëìíîïñòóôõöùúûüÿ"}
    | {"œ": "oe", "ß": "ss"}
)

# Zero-width characters, variation selectors and the frame of a keycap.
_INVISIBLE = frozenset({"Cf", "Mn", "Me"})


def tidy(text: str, *, drop_accents: bool = False) -> str:
    """Lower-case letters, digits, suit signs, ``-``, ``→``, ``#``, commas, spaces and line ends.

    Any other character is left for the next stage to report. The length is checked again wherever
    one character may have become many.
    """
    if not _within_limit(text).isascii():
        # NFKC would turn an acute accent, often typed as a quote, into a combining mark.
        text = _within_limit(unicodedata.normalize("NFKC", text.replace("´", " ")))
        text = text.translate(_odd_characters(text)).translate(_CYRILLIC)
    text = _COMMAND.sub("", text.lower())
    if drop_accents:
        text = without_accents(text).replace("¡", " ")
    text = _SHORTCODE.sub(lambda match: _SHORTCODES[match[1]], text)
    return _within_limit(_without_list_numbers(text).translate(_PLAIN))


def without_accents(text: str) -> str:
    """A letter that stands alone keeps its accent: "à" is never cell A, nor "é" cell E."""
    if text.isascii():
        return text
    return _LATIN_WORD.sub(lambda word: word[0].translate(_UNACCENTED), text)


def _within_limit(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Unreadable(Reason(Why.TOO_LONG, limit=MAX_TEXT))
    return text


def _odd_characters(text: str) -> dict[int, str]:
    plain = {}
    for char in set(text):
        category = unicodedata.category(char)
        if category in _INVISIBLE:
            plain[ord(char)] = ""
        elif category == "Nd":
            plain[ord(char)] = str(unicodedata.decimal(char))
    return plain


def _without_list_numbers(text: str) -> str:
    """Drop the numbers of a numbered list, which would otherwise be read as columns."""
    lines = [line for line in text.splitlines() if line.strip()]
    items = []
    for number, line in enumerate(lines, 1):
        match = _LIST_NUMBER.match(line)
        if not match or int(match[1]) != number:
            return text
        items.append(line[match.end() :])
    return "\n".join(items) if len(items) > 1 else text

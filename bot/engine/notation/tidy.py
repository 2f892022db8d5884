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
    " ": "\t.。·!?:*_~`'\"‘’‚“”„«‹¡¿()[]{}",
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
# The bot's own suits are copied as "<:clubs:123>" or ":clubs_two_colour:".
_SHORTCODE = re.compile(
    rf"<?:(clubs|diamonds|hearts|spades)\w{{0,20}}:(?:[0-9]+>)?|:({'|'.join(_SHORTCODES)}):"
)
# Faces and cheers. Any other emoji may say something, as ⬅ and 🆓 do, so it is reported.
DECORATION = re.compile(
    r"[😀-😿🙂🙃🙌🙏🤔🤗🤞🤣🤩🥰🥳👍👌👏💪💡🎉🔥✨✅✔🐧]|(?<!\S)(?::[dp3]|xd|<3)(?!\S)",
    re.IGNORECASE,
)
QUESTION = re.compile("[?？¿⁉🤔]")
# It would turn "´", often typed as a quote, into a combining mark, "2ª" into "2a" and "8②" into 82.
_SPOILT_BY_NFKC = str.maketrans(
    {"´": " ", "ª": "°", "º": "°"} | {ringed: f" {ringed} " for ringed in "①②③④⑤⑥⑦⑧⑨⑩"}
)
_COMMAND = re.compile(r"\A\s*/move\b")
# At the start of a line or, since a slash command joins lines, before a number or a suit.
_LIST_NUMBER = re.compile(
    r"^ *([0-9]{1,3})[.):] +(?!to\b|on\b|[-→])(?=\S)|(?<= )([0-9]{1,3})[.)] +(?=[0-9♣♦♥♠])",
    re.MULTILINE,
)
_LATIN_WORD = re.compile("[a-zß-ÿœ]{2,}")
_UNACCENTED = str.maketrans(
    {char: unicodedata.normalize("NFD", char)[0] for char in "àáâãäçèéêëìíîïñòóôõöùúûüÿ"}
    | {"œ": "oe", "ß": "ss"}
)

# Zero-width characters, variation selectors and the frame of a keycap.
_INVISIBLE = frozenset({"Cf", "Mn", "Me"})


def tidy(text: str) -> str:
    """Lower-case letters, digits, suit signs, ``-``, ``→``, ``#``, commas, spaces and line ends.

    Any other character is left for the next stage to report. The length is checked again wherever
    one character may have become many.
    """
    if not _within_limit(text).isascii():
        if "«" in text or "‹" in text:  # alone, a closing mark is an arrow
            text = re.sub("[»›]", " ", text)
        text = _within_limit(unicodedata.normalize("NFKC", text.translate(_SPOILT_BY_NFKC)))
        text = text.translate(_odd_characters(text)).translate(_CYRILLIC)
    text = DECORATION.sub(" ", without_accents(_COMMAND.sub("", text.lower())))
    text = _SHORTCODE.sub(lambda match: _SHORTCODES[match[1] or match[2]], text)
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
    numbers = [int(opening or later) for opening, later in _LIST_NUMBER.findall(text)]
    is_list = numbers[1:] and numbers == [*range(1, len(numbers) + 1)]
    return _LIST_NUMBER.sub("\n", text) if is_list and _LIST_NUMBER.match(text.strip()) else text

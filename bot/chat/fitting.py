"""Fitting words and buttons to a small phone, on which Discord would wrap them as it likes."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.chat.layout import Panel, small
from bot.games.actions import Button

ROW = 268  # pixels: a 360 px phone has 272
BUTTON_GAP = 8

_EM = 14  # pixels, of a label and of small print
_BUTTON_PADDING, _BUTTON_EMOJI, _NARROWEST_BUTTON = 24, 28, 60
# In hundredths of an em, as in Noto Sans. Discord's own font and those of phones are narrower.
_LETTERS = {
    0: "\u200b\ufe0f",
    17: "\u2006",
    25: "\u2005",
    27: " \xa0ijlíJ.,:;!·'’",
    36: "Ift()-",
    41: "r",
    50: "\u2002cszvxy–",
    57: "0123456789aekáéèêãäEFLSTZ",
    63: "bdghnopquóõöúüñABCKPRVXY",
    78: "wDGHNOQU",
    94: "mMW",
    100: "→♣♦♥♠…①②③④⑤⑥⑦⑧⑨⑩",
}
_WIDTHS = {letter: width for width, letters in _LETTERS.items() for letter in letters}
_OTHER_LETTER, _OTHER_SIGN = 63, 125
_MEDIUM, _BOLD, _CODE = 1.03, 1.1, 1.25
# In pixels: only the reader's client knows what a member, a channel or a time will read as.
_TAGS = {"<@": 190, "<#": 160, "<t": 130}
_TAG = re.compile(r"(<[@#t])[\d:a-zA-Z]+>")
_WORD = re.compile(r"(?:`[^`]*`| → |[^ ])+")
_BLANK = "\u200b"


def width_of(text: str) -> int:
    """In hundredths of an em."""
    return sum(_WIDTHS.get(one, _OTHER_LETTER if one < "\u2100" else _OTHER_SIGN) for one in text)


def _pixels(text: str, weight: float = 1) -> float:
    return width_of(text) * weight * _EM / 100


@lru_cache(1024)
def button_width(label: str) -> float:
    words, suits = re.subn("[♣♦♥♠□]", "", label)
    width = _BUTTON_PADDING + suits * _BUTTON_EMOJI + _pixels(words, _MEDIUM)
    return max(width, _NARROWEST_BUTTON)


def fill_row(row: list[Button], offered: Iterable[Button]) -> list[Button]:
    """Add to a row each button that it has room for, and return the others."""
    left_over: list[Button] = []
    for button in offered:
        width = sum(button_width(one.label) + BUTTON_GAP for one in (*row, button)) - BUTTON_GAP
        (row if width <= ROW else left_over).append(button)
    return left_over


def add_in_rows(panel: Panel, *buttons: Button | None) -> Panel:
    """In as many rows as they need."""
    waiting = list(filter(None, buttons))
    while waiting:
        row = waiting[:1]
        waiting = fill_row(row, waiting[1:])
        panel.buttons(*row, in_a_row=len(row))
    return panel


@lru_cache(2048)
def _word_width(word: str, in_bold: bool) -> float:
    weight = _CODE if "`" in word else _BOLD if in_bold or "**" in word else 1
    letters = re.sub(r"[*`]", "", _TAG.sub("", word))
    return _pixels(letters, weight) + sum(_TAGS[tag] for tag in _TAG.findall(word))


def _wrapped(paragraph: str) -> list[str]:
    """Lines of small print. Each but the last ends in a space, and closes what it set in bold."""
    lines, line, used, in_bold = [], "", 0.0, False
    for word in re.split("(?<= ·) ", paragraph) if " · " in paragraph else _WORD.findall(paragraph):
        width = _word_width(word, in_bold)
        if line and used + width > ROW:
            mark = "**" if in_bold else ""
            lines.append(f"{line.rstrip()}{mark} ")
            line, used = mark, 0
        line, used = f"{line}{word} ", used + width + _pixels(" ")
        in_bold ^= word.count("**") % 2 == 1
    return [*lines, line.rstrip()]


def in_lines(count: int, texts: Iterable[str | None]) -> str:
    """Exactly so many lines of small print, at any width. Earlier paragraphs have the first claim.

    A paragraph with no room is left out, but the first and the last are cut short.
    """
    paragraphs = "\n".join(filter(None, texts)).splitlines()
    lines: list[str] = []
    for number, paragraph in enumerate(paragraphs, 1):
        wrapped = _wrapped(paragraph.removeprefix(small("")))
        if number in (1, len(paragraphs)) or len(lines) + len(wrapped) <= count:
            lines += wrapped
    return "\n".join(map(small, [*lines, *[_BLANK] * count][:count])).rstrip(" ·")

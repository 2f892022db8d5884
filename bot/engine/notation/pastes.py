"""What comes with a pasted solution: a header, or Freecell Solver's banner and sentences.

These are other programs' words, so they are not part of a vocabulary.
"""

import re

from bot.engine.notation.results import Refused, Unreadable
from bot.engine.reasons import Reason, Why
from bot.engine.variants import VARIANTS, Variant

_GAMES = {variant.name.lower().replace("'", " "): variant for variant in VARIANTS.values()}
_MOVE = r"(?:[0-9]{1,2}[0-9a-hk]{1,2}|[a-hk][0-9h]{1,2})(?:v[1-9a-d])?\b"
# A slash command joins a paste's lines, so three moves end a header as a new line does.
_HEADER = re.compile(
    rf"""\s*(?P<title>
          (?P<game>{"|".join(map(re.escape, _GAMES))})?[ ]{{0,4}}
          (?:(?:game|deal)[ ]{{0,4}}\#?|\#)[ ]{{0,4}}
          (?P<deal>[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,3}}|[0-9]{{1,10}})\b
        )
        (?P<name>.{{0,100}}?)(?=\n|\Z|(?<=[ ]){_MOVE}[ ]+{_MOVE}[ ]+{_MOVE})""",
    re.VERBOSE,
)
_STARTS_WITH_MOVE = re.compile(rf"\s*{_MOVE}")
_SOLVER_TRIMMINGS = re.compile(
    r"(?:-=){3,}-?|={5,}|this game is solveable|total number of states checked is [0-9]+"
    r"|this scan generated [0-9]+ states"
)
_SOLVER_MOVE = re.compile(
    r"move (?:a card|(1[0-3]|[1-9]) cards) from (stack [0-9]|freecell [0-7])"
    r" to (stack [0-9]|freecell [0-7]|the foundations)\b"
)


def unwrapped(text: str, variant: Variant, deal: int | None) -> tuple[str, bool]:
    """A tidy text's moves alone, and whether anything marked them as pasted."""
    body = _without_header(text, variant, deal)
    body, trimmings = _SOLVER_TRIMMINGS.subn(" ", body)
    if sentence := _SOLVER_MOVE.search(body):
        # Typed by hand, the same sentence would count from 1.
        is_sure = trimmings or "stack 0" in body or "freecell 0" in body
        if not is_sure or _SOLVER_MOVE.sub("", body).strip(", \n"):
            raise Unreadable(Reason(Why.COUNTS_FROM_ZERO, text=sentence[0]))
        body = _SOLVER_MOVE.sub(_in_standard_notation, body)
    return body.replace("#", " "), body != text


def _without_header(text: str, variant: Variant, deal: int | None) -> str:
    if not (header := _HEADER.match(text)):
        return text
    body = text[header.end() :]
    if header["name"].strip() and not _STARTS_WITH_MOVE.match(_SOLVER_TRIMMINGS.sub("", body)):
        return text  # "#3 to cell"
    is_this_deal = deal in (None, int(header["deal"].replace(",", "")))
    if not is_this_deal or _GAMES.get(header["game"], variant) != variant:
        raise Refused(Reason(Why.OTHER_DEAL, text=header["title"], game=variant.name))
    return body


def _in_standard_notation(sentence: re.Match[str]) -> str:
    count, source, target = sentence.groups()
    return _label(source) + _label(target) + (f"v{int(count):x}" if count else "")


def _label(place: str) -> str:
    kind, slot = place.split()
    if kind == "the":
        return "h"
    return str(int(slot) + 1) if kind == "stack" else "abcdefgk"[int(slot)]

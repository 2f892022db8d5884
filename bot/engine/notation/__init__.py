"""Reading moves as people type them.

Text is tidied (`normalise`), cut into atoms (`lexer`), parsed into every phrase it could hold
(`grammar`), and played against the position (`search`), which settles most doubts.
"""

from bot.engine.notation.chatter import looks_like_move
from bot.engine.notation.errors import Ambiguous, Refused, Unreadable
from bot.engine.notation.normalise import MAX_TEXT
from bot.engine.notation.reader import read
from bot.engine.notation.reading import Reading, describe

__all__ = [
    "MAX_TEXT",
    "Ambiguous",
    "Reading",
    "Refused",
    "Unreadable",
    "describe",
    "looks_like_move",
    "read",
]

"""The three ways in which a text can fail: malformed, illegal or ambiguous."""

from bot.engine.errors import IllegalMove, RuleError
from bot.engine.moves import Move
from bot.engine.notation.reading import Reading

LONGEST_QUOTE = 32


class Unreadable(RuleError):
    """The text is not move notation."""

    def __init__(self, message: str, suggestion: Move | None = None) -> None:
        super().__init__(message)
        self.suggestion = suggestion  # legal now, and stands for the whole text


class Refused(IllegalMove):
    """The text is understood, but no reading of it is legal."""

    def __init__(self, message: str, suggestion: Move | None = None) -> None:
        super().__init__(message)
        self.suggestion = suggestion  # legal now, and stands for the whole text


class Ambiguous(RuleError):
    """The text has legal readings that differ."""

    def __init__(
        self, message: str, readings: tuple[Reading, ...], labels: tuple[str, ...]
    ) -> None:
        super().__init__(message)
        self.readings = readings
        self.labels = labels  # one for each reading, fit for a button


def quote(text: str) -> str:
    text = " ".join(text.split())
    shown = "".join(char if char.isprintable() else "�" for char in text[:LONGEST_QUOTE])
    return f"“{shown}{'…' if len(text) > LONGEST_QUOTE else ''}”"


def blame(number: int, text: str, reason: str) -> str:
    """The reason, with the move that it is about."""
    return f"Move {number} ({quote(text)}): {reason}"


def did_you_mean(meant: object | None) -> str:
    return f" Did you mean {meant}?" if meant else ""

"""Choosing, among the readings that failed, the failure to report."""

from typing import NamedTuple

from bot.engine.notation.errors import Refused, blame, did_you_mean
from bot.engine.notation.lines import Line
from bot.engine.notation.meaning import why_not
from bot.engine.notation.phrases import Phrase
from bot.engine.notation.suggestions import likely_move


class DeadEnd(NamedTuple):
    """A phrase that means nothing after a line."""

    line: Line
    phrase: Phrase
    is_last: bool

    def refusal(self) -> Refused:
        position = self.line.position
        meant = likely_move(position, self.phrase)
        reason = why_not(position, self.phrase) + did_you_mean(meant)
        if self.is_last and not self.line.length:
            return Refused(reason, meant)
        return Refused(blame(self.line.length + 1, self.phrase.text, reason))

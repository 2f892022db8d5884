"""Why the engine says no. Every message is written for a player."""


class RuleError(ValueError):
    """The rules, or a stated limit, do not allow what was asked."""


class IllegalMove(RuleError):
    """The move is understood, but cannot be played in this position."""

"""Reading moves as people type them, in four stages.

1. `tidy`: characters, as keyboards and phones produce them, become plain text.
2. `tokens`: plain text becomes clauses of tokens, by the words of a `vocabulary`.
3. `cuts`: a clause is cut into `phrases`, made of `terms`, in every way that the grammar allows.
4. `search`: the cuts are played, each phrase for its `meaning`, and the legal ones remain.

A pasted solution loses its header (`pastes`) and skips stages 2 and 3 (`solutions`). A text that
fails gets `suggestions`. `reader` runs the stages; `chatter` and `commands` sort out other text.
"""

from bot.engine.notation.chatter import could_be_move, looks_like_move
from bot.engine.notation.commands import Command, command_in
from bot.engine.notation.languages import vocabulary_for
from bot.engine.notation.reader import read
from bot.engine.notation.results import Ambiguous, Reading, Refused, Unreadable
from bot.engine.notation.tidy import MAX_TEXT
from bot.engine.notation.vocabulary import Verb, Vocabulary

__all__ = [
    "MAX_TEXT",
    "Ambiguous",
    "Command",
    "Reading",
    "Refused",
    "Unreadable",
    "Verb",
    "Vocabulary",
    "command_in",
    "could_be_move",
    "looks_like_move",
    "read",
    "vocabulary_for",
]

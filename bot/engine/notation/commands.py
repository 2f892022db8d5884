"""The words that are typed where moves are, but ask for something else."""

import re
from typing import NamedTuple

from bot.engine.notation.tidy import tidy
from bot.engine.notation.tokens import ARTICLES, lexicon_of
from bot.engine.notation.vocabulary import ENGLISH, Kind, Verb, Vocabulary

_LONGEST_COMMAND = 60
_COUNTED = (Verb.UNDO, Verb.REDO)
# An id in Discord's markup, or a face such as <3, :3 or 8)
_NOT_A_COUNT = re.compile(r"<|(?<!\w)[:;=][0-9]|^[^(]*[0-9]\)")
_BARE = re.compile(r"/?[^\W_]+((['’:]|,? +|,)[^\W_]+)*\.?")


class Command(NamedTuple):
    verb: Verb
    times: int = 1  # more only for undo and redo


def command_in(
    text: str, *, vocabulary: Vocabulary = ENGLISH, overheard: bool = False
) -> Command | None:
    """The command that is the whole of this text: ``Hint!``, ``/undo 3``.

    Among chat it must be bare and come first, since ``restart?`` is said to the others.
    """
    if len(text := text.strip()) > _LONGEST_COMMAND or _NOT_A_COUNT.search(text):
        return None
    lexicon = lexicon_of(vocabulary)
    words = lexicon.command_word.findall(tidy(text))
    if overheard:
        opens_with_verb = words and words[0] in lexicon.verbs.keys() - lexicon.everyday
        if not (opens_with_verb and _BARE.fullmatch(text)) or lexicon.has(words, Kind.ASIDE):
            return None
    match [word for word in words if word not in lexicon.command_padding]:
        case [word] if word in lexicon.verbs:
            return Command(lexicon.verbs[word])
        case [word, amount] if lexicon.verbs.get(word) in _COUNTED:
            at = words.index(amount)
            if lexicon.has(words[at - 1 : at + 2], *ARTICLES):
                return None  # "undo the 8" and "undo 3a" name a move, not a number of moves
            (spelled,) = lexicon.words.get(amount, {}).get(Kind.NUMBER, [0])
            if times := int(amount) if amount.isascii() and amount.isdigit() else spelled:
                return Command(lexicon.verbs[word], times)
    return None

"""Asking which of several readings was meant."""

from bot.engine.cards import Card
from bot.engine.errors import RuleError
from bot.engine.moves import Place
from bot.engine.notation.errors import Ambiguous, Unreadable, quote
from bot.engine.notation.lines import Line
from bot.engine.notation.phrases import Phrase
from bot.engine.notation.reading import describe
from bot.engine.rules import Step

MOST_READINGS = 13  # the lengths of the longest run
LONGEST_LABEL = 80
_MOST_READINGS_LISTED = 4
_MOST_MOVES_IN_LABEL = 4  # more than fit

_Entry = tuple[Phrase, Step | Card]


def question(lines: list[Line]) -> RuleError:
    """The error for complete legal lines that differ."""
    if len(lines) > MOST_READINGS:
        return too_many_readings(lines)
    histories = [line.history() for line in lines]
    subject, fork = _fork(histories)
    labels = _labels(histories)
    if _is_choice_of_length(fork):
        phrase, step = fork[0]
        assert isinstance(step, Step)
        count = len(step.before.find(step.move.card)[1])
        message = (
            f"{subject} doesn't say how many cards to move. Give the number, as in"
            f" {quote(f'{phrase.text} x{count}')}, or the card, as in"
            f" “{step.move.card} to {step.move.to.label}”."
        )
    elif len(lines) <= _MOST_READINGS_LISTED:
        message = f"{subject} could mean {' or '.join(f'“{label}”' for label in labels)}."
    else:
        message = f"{subject} is one of several moves here that can be read in more than one way."
    return Ambiguous(message, tuple(line.reading() for line in lines), labels)


def too_many_readings(lines: list[Line]) -> Unreadable:
    subject, _ = _fork([line.history() for line in lines])
    return Unreadable(
        f"{subject} is the first of too many moves that can be read in more than one way."
        " Send fewer at once, or name each card and its place, as in “8♣ to 5”."
    )


def _fork(histories: list[list[_Entry]]) -> tuple[str, list[_Entry]]:
    """The move at which the lines part, named for a message, and how each line takes it."""
    rounds = list(zip(*histories, strict=False))
    differing = (
        index
        for index, entries in enumerate(rounds)
        if len({_effect(outcome) for _, outcome in entries}) > 1
    )
    index = next(differing, len(rounds) - 1)
    fork = list(rounds[index])
    said = quote(max((phrase.text for phrase, _ in fork), key=len))
    is_alone = any(len(history) == 1 for history in histories)
    return (said if is_alone else f"Move {index + 1} ({said})"), fork


def _effect(outcome: Step | Card) -> str:
    """What happened, leaving out which cell was taken."""
    return outcome.move.text if isinstance(outcome, Step) else outcome.code


def _is_choice_of_length(fork: list[_Entry]) -> bool:
    moves = {outcome.move for _, outcome in fork if isinstance(outcome, Step)}
    phrases = {phrase for phrase, _ in fork}
    one_route = len(phrases) == len({move.to for move in moves}) == 1
    return one_route and len(moves) > 1 and isinstance(fork[0][0].source, Place)


def _labels(histories: list[list[_Entry]]) -> tuple[str, ...]:
    """For each line, its moves that not every line has."""
    effects = [{_effect(outcome) for _, outcome in history} for history in histories]
    shared = set.intersection(*effects)
    labels = []
    for history in histories:
        own = [outcome for _, outcome in history if _effect(outcome) not in shared]
        labels.append(", ".join(map(_told, own[:_MOST_MOVES_IN_LABEL] or [history[-1][1]])))
    if len({_shortened(label) for label in labels}) < len(labels):
        labels = [f"({number}) {label}" for number, label in enumerate(labels, 1)]
    return tuple(map(_shortened, labels))


def _told(outcome: Step | Card) -> str:
    return describe(outcome) if isinstance(outcome, Step) else f"{outcome} is home: no move"


def _shortened(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"

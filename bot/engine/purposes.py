"""Why a move is played: what the rest of a winning line does with what the move freed."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from bot.engine.cards import Card, card_of
from bot.engine.moves import CELL, COLUMN, HOME, Place
from bot.engine.position import Position
from bot.engine.rules import Step, longest_move

_SOON = 4  # steps: a card dug out for home this soon matters more than those on the way to it
_AHEAD = 40  # steps: no player could connect a move with anything further off


class Means(Enum):
    """What the move does."""

    UNCOVERS = auto()  # `card`
    DIGS = auto()  # towards `card`, which is still covered
    PLACES = auto()  # `card` at the end of a column
    EMPTIES = auto()  # its column
    CLEARS = auto()  # a card from its column, which the line goes on to empty
    FREES_CELL = auto()
    SENDS_HOME = auto()
    PLAYS = auto()  # nothing more can be said of the move itself


class End(Enum):
    """What the line makes of that."""

    HOME = auto()  # `card` goes home
    HOME_AFTER = auto()  # the same, but `other` has yet to go before it
    HOME_FROM_CELL = auto()  # `card` goes home from a cell
    HOME_FREEING = auto()  # `card` goes home, uncovering `freed`
    HOME_EMPTYING = auto()  # `card` goes home, emptying `column`
    BEAK = auto()  # `card` is the beak, and goes home
    CASCADE = auto()  # `size` cards go home by themselves at once
    MOVES = auto()  # `card` goes onto `other`
    MOVES_LATER = auto()  # the same, but `other` is not ready for it yet
    MOVES_EMPTYING = auto()  # `card` goes onto `other`, emptying `column`
    MOVES_FREEING = auto()  # `card` goes onto `other`, uncovering `freed`, which soon goes home
    FILLS = auto()  # `card` goes to `column`, which is empty by then
    TAKES = auto()  # `other` goes onto `card`, uncovering `freed`
    TAKES_EMPTYING = auto()  # `other` goes onto `card`, emptying `column`
    TAKES_FROM_CELL = auto()  # `other` goes onto `card`, from a cell
    LAST_CELL = auto()  # `card` takes the last free cell
    ROOM = auto()  # the run from `card` could not move without the space
    WINS = auto()
    NOTHING = auto()


class Purpose(NamedTuple):
    means: Means
    end: End
    wait: int = 0  # the place in the line of the step that bears it out
    card: Card | None = None
    other: Card | None = None
    freed: Card | None = None
    column: Place | None = None
    size: int = 0  # cards moved by the move that bears it out, or by a cascade


class _Play(NamedTuple):
    """One move of the line, the player's or an automatic one."""

    wait: int
    pile: tuple[Card, ...]
    source: Place
    under: Card | None  # what it uncovers
    to: Place
    onto: Card | None


def purpose_of(line: Sequence[Step]) -> Purpose:
    """The purpose of the first step of a line, which must have at least one."""
    if line[0].after.won:
        return Purpose(Means.PLAYS, End.WINS)
    first, *later = _plays(line[:_AHEAD])
    if first.source.zone is CELL:
        found = [_built_on(first, later), _cell_used(line, first, later)]
    elif first.under:
        found = [_dug(line, first, later)]
    else:
        found = [_column_used(line, first, later, Means.EMPTIES)]
    if first.to == HOME:
        found.append(_followed_home(line[0], later))
    elif first.source.zone is COLUMN and not (found[0] and found[0].wait <= _SOON):
        found.append(_built_on(first, later))  # a lesser reason: the card was exposed already
    if soonest := min(filter(None, found), key=lambda purpose: purpose.wait, default=None):
        return soonest
    if first.source.zone is CELL:
        return Purpose(Means.FREES_CELL, End.NOTHING)
    if first.under:
        return Purpose(Means.UNCOVERS, End.NOTHING, card=first.under)
    return Purpose(Means.EMPTIES, End.NOTHING, column=first.source)


def _plays(line: Sequence[Step]) -> Iterator[_Play]:
    for wait, step in enumerate(line):
        columns = step.before.columns
        card, to = step.move
        source, pile = step.before.find(card)
        target = columns[to.slot] if to.zone is COLUMN else ()
        onto = target[-1] if target else None
        yield _Play(wait, pile, source, _under(step.before, source, card), to, onto)
        for gone in step.automatic:
            if gone in pile:
                yield _Play(wait, (gone,), to, _before(gone, (*target, *pile)), HOME, None)
            else:
                place = step.before.find(gone)[0]
                yield _Play(wait, (gone,), place, _under(step.before, place, gone), HOME, None)


def _under(position: Position, place: Place, card: Card) -> Card | None:
    return _before(card, position.columns[place.slot]) if place.zone is COLUMN else None


def _before(card: Card, cards: tuple[Card, ...]) -> Card | None:
    index = cards.index(card)
    return cards[index - 1] if index else None


def _touching(place: Place, plays: list[_Play]) -> Iterator[_Play]:
    return (play for play in plays if place in (play.source, play.to))


def _dug(line: Sequence[Step], first: _Play, later: list[_Play]) -> Purpose | None:
    """Follow the column down, past cards that are only parked, to one that is used."""
    plays = list(_touching(first.source, later))
    leaving = list(takewhile(lambda play: play.source == first.source, plays))
    use = next((play for play in plays if play.to.zone is not CELL), None)
    if use is None or (use.to == first.source and use.onto is None):
        emptied = bool(leaving) and leaving[-1].under is None
        return _column_used(line, leaving[-1], later, Means.CLEARS) if emptied else None
    if use.to == first.source:
        return _taken(Means.UNCOVERS if use.onto == first.under else Means.DIGS, use)
    means = Means.UNCOVERS if first.under in use.pile else Means.DIGS
    if use.to == HOME:
        return _gone_home(means, use, line[0])
    prize = next((play for play in leaving if play.to == HOME and play.wait <= _SOON), None)
    if prize and means is Means.UNCOVERS and use.onto and prize.pile[0] == use.under:
        return _moved(means, use, line[0].after)._replace(end=End.MOVES_FREEING, freed=use.under)
    return _gone_home(Means.DIGS, prize, line[0]) if prize else _moved(means, use, line[0].after)


def _gone_home(means: Means, play: _Play, step: Step) -> Purpose:
    card = play.pile[0]
    purpose = Purpose(means, End.HOME, play.wait, card, size=1)
    if card == step.after.beak:
        return purpose._replace(end=End.BEAK)
    if not play.wait and len(step.automatic) > 1:
        return purpose._replace(end=End.CASCADE, size=len(step.automatic))
    if play.wait and not step.after.goes_home(card):
        return purpose._replace(end=End.HOME_AFTER, other=card_of(card.rank - 1, card.suit))
    return purpose


def _moved(means: Means, play: _Play, now: Position) -> Purpose:
    purpose = Purpose(means, End.MOVES, play.wait, play.pile[0], play.onto, size=len(play.pile))
    if not play.onto:
        return purpose._replace(end=End.FILLS, column=play.to)
    if not play.under:
        return purpose._replace(end=End.MOVES_EMPTYING, column=play.source)
    ready = now.columns[play.to.slot][-1:] == (play.onto,)
    return purpose if ready else purpose._replace(end=End.MOVES_LATER)


def _taken(means: Means, play: _Play) -> Purpose:
    purpose = Purpose(means, End.TAKES, play.wait, play.onto, play.pile[0], size=len(play.pile))
    if play.source.zone is CELL:
        return purpose._replace(end=End.TAKES_FROM_CELL)
    if play.under:
        return purpose._replace(freed=play.under)
    return purpose._replace(end=End.TAKES_EMPTYING, column=play.source)


def _built_on(first: _Play, later: list[_Play]) -> Purpose | None:
    play = next(_touching(first.to, later), None)
    return _taken(Means.PLACES, play) if play and play.onto == first.pile[-1] else None


def _followed_home(step: Step, later: list[_Play]) -> Purpose | None:
    suit = step.move.card.suit
    if len(step.automatic) > 1:
        return Purpose(Means.SENDS_HOME, End.CASCADE, size=len(step.automatic))
    play = next((play for play in later if play.to == HOME and play.pile[0].suit == suit), None)
    if play is None:
        return None
    purpose = Purpose(Means.SENDS_HOME, End.HOME, play.wait, play.pile[0], size=1)
    if play.source.zone is CELL:
        return purpose._replace(end=End.HOME_FROM_CELL)
    if play.under:
        return purpose._replace(end=End.HOME_FREEING, freed=play.under)
    return purpose._replace(end=End.HOME_EMPTYING, column=play.source)


def _cell_used(line: Sequence[Step], first: _Play, later: list[_Play]) -> Purpose | None:
    """The first move that could not be played if the card had stayed in its cell."""
    card = first.pile[0]
    for play in takewhile(lambda play: play.pile[0] != card, later):
        position, count = line[play.wait].before, len(play.pile)
        if play.to.zone is CELL and position.cells.count(None) == 1:
            return Purpose(Means.FREES_CELL, End.LAST_CELL, play.wait, play.pile[0], size=1)
        if count > 1 and None in position.cells:
            fewer = (None,) * (position.cells.count(None) - 1)
            if count > longest_move(position._replace(cells=fewer), play.to):
                return Purpose(Means.FREES_CELL, End.ROOM, play.wait, play.pile[0], size=count)
    return None


def _column_used(
    line: Sequence[Step], last: _Play, later: list[_Play], means: Means
) -> Purpose | None:
    """The first move into the column that `last` emptied, or that needs it to be empty."""
    column = last.source
    for play in later:
        if play.wait <= last.wait or play.to.zone is not COLUMN:
            continue
        card, count, position = play.pile[0], len(play.pile), line[play.wait].before
        if play.to == column:
            return Purpose(means, End.FILLS, play.wait, card, column=column, size=count)
        if count > 1:
            columns = [*position.columns]
            columns[column.slot] = last.pile
            if count > longest_move(position._replace(columns=tuple(columns)), play.to):
                return Purpose(means, End.ROOM, play.wait, card, column=column, size=count)
    return None

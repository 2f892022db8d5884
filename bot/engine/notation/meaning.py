"""The moves that one phrase could mean in a position, or why it means none."""

from collections.abc import Iterator
from itertools import islice
from typing import TypeGuard

from bot.engine import rules
from bot.engine.cards import Card, Suit, rank_label
from bot.engine.moves import HOME, Move, Place, Zone, cell, column
from bot.engine.notation.phrases import Phrase, Rank, Term, Whichever
from bot.engine.notation.vocabulary import WHOLE_RUN
from bot.engine.options import best_of, moves_of
from bot.engine.position import Position
from bot.engine.variants import EmptyColumn


class _Impossible(Exception):
    """The phrase names something that is not there."""


def meanings(position: Position, phrase: Phrase) -> Iterator[Move]:
    """The legal moves that fit the phrase, longest run first."""
    try:
        cards = _cards(position, phrase)
        if phrase.target is None:
            return iter(_best_moves(position, phrase, cards))
        attempts = _attempts(position, cards, phrase.target)
    except _Impossible:
        return iter(())
    # Ruling out misfits first spares a long run the wording of an objection to each card.
    moves = (
        move
        for move in attempts
        if _fits(position, move) and rules.objection(position, move) is None
    )
    return islice(moves, 1 if phrase.size == WHOLE_RUN else None)


def why_not(position: Position, phrase: Phrase) -> str:
    """Why a phrase has no meanings, in the game's terms."""
    if position.won:
        return "The game is already won."
    try:
        cards = _cards(position, phrase)
        if phrase.target is None:
            return _why_stuck(position, cards)
        attempts = _attempts(position, cards, phrase.target)
    except _Impossible as impossible:
        return str(impossible)
    # The most telling objection is to the card that would fit, or else to the exposed one.
    nearest = max(reversed(attempts), key=lambda move: _fits(position, move))
    reason = rules.objection(position, nearest) or ""
    if _may_have_meant_a_column(phrase.target) and not _fits(position, nearest):
        return f"{_no_such_column(position, phrase.target.rank)} {reason}"
    return reason


def _may_have_meant_a_column(term: Term) -> TypeGuard[Rank]:
    return isinstance(term, Rank) and rank_label(term.rank).isdigit()


def _no_such_column(position: Position, number: int) -> str:
    return f"There is no column {number}: the columns are 1 to {len(position.columns)}."


def movers(position: Position, phrase: Phrase) -> list[Card]:
    """The cards that the phrase may be asking to move, whether or not they can."""
    try:
        return _cards(position, phrase)
    except _Impossible:
        return []


def _cards(position: Position, phrase: Phrase) -> list[Card]:
    source = phrase.source
    if isinstance(source, Place):
        cards = _cards_at(position, source, phrase)
    elif isinstance(source, Card):
        cards = [source]
    elif isinstance(source, Rank):
        cards = _free_cards_of_rank(position, source.rank)
    elif not (cards := [card for card in position.cells if card]):
        raise _Impossible("No cell holds a card.")
    if phrase.origin is not None:
        cards = _only_from(position, cards, phrase.origin)
    if phrase.size not in (None, WHOLE_RUN):
        counted = [card for card in cards if len(position.find(card)[1]) == phrase.size]
        if not counted:
            raise _Impossible(_wrong_count(position, cards[0], phrase.size or 0))
        cards = counted
    return cards


def _cards_at(position: Position, place: Place, phrase: Phrase) -> list[Card]:
    if place.zone is Zone.FOUNDATION:
        raise _Impossible("Cards never leave a foundation.")
    _check_exists(position, place)
    if place.zone is Zone.CELL:
        if card := position.cells[place.slot]:
            return [card]
        raise _Impossible(f"Cell {place.label} is empty.")
    pile = position.columns[place.slot]
    if not pile:
        raise _Impossible(f"Column {place.label} is empty.")
    if _takes_one_card(phrase.target) and phrase.size in (None, WHOLE_RUN):
        return [pile[-1]]
    return list(rules.exposed_run(position.variant, pile))


def _takes_one_card(target: Term | None) -> bool:
    if isinstance(target, Place):
        return target.zone is not Zone.COLUMN
    return target is Whichever.CELL


def _check_exists(position: Position, place: Place) -> None:
    columns, cells = len(position.columns), len(position.cells)
    if place.zone is Zone.COLUMN and not 0 <= place.slot < columns:
        raise _Impossible(_no_such_column(position, place.slot + 1))
    if place.zone is Zone.CELL and place.slot >= cells:
        if not cells:
            raise _Impossible("This game has no cells.")
        known = f"the cells are A to {cell(cells - 1).label}" if cells > 1 else "the only cell is A"
        raise _Impossible(f"There is no {place}: {known}.")


def _free_cards_of_rank(position: Position, rank: int) -> list[Card]:
    in_play = [card for suit in Suit if not position.is_home(card := Card(rank, suit))]
    if not in_play:
        raise _Impossible(f"Every {_rank_name(rank)} is already home.")
    free = [card for card in in_play if rules.is_run(position.variant, position.find(card)[1])]
    if not free and len(in_play) > 1:
        raise _Impossible(f"Every {_rank_name(rank)} in play is under other cards.")
    return free or in_play


def _only_from(position: Position, cards: list[Card], origin: Place) -> list[Card]:
    if there := [card for card in cards if position.find(card)[0] == origin]:
        return there
    _check_exists(position, origin)
    place = position.find(cards[0])[0]
    where = "already home" if place == HOME else f"in {place}"
    raise _Impossible(f"{cards[0]} is {where}, not in {origin}.")


def _wrong_count(position: Position, card: Card, count: int) -> str:
    if count < 1:
        return "A move takes at least one card."
    length = len(position.find(card)[1])
    if length == 1:
        return f"{card} is a single card, not a run of {count}."
    return f"The run from {card} has {length} cards, not {count}."


def _attempts(position: Position, cards: list[Card], target: Term) -> list[Move]:
    """Each card to each place that the target names, legal or not."""
    places = _places(position, target, cards)
    return [Move(card, place) for card in cards for place in places]


def _places(position: Position, target: Term, cards: list[Card]) -> list[Place]:
    if isinstance(target, Place):
        _check_exists(position, target)
        return [target]
    if isinstance(target, Card):
        return [_place_of_parent(position, target, cards)]
    if isinstance(target, Rank):
        return _columns_ending_in(position, target, cards)
    if target is Whichever.CELL:
        _check_exists(position, cell(0))
        return position.free_cells[:1] or [cell(0)]
    if not position.empty_columns:
        raise _Impossible("No column is empty.")
    return position.empty_columns[:1]


def _columns_ending_in(position: Position, target: Rank, cards: list[Card]) -> list[Place]:
    if places := [
        column(slot)
        for slot, pile in enumerate(position.columns)
        if pile and pile[-1].rank == target.rank and [pile[-1]] != cards
    ]:
        return places
    if _may_have_meant_a_column(target):
        raise _Impossible(_no_such_column(position, target.rank))
    raise _Impossible(f"No column ends in {rules.rank_with_article(target.rank)}.")


def _place_of_parent(position: Position, parent: Card, cards: list[Card]) -> Place:
    """The column that a card ends, or the foundation that it tops."""
    place, pile = position.find(parent)
    if place.zone is Zone.COLUMN and len(pile) == 1:
        return place
    if place == HOME:
        follows = position.foundation_needs(parent.suit) in cards
        if follows and parent == position.foundation_top(parent.suit):
            return HOME
        raise _Impossible(f"{parent} is already home.")
    if place.zone is Zone.CELL:
        raise _Impossible(f"{parent} is in {place}, and nothing can be built on a cell.")
    if pile[1] in cards and rules.builds_on(position.variant, pile[1], parent):
        raise _Impossible(f"{pile[1]} is already on {parent}.")
    raise _Impossible(rules.buried(place, pile))


def _fits(position: Position, move: Move) -> bool:
    """Whether the card suits the column that it is sent to, if any."""
    if move.to.zone is not Zone.COLUMN:
        return True
    if pile := position.columns[move.to.slot]:
        return rules.builds_on(position.variant, move.card, pile[-1])
    takes_any = position.variant.empty_column is EmptyColumn.ANY_CARD
    return takes_any or move.card.rank == position.last_rank


def _best_moves(position: Position, phrase: Phrase, cards: list[Card]) -> list[Move]:
    moves = [[] if position.is_home(card) else moves_of(position, card) for card in cards]
    if isinstance(phrase.source, Rank):
        return [move for of_card in moves for move in best_of(position, of_card)]
    return best_of(position, [move for of_card in moves for move in of_card])


def _why_stuck(position: Position, cards: list[Card]) -> str:
    card = cards[-1]
    place, pile = position.find(card)
    if place == HOME:
        return f"{card} is already home, and cards never leave a foundation."
    if not rules.is_run(position.variant, pile):
        return rules.buried(place, pile)
    for slot in range(len(position.columns)):
        move = Move(card, column(slot))
        would_fit = move.to != place and _fits(position, move)
        if would_fit and (reason := rules.objection(position, move)):
            return reason
    parents = " or ".join(map(str, rules.parents(position.variant, card)))
    reasons = [f"no column ends in {parents}" if parents else "no column can take it"]
    if len(pile) > 1:
        reasons.append("a run can't go in a cell")
    elif place.zone is Zone.COLUMN:
        reasons.append("no cell is free")
    return f"{card} has nowhere to go: {', and '.join(reasons)}."


def _rank_name(rank: int) -> str:
    return rules.rank_with_article(rank).split()[1]

"""The moves that one phrase could mean in a position, or why it means none."""

from contextlib import suppress

from bot.engine import rules
from bot.engine.cards import Card, Suit
from bot.engine.digging import Dig, Digging, play_dig
from bot.engine.errors import IllegalMove
from bot.engine.moves import CELL, COLUMN, FOUNDATION, HOME, Move, Place, cell, column
from bot.engine.notation.phrases import Phrase
from bot.engine.notation.terms import Rank, Term, Whichever
from bot.engine.notation.vocabulary import WHOLE_RUN
from bot.engine.options import best_of, moves_of
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why


def meanings(position: Position, phrase: Phrase) -> list[Move]:
    """The legal moves that fit the phrase, longest run first."""
    try:
        cards = _cards(position, phrase)
        if phrase.target is None:
            return _best_moves(position, phrase, cards)
        attempts = _attempts(position, cards, phrase.target)
    except IllegalMove:
        return []
    if len(attempts) > 1:  # spares a long run an objection to each of its cards
        attempts = [move for move in attempts if _may_fit(position, move)]
    moves = [move for move in attempts if not rules.objection(position, move)]
    return [m for m in moves if m.card == moves[0].card] if phrase.size == WHOLE_RUN else moves


def _may_fit(position: Position, move: Move) -> bool:
    pile = position.columns[move.to.slot] if move.to.zone is COLUMN else ()
    return not pile or rules.builds_on(position.variant, move.card, pile[-1])


def diggings(position: Position, phrase: Phrase) -> list[Digging]:
    """The possible digs that fit the phrase."""
    found = []
    with suppress(IllegalMove):
        for dig in _digs(position, phrase):
            with suppress(IllegalMove):
                found.append(play_dig(position, dig))
    return found


def why_not(position: Position, phrase: Phrase) -> tuple[Reason, ...]:
    """Why a phrase has no meanings."""
    if position.won:
        return (Reason(Why.ALREADY_WON),)
    try:
        if phrase.dig:
            play_dig(position, _digs(position, phrase)[0])  # raises the reason
        cards = _cards(position, phrase)
        if (target := phrase.target) is None:
            return (_why_stuck(position, cards[-1]),)
        attempts = _attempts(position, cards, target)
    except IllegalMove as error:
        return error.reasons
    # The most telling objection is to the card that would fit, or else to the exposed one.
    objections = filter(None, (rules.objection(position, move) for move in reversed(attempts)))
    reason = max(objections, key=lambda reason: reason.why is Why.RUN_TOO_LONG)
    is_misfit = reason.why in (Why.WRONG_PARENT, Why.ALREADY_THERE)
    if is_misfit and isinstance(target, Rank) and _is_a_number(target):
        return _no_such_column(position, target.rank), reason
    return (reason,)


def _is_a_number(term: Rank) -> bool:
    """Whether it may have been meant as a column."""
    return 2 <= term.rank <= 10


def _no_such_column(position: Position, number: int) -> Reason:
    return Reason(Why.NO_SUCH_COLUMN, amount=number, limit=len(position.columns))


def _check_exists(position: Position, place: Place) -> None:
    if position.has(place):
        return
    if place.zone is COLUMN:
        raise IllegalMove(_no_such_column(position, place.slot + 1))
    raise IllegalMove(Reason(Why.NO_SUCH_CELL, place=place, limit=len(position.cells)))


def _cards(position: Position, phrase: Phrase) -> list[Card]:
    """The cards that the phrase may be asking to move, whether or not they can."""
    source, origin, size = phrase.source, phrase.origin, phrase.size
    if isinstance(source, Place):
        cards = _cards_at(position, source, phrase)
    elif isinstance(source, Card):
        cards = [source]
    elif isinstance(source, Rank):
        cards = _free_cards_of_rank(position, source.rank)
    elif not (cards := [card for card in position.cells if card]):
        raise IllegalMove(Reason(Why.CELLS_EMPTY))
    if origin is Whichever.CELL:
        cards = [card for card in cards if card in position.cells] or cards
        origin = None if cards[0] in position.cells else cell(0)
    if isinstance(origin, Place):
        _check_exists(position, origin)
        first = cards[0]
        if not (cards := [card for card in cards if position.find(card)[0] == origin]):
            raise IllegalMove(Reason(Why.ELSEWHERE, first, position.find(first)[0], origin=origin))
    if size is not None and size != WHOLE_RUN:
        first = cards[0]
        if not (cards := [card for card in cards if len(position.find(card)[1]) == size]):
            why = Why.WRONG_COUNT if size else Why.NO_CARDS_COUNTED
            raise IllegalMove(Reason(why, first, amount=size, limit=len(position.find(first)[1])))
    return cards


def _cards_at(position: Position, place: Place, phrase: Phrase) -> list[Card]:
    if place.zone is FOUNDATION:
        raise IllegalMove(Reason(Why.FROM_HOME))
    _check_exists(position, place)
    if place.zone is CELL:
        if card := position.cells[place.slot]:
            return [card]
        raise IllegalMove(Reason(Why.CELL_EMPTY, place=place))
    if not (pile := position.columns[place.slot]):
        raise IllegalMove(Reason(Why.COLUMN_EMPTY, place=place))
    to = phrase.target
    takes_one = to is Whichever.CELL or (isinstance(to, Place) and to.zone is not COLUMN)
    run = rules.exposed_run(position.variant, pile)
    if takes_one and phrase.size in (None, WHOLE_RUN):
        return [run[0] if phrase.size else run[-1]]
    return list(run)


def _free_cards_of_rank(position: Position, rank: int) -> list[Card]:
    in_play = [card for suit in Suit if not position.is_home(card := Card(rank, suit))]
    free = [card for card in in_play if rules.is_run(position.variant, position.find(card)[1])]
    if not free and len(in_play) != 1:
        raise IllegalMove(Reason(Why.RANK_BURIED if in_play else Why.RANK_HOME, rank=rank))
    return free or in_play


def _attempts(position: Position, cards: list[Card], target: Term) -> list[Move]:
    """Each card to each place that the target names, legal or not."""
    if isinstance(target, Place):
        _check_exists(position, target)
        places = [target]
    elif isinstance(target, Card):
        places = [_place_of_parent(position, target, cards)]
    elif isinstance(target, Rank):
        places = _columns_ending_in(position, target, cards)
    elif target is Whichever.CELL:
        _check_exists(position, cell(0))
        places = position.free_cells[:1] or [cell(0)]
    elif not (places := position.empty_columns[:1]):
        raise IllegalMove(Reason(Why.NO_EMPTY_COLUMN))
    return [Move(card, place) for card in cards for place in places]


def _digs(position: Position, phrase: Phrase) -> list[Dig]:
    """Each dig that the phrase names, possible or not."""
    cards, target = _cards(position, phrase), phrase.target
    if target is None or isinstance(target, Card):
        return [Dig(card, target) for card in cards]
    if isinstance(target, Rank):
        pairs = [(card, Card(target.rank, suit)) for card in cards for suit in Suit]
        fitting = [pair for pair in pairs if rules.builds_on(position.variant, *pair)]
        return [Dig(*pair) for pair in fitting or pairs]
    if target is Whichever.CELL and len(position.find(cards[0])[1]) > 1:
        position = play_dig(position, Dig(cards[0])).steps[-1].after  # to see which is left free
    return [Dig(*move) for move in _attempts(position, cards, target)]


def _columns_ending_in(position: Position, target: Rank, cards: list[Card]) -> list[Place]:
    if places := [
        column(slot)
        for slot, pile in enumerate(position.columns)
        if pile and pile[-1].rank == target.rank and [pile[-1]] != cards
    ]:
        return places
    if _is_a_number(target):
        raise IllegalMove(_no_such_column(position, target.rank))
    raise IllegalMove(Reason(Why.RANK_ENDS_NO_COLUMN, rank=target.rank))


def _place_of_parent(position: Position, parent: Card, cards: list[Card]) -> Place:
    """The column that a card ends, or the foundation that it tops."""
    place, pile = position.find(parent)
    if place.zone is COLUMN and len(pile) == 1:
        return place
    if place == HOME:
        follows = position.foundation_needs(parent.suit) in cards
        if follows and parent == position.foundation_top(parent.suit):
            return HOME
        raise IllegalMove(Reason(Why.ALREADY_HOME, parent))
    if place.zone is CELL:
        raise IllegalMove(Reason(Why.PARENT_IN_CELL, parent, place))
    if pile[1] in cards and rules.builds_on(position.variant, pile[1], parent):
        raise IllegalMove(Reason(Why.ALREADY_ON_PARENT, pile[1], others=(parent,)))
    raise IllegalMove(Reason(Why.BURIED, parent, place, pile[1:]))


def _best_moves(position: Position, phrase: Phrase, cards: list[Card]) -> list[Move]:
    moves = [[] if position.is_home(card) else moves_of(position, card) for card in cards]
    if isinstance(phrase.source, Rank):
        return [move for of_card in moves for move in best_of(position, of_card)]
    return best_of(position, [move for of_card in moves for move in of_card])


def _why_stuck(position: Position, card: Card) -> Reason:
    for slot in range(len(position.columns)):
        reason = rules.objection(position, Move(card, column(slot)))
        if reason and reason.why in (Why.STAYS_HOME, Why.BURIED, Why.RUN_TOO_LONG):
            return reason
    place, pile = position.find(card)
    alone = Why.STUCK_IN_CELL if place.zone is CELL else Why.STUCK_IN_COLUMN
    why = Why.STUCK_RUN if len(pile) > 1 else alone
    return Reason(why, card, others=rules.parents(position.variant, card))

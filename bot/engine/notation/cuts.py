"""Stage 3: every way in which a text can be cut into moves.

Two rules keep a text from playing what was not meant. Every token has a part in its move, so none
is passed over to make a reading fit. And no destination is inferred in the middle of a text.
"""

import re

from bot.engine.cards import Card
from bot.engine.moves import HOME
from bot.engine.notation.phrases import Chart, Grammar
from bot.engine.notation.results import Unreadable
from bot.engine.notation.terms import Whichever
from bot.engine.notation.tokens import Clause, Lexicon, as_prose
from bot.engine.notation.vocabulary import Kind
from bot.engine.position import Position
from bot.engine.reasons import Reason, Why

_SHARED = (Whichever.CELL, HOME)  # where a list of cards can be sent


def chart_of(position: Position, text: str, lexicon: Lexicon) -> Chart:
    def cuts(clause: Clause) -> Chart:
        """A letter that could be a word is that word. If that makes no sense, it is a guess."""
        grammar = Grammar(position, text, prose := as_prose(clause), lexicon.vocabulary)
        if chart := _complete(grammar):
            return chart
        if prose != clause and (
            chart := _complete(Grammar(position, text, clause, lexicon.vocabulary))
        ):
            return [[phrase._replace(is_guess=True) for phrase in phrases] for phrases in chart]
        raise _fault(grammar)

    if not (clauses := lexicon.clauses(text)):
        raise Unreadable(Reason(Why.NO_MOVE))
    for clause in clauses:  # most chat ends here, at little cost
        if unknown := next((token for token in clause if not token.senses), None):
            word, said = text[unknown.start : unknown.end], text[clause[0].start : clause[-1].end]
            where = said if word != said and len(clauses) > 1 else ""
            raise Unreadable(Reason(Why.UNKNOWN_WORD, word=word, text=where))
    return [phrases for clause in clauses for phrases in cuts(clause)]


def _complete(grammar: Grammar) -> Chart:
    """The phrases that lead to the clause's end; empty if none does from its start."""
    chart: Chart = [[] for _ in range(grammar.length + 1)]
    for start in reversed(range(grammar.length)):
        for phrase in grammar.chart[start]:
            following = chart[end := start + phrase.length]
            stands_alone = grammar.is_boundary(start) and grammar.is_boundary(end)
            # In "8c 9c 10c to cells", the 8 does not go on the 9.
            is_list = not (
                phrase.linked or phrase.dig or phrase.target in _SHARED or " " not in phrase.text
            ) and any(
                one.target in _SHARED and (one.linked or " " in one.text) for one in following
            )
            is_whole = stands_alone or not (phrase.is_open or is_list)
            if is_whole and (following or end == grammar.length):
                chart[start].append(phrase)
    return chart[:-1] if chart[0] else []


def doubting_open_moves(chart: Chart) -> Chart:
    """Among several moves, a destination is inferred only for the cards that end the text.

    Any other open move is a guess, and so is sharing another's: "8c and 10c to cells".
    """
    doubted: Chart = [[] for _ in range(len(chart) + 1)]
    parked = {p.target for phrases in chart for p in phrases if not p.linked} & {Whichever.CELL}
    for start in reversed(range(len(chart))):
        for phrase in chart[start]:
            following = doubted[start + phrase.length]
            is_last = not following or any(one.is_open and not one.is_guess for one in following)
            is_plain = is_last and isinstance(phrase.source, Card) and not parked
            if not phrase.is_open or is_plain or phrase.length == len(chart):
                doubted[start].append(phrase)
            else:
                shared = [to for to in _SHARED if to in {*parked, *(p.target for p in following)}]
                doubted[start] += [
                    phrase._replace(target=to, is_guess=True) for to in (*shared, None)
                ]
    return doubted[:-1]


def _fault(grammar: Grammar) -> Unreadable:
    """What is wrong with the first part of a clause that no whole move accounts for."""
    position, chart, can_be, reached = grammar.position, grammar.chart, grammar.can_be, {0}
    for start, phrases in enumerate(chart):
        if start in reached:
            reached.update(start + phrase.length for phrase in phrases if not phrase.is_open)
    *earlier, first = sorted(reached - {grammar.length})
    if earlier and can_be(first, Kind.TO, Kind.TIMES, Kind.CELL, Kind.HOME):
        first = earlier[-1]
    said, rest = grammar.said(first, grammar.length), range(first, grammar.length)
    reason = Reason(Why.NOT_A_MOVE, text=said, game=position.variant.name)
    number = re.match("[^0-9]*(1[1-9]|[2-9][0-9])", said)
    if commands := [grammar.said(at, at + 1) for at in rest if can_be(at, Kind.COMMAND)]:
        return Unreadable(Reason(Why.COMMAND_AMONG_MOVES, word=commands[0]))
    if not position.beak and any(can_be(at, Kind.BEAK) for at in rest):
        return Unreadable(reason._replace(why=Why.NO_BEAK))
    if number and can_be(first + can_be(first, Kind.COLUMN) + 2, Kind.TO):
        amount, limit = int(number[1]), len(position.columns)
        return Unreadable(Reason(Why.COLUMN_TOO_HIGH, text=said, amount=amount, limit=limit))
    if can_be(rest[-1], Kind.TO):
        return Unreadable(reason._replace(why=Why.NO_TARGET))
    if can_be(first, Kind.DIG) and not chart[first]:
        return Unreadable(reason._replace(why=Why.NO_CARD_TO_DIG))
    if can_be(first, Kind.TO, Kind.HOME, Kind.CELL, Kind.TIMES) and len(rest) <= 2:
        return Unreadable(reason._replace(why=Why.NO_SOURCE))
    is_one_move = not first and grammar.touches(1) and can_be(2, Kind.TO)  # "c2 to c5"
    if chart[first] and len(reached) > 1 and not is_one_move:
        whole = reason._replace(text=grammar.said(0, grammar.length))
        return Unreadable(whole, Reason(Why.USE_COMMAS))
    return Unreadable(reason)

"""From normalised text to its parses, or to the reason that it has none."""

import re

from bot.engine.notation.errors import Unreadable, quote
from bot.engine.notation.grammar import Grammar
from bot.engine.notation.lexer import Clause, clauses_of
from bot.engine.notation.phrases import Parses
from bot.engine.notation.vocabulary import Kind
from bot.engine.position import Position

EXAMPLES = "Try a move such as “3 to cell”, “2 to 5” or “8c on 9c”."


def parse(position: Position, text: str, *, lone_moves: bool = False) -> list[Parses]:
    """The parses of each clause."""
    clauses = clauses_of(text)
    if not clauses:
        raise Unreadable(f"There is no move in that. {EXAMPLES}")
    known: dict[str, Parses] = {}
    parsed = []
    for clause in clauses:
        said = text[clause[0].start : clause[-1].end]
        if said not in known:
            grammar = Grammar(position, text, clause)
            known[said] = grammar.parses(lone_moves=lone_moves)
            if not known[said]:
                raise Unreadable(_fault(position, text, clause, grammar, len(clauses) > 1))
        parsed.append(known[said])
    return parsed


def _fault(position: Position, text: str, clause: Clause, grammar: Grammar, several: bool) -> str:
    """What is wrong with the first part of the clause that no whole move accounts for."""
    reached = {0}
    for start, spans in grammar.partial.items():
        if start in reached:
            reached.update(end for phrase, end in spans if phrase.target is not None)
    rest = clause[max(reached) :]
    if rest[0].kind in (Kind.TO, Kind.DASH, Kind.COUNT) and len(reached) > 1:
        rest = clause[sorted(reached)[-2] :]
    said = text[rest[0].start : rest[-1].end]

    if unknown := next((atom for atom in rest if atom.kind is Kind.UNKNOWN), None):
        word = text[unknown.start : unknown.end]
        where = f"In {quote(said)}, " if word != said and (several or rest != clause) else ""
        return f"{where}{quote(word)} is not a card, a column or a cell. {EXAMPLES}"
    if stray := re.search(r"\b[il-pru-z]\b", said):
        return f"In {quote(said)}, {quote(stray[0])} is not a card, a column or a cell. {EXAMPLES}"
    if any(atom.kind is Kind.BEAK for atom in rest) and not position.beak:
        return f"{quote(said)} names the beak, and {position.variant.name} has none."
    if number := re.match(r"(?:column |col )?(1[1-9]|[2-9][0-9]) *(?:to|on|→|-)", said):
        return (
            f"{quote(said)} names column {number[1]}, but the columns are 1 to"
            f" {len(position.columns)}."
        )
    if rest[-1].kind in (Kind.TO, Kind.DASH):
        return f"{quote(said)} doesn't say where to. {EXAMPLES}"
    if rest[0].kind in (Kind.TO, Kind.HOME, Kind.CELL, Kind.COUNT) and len(rest) <= 2:
        return f"{quote(said)} doesn't say what to move. {EXAMPLES}"
    return f"{quote(said)} can't be read as a move. {EXAMPLES}"

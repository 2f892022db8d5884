"""Each sentence is read back, and checked against a replay of its line, one card at a time."""

import re
from functools import cache
from typing import NamedTuple

import pytest

from bot.engine import rules
from bot.engine.cards import DECK
from bot.engine.deals import deal
from bot.engine.moves import CELL, COLUMN, HOME, Move, column
from bot.engine.position import Position
from bot.engine.purposes import End, purpose_of
from bot.engine.variants import VARIANTS
from bot.solver.budgets import Budget
from bot.solver.search import shortest
from bot.wording.purposes import reason_for
from tests.engine.boards import board, move, wander

DEALS = range(1, 13)
NAMED = {str(card): card for card in DECK}
CARD = r"((?:the )?\w+[♣♦♥♠](?: run)?)"


@cache
def lines(game):
    """Every tail of a win of each deal."""
    wins = [shortest(deal(VARIANTS[game], n), Budget(16, 100_000)).line for n in DEALS]
    return [win[start:] for win in wins for start in range(len(win))]


class Shift(NamedTuple):
    before: Position
    move: Move
    after: Position

    @property
    def source(self):
        return self.before.find(self.move.card)[0]

    def moves(self, name):
        is_run = len(self.before.find(self.move.card)[1]) > 1
        return self.move.card == card(name) and is_run == name.endswith("run")

    def lands_on(self, name):
        to = self.move.to
        return to.zone is COLUMN and self.before.columns[to.slot][-1:] == (card(name),)

    def uncovers(self, name):
        return not is_free(self.before, name) and is_free(self.after, name)

    def empties(self, label):
        return self.before.columns[int(label) - 1] and not self.after.columns[int(label) - 1]

    def fills(self):
        return self.move.to.zone is COLUMN and not self.before.columns[self.move.to.slot]

    def needs(self, **space):
        return rules.objection(self.before._replace(**space), self.move) is not None


def card(name):
    return NAMED[name.removeprefix("the ").removesuffix(" run")]


def is_free(position, name):
    pile = position.find(card(name))[1]
    return rules.is_run(position.variant, pile) if name.endswith("run") else len(pile) == 1


def replay(line, wait):
    """The first move, and every move of the step that is said to bear its purpose out."""
    position, steps = line[0].before, []
    for step in line[: wait + 1]:
        steps.append([])
        for each in step.moves:
            steps[-1].append(Shift(position, each, position := rules.shift(position, each)))
    return steps[0][0], steps[-1] if wait else steps[0][1:]


def check(line):
    sentence = reason_for(line)
    first, then = replay(line, purpose_of(line).wait)
    unread = sentence

    def says(pattern):
        nonlocal unread
        if found := re.search(pattern, sentence):
            unread = unread.replace(found[0], "")
        return found

    def where(test):
        nonlocal then
        then = [shift for shift in then if test(shift)]
        assert then, sentence

    def goes_home_soon(name):
        return any(step.after.is_home(card(name)) for step in line[:5])

    subject = None
    if found := says(rf"^(Uncovers|Digs towards) (the beak, )?{CARD}"):
        subject = found[3]
        place, pile = first.before.find(card(subject))
        assert place == first.source and first.move.card in pile[1:], sentence
        if found[1] == "Uncovers":
            assert is_free(first.after, subject), sentence
        else:
            assert len(first.after.find(card(subject))[1]) > 1, sentence
        assert not found[2] or card(subject) == first.before.beak, sentence
    if found := says(rf"^Places {CARD}"):
        subject = found[1]
        assert first.after.columns[first.move.to.slot][-1] == card(subject), sentence
    if found := says(r"^(Empties|Helps to empty) column (\d+)"):
        assert first.source.label == found[2], sentence
        assert bool(first.empties(found[2])) == (found[1] == "Empties"), sentence
    if says("^Frees a cell"):
        assert first.source.zone is CELL, sentence
    if says("^Wins the game: every card that is left goes home"):
        assert (then or [first])[-1].after.won

    if says("which can go home|so its suit can start going home"):
        where(lambda s: s.move == Move(card(subject), HOME))
        now = line[0].after
        assert now.height(card(subject)) <= now.home[card(subject).suit], sentence
    if found := says(rf"(?:ready to|so it can) follow {CARD} home"):
        assert not line[0].after.is_home(card(found[1])), sentence
        where(lambda s: s.move == Move(card(subject), HOME))
        where(lambda s: s.before.foundation_top(s.move.card.suit) == card(found[1]))
    if found := says(rf"^Lets {CARD} follow it home"):
        assert first.move.to == HOME, sentence
        assert first.after.foundation_needs(first.move.card.suit) == card(found[1]), sentence
        where(lambda s: s.move == Move(card(found[1]), HOME))
    if found := says(r"(?:and|^Lets) (\d+) (?:more )?cards go (?:straight )?home"):
        assert sum(line[0].after.home) - sum(first.after.home) == int(found[1]), sentence
    if found := says(rf"(?:so it can move onto|to move it onto|to put it on) {CARD}"):
        where(lambda s: s.moves(subject) and s.lands_on(found[1]))
    if found := says(rf"so {CARD} can go home"):
        where(lambda s: s.uncovers(found[1]))
        assert goes_home_soon(found[1]), sentence
    if says("(so it can move|to move it) to an empty column"):
        where(lambda s: s.moves(subject) and s.fills())
    if found := says(rf"so (?:that )?{CARD} can join it"):
        where(lambda s: s.moves(found[1]) and s.lands_on(subject))
    if found := says(rf"and (?:free|uncover) {CARD}"):
        where(lambda s: s.uncovers(found[1]))
    if says("and free a cell"):
        where(lambda s: s.source.zone is CELL)
    if found := says(r"and empty column (\d+)"):
        where(lambda s: s.empties(found[1]))
    if found := says(rf"to make a place for {CARD}"):
        where(lambda s: s.moves(found[1]) and s.fills() and s.move.to == first.source)
    if found := says(rf"without it, there would be none left for {CARD}"):
        where(lambda s: s.moves(found[1]) and s.move.to.zone is CELL and not s.after.free_cells)
    if found := says(rf"(?:so there is|for) room to move {CARD}"):
        where(lambda s: s.moves(found[1]) and s.needs(**with_less_room(s.before, first)))
    assert re.fullmatch(r"[ ,.:]*((for )?later\.)?", unread), f"Unchecked: {sentence}"


def with_less_room(position, first):
    if first.source.zone is CELL:
        cells = [*position.cells]
        cells[cells.index(None)] = first.move.card
        return {"cells": tuple(cells)}
    assert first.source in position.empty_columns
    plug = next(c for c in DECK if position.find(c)[0].zone is not COLUMN)
    piles = enumerate(position.columns)
    return {"columns": tuple((plug,) if column(i) == first.source else p for i, p in piles)}


@pytest.mark.parametrize("game", VARIANTS)
def test_the_line_bears_out_every_word(game):
    assert len(lines(game)) > 150
    for line in lines(game):
        check(line)


@pytest.mark.parametrize("game", VARIANTS)
def test_even_an_aimless_line_is_told_truly(game):
    for seed in range(1, 21):
        line = list(wander(VARIANTS[game], seed, 50))
        for start in range(len(line)):
            check(line[start:])


@pytest.mark.parametrize("game", VARIANTS)
def test_sentences_are_short_and_seldom_vague(game):
    assert max(len(reason_for(line)) for line in lines(game)) <= 70
    vague = [line for line in lines(game) if purpose_of(line).end is End.NOTHING]
    assert len(vague) < len(lines(game)) / 100


@pytest.mark.parametrize(
    ("position", "moves", "sentence"),
    [
        (
            board("penguin", "2D 9S | AD KD", beak="7C"),
            "9SA AD1",
            "Uncovers 2♦, so the A♦ run can join it and empty column 2.",
        ),
        (
            board("penguin", "7C 2H 4S", beak="7C"),
            "4SA 2HB 7C^",
            "Digs towards the beak, 7♣, so its suit can start going home.",
        ),
        (
            board("seahaven", "5H | 8C KS"),
            "5HA KS1",
            "Empties column 1 to make a place for K♠.",
        ),
        (
            board("freecell", "9S | 2C 4D", cells="8H 2S 2H 2D"),
            "8H1 4DA",
            "Frees a cell: without it, there would be none left for 4♦.",
        ),
        (board("freecell", "9S 4D"), "4DA", "Uncovers 9♠ for later."),
    ],
)
def test_sentence(position, moves, sentence):
    line = []
    for code in moves.split():
        line.append(rules.play(line[-1].after if line else position, move(code)))
    assert reason_for(line) == sentence

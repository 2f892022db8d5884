"""What holds in every position of every game, and of one that is made up here."""

import random
from functools import cache

import pytest

from bot.engine import rules
from bot.engine.cards import DECK
from bot.engine.deals import deal
from bot.engine.digging import Dig, play_dig
from bot.engine.game import Game, Setup
from bot.engine.moves import HOME, Move, Zone, cell, column
from bot.engine.notation import looks_like_move, read
from bot.engine.options import legal_moves
from bot.engine.variants import VARIANTS, Build, EmptyColumn, RunLimit, Variant
from bot.wording.moves import describe, dig_label, move_label, place_name
from tests.engine.boards import every_card, wander
from tests.engine.digs import digs
from tests.engine.solutions import BAKERS_2, EIGHT_OFF_2, FREECELL_1, SEAHAVEN_2

PUFFIN = Variant(
    id="puffin",
    name="Puffin",
    columns=9,
    cells=5,
    build=Build.ALTERNATING_COLOURS,
    empty_column=EmptyColumn.ANY_CARD,
    run_limit=RunLimit.FREE_CELLS,
    dealt_to_cells=1,
    has_beak=True,
)
# Random play seldom gets far, so real wins supply the late positions.
WINS = {
    "freecell": (1, FREECELL_1),
    "bakers": (2, BAKERS_2),
    "eight-off": (2, EIGHT_OFF_2),
    "seahaven": (2, SEAHAVEN_2),
}

every_game = pytest.mark.parametrize(
    "variant", [*VARIANTS.values(), PUFFIN], ids=lambda variant: variant.id
)


@cache
def lines_of(variant):
    lines = [tuple(wander(variant, seed, 40)) for seed in range(1, 5)]
    if variant.id in WINS:
        number, text = WINS[variant.id]
        lines.append(read(deal(variant, number), text).steps)
    return [line for line in lines if line]


def steps_of(variant):
    return [step for line in lines_of(variant) for step in line]


@every_game
def test_all_52_cards_are_always_there(variant):
    assert len(steps_of(variant)) > 40
    for step in steps_of(variant):
        assert every_card(step.after) == sorted(DECK)


@every_game
def test_the_moves_offered_reach_all_that_the_rules_allow(variant):
    def shape(position):
        return frozenset(position.columns), frozenset(position.cells), position.home

    places = [HOME, *map(column, range(variant.columns)), *map(cell, range(variant.cells))]
    for step in steps_of(variant)[::8]:
        position = step.before
        moves = (Move(card, place) for card in DECK for place in places)
        allowed = {
            shape(rules.shift(position, m)) for m in moves if not rules.objection(position, m)
        }
        offered = {shape(rules.shift(position, m)) for m in legal_moves(position)}
        assert offered == allowed - {shape(position)}


@every_game
def test_undo_restores_exactly_and_the_log_restores_the_game(variant):
    chance, game = random.Random(1), Game.new(Setup(variant, 3, free_slips=9))
    positions = [game.position]
    for _ in range(200):
        moves = legal_moves(game.position)
        if game.depth and (not moves or chance.random() < 0.2):
            count = chance.randint(1, min(game.depth, 3))
            game = game.undo(count)
            del positions[-count:]
            assert game.position == positions[-1]
        else:
            redo = game.can_redo and chance.random() < 0.3
            game = game.redo() if redo else game.play(chance.choice(moves))
            positions.append(game.position)
    again = Game.from_log(game.setup, game.log)
    assert (again.line, again.score, again.can_redo) == (game.line, game.score, game.can_redo)
    numbers = [made.number for made in again.history() if made.number]
    assert numbers == list(range(1, game.score + 1))
    assert [step.after for step in again.line] == positions[1:]


@every_game
def test_every_legal_move_survives_printing_and_parsing(variant):
    for position in [step.before for step in steps_of(variant)[::5]]:
        for move in legal_moves(position):
            assert Move.from_code(move.code) == move
            for text in (move.text, move_label(move), describe(rules.play(position, move))):
                assert read(position, text).moves == (move,), text
            assert looks_like_move(position, move_label(move))


@every_game
@pytest.mark.parametrize("separator", [", ", "\n", " "])
def test_a_printed_line_reads_back_with_its_automatic_moves_spelled_out(variant, separator):
    for line in lines_of(variant):
        text = separator.join(move.text for step in line for move in step.moves)
        reading = read(line[0].before, text)
        assert [move.text for move in reading.moves] == [step.move.text for step in line]
        assert reading.skipped == tuple(card for step in line for card in step.automatic)


@every_game
def test_a_move_can_be_typed_by_its_places(variant):
    for step in steps_of(variant):
        source, pile = step.before.find(step.move.card)
        count = f" x{len(pile)}" if step.move.to.zone is Zone.COLUMN else ""
        assert read(
            step.before, f"{place_name(source)} to {place_name(step.move.to)}{count}"
        ).steps == (step,)


@every_game
def test_every_dig_on_offer_can_be_typed_and_ends_where_it_says(variant):
    offers = [(step.before, one) for step in steps_of(variant)[::9] for one in digs(step.before)]
    assert offers
    for position, digging in offers:
        (card, target), after = digging.dig, digging.steps[-1].after
        assert play_dig(position, Dig.from_code(digging.dig.code)) == digging
        assert read(position, dig_label(digging.dig)).actions == (digging,)
        assert after.is_home(card) or after.find(target)[1][1] == card
        assert all(step.move.to.zone is not Zone.COLUMN for step in digging.steps[:-1])

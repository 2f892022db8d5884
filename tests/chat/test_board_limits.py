"""Boards keep their shape, and the fullest stay within what Discord allows."""

import random

import pytest
from discord import ui

from bot.chat.actions import Nothing
from bot.chat.layout import Button
from bot.engine.cards import CARDS
from bot.engine.deals import deal
from bot.engine.digging import Dig, digs
from bot.engine.moves import HOME, Place, Zone
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.engine.variants import VARIANTS
from bot.features.play.board_panel import Addition, board_panel, crowded_out
from bot.features.play.column_labels import column_label, width_of
from bot.features.play.dig_menu import offered_digs
from bot.games.values import Par, Preferences, Status
from bot.games.views import GameView, GivenHint, Summary
from bot.solver import search
from tests.engine.boards import board

EVERY_PLACE_CAN_MOVE = board(
    "eight-off",
    "9C | 9D | 9H | 9S | 5C | 5D | 5H | 5S",
    cells="8C 8D 8H 8S 4C 4D 4H 4S",
    home="3C 3D 3H 3S",
)
MOST_MOVES = board(
    "freecell",
    "KS QH JS TH 9S 8H 7S 6H 5S 4H | KC QD JC TD 9C 8D 7C 6D 5C 4D | - | - | - | - |"
    " KH QS JH TS 9H 8S 7H 6S 5H 4S | KD QC JD TC 9D 8C 7D 6C 5D 4C",
)
TEN_COLUMNS = board(
    "seahaven",
    "9C | 9D | 9H | 9S | 5C | 5D | 5H | 5S | JC | JD",
    cells="8C 8D 8H 8S",
    home="3C 3D 3H 3S",
)
DEAD_END = board("freecell", "9C | 9D | 9H | 9S | 5C | 5D | 5H | 5S", cells="KC KD KH KS")
CROWD = Addition(["♣♦♥♠ " * 100], [Button(f"Added {n}", Nothing(f"added {n}")) for n in range(12)])


def view_of(position, **changes):
    game = Summary(
        *(2**31, 2000, 10**18, False, False, position.variant, "A game", Status.PLAYING),
        *(0, Par(), None, None, None, False, True, True, position.home),
    )
    return GameView(game._replace(**changes), position, 0, (), True, Preferences())


async def parts_of(panel, can_attach=True):
    return list((await panel.render(can_attach)).view.walk_children())


def wander(variant, seed, length=40):
    position, chance = deal(variant, seed), random.Random(seed)
    for _ in range(length):
        yield position
        if not (moves := legal_moves(position)):
            return
        builds = [move for move in moves if "cell" not in move.text]
        position = play(position, chance.choice(builds * 5 + moves)).after


@pytest.mark.parametrize("can_attach", [False, True])
@pytest.mark.parametrize(
    "position",
    [EVERY_PLACE_CAN_MOVE, MOST_MOVES, TEN_COLUMNS, DEAD_END],
    ids=["taps", "menus", "columns", "dead end"],
)
async def test_a_board_with_every_extra(world, position, can_attach):
    moves = legal_moves(position)
    hint = GivenHint(9, True, moves[-1].card, moves[-1], "Why.") if moves else None
    view = view_of(position)._replace(hint=hint)
    layout = (await board_panel(view, [CROWD], "♠" * 300).render(can_attach)).view

    parts = list(layout.walk_children())
    ids = [part.custom_id for part in parts if hasattr(part, "custom_id")]
    offered = {option.value for part in parts for option in getattr(part, "options", ())}
    assert 25 < len(parts) <= 40
    assert layout.content_length() <= 4000
    assert len(ids) == len(set(ids))
    assert {code for code in offered if not Dig.is_code(code)} == {move.code for move in moves}
    under_more = [button.action.id for button in crowded_out([CROWD])]
    assert {button.action.id for button in CROWD.buttons} <= {*ids, *under_more}


async def shape_down_to_undo(panel, can_attach):
    shape = []
    for part in (await panel.render(can_attach)).view.children:
        labels = [child.label for child in part.children] if isinstance(part, ui.ActionRow) else []
        if "Undo" in labels:
            return [*shape, tuple(labels)]
        shape.append(part.content if isinstance(part, ui.TextDisplay) else len(labels))
    raise AssertionError("there is no Undo")


@pytest.mark.parametrize("shown", ["picture", "text", "no permission"])
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_nothing_above_undo_changes_shape(variant, shown):
    shapes, reader = set(), Preferences(text_board=shown == "text")
    for number, position in enumerate(list(wander(variant, 1))[::-4]):
        view = view_of(position, score=number, par=Par.known(number or None, proved=False))
        hint = GivenHint(None, True, None, None) if number % 2 else None
        additions, note = [CROWD][: number % 2], "A note\n" * number
        panel = board_panel(view._replace(reader=reader, hint=hint), additions, note)
        shapes.add(tuple(await shape_down_to_undo(panel, shown != "no permission")))
    (shape,) = shapes
    assert sum(row for row in shape if isinstance(row, int)) == variant.columns


async def test_a_mode_without_undo_or_help_offers_neither():
    view = view_of(DEAD_END, allows_undo=False, allows_help=False, goal="free the beak")
    parts = await parts_of(board_panel(view, [Addition(["Do this.", "And that."])]))
    usable = {part.label for part in parts if isinstance(part, ui.Button) and not part.disabled}
    words = [part.content for part in parts if isinstance(part, ui.TextDisplay)][-1]
    assert usable == {"Type", "More", "Resign"}
    assert words.startswith("Do this.")
    assert "free the beak" in words
    assert "undo" not in words.lower()


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_counting_finds_the_digs_that_playing_them_all_does(variant):
    found = every = 0
    wins = [step.before for n in range(1, 9) for step in search.solve(deal(variant, n)).line]
    for position in (*wins, *(one for seed in range(1, 4) for one in wander(variant, seed))):
        offered = {(one.dig, one.cost, one.parked) for one in offered_digs(position, 200)}
        possible = {
            (one.dig, one.cost, tuple(s.move.card for s in one.steps if "cell" in s.move.text))
            for one in digs(position)
        }
        assert offered <= possible
        found, every = found + len(offered), every + len(possible)
    assert found > 0.9 * every > 0


async def test_a_finished_board_leads_to_the_rules_however_many_games_are_open():
    ways_back = [Button(f"Back to {n}", Nothing(f"back {n}")) for n in range(40)]
    additions = [Addition(buttons=CROWD.buttons[:6], last_rows=ways_back)]
    parts = await parts_of(board_panel(view_of(DEAD_END, status=Status.RESIGNED), additions))
    assert len(parts) <= 40
    assert "How to play" in [getattr(part, "label", None) for part in parts]


def test_a_columns_label_is_as_wide_whatever_it_says():
    places = [None, HOME, Place(Zone.CELL), Place(Zone.COLUMN, 0), Place(Zone.COLUMN, 9)]
    labels = [column_label(9, card, to) for card in (None, *CARDS.values()) for to in places]
    widths = [width_of(label) for label in labels]
    assert max(widths) - min(widths) <= 12  # hundredths of an em: under two pixels

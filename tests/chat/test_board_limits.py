"""Boards keep their shape, and the fullest stay within what Discord allows."""

import random

import pytest
from discord import ButtonStyle, ui

from bot.chat.fitting import in_lines, width_of
from bot.engine.cards import CARDS
from bot.engine.deals import deal
from bot.engine.digging import Dig
from bot.engine.moves import HOME, Place, Zone
from bot.engine.options import legal_moves
from bot.engine.rules import play
from bot.engine.variants import VARIANTS
from bot.features.play.board_panel import board_panel, more_panel
from bot.features.play.column_labels import column_label
from bot.features.play.dig_menu import offered_digs
from bot.games.actions import Button, Nothing
from bot.games.additions import Addition
from bot.games.values import Par, Preferences, Status
from bot.games.views import GameView, GivenHint, Summary
from bot.locales import LANGUAGES, speaking
from bot.solver import search
from bot.wording.purposes import reason_for
from tests.chat.reading import plain
from tests.engine.boards import board
from tests.engine.digs import digs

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
    ids, offered = set(), set()
    for panel in (board_panel(view, [CROWD], "♠" * 300), more_panel(view, [CROWD])):
        parts = await parts_of(panel, can_attach)
        own_ids = [part.custom_id for part in parts if hasattr(part, "custom_id")]
        assert len(parts) <= 40
        assert (await panel.render(can_attach)).view.content_length() <= 4000
        assert len(own_ids) == len(set(own_ids))
        menus = [part for part in parts if isinstance(part, ui.Select) and not part.disabled]
        assert len(menus) <= 1
        ids |= {*own_ids}
        offered |= {option.value for menu in menus for option in menu.options}
    assert {code for code in offered if not Dig.is_code(code)} == {move.code for move in moves}
    assert {button.action.id for button in CROWD.buttons} <= ids


def lines_or_kind(part):
    if isinstance(part, ui.TextDisplay):
        return part.content.count("\n")
    return type(part.children[0] if isinstance(part, ui.ActionRow) else part)


@pytest.mark.parametrize("shown", ["picture", "text", "no permission"])
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_a_board_always_has_the_same_lines_and_rows(variant, shown):
    shapes, reader = set(), Preferences(text_board=shown == "text")
    for number, position in enumerate(list(wander(variant, 1))[::-4]):
        view = view_of(position, score=number, par=Par.known(number or None, proved=False))
        hint = GivenHint(None, True, None, None) if number % 2 else None
        additions, note = [CROWD][: number % 2], "A note\n" * number
        panel = board_panel(view._replace(reader=reader, hint=hint), additions, note)
        parts = (await panel.render(shown != "no permission")).view.children
        shapes.add(tuple(map(lines_or_kind, parts)))
    (shape,) = shapes
    assert shape.count(ui.Select) == 1


async def test_a_text_board_shows_its_score_however_much_else_is_said():
    view = view_of(DEAD_END, score=12)._replace(reader=Preferences(text_board=True))
    board = (await parts_of(board_panel(view, [CROWD], "A note\n" * 3)))[1]
    assert board.content.startswith("```\n12 moves")


async def test_a_mode_without_undo_or_help_offers_neither():
    view = view_of(DEAD_END, allows_undo=False, allows_help=False, goal="free the beak")
    parts = await parts_of(board_panel(view, [Addition(["Do this.", "And that."])]))
    labels = [part.label for part in parts if isinstance(part, ui.Button)]
    words = [part.content for part in parts if isinstance(part, ui.TextDisplay)][-1]
    assert labels[len(DEAD_END.columns) :] == ["Type", "Give up", "More"]
    assert words.startswith("-# Do this.")
    assert "free the beak" in words
    assert "undo" not in words.lower()


async def test_a_hinted_cells_move_has_a_button_however_many_others_could():
    for move in legal_moves(EVERY_PLACE_CAN_MOVE):
        view = view_of(EVERY_PLACE_CAN_MOVE)._replace(hint=GivenHint(9, True, move.card, move, ""))
        parts = await parts_of(board_panel(view, [CROWD]))
        green = [one for one in parts if getattr(one, "style", None) is ButtonStyle.success]
        assert [one.custom_id.rpartition(":")[2] for one in green] == [move.code]


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_hint_is_never_cut_short(language):
    wins = [search.solve(deal(variant, 1)).line for variant in VARIANTS.values()]
    for line in (win[at:] for win in wins for at in range(len(win))):
        with speaking(language):
            reason, move = reason_for(line), line[0].move
            view = view_of(line[0].before)._replace(
                hint=GivenHint(9, True, move.card, move, reason)
            )
            panel = board_panel(view._replace(reader=Preferences(text_board=True)), [])
        words = plain((await parts_of(panel))[-1].content)
        assert reason in words.replace(" \n-# ", " ")


def test_small_print_is_wrapped_with_its_bold_and_code_whole():
    long = "⚠️ **This position can no longer be won, whatever you do.** Type `/move 2S to cell` now."
    assert in_lines(
        4, [long, "This paragraph is too long for the one line that is left.", "Fits."]
    ).split("\n") == [
        "-# ⚠️ **This position can no longer be** ",
        "-# **won, whatever you do.** Type ",
        "-# `/move 2S to cell` now.",
        "-# Fits.",
    ]
    assert in_lines(2, ["-# Short.", None]) == "-# Short.\n-# \u200b"


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_counting_finds_the_digs_that_playing_them_all_does(variant):
    found = every = 0
    wins = [step.before for n in range(1, 9) for step in search.solve(deal(variant, n)).line]
    for position in (*wins, *(one for seed in range(1, 4) for one in wander(variant, seed))):
        offered = {(one.dig, one.cost, one.parked) for one in offered_digs(position, 200)}
        possible = {
            (
                one.dig,
                sum(s.move.cost for s in one.steps),
                tuple(s.move.card for s in one.steps if "cell" in s.move.text),
            )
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
    widths = [width_of(label[1:]) for label in labels]
    assert max(widths) - min(widths) <= 12  # hundredths of an em: under two pixels

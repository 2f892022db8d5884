"""Digging, at the start of Penguin deal 1 unless a test says otherwise."""

import pytest

from bot.engine.digging import play_dig
from bot.engine.game import Game, Setup
from bot.engine.notation import Ambiguous, Refused, Unreadable, read
from bot.engine.variants import PENGUIN
from bot.wording.refusals import reading_labels, why
from tests.engine.boards import board, saying, start


@pytest.mark.parametrize(
    "text",
    ["dig 3s", "Dig 3♠!", "dig3s", "dig out the three of spades", "uncover 3s", "dig 3s out"],
)
def test_the_cards_that_cover_one_go_to_cells(text):
    assert read(start(), text).code == "TCA+6DB"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("dig the beak", "3DA+2CB+4DC+3CD+3HE+KDF"),
        ("dig the beak home", "3DA+2CB+4DC+3CD+3HE+KDF+JH^"),
        ("dig 3s to cell", "TCA+6DB+3SC"),
        ("dig 3s to a", "TCB+6DC+3SA"),
        ("dig 3d on 4d", "3DA+2CB+3D1"),
        ("dig 8c on 9c", "8C5"),
        ("25, dig 3s, 3 to cell", "8C5 TCA+6DB 3SC"),
    ],
)
def test_what_a_dig_plays(text, code):
    assert read(start(), text).code == code


@pytest.mark.parametrize("text", ["dig 3s to 4s", "dig 3s 4s", "dig 3♠ → 4♠"])
def test_a_destination_is_uncovered_first_and_a_run_stays_whole(text):
    position = board("bakers", "3S 2S 9D | 4S 9H")
    assert read(position, text).code == "9HA+9DB+3S2"


def test_a_card_that_goes_home_by_itself_ends_its_dig():
    assert read(start(), "dig qs home").code == "2HA"


def test_a_covering_card_that_is_due_home_takes_no_cell():
    assert read(board("freecell", "5D 9C AS"), "dig 5d").code == "AS^+9CA"


def test_out_may_mean_home():
    with pytest.raises(Ambiguous) as caught:
        read(start(), "dig the beak out")
    assert reading_labels(caught.value) == ["Dig J♥", "Dig J♥ → home"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dig 3d", "Nothing covers 3♦."),
        ("dig jc", "J♣ is already home, and cards never leave a foundation."),
        ("dig qs to cell", "Q♠ would go home by itself as soon as it was uncovered."),
        ("dig 3s on 4d", "3♠ can only go on 4♠."),
        ("dig 3s home", "3♠ can't go home yet: Q♠ must go first."),
        ("25, dig 8c on 9c", "Move 2 (“dig 8c on 9c”): 8♣ is already on 9♣."),
        ("dig 3s, dig beak", "Move 2 (“dig beak”): There aren't enough free cells to dig out J♥."),
    ],
)
def test_a_dig_that_cannot_be_finished_plays_nothing(text, message):
    with pytest.raises(Refused) as caught:
        read(start(), text)
    assert (why(caught.value), caught.value.dig) == (message, None)


def test_a_card_cannot_be_dug_out_onto_one_that_covers_it():
    with saying(Refused, "3♠ can't be dug out onto 4♠, which is covering it"):
        read(board("bakers", "3S 9D 4S"), "dig 3s to 4s")


@pytest.mark.parametrize("text", ["dig", "dig 3", "dig k", "dig 3 to cell"])
def test_a_dig_names_a_card(text):
    with saying(Unreadable, "doesn't name a card to dig out"):
        read(start(), text)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("3s", "3S-"),
        ("3s to cell", "3S-C"),
        ("3s home", "3S-"),
        ("beak home", "JH-^"),
        ("3d on 4d", "3D-4D"),
        ("1 on 4d", "3D-4D"),
    ],
)
def test_naming_a_buried_card_is_refused_with_the_offer_of_a_dig(text, code):
    with saying(Refused, "is under") as caught:
        read(start(), text)
    assert caught.value.dig.code == code
    assert play_dig(start(), caught.value.dig).steps


@pytest.mark.parametrize("text", ["5♦", "9c to cell, 5♦"])
def test_no_dig_is_offered_without_room_or_for_one_of_several_moves(text):
    with saying(Refused, "is under") as caught:
        read(board("freecell", "5D 9D 9H | 9C", "KC KD KH"), text)
    assert caught.value.dig is None


def test_each_typed_move_or_dig_is_one_undo():
    game = Game.new(Setup(PENGUIN, 1))
    game = game.play_reading(read(game.position, "25, dig 3s"))
    assert (game.score, game.undo().depth, game.undo(2).depth) == (3, 1, 0)

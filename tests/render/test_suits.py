from io import BytesIO
from itertools import combinations, product

import numpy as np
import pytest
from PIL import Image

from render.art.emoji import draw_suit_emoji
from render.art.suits import ink
from render.drawing.palette import PAPER
from render.scene import Deck
from tests.render.pixels import amount, decoded
from tests.render.sight import EYES, contrast, distance

# Discord's dark and light themes, then its grey, blurple and green buttons.
BACKGROUNDS = ("#313338", "#ffffff", "#4e5058", "#5865f2", "#248046")


def apart(suits, deck, eye):
    return distance(*(ink(suit, deck) for suit in suits), eye)


@pytest.mark.parametrize("eye", ["protanopia", "deuteranopia"])
def test_the_simulated_eyes_confuse_red_and_green(eye):
    red, green = (212, 20, 56), (0, 132, 76)
    assert distance(red, green, eye) < 25 and distance(red, green, "typical") > 100


@pytest.mark.parametrize("eye", EYES)
def test_the_default_deck_has_four_colours_for_every_eye(eye):
    closest, next_closest, *_ = sorted(
        (apart(pair, Deck.FOUR_COLOUR, eye), "".join(pair)) for pair in combinations("CDHS", 2)
    )
    assert closest[0] >= 20 and closest[1] == "DH"
    assert next_closest[0] >= 43


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("deck", Deck)
def test_red_is_far_from_black_for_every_eye(deck, eye):
    assert min(apart(pair, deck, eye) for pair in product("DH", "CS")) >= 43


@pytest.mark.parametrize("eye", EYES)
def test_two_colours_differ_in_lightness_for_every_eye(eye):
    red, black = (ink(suit, Deck.TWO_COLOUR) for suit in "HS")
    assert min(contrast(red, black, eye), contrast(red, PAPER, eye)) >= 3


@pytest.mark.parametrize("deck", Deck)
def test_suits_of_one_colour_are_much_closer_than_opposites(deck):
    within = max(apart(pair, deck, "typical") for pair in ("DH", "CS"))
    assert min(apart(pair, deck, "typical") for pair in product("DH", "CS")) > 1.6 * within


@pytest.mark.parametrize("deck", Deck)
def test_an_emoji_is_a_small_square_in_the_ink_of_the_picture(deck):
    emojis = {suit: draw_suit_emoji(suit, deck) for suit in "CDHS"}
    assert len(set(emojis.values())) == 4
    for suit, png in emojis.items():
        image = Image.open(BytesIO(png))
        assert (image.format, image.size, image.getpixel((0, 0))[3]) == ("PNG", (128, 128), 0)
        assert len(png) < 256 * 1024
        assert amount(decoded(png), ink(suit, deck)) > 2500
        assert contrast(ink(suit, deck), PAPER) >= 3


@pytest.mark.parametrize("background", BACKGROUNDS)
@pytest.mark.parametrize("deck", Deck)
def test_a_tiny_emoji_stands_out_from_its_chip_on_any_background(deck, background):
    for suit in "CDHS":
        emoji = Image.open(BytesIO(draw_suit_emoji(suit, deck))).reduce(8)
        shown = Image.alpha_composite(Image.new("RGBA", (16, 16), background), emoji)
        inside = np.asarray(shown)[2:-2, 2:-2, :3].reshape(-1, 3)
        inked = sum(distance(inside, ink(suit, deck), "typical") < 30)
        blank = sum(distance(inside, PAPER, "typical") < 15)
        assert min(inked, blank) >= 15, suit

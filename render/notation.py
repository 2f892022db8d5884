"""How cards and places are written for players."""

from string import ascii_uppercase

from render.scene import Spot


def rank_label(card_or_rank: str) -> str:
    return "10" if card_or_rank[0] == "T" else card_or_rank[0]


def spot_label(spot: Spot) -> str:
    if spot.zone == "foundation":
        return "home"
    return str(spot.slot + 1) if spot.zone == "column" else ascii_uppercase[spot.slot]

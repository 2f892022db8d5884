"""The pages of /help that come after the rules."""

from collections.abc import Iterator

from bot.engine.variants import EmptyColumn, Variant
from bot.locales import N_, _

PAGES = {"rules": N_("Rules"), "tips": N_("Tips"), "questions": N_("Questions")}


def tips(variant: Variant) -> Iterator[str]:
    if variant.has_beak:
        yield _("**Plan for the beak.** None of its suit goes home until it does.")
    yield _("**Look for the cards that go home next,** and count what covers them.")
    yield _("**Know the way out of a cell** before you park a card in it.")
    yield _("**Build before you park.** A card on its parent takes no cell.")
    if variant.empty_column is EmptyColumn.LAST_RANK:
        yield _("**Empty a column when a card can fill it.** Only one rank may go there.")
    else:
        yield _("**Empty a column early.** It takes any card, and lets longer runs move.")
    yield _("**Use /review afterwards** to see where moves were lost.")


def questions(variant: Variant) -> Iterator[str]:
    yield _(
        "**Can every deal be won?** No, but `/play` deals only games that are proved winnable,"
        " unless you pick the number."
    )
    if variant.has_beak:
        yield _(
            "**What is the beak?** The first card dealt, deepest in column 1. Its rank starts"
            " every foundation."
        )
    yield _("**What is par?** The fewest moves that can win the deal.")
    yield _("**Why did a card go home by itself?** Nothing could need it any more.")
    yield _(
        "**Where does Penguin come from?** David Parlett, the games scholar, invented it. It is"
        " a cousin of Eight Off and FreeCell."
    )

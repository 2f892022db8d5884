"""The options that pick a deal. A bad value gets one sentence, without click's usage text."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click
from click.core import ParameterSource

from bot.engine.deals import LAST_DEAL
from bot.engine.errors import RuleError
from bot.engine.variants import PENGUIN, VARIANTS, Variant
from bot.wording.refusals import quote, why

_NUMBER = re.compile(r"#?([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)")
_RANGE_SIGN = re.compile(r"\s*(?:[-‐–—−]|\.{2,3}|\bto\b)\s*")
_THOUSANDS_COMMA = re.compile(r",(?=[0-9]{3}(?![0-9]))")

_NumberCallback = Callable[[click.Context, click.Parameter, str | None], int | None]


@contextmanager
def plain_refusals() -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise click.ClickException(why(error)) from None


def _variant(ctx: click.Context, param: click.Parameter, name: str) -> Variant:
    if ctx.params.get("board") and ctx.get_parameter_source("variant") is ParameterSource.DEFAULT:
        name = "freecell"  # as Freecell Solver assumes
    for variant in VARIANTS.values():
        if _letters(name) in (_letters(variant.id), _letters(variant.name)):
            return variant
    raise click.ClickException(
        f"There is no game {quote(name)}: choose from {', '.join(VARIANTS)}."
    )


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def whole_number(least: int, most: int) -> _NumberCallback:
    """An option's callback that turns its text into a number within limits."""

    def convert(ctx: click.Context, param: click.Parameter, text: str | None) -> int | None:
        if text is None:
            return None
        number = _number(text)
        if number is None or not least <= number <= most:
            raise click.ClickException(
                f"{param.opts[0]} takes a whole number from {least} to {most:,}, not {quote(text)}."
            )
        return number

    return convert


def _number(text: str) -> int | None:
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).strip())
    # Python refuses to convert thousands of digits, and no option has a use for them.
    return int(match[1].replace(",", "")) if match and len(match[1]) < 100 else None


def deal_ranges(arguments: Sequence[str]) -> list[range]:
    """``1-8000 8602`` as ranges, in the order given."""
    text = _RANGE_SIGN.sub("-", unicodedata.normalize("NFKC", " ".join(arguments)))
    ranges = [_deal_range(item) for word in text.split() for item in _items(word)]
    if not ranges:
        raise click.ClickException(
            "Name the deals to solve, as in “1-100” or “8602”, or a --board."
        )
    return ranges


def _items(word: str) -> list[str]:
    """A comma separates deals, except in a number such as ``32,000``."""
    if not _THOUSANDS_COMMA.search(word):
        return [item for item in word.split(",") if item]
    if re.search(",0", word):
        return [word.strip(",")]
    raise click.ClickException(
        f"The comma in {quote(word)} could mark thousands or separate deals:"
        " leave it out, or use a space."
    )


def _deal_range(item: str) -> range:
    ends = [_number(end) for end in item.split("-")]
    first, last = ends[0], ends[-1]
    if len(ends) > 2 or first is None or last is None:
        raise click.ClickException(f"{quote(item)} is not a deal number or a range such as 1-100.")
    if not (1 <= first <= LAST_DEAL and 1 <= last <= LAST_DEAL):
        raise click.ClickException(f"Deal numbers run from 1 to {LAST_DEAL:,}.")
    if first > last:
        raise click.ClickException(f"The range {quote(item)} runs backwards: use {last}-{first}.")
    return range(first, last + 1)


game_option = click.option(
    "--game",
    "variant",
    callback=_variant,
    metavar="GAME",
    default=PENGUIN.id,
    show_default=True,
    help=f"One of {', '.join(VARIANTS)}.",
)
cells_option = click.option(
    "--cells",
    callback=whole_number(0, max(variant.cells for variant in VARIANTS.values())),
    metavar="K",
    help="Play with fewer cells than usual.",
)
board_option = click.option(
    "--board",
    metavar="FILE",
    is_eager=True,  # since it changes the default game
    help="A position in Freecell Solver's format, or - to read it from standard input."
    " Its game is freecell, unless --game says otherwise.",
)

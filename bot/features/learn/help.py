"""/help: the rules, worked out from the game's own record."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

from bot.chat.layout import Panel, small
from bot.chat.options import GameOption
from bot.chat.requests import Request
from bot.chat.routing import command, handles
from bot.engine.deals import deal
from bot.engine.game import FREE_SLIPS
from bot.engine.moves import Move, Zone
from bot.engine.options import best_of, legal_moves, moves_of
from bot.engine.position import Position
from bot.engine.variants import VARIANTS, Build, EmptyColumn, RunLimit, Variant
from bot.features.learn import topics
from bot.features.learn.actions import ShowHelp
from bot.features.learn.commands import current_variant, learn_button
from bot.features.play.actions import DealNew, HowToPlay
from bot.games import queries
from bot.games.actions import Button, Style
from bot.games.store import Store
from bot.locales import N_, _, ngettext
from bot.wording.moves import rank_phrase, typed_card
from bot.wording.scenes import hint_of, scene_of
from render.board.guide import draw_guide
from render.scene import Deck, Note, Spot

_RUNS = {
    RunLimit.NONE: N_("A run of any length, or part of one, moves as one."),
    RunLimit.FREE_CELLS: N_("A run moves as one, up to one card more than there are free cells."),
    RunLimit.FREE_CELLS_AND_COLUMNS: N_(
        "A run moves as one, up to one card more than there are free cells, doubled for each"
        " other empty column."
    ),
}
COMMANDS = (
    "learn play daily puzzle challenge race tournament hint review history watch stats settings"
    " mydata"
)
_guide = cache(draw_guide)


def _rules(variant: Variant) -> Iterator[str]:
    if variant.has_beak:
        start = _("Foundations build up in suit from the rank of the beak, the first card dealt.")
        wrap = " " + _("Ranks wrap: a King goes on an Ace, and an Ace follows a King home.")
        empty = _("**An empty column** takes only the rank below the beak.")
    else:
        start, wrap = _("Foundations build up in suit from the Ace."), ""
        empty = _("**An empty column** takes only a King.")
    if variant.empty_column is EmptyColumn.ANY_CARD:
        empty = _("**An empty column** takes any card.")
    yield " ".join([_("**Send all 52 cards home.**"), start])
    if variant.build is Build.IN_SUIT:
        yield _("**Columns** build down in suit.") + wrap
    else:
        yield _("**Columns** build down in alternating colours.") + wrap
    yield _(_RUNS[variant.run_limit])
    yield empty
    yield ngettext(
        "The {n} **cell** holds one card.", "The {n} **cells** hold one card each.", variant.cells
    )
    yield _("**Fewest moves wins.** Moves home are free, and par is the minimum.")
    yield _(
        "**Undo is free.** In the daily and contests, it is free only {n} times, and only for"
        " what you just did.",
        n=FREE_SLIPS,
    )


def _notes(position: Position, example: Move) -> Iterator[Note]:
    variant, first = position.variant, rank_phrase(position.base_rank)
    yield Note(Spot("cell", len(position.cells) - 1), _("Park any one card in a free cell."))
    yield Note(Spot("foundation", 0), _("Build each suit up from {rank} to win.", rank=first))
    if position.beak:
        yield Note(position.beak.code, _("Dig out the beak: it starts the last foundation."))
    in_suit = variant.build is Build.IN_SUIT
    building = _("Build down in suit.") if in_suit else _("Build down in alternating colours.")
    yield Note(example.card.code, building)
    takes = _("An empty column takes any card.")
    if variant.empty_column is EmptyColumn.LAST_RANK:
        takes = _("An empty column takes only {rank}.", rank=rank_phrase(position.last_rank))
    yield Note(Spot("column", variant.columns - 1), takes)


@cache
def example_of(variant: Variant) -> tuple[Position, Move]:
    """The first deal that opens with a card to build on another, whose rank is no column's."""
    return next(
        (position, move)
        for position in (deal(variant, number) for number in range(1, 100))
        for move in legal_moves(position)
        if move.to.zone is Zone.COLUMN and move.card not in position.cells
        if move.card.rank > variant.columns
        if best_of(position, moves_of(position, move.card)) == [move]
    )


def typing_examples(variant: Variant) -> Iterator[str]:
    """Each can be played in the deal that the picture shows."""
    position, (card, to) = example_of(variant)
    onto, buried = position.columns[to.slot][-1], position.columns[2][-3]
    yield _(
        "**To move,** tap a button, or use `/move`: `3 to cell`, `{card} on {onto}`, or just"
        " `{card}`.",
        card=typed_card(card),
        onto=typed_card(onto),
    )
    yield _(
        "**To dig,** `dig {typed}` parks every card that covers {card}, at a move each.",
        typed=typed_card(buried),
        card=buried,
    )


def _rules_page(variant: Variant, deck: Deck, in_chat: bool) -> Panel:
    title, (position, move) = _("How to play {game}", game=variant.name), example_of(variant)
    scene = scene_of(position, hint=hint_of(move), title=title, deck=deck)
    alt = _(
        "A deal of {game}, with notes on its cells, foundations and columns.", game=variant.name
    )
    panel = Panel(f"## {title}")
    panel.picture("guide.png", partial(_guide, scene, tuple(_notes(position, move))), alt)
    touch = _("**To move,** tap a card, or drag it. Hold one to see where it may go.")
    panel.text(*(f"- {rule}" for rule in _rules(variant)))
    return panel.text(*typing_examples(variant) if in_chat else [touch])


def help_panel(
    variant: Variant,
    deck: Deck = Deck.FOUR_COLOUR,
    page: str = "rules",
    privacy_url: str | None = None,
    in_chat: bool = True,
) -> Panel:
    if page == "rules":
        panel = _rules_page(variant, deck, in_chat)
    else:
        lines = topics.tips(variant) if page == "tips" else topics.questions(variant)
        panel = Panel(
            f"## {variant.name} · {_(topics.PAGES[page])}", *(f"- {line}" for line in lines)
        )
    panel.text(
        small(" ".join(f"`/{name}`" for name in COMMANDS.split())) if in_chat else None,
        privacy_url and small(_("[Privacy policy](<{url}>)", url=privacy_url)),
    )
    panel.buttons(
        *(
            Button(_(name), ShowHelp(variant.id, one), disabled=one == page)
            for one, name in topics.PAGES.items()
        )
    )
    play = Button(_("Play {game}", game=variant.name), DealNew(variant.id), Style.SUCCESS)
    return panel.buttons(learn_button(variant.id), play)


@dataclass(frozen=True, slots=True)
class HelpCommands:
    store: Store
    privacy_url: str | None

    async def _panel(self, request: Request, variant: Variant, page: str = "rules") -> Panel:
        deck = (await self.store.database.read(queries.preferences, request.user_id)).deck
        return help_panel(variant, deck, page, self.privacy_url, request.in_chat)

    @command("help", N_("Learn to play in a minute"), game=N_("Penguin, or one of its cousins"))
    async def help(self, request: Request, game: GameOption | None = None) -> None:
        await self.how_to_play(request, HowToPlay(game.id if game else None))

    @handles
    async def how_to_play(self, request: Request, tap: HowToPlay) -> None:
        variant = (
            VARIANTS[tap.variant] if tap.variant else await current_variant(self.store, request)
        )
        await request.send(await self._panel(request, variant))

    @handles
    async def turn_page(self, request: Request, tap: ShowHelp) -> None:
        """A passing reply is everyone's, so its reader gets a page of their own."""
        own = request.in_bot_dm or bool(request.pressed and request.pressed.flags.ephemeral)
        panel = await self._panel(request, VARIANTS[tap.variant], tap.page)
        await request.answer(panel, in_place=own)

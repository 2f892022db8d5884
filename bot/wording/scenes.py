"""From a position to the scene that pictures it."""

from functools import partial
from itertools import repeat

from bot.engine.cards import CODES, RANK_CODES, Card, Suit, card_of
from bot.engine.game import Game, MoveMade
from bot.engine.moves import HOME, Move, Place
from bot.engine.position import Position
from bot.engine.rules import Step
from bot.engine.variants import Build, EmptyColumn, Variant
from bot.locales import _, ngettext
from bot.wording.pictures import board_words
from render.scene import Deck, Foundation, Hint, Scene, Spot


def _code(card: Card | None) -> str | None:
    return card.code if card else None


def _foundation(suit: Suit, base_rank: int, count: int) -> Foundation:
    top, needs = (card_of(base_rank + height, suit).code for height in (count - 1, count))
    return Foundation(suit.code, top if count else None, needs if count < 13 else None)


def spot_of(place: Place, card: Card) -> Spot:
    return Spot(place.zone.value, card.suit if place == HOME else place.slot)


def hint_of(move: Move) -> Hint:
    return Hint(move.card.code, spot_of(move.to, move.card))


def deck_in(variant: Variant, chosen: Deck) -> Deck:
    if chosen is not Deck.AUTOMATIC:
        return chosen
    return Deck.TWO_COLOUR if variant.build is Build.ALTERNATING_COLOURS else Deck.FOUR_COLOUR


def scene_of(
    position: Position,
    *,
    last_step: Step | None = None,
    hint: Hint | None = None,
    title: str = "",
    status: str = "",
    deck: Deck = Deck.AUTOMATIC,
) -> Scene:
    moved: tuple[Card, ...] = ()
    moved_from = None
    if last_step:
        source, run = last_step.before.find(last_step.move.card)
        moved, moved_from = run + last_step.automatic, spot_of(source, run[0])
    restricted = position.variant.empty_column is EmptyColumn.LAST_RANK
    takes, beak = RANK_CODES[position.last_rank - 1] if restricted else None, _code(position.beak)
    return Scene(
        columns=tuple([tuple(map(CODES.__getitem__, cards)) for cards in position.columns]),
        cells=tuple(map(_code, position.cells)),
        foundations=tuple(map(_foundation, Suit, repeat(position.base_rank), position.home)),
        words=board_words(takes, beak),
        empty_column_takes=takes,
        beak=beak,
        moved=tuple(card.code for card in moved),
        moved_from=moved_from,
        hint=hint,
        title=title,
        status=status,
        won=position.won,
        deck=deck_in(position.variant, deck),
    )


def status_after(made: MoveMade) -> str:
    if made.step.after.won:
        return ngettext("Won in {n}", "Won in {n}", made.score)
    return _("Move {n}", n=made.number) if made.number else _("Free move home")


def scenes_of_game(game: Game, title: str, deck: Deck) -> list[Scene]:
    """The start, then a scene after each move that stands, under its number on the score."""
    scene = partial(scene_of, title=title, deck=deck)
    standing = (made for made in game.history() if not made.undone)
    later = (
        scene(one.step.after, last_step=one.step, status=status_after(one)) for one in standing
    )
    return [scene(game.setup.start()), *later]

"""Small endgames, and their true scores from the engine's own moves with nothing pruned."""

import random
from collections import defaultdict, deque

from bot.engine import rules
from bot.engine.cards import DECK, Card, Suit
from bot.engine.options import legal_moves
from bot.engine.position import Position
from bot.engine.variants import Variant


def endgame(variant: Variant, chance: random.Random, size: int) -> Position:
    """`size` cards in play, in a few columns or in all, often in runs and seldom evenly by suit."""
    beak = chance.choice(DECK) if variant.has_beak else None
    home, shares = [13] * 4, [chance.random() ** 3 for _ in Suit]
    if beak and size > 13 and chance.random() < 0.8:
        home[beak.suit] = 0  # ranks wrap only while the beak is in play
    while sum(home) > 52 - size:
        suit = chance.choices(list(Suit), shares)[0]
        home[suit] -= home[suit] > (0 if not beak or suit == beak.suit else 1)
        shares[suit] *= 0.9
    bare = Position(variant, (), (), tuple(home), beak)
    cards = [card for card in DECK if not bare.is_home(card)]
    chance.shuffle(cards)

    cells: list[Card | None] = [None] * chance.choice([0, 1, 1, 2, 2, 3, variant.cells])
    for slot in range(min(len(cells), size // 3)):
        if chance.random() < 0.4:
            cells[slot] = cards.pop()
    columns: list[list[Card]] = [[] for _ in range(variant.columns)]
    in_use, tidiness = chance.randint(2, variant.columns), chance.choice([0, 0.4, 0.8])
    while cards:
        pile = columns[chance.randrange(in_use)]
        pile.append(cards.pop())
        while chance.random() < tidiness and (
            children := [card for card in cards if rules.builds_on(variant, card, pile[-1])]
        ):
            pile.append(children[0])
            cards.remove(children[0])
    return Position(variant, tuple(map(tuple, columns)), tuple(cells), tuple(home), beak)


def key(position: Position) -> tuple[frozenset, frozenset]:
    """The order of columns and of cells makes no difference."""
    return frozenset(position.columns), frozenset(position.cells)


def true_scores(start: Position, most: int) -> dict[Position, int | None] | None:
    """Every position within reach and its par, None if lost. Gives up past `most` positions."""
    met, unexplored, sources = {key(start): start}, [start], defaultdict(list)
    while unexplored:
        position = unexplored.pop()
        for move in legal_moves(position):
            after = rules.play(position, move).after
            sources[key(after)].append((key(position), move.cost))
            if met.setdefault(key(after), after) is after:
                unexplored.append(after)
        if len(met) > most:
            return None

    scores = {}
    queue = deque((name, 0) for name, position in met.items() if position.won)
    while queue:
        name, score = queue.popleft()
        if name not in scores:
            scores[name] = score
            for source, cost in sources[name]:
                (queue.append if cost else queue.appendleft)((source, score + cost))
    return {position: scores.get(name) for name, position in met.items()}


def solved_endgames(variant: Variant, seed: int, total: int, most: int) -> list[dict]:
    """The true scores of endgames that hold `total` positions between them."""
    chance, found = random.Random(f"{variant} {seed}"), []
    size = 9
    while sum(map(len, found)) < total:
        scores = true_scores(endgame(variant, chance, size), most)
        # As many cards as the brute force can bear.
        size = min(size + 1, 30) if scores else max(size - 3, 5)
        found += [scores] if scores else []
    return found

"""Wins in standard notation, as printed by Freecell Solver 5.0.0 (`fc-solve -m -sn`).

It spells out every move to a foundation, and writes the eighth cell as `k`.
"""

from bot.engine.moves import HOME

FREECELL_1 = """
5a 5b 5c 5d 5h b2 8b a8 7a b7 58 a5 85 6b 6a 6h 6h ah 8a 8h a2 8a 81 76 78 7h 3h ah ch 1h
4h 3a b3 4c 4b d4 c7 b4 6d 6c 6b 6h c6 d6 2d 2h a2 d2 1c 1a 1d 1h 1h dh a2 b1 3d 3h 3a 3b
34 3h b6 13 a1 67 57 26 2b 2a 25 5h 13 25 21 2h dh 8h 7h 6h 7h 7h 42 4d 48 8h ch 6h bh 6h
2h 2h 3h 2h a4 d1 64 78 7h 8h 4h 8h 4h 8h 3h 4h 8h 1h 3h 2h 8h 1h 3h 5h 8h
"""

# With -snx, which gives the length of a run that goes to an empty column.
FREECELL_1_EXTENDED = """
5a 5b 5c 5d 5h b2 8b a8 7a b7 58 a5 85 6b 6a 6h 6h ah 8a 8h a2 8a 81 76 78 7h 3h ah ch 1h
4h 3a b3 4c 4b d4 c7 b4 6d 6c 6b 6h c6 d6 2d 2h a2 d2 1c 1a 1d 1h 1h dh a2 b1 3d 3h 3a 3b
34 3h b6 13v2 a1 67 57 26v4 2b 2a 25 5h 13 25 21 2h dh 8h 7h 6h 7h 7h 42v4 4d 48 8h ch 6h bh 6h
2h 2h 3h 2h a4 d1 64 78v6 7h 8h 4h 8h 4h 8h 3h 4h 8h 1h 3h 2h 8h 1h 3h 5h 8h
"""

BAKERS_2 = """
1h 4a 4b 4h 5c 5h 1d 1h 51 86 8h dh 8d a8 7a d7 15 1d b1 2b 2h b5 38 78 7h 7b 7h 1h 1h bh
17 4b 41 c4 43 4c b4 14 2b 62 b6 6b 61 6h 6h 6h 6h 5h 5h 5h 5h 2h 2h 2h 3h 3h 3h 8h 8h 8h
8h 8h ch bh 1h dh ah 5c 5h 3b c3 b2 8d 8h 4h 4h d2 2a 2c 2b 2h 7h 7h b2 c2 a2 3d 3b 3h 2h
2h 2h 2h 3h 3h dh bh
"""

EIGHT_OFF_2 = """
2h ah 5e 5f b5 6g 6k 6a f6 2b g2 4f 4h 6h 6h 5h 5h 1g 1h 1h 5h bh kh 4b 4k e4 a4 g4 8e 8a
8g d8 ah 4h 4h 4h 4h 3h gh c8 e2 1d f1 2a 2g 2c 2e d2 2f 2d e2 7e 7h 8h 8h 8h 7h eh 6e 6h
4h 32 53 5h 82 8h kh bh 1k 1b d1 f1 c1 g1 a1 e1 b7 k7 3d 3f 3h 2h 2h 2h 2h 3h 3h dh fh 7c
7g 7a 7h ch gh ah 1h 1h 1h 1h 1h 1h 1h 7h
"""

SEAHAVEN_2 = """
9h 2h 4c 4d b4 a4 8b d8 b6 9a 9d 9b c9 a4 5c 5a d5 1d 1h 105 24 25 c2 10c d10 c10 6d 6c 6h
c6 d6 3c 3h 10h 10h 10h 2h 2h ch 4h 4h 4h 4h 4h 7h 7h 5h 5h 5h 5h 5h 9h 9h 1h 8h 8h 1h 3h
4h 6h 6h 6h 3h 7h 7h b6 8d a8 d6 6c 6b 6a 6h 4h 5h a8 b8 c8 82 8h 10h 10h 2h 2h 2h 2h 2h
2h 1h 3h 7h
"""


def without_automatic_moves(steps):
    def word(step):
        source, to = step.before.find(step.move.card)[0], step.move.to
        return source.label + ("h" if to == HOME else to.label)

    return " ".join(map(word, steps))

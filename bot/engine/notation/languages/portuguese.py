"""Brazilian Portuguese words for moves."""

from bot.engine.cards import ACE, KING, Suit
from bot.engine.notation.vocabulary import WHOLE_RUN, Kind, Verb, Vocabulary, from_one

PORTUGUESE = Vocabulary(
    keywords={
        Kind.BEAK: "bico",
        Kind.DIG: "desenterrar, desenterre, desenterra, liberar, libere, libera, cavar",
        Kind.COLUMN: "coluna, colunas, pilha",
        Kind.CELL: "célula, células, célula livre, célula vazia, reserva, nadadeira",
        Kind.HOME: "base, bases, casa, fundação, fundações",
        Kind.FREE: "livre",
        Kind.EMPTY: "coluna vazia, coluna livre, vazia, espaço, espaço vazio",
        Kind.TO: "à, ao, para, pra, pro, em, na, no, numa, sobre, até, em cima de, em cima"
        " da, em cima do",
        Kind.FROM: "de, da, do",
        Kind.THEN: "depois, então, e depois, e então",
        Kind.FILLER: "mover, mova, jogar, jogue, joga, colocar, coloque, coloca, põe, levar,"
        " leve, mandar, manda, o, os, um, uma, primeira, por favor, pfv",
        Kind.CARD: "carta",
    },
    valued={
        # The word for 1 is an article too, and is read as that.
        Kind.NUMBER: from_one(", dois,duas três quatro cinco seis sete oito nove dez"),
        Kind.RANK: {ACE: "ás", 11: "valete", 12: "dama, rainha", KING: "rei"},
        Kind.SUIT: {
            Suit.CLUBS: "paus",
            Suit.DIAMONDS: "ouros, ouro",
            Suit.HEARTS: "copas",
            Suit.SPADES: "espadas, espada",
        },
        Kind.COUNT: {WHOLE_RUN: "tudo, toda, todas"},
    },
    ordinals=from_one("primeira segunda terceira quarta quinta sexta sétima oitava nona décima"),
    after_count="cartas",
    after_one="carta",
    verbs={
        Verb.UNDO: "desfazer, desfaz, desfaça",
        Verb.REDO: "refazer, refaz, refaça",
        Verb.HINT: "dica",
        Verb.HELP: "ajuda",
        Verb.RESTART: "reiniciar, recomeçar",
        Verb.BOARD: "tabuleiro",
    },
    command_padding="por, favor, pfv, uma, um, jogada, jogadas, movimento, movimentos, vezes",
    second_senses={"a": Kind.TO, "e": Kind.THEN, "de": Kind.OF},
    definite_articles="a",
    suit_initials={"c": (Suit.HEARTS,), "e": (Suit.SPADES,)},
    rank_initials={"d": (12,)},
)

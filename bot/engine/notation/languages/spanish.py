"""Spanish words for moves."""

from bot.engine.cards import ACE, KING, Suit
from bot.engine.notation.vocabulary import WHOLE_RUN, Kind, Verb, Vocabulary, from_one

SPANISH = Vocabulary(
    keywords={
        Kind.BEAK: "pico",
        Kind.DIG: "desenterrar, desentierra, destapar, destapa, liberar, libera, excavar",
        Kind.COLUMN: "columna, columnas, pila",
        Kind.CELL: "celda, celdas, celda libre, celda vacía, casilla, casilla libre,"
        " reserva, aleta",
        Kind.HOME: "base, bases, casa, fundación, fundaciones",
        Kind.FREE: "libre",
        Kind.EMPTY: "columna vacía, columna libre, vacía, hueco, espacio",
        Kind.TO: "al, a la, a el, a una, a un, en, sobre, hacia, hasta, para, encima de,"
        " encima del",
        Kind.FROM: "de, del, desde",
        Kind.THEN: "y, luego, después",
        Kind.FILLER: "mover, mueve, muevo, poner, pon, jugar, juega, llevar, lleva, pasar,"
        " pasa, enviar, envía, el, la, los, las, un, una, primera, por favor,"
        " porfa",
        Kind.CARD: "carta",
    },
    valued={
        Kind.NUMBER: from_one("uno dos tres cuatro cinco seis siete ocho nueve diez"),
        Kind.RANK: {ACE: "as", 11: "jota, sota", 12: "reina, dama", KING: "rey"},
        Kind.SUIT: {
            Suit.CLUBS: "tréboles, trébol",
            Suit.DIAMONDS: "diamantes, diamante, rombos",
            Suit.HEARTS: "corazones, corazón",
            Suit.SPADES: "picas, pica, espadas",
        },
        Kind.COUNT: {WHOLE_RUN: "todo, toda, todas"},
    },
    ordinals=from_one("primera segunda tercera cuarta quinta sexta séptima octava novena décima"),
    after_count="cartas",
    after_one="carta",
    verbs={
        Verb.UNDO: "deshacer, deshaz",
        Verb.REDO: "rehacer, rehaz",
        Verb.HINT: "pista",
        Verb.HELP: "ayuda",
        Verb.RESTART: "reiniciar, reinicia",
        Verb.BOARD: "tablero",
    },
    command_padding="por, favor, porfa, una, un, la, el, jugada, jugadas, movimiento,"
    " movimientos, veces",
    second_senses={"a": Kind.TO, "de": Kind.OF},
    suit_initials={"c": (Suit.HEARTS,), "t": (Suit.CLUBS,)},
    rank_initials={"d": (12,)},
)

"""Spanish words for moves."""

from bot.engine.cards import ACE, KING
from bot.engine.notation.vocabulary import WHOLE_RUN, Kind, Vocabulary, by_suit, from_one

SPANISH = Vocabulary(
    keywords={
        Kind.BEAK: "pico",
        Kind.TIMES: "escalera de",
        Kind.CARD: "carta",
        Kind.CARDS: "cartas",
        Kind.COLUMN: "columna, columnas, fila, pila",
        Kind.CELL: "celda, celdas, casilla, casillas, reserva, aleta",
        Kind.HOME: "base, bases, casa, fundación, fundaciones",
        Kind.FREE: "libre, libres",
        Kind.EMPTY: "vacía, vacío, hueco, espacio",
        Kind.MOVE: "mover, mueve, muevo, poner, pon, pongo, jugar, juega, llevar, lleva, pasar,"
        " pasa, enviar, envía, colocar, coloca, mandar, manda, meter, mete",
        Kind.PARK: "dejar, deja, guardar, guarda, aparcar, aparca",
        Kind.FINISH: "subir, sube",
        Kind.DIG: "desenterrar, desentierra, destapar, destapa, liberar, libera, excavar",
        Kind.ARTICLE: "el, los, un",
        Kind.COLUMN_ARTICLE: "la, las, una",
        Kind.TO: "a, al, ala, en, sobre, hacia, hasta, para, pa, encima de, encima del",
        Kind.IN: "en",
        Kind.FROM: "de, del, desde",
        Kind.OF: "de",
        Kind.THEN: "y, luego, después, ahora",
        Kind.FIRST: "primero, después de, luego de",
        Kind.PLEASE: "por favor, porfa",
        Kind.ASIDE: "vale, gracias, jaja, jajaja",
    },
    valued={
        Kind.NUMBER: from_one("uno dos tres cuatro cinco seis siete ocho nueve diez"),
        Kind.ORDINAL: from_one(
            "primera segunda tercera cuarta quinta sexta séptima octava novena décima"
        ),
        Kind.RANK: {ACE: "as", 11: "jota, sota", 12: "reina, dama", KING: "rey"},
        Kind.SUIT: by_suit(
            "tréboles,trébol,bastos diamantes,diamante,rombos,oros corazones,corazón,copas"
            " picas,pica,espadas"
        ),
        Kind.RANK_INITIAL: {12: "d, r", KING: "r"},
        Kind.SUIT_INITIAL: by_suit("t d c p"),
        Kind.COUNT: {WHOLE_RUN: "todo, toda, todas, escalera, escalera de", 1: "última carta"},
    },
    ordinal_endings="a, ra, era, da, ta, ma, va, na",
    everyday="atrás, volver, dejar, deja, guardar, guarda, subir, sube",
    verbs="deshacer,deshaz,atrás,volver rehacer,rehaz pista ayuda reiniciar,reinicia tablero",
    command_padding="jugada, jugadas, movimiento, movimientos, veces, última, último, eso, dame",
)

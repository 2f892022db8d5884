"""German words for moves."""

from bot.engine.cards import ACE, KING, Suit
from bot.engine.notation.vocabulary import WHOLE_RUN, Kind, Verb, Vocabulary, from_one

GERMAN = Vocabulary(
    keywords={
        Kind.BEAK: "schnabel",
        Kind.DIG: "ausgraben, freilegen",
        Kind.COLUMN: "spalte, spalten, stapel",
        Kind.CELL: "zelle, zellen, freizelle, feld, flosse",
        Kind.HOME: "ablage, ablagestapel, fundament, zielstapel, ziel, hause, ablegen",
        Kind.FREE: "freie, freies, freien",
        Kind.EMPTY: "leere, leeren, leer, lücke, luecke",
        Kind.TO: "auf, aufs, nach, zu, zur, zum, ins",
        Kind.FROM: "von, vom, aus",
        Kind.THEN: "und, dann, danach",
        Kind.FILLER: "lege, leg, legen, verschiebe, verschieben, bewege, bewegen, ziehe,"
        " spiele, der, die, das, den, dem, ein, eine, einen, erste, bitte",
        Kind.CARD: "karte",
    },
    valued={
        Kind.NUMBER: from_one("eins zwei drei vier fünf,fuenf sechs sieben acht neun zehn"),
        Kind.RANK: {ACE: "ass, as", 11: "bube, buben", 12: "dame", KING: "könig, koenig"},
        Kind.SUIT: {
            Suit.CLUBS: "kreuz",
            Suit.DIAMONDS: "karo",
            Suit.HEARTS: "herz",
            Suit.SPADES: "pik",
        },
        Kind.COUNT: {WHOLE_RUN: "alle, alles"},
    },
    ordinals=from_one(
        "erste,ersten zweite,zweiten dritte,dritten vierte,vierten"
        " fünfte,fünften,fuenfte,fuenften sechste,sechsten siebte,siebten"
        " achte,achten neunte,neunten zehnte,zehnten"
    ),
    after_count="karten",
    after_one="karte",
    everyday="zurück, zurueck",
    verbs={
        Verb.UNDO: "rückgängig, rueckgaengig, zurück, zurueck",
        Verb.REDO: "wiederholen",
        Verb.HINT: "tipp, hinweis",
        Verb.HELP: "hilfe",
        Verb.RESTART: "neustart, neustarten",
        Verb.BOARD: "spielfeld, brett",
    },
    command_padding="bitte, machen, einen, ein, zug, züge, zuege, mal",
    suit_initials={"k": (Suit.CLUBS, Suit.DIAMONDS)},
    rank_initials={"b": (11,), "d": (12,)},
    suit_first=True,
    dig_last=True,
)

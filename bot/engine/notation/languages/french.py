"""French words for moves."""

from bot.engine.cards import ACE, KING, Suit
from bot.engine.notation.vocabulary import WHOLE_RUN, Kind, Verb, Vocabulary, from_one

FRENCH = Vocabulary(
    keywords={
        Kind.BEAK: "bec",
        Kind.DIG: "dégager, dégage, déterrer, déterre, libérer, libère",
        Kind.COLUMN: "colonne, colonnes",
        Kind.CELL: "cellule, cellules, cellule libre, cellule vide, case, case libre, case"
        " vide, nageoire",
        Kind.HOME: "fondation, fondations, base, maison",
        Kind.FREE: "libre",
        Kind.EMPTY: "colonne vide, colonne libre, vide, espace",
        Kind.TO: "à, a la, a une, au, vers, sur, dans, en",
        Kind.FROM: "de, du, depuis",
        Kind.THEN: "et, puis, ensuite",
        Kind.FILLER: "déplacer, déplace, mettre, mets, jouer, joue, poser, pose, placer,"
        " envoyer, envoie, le, la, les, l, un, une, première, stp, svp, s il te"
        " plaît, s il vous plaît",
        Kind.CARD: "carte",
    },
    valued={
        # The word for 1 is an article too, and is read as that.
        Kind.NUMBER: from_one(", deux trois quatre cinq six sept huit neuf dix"),
        Kind.RANK: {ACE: "as", 11: "valet", 12: "dame, reine", KING: "roi"},
        Kind.SUIT: {
            Suit.CLUBS: "trèfle, trèfles",
            Suit.DIAMONDS: "carreau, carreaux",
            Suit.HEARTS: "cœur, cœurs",
            Suit.SPADES: "pique, piques",
        },
        Kind.COUNT: {WHOLE_RUN: "tout, toute, toutes"},
    },
    ordinals=from_one(
        "première deuxième,seconde troisième quatrième cinquième sixième septième"
        " huitième neuvième dixième"
    ),
    after_count="cartes",
    after_one="carte",
    verbs={
        Verb.UNDO: "annuler, annule",
        Verb.REDO: "rétablir, refaire",
        Verb.HINT: "indice",
        Verb.HELP: "aide",
        Verb.RESTART: "recommencer, recommence",
        Verb.BOARD: "plateau",
    },
    command_padding="stp, svp, s, il, te, vous, plaît, un, le, coup, coups, fois",
    second_senses={"a": Kind.TO, "de": Kind.OF},
    suit_initials={"c": (Suit.HEARTS, Suit.DIAMONDS), "t": (Suit.CLUBS,)},
    rank_initials={"d": (12,)},
)

"""French words for moves."""

from bot.engine.cards import ACE, KING
from bot.engine.notation.vocabulary import WHOLE_RUN, Kind, Vocabulary, by_suit, from_one

FRENCH = Vocabulary(
    keywords={
        Kind.BEAK: "bec",
        Kind.TIMES: "suite de",
        Kind.CARD: "carte",
        Kind.CARDS: "cartes",
        Kind.COLUMN: "colonne, colonnes",
        Kind.CELL: "cellule, cellules, case, cases, réserve, nageoire",
        Kind.HOME: "fondation, fondations, base, maison",
        Kind.FREE: "libre, libres",
        Kind.EMPTY: "vide, espace",
        Kind.MOVE: "déplacer, déplace, mettre, mets, met, jouer, joue, poser, pose, placer,"
        " envoyer, envoie, bouger, bouge, je mets, on met, je joue, on joue",
        Kind.PARK: "garer, gare, stocker, stocke",
        Kind.FINISH: "monter, monte",
        Kind.DIG: "dégager, dégage, déterrer, déterre, libérer, libère",
        Kind.ARTICLE: "le, les, l, un",
        Kind.COLUMN_ARTICLE: "la, une",
        Kind.TO: "a, à, au, vers, sur, dans, en",
        Kind.IN: "dans, en",
        Kind.FROM: "de, du, depuis",
        Kind.OF: "de",
        Kind.THEN: "et, puis, ensuite, maintenant",
        Kind.FIRST: "d abord",
        Kind.PLEASE: "stp, svp, s il te plaît, s il vous plaît",
        Kind.ASIDE: "merci, mdr",
    },
    valued={
        Kind.NUMBER: from_one("un deux trois quatre cinq six sept huit neuf dix"),
        Kind.ORDINAL: from_one(
            "première deuxième,seconde troisième quatrième cinquième sixième septième"
            " huitième neuvième dixième"
        ),
        Kind.RANK: {ACE: "as", 11: "valet", 12: "dame, reine", KING: "roi"},
        Kind.SUIT: by_suit("trèfle,trèfles carreau,carreaux cœur,cœurs pique,piques"),
        Kind.RANK_INITIAL: {11: "v", 12: "d", KING: "r"},
        Kind.SUIT_INITIAL: by_suit("t c,k c p"),
        Kind.COUNT: {WHOLE_RUN: "tout, toute, toutes, suite, suite de", 1: "dernière carte"},
    },
    ordinal_endings="e, ème, re, ère",
    everyday="retour, gare, monter, monte",
    verbs="annuler,annule,retour rétablir,refaire indice aide recommencer,recommence plateau",
    command_padding="coup, coups, fois, dernier, ça",
)

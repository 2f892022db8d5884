"""German words for moves."""

from bot.engine.cards import ACE, KING
from bot.engine.notation.vocabulary import WHOLE_RUN, Kind, Vocabulary, by_suit, from_one

GERMAN = Vocabulary(
    keywords={
        Kind.BEAK: "schnabel",
        Kind.CARD: "karte",
        Kind.CARDS: "karten, er-folge, er folge",
        Kind.COLUMN: "spalte, spalten, reihe, stapel",
        Kind.CELL: "zelle, zellen, freizelle, freifeld, feld, flosse",
        Kind.HOME: "ablage, ablagestapel, fundament, zielstapel, ziel, hause, ab",
        Kind.FREE: "freie, freies, freien",
        Kind.EMPTY: "leere, leeren, leer, lücke, luecke",
        Kind.MOVE: "leg, lege, legen, zieh, ziehe, ziehen, spiel, spiele, spielen, schieb,"
        " schiebe, schieben, verschieb, verschiebe, verschieben, beweg, bewege, bewegen, setz,"
        " setze, setzen, bring, bringe, pack, packe, mach, mache",
        Kind.PARK: "parke, parken",
        Kind.FINISH: "ablegen",
        Kind.DIG: "ausgraben, freilegen, grab, grabe, frei",
        Kind.PARTICLE: "ab, ablegen, aus",
        Kind.ARTICLE: "der, die, das, den, dem, ein, eine, einen, einer, einem, ne, nen",
        Kind.TO: "auf, aufs, nach, zu, zur, zum, ins, an",
        Kind.FROM: "von, vom, aus",
        Kind.THEN: "und, dann, danach, jetzt",
        Kind.FIRST: "erst, zuerst",
        Kind.PLEASE: "bitte",
        Kind.ASIDE: "danke",
    },
    valued={
        Kind.NUMBER: from_one("eins zwei drei vier fünf,fuenf sechs sieben acht neun zehn"),
        Kind.ORDINAL: from_one(
            "erste,ersten zweite,zweiten dritte,dritten vierte,vierten"
            " fünfte,fünften,fuenfte,fuenften sechste,sechsten siebte,siebten"
            " achte,achten neunte,neunten zehnte,zehnten"
        ),
        Kind.RANK: {ACE: "ass, as", 11: "bube, buben", 12: "dame", KING: "könig, koenig"},
        Kind.SUIT: by_suit("kreuz karo herz pik"),
        Kind.RANK_INITIAL: {11: "b", 12: "d"},
        Kind.SUIT_INITIAL: by_suit("k k h p"),
        Kind.COUNT: {WHOLE_RUN: "alle, alles, folge, folge ab, ganze folge", 1: "oberste karte"},
    },
    ordinal_endings="te, ten",
    everyday="spiel",
    verbs="rückgängig,rueckgaengig,zurück,zurueck wiederholen tipp,hinweis"
    " hilfe neustart,neustarten spielfeld,brett",
    command_padding="machen, mach, zug, züge, zuege, mal, letzten",
    suit_first=True,
    verb_last=True,
)

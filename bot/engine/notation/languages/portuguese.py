"""Brazilian Portuguese words for moves."""

from bot.engine.cards import ACE, KING
from bot.engine.notation.vocabulary import WHOLE_RUN, Kind, Vocabulary, by_suit, from_one

PORTUGUESE = Vocabulary(
    keywords={
        Kind.BEAK: "bico",
        Kind.TIMES: "sequência de",
        Kind.CARD: "carta",
        Kind.CARDS: "cartas",
        Kind.COLUMN: "coluna, colunas, fileira, pilha",
        Kind.CELL: "célula, células, cél, reserva, nadadeira, casa livre",
        Kind.HOME: "base, bases, casa, fundação, fundações",
        Kind.FREE: "livre, livres",
        Kind.EMPTY: "vazia, vazio, espaço",
        Kind.MOVE: "mover, mova, jogar, jogue, joga, colocar, coloque, coloca, põe, ponha, levar,"
        " leve, leva, mandar, mande, manda, passar, passe, passa, botar, bota",
        Kind.PARK: "guardar, guarde, guarda",
        Kind.FINISH: "subir, suba, sobe",
        Kind.DIG: "desenterrar, desenterre, desenterra, liberar, libere, libera, cavar",
        Kind.ARTICLE: "o, os, um",
        Kind.COLUMN_ARTICLE: "a, uma",
        Kind.TO: "a, à, ao, para, p, p/, pra, pras, pro, em, na, nas, no, numa, sobre, até,"
        " em cima de, em cima da, em cima do",
        Kind.IN: "em, na, no",
        Kind.FROM: "de, da, do",
        Kind.OF: "de",
        Kind.THEN: "e, depois, então, e depois, e então, e aí, agora",
        Kind.FIRST: "primeiro, depois de",
        Kind.PLEASE: "por favor, pfv, pf",
        Kind.ASIDE: "obrigado, obrigada, valeu, vlw, blz, kkk, kkkk, rs",
    },
    valued={
        Kind.NUMBER: from_one("um dois,duas três quatro cinco seis sete oito nove dez"),
        Kind.ORDINAL: from_one(
            "primeira segunda terceira quarta quinta sexta sétima oitava nona décima"
        ),
        Kind.RANK: {ACE: "ás", 11: "valete", 12: "dama, rainha", KING: "rei"},
        Kind.SUIT: by_suit("paus ouros,ouro copas espadas,espada"),
        Kind.RANK_INITIAL: {11: "v", 12: "d", KING: "r"},
        Kind.SUIT_INITIAL: by_suit("p o c e"),
        Kind.COUNT: {WHOLE_RUN: "tudo, toda, todas, sequência, sequência de", 1: "última carta"},
    },
    ordinal_endings="a",
    everyday="vc, voltar, volta, guardar, guarde, guarda, subir, suba, sobe",
    verbs="desfazer,desfaz,desfaça,voltar,volta refazer,refaz,refaça dica"
    " ajuda reiniciar,recomeçar tabuleiro",
    command_padding="jogada, jogadas, movimento, movimentos, vezes, última, último, isso",
)

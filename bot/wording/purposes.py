"""Why a move is played, in one short sentence to stand beside the move."""

from collections.abc import Sequence

from bot.engine.purposes import End, Means, purpose_of
from bot.engine.rules import Step
from bot.locales import N_, _, ngettext

# {cards} is the card or run that moves when the purpose is borne out.
_SENTENCES = {
    Means.UNCOVERS: {
        End.HOME: N_("Uncovers {card}, which can go home."),
        End.HOME_AFTER: N_("Uncovers {card}, ready to follow {other} home later."),
        End.BEAK: N_("Uncovers the beak, {card}, so its suit can start going home."),
        End.MOVES: N_("Uncovers {cards}, so it can move onto {other}."),
        End.MOVES_LATER: N_("Uncovers {cards}, so it can move onto {other} later."),
        End.MOVES_EMPTYING: N_(
            "Uncovers {cards}, so it can move onto {other} and empty column {column}."
        ),
        End.MOVES_FREEING: N_("Uncovers {cards}, to move it onto {other} so {freed} can go home."),
        End.FILLS: N_("Uncovers {cards}, so it can move to an empty column."),
        End.TAKES: N_("Uncovers {card}, so {cards} can join it and free {freed}."),
        End.TAKES_EMPTYING: N_(
            "Uncovers {card}, so {cards} can join it and empty column {column}."
        ),
        End.TAKES_FROM_CELL: N_("Uncovers {card}, so {other} can join it and free a cell."),
        End.NOTHING: N_("Uncovers {card} for later."),
    },
    Means.DIGS: {
        End.HOME: N_("Digs towards {card}, which can go home."),
        End.HOME_AFTER: N_("Digs towards {card}, so it can follow {other} home."),
        End.BEAK: N_("Digs towards the beak, {card}, so its suit can start going home."),
        End.MOVES: N_("Digs towards {cards}, to move it onto {other}."),
        End.MOVES_LATER: N_("Digs towards {cards}, to move it onto {other} later."),
        End.MOVES_EMPTYING: N_(
            "Digs towards {cards}, to put it on {other} and empty column {column}."
        ),
        End.FILLS: N_("Digs towards {cards}, to move it to an empty column."),
        End.TAKES: N_("Digs towards {card}, so {cards} can join it and free {freed}."),
        End.TAKES_EMPTYING: N_(
            "Digs towards {card}, so {cards} can join it and empty column {column}."
        ),
        End.TAKES_FROM_CELL: N_("Digs towards {card}, so {other} can join it and free a cell."),
    },
    Means.PLACES: {
        End.TAKES: N_("Places {card} so that {cards} can join it and free {freed}."),
        End.TAKES_EMPTYING: N_(
            "Places {card} so that {cards} can join it and empty column {column}."
        ),
        End.TAKES_FROM_CELL: N_("Places {card} so that {other} can join it and free a cell."),
    },
    Means.EMPTIES: {
        End.FILLS: N_("Empties column {column} to make a place for {cards}."),
        End.ROOM: N_("Empties column {column}, so there is room to move {cards}."),
        End.NOTHING: N_("Empties column {column}."),
    },
    Means.CLEARS: {
        End.FILLS: N_("Helps to empty column {column}, to make a place for {cards}."),
        End.ROOM: N_("Helps to empty column {column}, for room to move {cards}."),
    },
    Means.FREES_CELL: {
        End.LAST_CELL: N_("Frees a cell: without it, there would be none left for {card}."),
        End.ROOM: N_("Frees a cell, so there is room to move {cards}."),
        End.NOTHING: N_("Frees a cell."),
    },
    Means.SENDS_HOME: {
        End.HOME_FROM_CELL: N_("Lets {card} follow it home and free a cell."),
        End.HOME_FREEING: N_("Lets {card} follow it home and uncover {freed}."),
        End.HOME_EMPTYING: N_("Lets {card} follow it home and empty column {column}."),
    },
    Means.PLAYS: {End.WINS: N_("Wins the game: every card that is left goes home.")},
}


def reason_for(line: Sequence[Step]) -> str:
    """Why the first step of a winning line is played."""
    purpose = purpose_of(line)
    card, count = purpose.card, purpose.size
    if purpose.end is End.CASCADE:
        if purpose.means is Means.SENDS_HOME:
            return ngettext("Lets {n} more card go home.", "Lets {n} more cards go home.", count)
        return ngettext(
            "Uncovers {card}, and {n} card goes straight home.",
            "Uncovers {card}, and {n} cards go straight home.",
            count,
            card=card,
        )
    mover = purpose.other if purpose.end in (End.TAKES, End.TAKES_EMPTYING) else card
    return _(
        _SENTENCES[purpose.means][purpose.end],
        card=card,
        cards=_("the {card} run", card=mover) if count > 1 else mover,
        other=purpose.other,
        freed=purpose.freed,
        column=purpose.column and purpose.column.label,
    )

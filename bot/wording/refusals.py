"""The engine's reasons in words. What a member typed is quoted as it is: chat must escape it."""

from bot.engine.cards import Card
from bot.engine.errors import RuleError
from bot.engine.moves import HOME, cell
from bot.engine.notation import Ambiguous
from bot.engine.reasons import Reason, Why
from bot.locales import N_, _, listed, number
from bot.wording.moves import describe, move_label, place_name, rank_name, rank_phrase

LONGEST_QUOTE = 32
LONGEST_LABEL = 80
_MOST_READINGS_LISTED = 4
_MOST_MOVES_IN_LABEL = 4  # more than fit

_SENTENCES = {
    Why.NO_SUCH_DEAL: N_("Deal numbers run from 1 to {limit}."),
    Why.WRONG_NUMBER_OF_CELLS: N_("{game} is played with {amount} to {limit} cells."),
    Why.MOVE_LIMIT: N_("This game has reached the limit of {limit} moves."),
    Why.NOTHING_TO_UNDO: N_("There is no move to take back."),
    Why.NOTHING_TO_REDO: N_("There is no undone move to play again."),
    Why.ALREADY_AT_START: N_("The game is already at its start."),
    Why.ALREADY_WON: N_("The game is already won."),
    Why.STAYS_HOME: N_("{card} is already home, and cards never leave a foundation."),
    Why.ALREADY_THERE: N_("{card} is already in {place}."),
    Why.BURIED: N_("{card} is under {others} in {place}."),
    Why.NOT_NEXT_HOME: N_("{card} can't go home yet: {others} must go first."),
    Why.NO_SUCH_PLACE: N_("There is no {place} in this game."),
    Why.CELL_TAKEN: N_("Cell {label} already holds {card}."),
    Why.CELLS_FULL: N_("Every cell is full."),
    Why.WRONG_RANK_FOR_EMPTY_COLUMN: N_("An empty column takes only {a_rank}."),
    Why.WRONG_PARENT: N_("{card} can only go on {either}."),
    Why.RUN_TOO_LONG: N_(
        "The run from {card} has {amount} cards, and there is room to move only {limit} at once."
    ),
    Why.NOTHING_TO_DIG: N_("Nothing covers {card}."),
    Why.NO_ROOM_TO_DIG: N_("There aren't enough free cells to dig out {card}."),
    Why.PARENT_IN_THE_WAY: N_("{card} can't be dug out onto {others}, which is covering it."),
    Why.GOES_HOME_FIRST: N_("{card} would go home by itself as soon as it was uncovered."),
    Why.NO_SUCH_COLUMN: N_("There is no column {amount}: the columns are 1 to {limit}."),
    Why.NO_SUCH_CELL: N_("There is no cell {label}: the cells are A to {last_cell}."),
    Why.COLUMN_EMPTY: N_("Column {label} is empty."),
    Why.CELL_EMPTY: N_("Cell {label} is empty."),
    Why.CELLS_EMPTY: N_("No cell holds a card."),
    Why.NO_EMPTY_COLUMN: N_("No column is empty."),
    Why.FROM_HOME: N_("Cards never leave a foundation."),
    Why.RANK_HOME: N_("Every {rank} is already home."),
    Why.RANK_BURIED: N_("Every {rank} in play is under other cards."),
    Why.RANK_ENDS_NO_COLUMN: N_("No column ends in {a_rank}."),
    Why.ELSEWHERE: N_("{card} is in {place}, not in {origin}."),
    Why.NO_CARDS_COUNTED: N_("A move takes at least one card."),
    Why.WRONG_COUNT: N_("The run from {card} has {limit} cards, not {amount}."),
    Why.ALREADY_HOME: N_("{card} is already home."),
    Why.PARENT_IN_CELL: N_("{card} is in {place}, and nothing can be built on a cell."),
    Why.ALREADY_ON_PARENT: N_("{card} is already on {others}."),
    Why.STUCK_IN_CELL: N_("{card} has nowhere to go: no column ends in {either}."),
    Why.STUCK_IN_COLUMN: N_(
        "{card} has nowhere to go: no column ends in {either}, and no cell is free."
    ),
    Why.STUCK_RUN: N_(
        "{card} has nowhere to go: no column ends in {either}, and a run can't go in a cell."
    ),
    Why.TOO_LONG: N_("That is too long: the limit is {limit} characters."),
    Why.TOO_MANY_MOVES: N_("That is too many moves to read at once. Send them in parts."),
    Why.SOLUTION_TOO_LONG: N_("That is too long: a solution can have up to {limit} moves."),
    Why.OTHER_DEAL: N_("That solution is headed {text}, which is not the deal being played."),
    Why.COUNTS_FROM_ZERO: N_(
        "{text} is how Freecell Solver writes a move, and it counts stacks from 0."
        " Paste its output with the banner, or say “column” and count from 1."
    ),
    Why.COMMAND_AMONG_MOVES: N_("{word} is not a move: send it by itself."),
    Why.NO_CARD_TO_DIG: N_("{text} doesn't name a card to dig out. Try “dig 3s” or “dig 3s home”."),
    Why.NO_MOVE: N_("There is no move in that."),
    Why.CORRECTED: N_("That has a correction in it. Send just the move that you mean."),
    Why.UNKNOWN_WORD: N_("{word} is not a card, a column or a cell."),
    Why.NO_BEAK: N_("{text} names the beak, and {game} has none."),
    Why.COLUMN_TOO_HIGH: N_("{text} names column {amount}, but the columns are 1 to {limit}."),
    Why.NO_TARGET: N_("{text} doesn't say where to."),
    Why.NO_SOURCE: N_("{text} doesn't say what to move."),
    Why.NOT_A_MOVE: N_("{text} can't be read as a move."),
    Why.LIKELY_MOVES: N_("Did you mean {moves}?"),
    Why.LIKELY_SPELLING: N_("Did you mean {text}?"),
    Why.USE_COMMAS: N_("For separate moves, put a comma between them."),
}
# For a card that builds on no other: a King, where ranks do not wrap.
_WITHOUT_PARENTS = {
    Why.WRONG_PARENT: N_("{card} can only go on an empty column."),
    Why.STUCK_IN_CELL: N_("{card} has nowhere to go: no column can take it."),
    Why.STUCK_IN_COLUMN: N_(
        "{card} has nowhere to go: no column can take it, and no cell is free."
    ),
    Why.STUCK_RUN: N_(
        "{card} has nowhere to go: no column can take it, and a run can't go in a cell."
    ),
}
_NEEDS_EXAMPLES = (Why.NO_MOVE, Why.UNKNOWN_WORD, Why.NO_TARGET, Why.NO_SOURCE, Why.NOT_A_MOVE)


def why(error: RuleError) -> str:
    if isinstance(error, Ambiguous) or error.reason.why is Why.TOO_MANY_READINGS:
        return _doubt(error)
    sentences = [sentence(reason) for reason in error.reasons]
    if error.reasons[-1].why in _NEEDS_EXAMPLES:
        sentences.append(_("Try a move such as “3 to cell”, “2 to 5” or “8c to 5”."))
    said = " ".join(sentences)
    return _("{move}: {reason}", move=_subject(error), reason=said) if error.culprit else said


def sentence(reason: Reason) -> str:
    """One reason, such as `rules.objection` gives."""
    return _(
        _message(reason),
        card=reason.card,
        others=listed(reason.others),
        either=listed(reason.others, "or"),
        place=reason.place and place_name(reason.place),
        label=reason.place and reason.place.label,
        origin=reason.origin and place_name(reason.origin),
        last_cell=cell(reason.limit - 1).label if reason.why is Why.NO_SUCH_CELL else "",
        rank=reason.rank and rank_name(reason.rank),
        a_rank=reason.rank and rank_phrase(reason.rank),
        amount=number(reason.amount),
        limit=number(reason.limit),
        text=quote(reason.text),
        word=quote(reason.word),
        game=reason.game,
        moves=", ".join(map(move_label, reason.moves)),
    )


def _message(reason: Reason) -> str:
    match reason:
        case Reason(cause, others=()) if cause in _WITHOUT_PARENTS:
            return _WITHOUT_PARENTS[cause]
        case Reason(Why.NO_SUCH_CELL, limit=0):
            return N_("This game has no cells.")
        case Reason(Why.NO_SUCH_CELL, limit=1):
            return N_("There is no cell {label}: the only cell is A.")
        case Reason(Why.ELSEWHERE) if reason.place == HOME:
            return N_("{card} is already home, not in {origin}.")
        case Reason(Why.WRONG_COUNT, limit=1):
            return N_("{card} is a single card, not a run of {amount}.")
        case Reason(Why.UNKNOWN_WORD) if reason.text:
            return N_("In {text}, {word} is not a card, a column or a cell.")
    return _SENTENCES[reason.why]


def _doubt(error: RuleError) -> str:
    reason, move = error.reason, _subject(error)
    if not isinstance(error, Ambiguous):
        return _(
            "{move} is the first of too many moves that can be read in more than one way."
            " Send fewer at once, or name each card and its place, as in “8♣ to 5”.",
            move=move,
        )
    if reason.why is Why.WHICH_LENGTH and reason.place:
        return _(
            "{move} doesn't say how many cards to move. Give the number, as in {counted},"
            " or the card, as in “{card} to {column}”.",
            move=move,
            counted=quote(f"{reason.text} x{reason.amount}"),
            card=reason.card,
            column=reason.place.label,
        )
    if reason.why is Why.NAMES_ANOTHER_CARD:
        question = _(
            "{move} could be {card}, or a move of another card: {other}.",
            move=move,
            card=reason.card,
            other=move_label(reason.moves[0]),
        )
        return " ".join([question, *map(sentence, error.reasons[1:])])
    if len(error.readings) > _MOST_READINGS_LISTED:
        return _(
            "{move} is one of several moves here that can be read in more than one way.", move=move
        )
    labels = [_("“{text}”", text=label) for label in reading_labels(error)]
    if len(labels) == 1:
        return _("Did you mean {text}?", text=labels[0])
    return _("{move} could mean {readings}.", move=move, readings=listed(labels, "or"))


def _subject(error: RuleError) -> str:
    if not error.culprit:
        return quote(error.reason.text)
    return _("Move {number} ({text})", number=error.culprit.number, text=quote(error.culprit.text))


def reading_labels(error: Ambiguous) -> list[str]:
    """One for each reading, each different and fit for a button."""
    labels = [
        ", ".join(
            _("{card} is home: no move", card=one) if isinstance(one, Card) else describe(one)
            for one in own[:_MOST_MOVES_IN_LABEL]
        )
        for own in error.differences
    ]
    if len(set(map(_shortened, labels))) < len(labels):
        labels = [f"({index}) {label}" for index, label in enumerate(labels, 1)]
    return list(map(_shortened, labels))


def _shortened(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"


def quote(text: str) -> str:
    text = " ".join(text.split())
    shown = "".join(char if char.isprintable() else "�" for char in text[:LONGEST_QUOTE])
    return _("“{text}”", text=shown + "…" * (len(text) > LONGEST_QUOTE))

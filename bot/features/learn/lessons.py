"""The lessons: a few moves each, from a real deal."""

from dataclasses import dataclass
from functools import cached_property

from bot.engine.game import Game, Setup
from bot.engine.moves import Move, Zone
from bot.engine.position import Position
from bot.engine.rules import Step
from bot.engine.variants import VARIANTS
from bot.games.values import from_codes
from bot.locales import N_, _


def _shape(position: Position) -> object:
    """What matters to a lesson, for which one cell is as good as another."""
    return position.columns, frozenset(position.cells)


@dataclass(frozen=True)
class Lesson:
    id: str  # stored with its games, so it never changes
    name: str
    variant: str
    deal: int
    opening: str
    steps: dict[str, str]  # each move's code, with what to say before it
    moral: str

    @cached_property
    def setup(self) -> Setup:
        return Setup(VARIANTS[self.variant], self.deal, opening=from_codes(self.opening))

    @cached_property
    def line(self) -> tuple[Step, ...]:
        return Game.new(self.setup).play_all(from_codes(" ".join(self.steps))).line

    def progress(self, position: Position) -> int | None:
        """How many steps are done; None if the player has strayed."""
        shapes = [_shape(self.line[0].before), *(_shape(step.after) for step in self.line)]
        return shapes.index(shape) if (shape := _shape(position)) in shapes else None

    def move_in(self, position: Position, done: int) -> Move:
        """The next step, for a player who may have chosen other cells than the lesson did."""
        move = self.line[done].move
        if move.to.zone is Zone.CELL:
            return Move(move.card, move.to._replace(slot=position.cells.index(None)))
        return move

    def instruction(self, done: int) -> str:
        before, (card, to) = self.line[done].before, self.line[done].move
        pile = before.columns[to.slot] if to.zone is Zone.COLUMN else ()
        return _(list(self.steps.values())[done], card=card, onto=pile[-1] if pile else None)


PENGUIN_COURSE = (
    Lesson(
        "cells", N_("Cells"), "penguin", 185, "QDA",
        {
            "2SB": N_("Send all 52 cards home to win. A cell holds one card: park {card}."),
            "2S2": N_("Safe cards go home by themselves. Free the cell: put {card} on {onto}."),
        },
        N_("Cells let you reach buried cards, so keep some free."),
    ),
    Lesson(
        "runs", N_("Runs"), "penguin", 5, "",
        {
            "9S7": N_("Columns build down in suit. Put {card} on {onto}."),
            "TS4": N_("That is a run, and it moves as one. Move the {card} run onto {onto}."),
        },
        N_("A run of any length moves in one move."),
    ),
    Lesson(
        "wrap", N_("The wrap"), "penguin", 331, "",
        {
            "KH7": N_("Ranks wrap round, so a King goes on an Ace. Put {card} on {onto}."),
            "QH7": N_("The run carries on down. Put {card} on {onto}."),
        },
        N_("Ranks wrap at home too: an Ace follows a King."),
    ),
    Lesson(
        "beak", N_("The beak"), "penguin", 20, "AH^ 4DA QDB 5SC 7SD 8H1 2DE 9H3",
        {
            "QCF": N_("The beak lies deepest in column 1. Dig for it: park {card} in a cell."),
            "6DG": N_("One more: park {card} in a cell."),
            "KD^": N_("The beak starts its suit's foundation. Send {card} home."),
        },
        N_("No card of its suit goes home before the beak. `dig the beak` uncovers it in one go."),
    ),
    Lesson(
        "empty", N_("Empty columns"), "penguin", 6, "KCA TDB 8S1 4SC TSD TS2 9S2 3DD",
        {
            "JS1": N_("Empty a column: move the {card} run onto {onto}."),
            "AH2": N_("Only the rank below the beak's fits. Move {card} to the empty column."),
        },
        N_("The picture always says which rank an empty column takes."),
    ),
    Lesson(
        "par", N_("Par"), "penguin", 10,
        "6D^ 8CA AC3 3HB 4CC 9SD 2C1 7HE 6CF 2D7 4C3 3C3 AD7 AHC JC5 2SG 5C^ 4S1 KHF TC5 JSA KS4"
        " 9S2 THD 8S2 QS4 QC6 3D4 4H3 9HA",
        {
            "QDG": N_("Par is the fewest moves that can win: from here, 2. Park {card} in a cell."),
            "QHA": N_("Moves home are free, so one more wins. Park {card} in a cell."),
        },
        N_("That was par, a perfect score. Ranked games go to the fewest moves, not the fastest."),
    ),
)  # fmt: skip

COUSINS = (
    Lesson(
        "freecell", N_("Alternate colours"), "freecell", 19, "",
        {
            "5H1": N_("FreeCell builds down in alternate colours. Put {card} on {onto}."),
            "4C1": N_("Then black on red: put {card} on {onto}."),
        },
        N_("Foundations start at the Ace. A long run needs free cells or empty columns to move."),
    ),
    Lesson(
        "bakers", N_("Any card fills a column"), "bakers", 3,
        "AH^ 9HA 4S3 5CB 4CC 6HB QSC 5S5 2SD TD3 5HD KH5 QH5 JH5 JC2 QD6 JD6 8D8 TS4",
        {
            "8D3": N_("Baker's Game builds in suit. Empty a column: put {card} on {onto}."),
            "8C8": N_("Any card may fill it. Move {card} to the empty column."),
        },
        N_("With only four cells, an empty column is precious."),
    ),
    Lesson(
        "eight-off", N_("Runs need cells"), "eight-off", 7,
        "AC^ 3CB 4DE 9SF JCG 6C6 7D4 KHH 4D5 TCE 7C2 KSB",
        {
            "JS6": N_("In Eight Off, a run needs free cells to move. Free one: {card} on {onto}."),
            "5D7": N_("One free cell lets two cards move. Move the {card} run onto {onto}."),
        },
        N_("A run can be one card longer than there are free cells."),
    ),
    Lesson(
        "seahaven", N_("Only Kings fill a column"), "seahaven", 4,
        "AD^ KCB TCC QHD JD2 9H4 6H7 8H4 4S6 JCA 5H7 7S5 6D10 QH1 5S7 KC3",
        {
            "6S5": N_("Empty a column: move the {card} run onto {onto}."),
            "KH7": N_("In Seahaven Towers, only a King goes there. Move the {card} run."),
        },
        N_("There are ten columns but only four cells, so plan before you park."),
    ),
)  # fmt: skip

LESSONS = {lesson.id: lesson for lesson in (*PENGUIN_COURSE, *COUSINS)}


def course_of(variant: str) -> list[Lesson]:
    return [lesson for lesson in LESSONS.values() if lesson.variant == variant]

"""The buttons of puzzles."""

from bot.games.actions import Action, OnGame, VariantId


class NextPuzzle(Action, name="puzzle"):
    variant: VariantId


class TryPuzzle(Action, name="puzzle-try"):
    puzzle_id: int


class TrySharedPuzzle(Action, name="puzzle-post"):
    post_id: int
    puzzle_id: int


class ShowSolution(OnGame, name="puzzle-solution"):
    step: int = 0


class SharePuzzle(OnGame, name="puzzle-share"): ...


class PuzzleFromMistake(OnGame, name="puzzle-mistake"):
    place: int  # from 1, among all the moves made

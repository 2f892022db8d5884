"""One page's moves, undos and redos, several of which may be on their way at once."""

from dataclasses import replace

from bot.engine import notation
from bot.engine.cards import CARDS
from bot.engine.game import Game
from bot.engine.moves import Move
from bot.engine.position import Position
from bot.features.play.actions import AskHint, Resign, Restart
from bot.features.play.wording import taken_back
from bot.games.actions import Action
from bot.games.addressing import Turn
from bot.games.turns import Turns
from bot.locales import spoken
from bot.web.messages import Gesture, MoveCard, UndoOrRedo
from bot.web.piles import place_of, taps_in
from bot.web.reading import as_played
from bot.web.requests import PageRequest


def move_of(gesture: Gesture, position: Position) -> Move:
    card = CARDS[gesture.card]
    if move := Move(card, place_of(gesture.to)) if gesture.to else taps_in(position).get(card):
        return move
    # It says why the card is stuck. A code such as 4H would be read as column 4 to home.
    return notation.read(position, str(card)).moves[0]


class Plays:
    """A page never predicts a revision, since someone else's move could be the one to reach it."""

    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        self._last_id: int | None = None  # of the latest play that was saved
        self._game_id = 0
        self._run = range(0)  # revisions between which nobody else has moved

    def revision_for(self, play: MoveCard | UndoOrRedo) -> int | None:
        """None if it builds on a play that was not saved."""
        if play.after is None:
            return play.revision
        return self._run[-1] if (play.after, play.game) == (self._last_id, self._game_id) else None

    async def take(self, play: MoveCard | UndoOrRedo, revision: int, request: PageRequest) -> None:
        def change(game: Game) -> Game:
            if isinstance(play, MoveCard):
                return game.play(move_of(play, game.position))
            return game.undo() if play.do == "undo" else game.redo()

        turn = Turn(request.user_id, game_id=play.game, revision=revision)
        before, saved, additions = await self._turns.change(turn, change)
        unbroken = play.game == self._game_id and revision in self._run
        self._run = range(self._run.start if unbroken else revision, saved.revision + 1)
        self._last_id, self._game_id = play.id, play.game
        note = taken_back(before.game, saved.game) if play.do == "undo" else None
        await request.show_game(saved, note)
        if additions is not None:
            request.seen = spoken(), as_played(saved, additions)

    def brought_forward(self, action: Action) -> Action:
        """A button that was tapped before the page's own last moves were answered is not stale."""
        if not isinstance(action, AskHint | Restart | Resign) or action.game_id != self._game_id:
            return action
        return replace(action, revision=self._run[-1]) if action.revision in self._run else action

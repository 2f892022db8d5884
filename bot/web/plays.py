"""One page's moves, undos and redos, several of which may be on their way at once."""

from dataclasses import replace

from bot.engine import notation
from bot.engine.cards import CARDS
from bot.engine.game import Game
from bot.engine.moves import Move
from bot.features.play.actions import AskHint, Resign, Restart
from bot.features.play.wording import taken_back
from bot.games.actions import Action
from bot.games.addressing import Turn
from bot.games.turns import Turns
from bot.locales import spoken
from bot.web.messages import MoveCard, UndoOrRedo
from bot.web.piles import place_of, taps_in
from bot.web.reading import as_played
from bot.web.requests import PageRequest


def _moved(play: MoveCard, game: Game) -> Game:
    card = CARDS[play.card]
    if move := Move(card, place_of(play.to)) if play.to else taps_in(game.position).get(card):
        return game.play(move)
    return game.play_reading(notation.read(game.position, play.card))  # which says why it can't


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
                return _moved(play, game)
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

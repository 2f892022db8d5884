"""Who may see a game's cards. It is asked again at every view."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from bot.games.addressing import Turn
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.refusals import Refusal
from bot.locales import N_


class NotShown(Refusal):
    sentence = N_("The player is not showing that game.")


class Sealed(Refusal):
    sentence = N_("The player shows only their progress while that deal is a secret.")


@dataclass(frozen=True, slots=True)
class Admission:
    followers: list[Callable[[Snapshot, SavedGame], Collection[int]]]

    def shown_in(self, view: Snapshot, saved: SavedGame) -> set[int]:
        """The channels that follow a game."""
        return {one for ask in self.followers for one in ask(view, saved)}

    def to_progress(self, view: Snapshot, turn: Turn) -> SavedGame:
        """Another's game in progress is seen only where its player can see that it is watched."""
        saved = view.load(turn.game_id or 0)
        if saved.player_id == turn.user_id or saved.mode.shared:
            return saved
        shown_here = not saved.playing or turn.channel_id in self.shown_in(view, saved)
        if not (saved.on_show and shown_here):
            raise NotShown
        return saved

    def to_moves(self, tx: Transaction, turn: Turn) -> SavedGame:
        saved = self.to_progress(tx, turn)
        if saved.player_id == turn.user_id or saved.mode.shared:
            return saved
        if saved.mode.sealed and not saved.peekable:
            raise Sealed
        saved.mode.waive_ranking_or_refuse(tx, turn.user_id)
        return saved

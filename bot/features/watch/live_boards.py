"""What each live board should show. The process that takes a move edits them all."""

from collections.abc import Callable

from bot.chat.places import Place
from bot.chat.wanted import Sending, Wanted
from bot.features.watch import panels, queries, rules
from bot.features.watch.queries import LiveBoard
from bot.features.watch.rules import RefreshLiveBoard
from bot.games.background import Alarm
from bot.games.languages import server_language
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.outbox import owe
from bot.games.services import Services
from bot.games.views import public_view, summary_of
from bot.locales import N_, _, speaking
from bot.storage.shards import Shards
from bot.wording.scenes import deck_in

_IDLE_CHECK_SECONDS = 300


class LiveBoards:
    def __init__(self, services: Services, shards: Shards) -> None:
        self._store, self._outbox, self._shards = services.store, services.outbox, shards
        self.buttons: list[panels.LiveButton] = []  # more for a game in progress
        self.idle_check = Alarm(
            services.background, lambda: self._store.write(self._close_idle), _IDLE_CHECK_SECONDS
        )

    async def open(
        self, game: Callable[[Transaction], SavedGame], guild_id: int, channel_id: int
    ) -> LiveBoard | None:
        """The channel's board for the game, after a try at showing it. None if that is refused."""
        opened = await self._store.write(
            lambda tx: rules.open_board(tx, game(tx), guild_id, channel_id)
        )
        self.idle_check.ring()
        await self._outbox.tried(RefreshLiveBoard(opened.game_id, channel_id))
        board = await self._store.database.read(queries.board_in, opened.game_id, channel_id)
        if opened.message_id and not board:  # its message had been deleted
            return await self.open(game, guild_id, channel_id)
        return board

    def describe(self, view: Snapshot, job: RefreshLiveBoard) -> Wanted | None:
        if not (board := queries.board_in(view.db, job.game_id, job.channel_id)):
            return None
        saved = view.load(job.game_id)
        game, idle = summary_of(saved), rules.is_idle(board, saved.updated_at, view.now)
        with speaking(server_language(view.db, board.guild_id)):
            title = panels.live_title(game)
            if closed := _why_closed(saved, board, idle):
                panel = panels.closed_panel(game, _(closed))
            else:
                deck = deck_in(saved.variant, saved.preferences.deck)
                panel = panels.live_panel(public_view(saved), deck, saved.peekable, self.buttons)
        sending = Sending(title, lambda tx, message_id: rules.record_message(tx, board, message_id))
        ends = closed or not saved.playing
        return Wanted(
            Place(board.channel_id, board.message_id),
            panel,
            None if closed or idle else sending,
            on_shown=(lambda tx: rules.close_board(tx, board)) if ends else None,
            on_refused=lambda tx, refused: rules.close_board(tx, board, remove=not refused.gone),
            forget=lambda tx: rules.record_message(tx, board, None),
            reopens_thread=False,  # or every move would undo a moderator's closing of it
        )

    def _close_idle(self, tx: Transaction) -> float | None:
        boards = queries.boards_and_last_moves(tx.db, self._shards)
        for board, last_move_at in boards:
            if rules.is_idle(board, last_move_at, tx.now):
                owe(tx, RefreshLiveBoard(board.game_id, board.channel_id))
        return _IDLE_CHECK_SECONDS if boards else None


def _why_closed(saved: SavedGame, board: LiveBoard, idle: bool) -> str | None:
    if not saved.on_show:
        return N_("The player has stopped showing this game.")
    if not (saved.playing and idle):
        return None
    if rules.is_public_in(saved, board.guild_id):
        return N_("No move for a while. /watch opens it again, as long as it is in public.")
    return N_("No move for a while. Its player can /share it again.")

"""This process's open pages, which follow their games whoever changes them.

A change made here is an event. One made by another process is found by asking the database,
since PostgreSQL's LISTEN does not pass PgBouncer. So is a spectator's loss of their view.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from aiohttp import WSCloseCode

from bot.features.play.board_messages import RefreshBoard
from bot.games.background import Alarm, Background
from bot.games.events import ErasingPlayer, GameAmended
from bot.games.model import SavedGame, Snapshot
from bot.games.outbox import Owed
from bot.games.settings import SettingChosen
from bot.games.store import Store
from bot.storage.shards import Shards
from bot.web import sign_ins
from bot.web.messages import SIGNED_OUT
from bot.web.reading import Reader, Stamp, Stamps, surroundings
from bot.web.tab import Tab

TABS_PER_MEMBER = 8
POLL_SECONDS = 0.5
QUIET_POLLS = 10  # a lone process checks players only this rarely, for what made no event


class Tabs:
    def __init__(
        self, store: Store, background: Background, reader: Reader, shards: Shards
    ) -> None:
        self._store, self._background, self._reader = store, background, reader
        self._alone, self._polls = shards.are_all, count(1)
        self._open: dict[Tab, int | None] = {}  # with its game
        self._of_game: dict[int | None, set[Tab]] = {}
        self._surroundings: set[Stamp] = set()
        self._shut_out: Stamps = {}  # the games that spectators have lost sight of
        self._poll = Alarm(background, self._look_for_changes, POLL_SECONDS)

    def _of_member(self, user_id: int) -> list[Tab]:
        return [tab for tab in self._open if tab.sign_in.user_id == user_id]

    def has_room(self, user_id: int) -> bool:
        return len(self._of_member(user_id)) < TABS_PER_MEMBER

    @contextmanager
    def following(self, tab: Tab) -> Iterator[None]:
        if not self._open:
            self._poll.ring()
        self._add(tab)
        try:
            yield
        finally:
            self._remove(tab)

    def on_new_game(self, tab: Tab) -> None:
        if tab in self._open:
            self._remove(tab)
            self._add(tab)

    def _add(self, tab: Tab) -> None:
        self._open[tab] = tab.game_id
        self._of_game.setdefault(tab.game_id, set()).add(tab)

    def _remove(self, tab: Tab) -> None:
        game_id = self._open.pop(tab)
        self._of_game[game_id].remove(tab)
        if not self._of_game[game_id]:
            del self._of_game[game_id]

    def on_change(self, event: Owed | GameAmended) -> None:
        """Whatever outdates a game's board in chat outdates its pages."""
        match event:
            case Owed(RefreshBoard(game_id)) | GameAmended(SavedGame(game_id)):
                for tab in self._of_game.get(game_id, ()):
                    tab.on_change()

    def on_setting(self, event: SettingChosen) -> None:
        for tab in self._of_member(event.user_id):
            tab.on_change()

    def on_signed_out(self, event: sign_ins.SignedOut | ErasingPlayer) -> None:
        for tab in self._of_member(event.user_id):
            self._background.spawn(tab.close(SIGNED_OUT))

    async def close_all(self) -> None:
        await asyncio.gather(*(tab.close(WSCloseCode.SERVICE_RESTART) for tab in self._open))

    def _read(self, view: Snapshot, tabs: list[Tab]) -> tuple[set[str], Stamps, set[Stamp]]:
        played = {tab.game_id for tab in tabs if tab.game_id and not tab.watching}
        watched = {tab.game_id for tab in tabs if tab.game_id and tab.watching}
        tokens = sign_ins.still_in_force(view, {tab.sign_in.token for tab in tabs})
        members = {tab.sign_in.user_id for tab in tabs}
        around = set() if self._alone else surroundings(view, played, members)
        return tokens, self._reader.stamps(view, played, watched), around

    async def _look_for_changes(self) -> float | None:
        everyone = not self._alone or next(self._polls) % QUIET_POLLS == 0
        if shown := {tab: tab.stamp for tab in self._open if everyone or tab.watching}:
            await self._compare(shown)
        return POLL_SECONDS if self._open else None

    async def _compare(self, shown: dict[Tab, Stamp | None]) -> None:
        tokens, stamps, around = await self._store.read(self._read, list(shown))
        news = {row[0] for row in around ^ self._surroundings}
        self._surroundings = around
        before, self._shut_out = self._shut_out, {}
        for tab, stamp in shown.items():
            # One that has been shown something since is compared the next time.
            latest = stamps.get(key := (tab.game_id, tab.watching))
            behind = stamp is tab.stamp and stamp != latest
            if tab.sign_in.token not in tokens:
                self._background.spawn(tab.close(SIGNED_OUT))
            elif stamp and (behind or tab.game_id in news or tab.sign_in.user_id in news):
                tab.on_change()
            elif not stamp and tab.watching and latest:
                self._shut_out[key] = latest
                if latest != before.get(key):  # it may be on show again
                    tab.on_change()

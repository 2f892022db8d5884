"""/history: a member's games, latest first."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa
from discord.utils import format_dt

from bot.chat.layout import Panel, small
from bot.chat.requests import Request
from bot.chat.routing import command, handles
from bot.features.play.actions import Reopen, TryDeal
from bot.features.play.wording import marks, status_line
from bot.features.study import actions
from bot.features.study.panels import stop_showing_button
from bot.games.actions import Action, Button, Style
from bot.games.model import SavedGame, Snapshot
from bot.games.store import Store
from bot.games.tables import games
from bot.games.values import Status
from bot.games.views import summary_of
from bot.locales import N_, _

GAMES_ON_A_PAGE = 4  # each takes up to eight of a message's 40 components

AddsToHistory = Callable[[SavedGame], Button | None]


class HistoryPage(NamedTuple):
    games: list[SavedGame]
    number: int  # from 0
    pages: int


def page_of(view: Snapshot, user_id: int, wanted: int) -> HistoryPage:
    """Games that were given up before their first move are left out."""
    theirs = (
        games.c.user_id == user_id,
        games.c.kind.in_([name for name, mode in view.modes.items() if mode.in_history]),
        (games.c.log != "") | (games.c.status == Status.PLAYING),
    )
    count = view.db.execute(sa.select(sa.func.count()).where(*theirs)).scalar_one()
    pages = -(-count // GAMES_ON_A_PAGE)
    number = max(0, min(wanted, pages - 1))
    query = sa.select(games.c.id).where(*theirs).order_by(games.c.id.desc())
    ids = view.db.scalars(query.limit(GAMES_ON_A_PAGE).offset(number * GAMES_ON_A_PAGE)).all()
    return HistoryPage([saved for saved in map(view.find, ids) if saved], number, pages)


def _again(saved: SavedGame) -> Action | None:
    """As practice, unless the deal can be dealt again by its number."""
    setup, mode = saved.game.setup, saved.mode
    if not mode.allows_help:
        return None
    if setup.opening or mode.for_practice():
        return actions.PlayFromHere(saved.id, 1)
    return None if mode.sealed else TryDeal(saved.id)


def _buttons(saved: SavedGame) -> Iterator[Button]:
    closed = not saved.mode.allows_help
    yield Button(_("Review"), actions.ShowReview(saved.id), disabled=closed)
    yield Button(_("Replay"), actions.ShowReplay(saved.id), disabled=closed or not saved.game.depth)
    if saved.playing and not saved.mode.shared:
        yield Button(_("Resume"), Reopen(saved.id), Style.PRIMARY)
    elif again := _again(saved):
        yield Button(_("Try again"), again)


def history_panel(page: HistoryPage, added: Sequence[AddsToHistory]) -> Panel:
    if not page.games:
        return Panel(_("You have played no games yet. Start one with /play, or try /learn."))
    panel = Panel(_("**Your games** · page {page} of {n}", page=page.number + 1, n=page.pages))
    for saved in page.games:
        game = summary_of(saved)
        facts = status_line(game), *marks(game), format_dt(saved.updated_at, "R")
        panel.text(f"**{saved.title}**", small(" · ".join(facts)))
        panel.buttons(*_buttons(saved))
        panel.buttons(*(button(saved) for button in added), stop_showing_button(saved))
    if page.pages == 1:
        return panel
    newer, older = (actions.ShowHistory(page.number + by) for by in (-1, 1))
    return panel.buttons(
        Button(_("◀ Newer"), newer, disabled=not page.number),
        Button(_("Older ▶"), older, disabled=page.number + 1 == page.pages),
    )


@dataclass(frozen=True, slots=True)
class HistoryCommands:
    store: Store
    added_buttons: Sequence[AddsToHistory]

    @command("history", N_("Your games, to review, replay or try again"))
    async def history(self, request: Request) -> None:
        page = await self.store.read(page_of, request.user_id, 0)
        await request.send(history_panel(page, self.added_buttons))

    @handles
    async def turn_page(self, request: Request, tap: actions.ShowHistory) -> None:
        page = await self.store.read(page_of, request.user_id, tap.page)
        await request.update(history_panel(page, self.added_buttons))

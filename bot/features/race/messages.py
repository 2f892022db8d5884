"""What a contest's card, call and result should show, for the keeper."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat.keeper import Keeper
from bot.chat.layout import Panel, small
from bot.chat.places import Place
from bot.chat.wanted import PlainText, Sending, Wanted
from bot.features.race import actions, clocks, panels, queries
from bot.features.race.jobs import DrawDeals, KeepCall, KeepCard, KeepResult
from bot.features.race.kinds import Kind
from bot.features.race.layouts import LAYOUTS
from bot.features.race.refusals import ContestGone
from bot.features.race.tables import LIVE, UNPLAYED, Contest, Outcome, Stage
from bot.games.model import Snapshot, Transaction
from bot.games.outbox import owe
from bot.games.store import Store
from bot.locales import speaking


def card(snapshot: Snapshot, job: KeepCard) -> Wanted | None:
    if not (contest := queries.find(snapshot.db, job.contest_id)):
        return None
    if contest.card_lost if contest.stage in LIVE else not contest.card_id:
        return None
    layout, record = LAYOUTS[contest.kind], partial(_record, contest, "card_id")
    sending, invited = Sending(layout.card_marker(contest.id), record), []
    with speaking(contest.locale):
        if contest.stage in UNPLAYED:
            panel = Panel(panels.heading(contest), panels.unplayed_line(contest))
        else:
            panel = layout.card(snapshot, contest)
        if contest.kind is Kind.DUEL:
            view = panels.view_of(snapshot, contest)
            invited = [one for one in view.field if one.outcome is Outcome.INVITED]
            text = PlainText(panels.invitation_text(view), panels.accept_button(contest))
            sending = Sending(text.button.action, record, text)
    stays_open = contest.format.open_entry and contest.stage is Stage.PLAYING
    return Wanted(
        Place(contest.channel_id, contest.card_id),
        panel,
        sending._replace(too_late=not contest.takes_entries),
        panels.pinging(invited),
        on_shown=_once_shown(contest),
        on_refused=lambda tx, _refused: _lose_card(tx, contest),
        forget=partial(_note, contest, card_id=None) if stays_open else None,
    )


def _once_shown(contest: Contest) -> Callable[[Transaction], object] | None:
    """A tournament's time does not begin to run before members can see it."""
    if contest.format.open_entry and contest.stage is Stage.WAITING:
        return lambda tx: owe(tx, DrawDeals(contest.id))
    return partial(_note, contest, announced=True) if contest.stage in UNPLAYED else None


def call(snapshot: Snapshot, job: KeepCall) -> Wanted | None:
    contest = queries.find(snapshot.db, job.contest_id)
    if not contest or not (contest.call_id or (contest.call_owed and contest.is_racing)):
        return None
    racers = queries.field(snapshot.db, contest.id)[1:]
    with speaking(contest.locale):
        words = panels.call_text(contest, racers)
        button = panels.board_button(contest)._replace(action=actions.OpenBoard(contest.id, True))
        panel = Panel(small(words)).buttons(button)  # so that 24 names leave room for the picture
    return Wanted(
        Place(contest.channel_id, contest.call_id),
        panel,
        Sending(button.action, partial(_record, contest, "call_id"), PlainText(words, button)),
        panels.pinging(racers),
        on_refused=lambda tx, _refused: _note(contest, tx, call_owed=False),
    )


def result(snapshot: Snapshot, job: KeepResult) -> Wanted | None:
    """One that Discord refuses is not sent again. The card's button leads to it."""
    contest = queries.find(snapshot.db, job.contest_id)
    if not contest or (contest.announced and not contest.result_id):
        return None
    layout = LAYOUTS[contest.kind]
    with speaking(contest.locale):
        panel = layout.result(snapshot, contest)
    return Wanted(
        Place(contest.channel_id, contest.result_id),
        panel,
        Sending(layout.result_marker(contest.id), partial(_record, contest, "result_id")),
        on_refused=lambda tx, _refused: _note(contest, tx, announced=True),
    )


async def on_deletion(store: Store, keeper: Keeper, event: discord.RawMessageDeleteEvent) -> None:
    if event.message_id in keeper.removed:  # as a board is after each typed move
        return
    if contest := await store.database.read(queries.shown_by, event.message_id):
        await store.write(_lose_card, contest)


def _record(contest: Contest, column: str, tx: Transaction, message_id: int) -> bool:
    with suppress(ContestGone):
        contest = queries.lock(tx.db, contest.id)
        if getattr(contest, column) in (None, message_id):
            queries.update(tx.db, contest, **{column: message_id})
            return True
    return False


def _note(contest: Contest, tx: Transaction, **changes: object) -> None:
    queries.update(tx.db, contest, **changes)


def _lose_card(tx: Transaction, contest: Contest) -> None:
    """Nobody can answer an invitation that is not there. A contest in play goes on without."""
    with suppress(ContestGone):
        contest = queries.update(tx.db, queries.lock(tx.db, contest.id), card_lost=True)
        if contest.stage is Stage.WAITING:
            contest = clocks.close(tx, contest, Stage.CALLED_OFF)
        if contest.stage in UNPLAYED:
            queries.update(tx.db, contest, announced=True)

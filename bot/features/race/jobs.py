"""What a transaction leaves a contest owed: its messages, and a tournament's deals."""

from bot.features.race import queries
from bot.features.race.tables import ContestChanged, Stage
from bot.games.model import Transaction
from bot.games.outbox import Job, owe


class KeepCard(Job, name="contest card"):
    """The invitation or the lobby, which then follows the contest."""

    contest_id: int

    interval = 1.5  # within a channel's five edits in five seconds, with room for others


class KeepCall(Job, name="race call"):
    """The ping that tells racers of the start."""

    contest_id: int


class KeepResult(Job, name="contest result"):
    contest_id: int


class DrawDeals(Job, name="tournament deals"):
    contest_id: int


def owe_messages(tx: Transaction, event: ContestChanged) -> None:
    owe(tx, KeepCard(event.contest_id))
    if queries.load(tx.db, event.contest_id).stage is Stage.FINISHED:
        owe(tx, KeepResult(event.contest_id))

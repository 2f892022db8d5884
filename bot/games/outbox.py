"""Work that a transaction owes the outside world. It is retried until it is done, across a kill."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, TypeVar, dataclass_transform

import sqlalchemy as sa
from cachetools import LRUCache
from pydantic import TypeAdapter

from bot.games.background import Alarm, Background, Coalescer
from bot.games.model import Transaction
from bot.games.store import Store
from bot.storage.database import Connection
from bot.storage.tables import key, metadata, required

FIRST_RETRY, LONGEST_RETRY = 2.0, 600.0  # seconds; each wait is twice the last
_RECOVERY_RETRY = 30

# Rows are only added and deleted, so transactions that owe the same job never wait for each other.
outbox = sa.Table(
    "outbox",
    metadata,
    key("id", sa.BigInteger),
    required("name", sa.Text),
    required("fields", sa.Text),
    sqlite_with_rowid=False,  # so that a move writes one page for it, and not two
)
_ADD, _DELETE = outbox.insert(), outbox.delete().filter_by(id=sa.bindparam("row_id"))


@dataclass_transform(frozen_default=True)
class Job:
    """Names what is to be put right, and not how: doing it twice, or once for many, is the same.

    Its name and fields are stored, so they change only with a migration.
    """

    name: ClassVar[str]
    interval: ClassVar[float] = 0  # seconds from one start to the next
    _json: ClassVar[TypeAdapter[Any]]

    def __init_subclass__(cls, name: str) -> None:
        cls.name, cls._json = name, TypeAdapter(dataclass(cls, frozen=True))

    @property
    def fields(self) -> str:
        return self._json.dump_json(self).decode()

    @classmethod
    def parse(cls, fields: str) -> "Job":
        job: Job = cls._json.validate_json(fields)
        return job


AnyJob = TypeVar("AnyJob", bound=Job)


class RetryLater(Exception):
    """Raised by a job that has been told how long to wait."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Owed(NamedTuple):
    """Published for each job."""

    job: Job
    row_id: int
    delay: float


def owe(tx: Transaction, job: Job, delay: float = 0) -> None:
    """Have the job done after the commit. Its latest delay, in seconds, is the one that counts."""
    row_id = secrets.randbits(63)
    tx.db.execute(_ADD, {"id": row_id, "name": job.name, "fields": job.fields})
    tx.publish(Owed(job, row_id, delay))


@dataclass(slots=True)
class _Pending:
    rows: list[int] = field(default_factory=list)  # oldest first
    due_at: float = 0
    failures: int = 0
    under_way: int = 0
    timer: asyncio.TimerHandle | None = None
    progress: asyncio.Event = field(default_factory=asyncio.Event)  # set as each try ends


class Outbox:
    """The process that owed a job does it, one try at a time."""

    def __init__(self, store: Store, background: Background) -> None:
        self._store, self._background = store, background
        self.handlers: dict[type[Job], Callable[[Any], Awaitable[None]]] = {}
        self._pending: dict[Job, _Pending] = {}
        self._not_before = LRUCache[Job, float](10_000)
        self._done: set[int] = set()
        self.deletions = Coalescer(background, interval=1)  # so a move needs no second commit
        self.recovery = Alarm(background, self._recover, retry_after=_RECOVERY_RETRY)

    def handle(self, kind: type[AnyJob], handler: Callable[[AnyJob], Awaitable[None]]) -> None:
        self.handlers[kind] = handler

    def start(self) -> None:
        """Until this is called, jobs are only recorded. `recovery` takes up those."""
        self._store.events.after(Owed, self._on_owed)

    def times_owed(self, job: Job) -> int:
        """By how many transactions, since it was last done."""
        return len(self._pending[job].rows) if job in self._pending else 0

    async def tried(self, job: Job) -> None:
        """Wait until what is owed so far is done, or has failed and must wait for a retry."""
        pending = self._pending.get(job, _Pending())
        owed = set(pending.rows)
        while owed.intersection(pending.rows) and not pending.failures:
            pending.progress.clear()
            await pending.progress.wait()

    @contextmanager
    def doing(self, job: Job) -> Iterator[Callable[[], None]]:
        """For a reply that does the job itself. Unless it calls the result, the job is due."""
        pending = self._pending.setdefault(job, _Pending())
        # A try that is already under way may finish last, with older facts.
        owed = 0 if pending.under_way else len(pending.rows)
        seen = set(pending.rows)
        pending.under_way += 1
        try:
            yield lambda: self._settle(pending, owed)
        finally:
            pending.under_way -= 1
            if seen.intersection(pending.rows):
                pending.due_at = 0
            self._schedule(job, pending)

    def _on_owed(self, owed: Owed) -> None:
        pending = self._pending.setdefault(owed.job, _Pending())
        pending.rows.append(owed.row_id)
        pending.due_at = _now() + owed.delay
        self._schedule(owed.job, pending)

    def _schedule(self, job: Job, pending: _Pending) -> None:
        if pending.timer:
            pending.timer.cancel()
        if pending.under_way:
            return
        wait = max(pending.due_at, self._not_before.get(job, 0)) - _now()
        if wait > 0 and self._background.closing:
            pending.rows.clear()  # they are stored for the next start
        pending.progress.set()
        if not pending.rows:
            del self._pending[job]
        elif wait > 0:
            loop = asyncio.get_running_loop()
            pending.timer = loop.call_later(wait, self._schedule, job, pending)
        else:
            pending.under_way += 1
            self._background.spawn(self._try(job, pending))

    async def _try(self, job: Job, pending: _Pending) -> None:
        self._not_before[job], owed = _now() + job.interval, len(pending.rows)
        try:
            await self.handlers[type(job)](job)
        except RetryLater as later:
            pending.failures += 1
            self._not_before[job] = _now() + later.seconds
        except Exception as error:
            self._background.report(error)
            wait = min(LONGEST_RETRY, FIRST_RETRY * 2 ** min(pending.failures, 20))
            pending.failures += 1
            self._not_before[job] = _now() + wait
        else:
            self._settle(pending, owed)
        pending.under_way -= 1
        self._schedule(job, pending)

    def _settle(self, pending: _Pending, owed: int) -> None:
        if owed:
            self._done.update(pending.rows[:owed])
            pending.rows, pending.failures = pending.rows[owed:], 0
            self.deletions.submit(None, self._delete_done)

    async def _delete_done(self) -> None:
        if done := list(self._done):
            await self._store.database.write(_delete, done)
            self._done.difference_update(done)

    async def _recover(self) -> float:
        """Take up what a stopped process left, or a commit whose outcome was unknown."""
        kinds = {kind.name: kind for kind in self.handlers}
        known = self._known()  # and again afterwards, as either side may move on meanwhile
        rows = await self._store.database.read(lambda db: db.execute(outbox.select()).all())
        known |= self._known()
        for row_id, name, fields in rows:
            if row_id not in known:
                self._on_owed(Owed(kinds[name].parse(fields), row_id, 0))
        return LONGEST_RETRY

    def _known(self) -> set[int]:
        return self._done.union(*(pending.rows for pending in self._pending.values()))


def _delete(db: Connection, row_ids: list[int]) -> None:
    db.execute(_DELETE, [{"row_id": row_id} for row_id in sorted(row_ids)])


def _now() -> float:
    return asyncio.get_running_loop().time()

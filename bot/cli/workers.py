"""An ordered `map` in other processes, which can be ended while compiled code runs."""

import signal
from collections.abc import Callable, Generator, Iterator
from itertools import islice
from multiprocessing import Pool, active_children
from typing import TypeVar

import click

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_TASKS_A_JOB = 200  # how far the work may run ahead of its reader


def _start(prepare: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    prepare()


def in_batches(items: Iterator[_Item], size: int) -> Iterator[list[_Item]]:
    return iter(lambda: list(islice(items, size)), [])


def map_in_workers(
    work: Callable[[_Item], _Result], tasks: Iterator[_Item], jobs: int, prepare: Callable[[], None]
) -> Generator[_Result, None, None]:
    with Pool(jobs, _start, (prepare,)) as pool:
        workers = active_children()
        for batch in in_batches(tasks, jobs * _TASKS_A_JOB):
            for result in [pool.apply_async(work, (task,)) for task in batch]:
                while not result.ready():
                    # The pool would wait for ever for a killed worker's task.
                    if any(worker.exitcode for worker in workers):
                        raise click.ClickException(
                            "A search was killed, perhaps for lack of memory. Try fewer --jobs."
                        )
                    result.wait(1)
                yield result.get()

"""Spreading work over an executor, in order and in bounded memory."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TypeVar

from . import _native
from ._native import CancelToken
from .limits import Limits

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


@dataclass(frozen=True)
class Spread:
    """Where work is done, how many items a task holds, and how many tasks are under way."""

    executor: Executor | None
    chunk_size: int
    prefetch: int
    limits: Limits

    def __post_init__(self) -> None:
        if min(self.chunk_size, self.prefetch) < 1:
            raise ValueError("chunk_size and prefetch must be at least 1")
        if "cancel" in self.limits:
            raise ValueError("cancel is for single calls; to stop many, close their iterator")
        _native.Limits(**self.limits)

    def map(self, work: Callable[[ItemT, Limits], ResultT], items: Iterable[ItemT]) -> Generator[ResultT, None, None]:
        """What `work` makes of each item. Closing it withdraws the tasks, and stops those in this process."""
        if self.executor is None:
            yield from (work(item, _for_one_core(self.limits)) for item in items)
            return
        cancel, items = CancelToken(), iter(items)
        pending: deque[Future[list[ResultT]]] = deque()
        try:
            while True:
                while len(pending) < self.prefetch and (chunk := list(islice(items, self.chunk_size))):
                    # Bound, so that no scheduler takes an argument for a task of its own.
                    pending.append(self.executor.submit(partial(_work_on, work, chunk, self.limits | {"cancel": cancel})))
                if not pending:
                    return
                yield from pending[0].result()
                pending.popleft()
        finally:
            for future in pending:
                future.cancel()
            cancel.cancel()


def _work_on(work: Callable[[ItemT, Limits], ResultT], chunk: list[ItemT], limits: Limits) -> list[ResultT]:
    return [work(item, _for_one_core(limits)) for item in chunk]


def _for_one_core(limits: Limits) -> Limits:
    """Every core may be at work, so an item's default memory is one core's share."""
    if limits.get("memory_limit") is not None:
        return limits
    return limits | {"memory_limit": _native.default_memory_limit() // (os.cpu_count() or 1)}

"""Generating many levels, on any executor."""

import sys
import warnings
from collections import abc
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, Unpack, cast

from tqdm.auto import tqdm

from . import _native
from ._journal import Journal
from ._native import Level
from ._ordered_map import Spread
from .files import FilePath
from .generator import Generator, Kind, generated
from .limits import Limits, limits_among
from .results import Generated
from .tiles import seed_text


class GenerationError(RuntimeError):
    """No more levels of the kind could be made."""


class GenerateOptions(Kind, Limits, total=False):
    """The kind of level, and the limits for each."""


def generate(
    count: int | None = None,
    *,
    seed: str | int | None = None,
    ramp: bool = False,
    distinct: bool = False,
    exclude: abc.Iterable[Level] | None = None,
    executor: Executor | None = None,
    output: FilePath | None = None,
    resume: bool = False,
    progress: bool | None = None,
    chunk_size: int = 1,
    prefetch: int = 256,
    **options: Unpack[GenerateOptions],
) -> abc.Generator[Generated, None, None]:
    """Yield `count` new levels, or go on without end. They are the command line's, for the same `seed` and `Kind`.

    A level that cannot be made is left out with a warning. Ten such in a row raise `GenerationError`, and so
    does running out of distinct ones. The keywords from `executor` on are as for `solve_many`.

    >>> [board.index for board in generate(3, seed="club", size=5, boxes=2)]
    [1, 2, 3]

    Args:
        seed: A random one by default, which each result has.
        ramp: Lets them rise evenly from the minimum to the maximum.
        distinct: Drops a level that repeats an earlier one, even turned or mirrored, and makes another.
        exclude: The same, and drops these levels too.
    """
    if count is not None and count < 0:
        raise ValueError(f"count={count}: expected zero or more")
    if ramp and not count:
        raise ValueError("a ramp needs a count")
    if resume and seed is None:
        raise ValueError("resume needs the seed, which each line of the output has")
    limits = limits_among(options)
    generator = Generator(**cast(Kind, {name: value for name, value in options.items() if name not in limits}))
    source = _Source(generator, count if ramp else None, seed_text(seed))
    seen = list(exclude) if exclude is not None else [] if distinct else None
    batch = _native.Batch(count, seen)
    excluded = None if seen is None else sorted(map(str, seen))
    journal = Journal(output, f"{source.native.origin(source.seed)} {source.ramp} {excluded}", resume=resume)
    run = _Run(
        source,
        sys.maxsize - 1 if count is None else count,
        batch,
        journal,
        Spread(executor, chunk_size, prefetch, limits),
    )
    can_skip = seen is not None and not ramp

    def levels() -> abc.Generator[Generated, None, None]:
        with (
            journal,
            tqdm(total=count, unit="level", disable=None if progress is None else not progress) as bar,
        ):
            for part in (partial(run.saved, can_skip=can_skip), run.new):
                with closing(part()) as boards:
                    for board in boards:
                        bar.update()
                        yield board
        if why := batch.gave_up():
            raise GenerationError(f"giving up at level {run.index}, after {why}")

    return levels()


@dataclass(frozen=True)
class _Source:
    """All that a worker needs."""

    generator: Generator
    ramp: int | None
    seed: str

    @property
    def native(self) -> _native.Generator:
        return self.generator._native_for(self.ramp)

    def make(self, index: int, limits: Limits) -> dict[str, Any]:
        return {"index": index, "seed": self.seed} | self.native.generate(self.seed, index, _native.Limits(**limits))


@dataclass
class _Run:
    source: _Source
    count: int
    batch: _native.Batch
    journal: Journal
    spread: Spread
    # That of the last level that was seen.
    index: int = 0

    def saved(self, *, can_skip: bool) -> abc.Generator[Generated, None, None]:
        for keys in self.journal.saved():
            if keys["index"] <= self.index or (keys["index"] > self.index + 1 and not can_skip):
                raise self.journal.fault(f"expected level {self.index + 1}")
            for dropped in range(self.index + 1, keys["index"]):
                self.batch.count_repeat(dropped)
            self.index = keys["index"]
            if not self.batch.wants(self.index):
                return
            if board := self._take(keys):
                yield board

    def new(self) -> abc.Generator[Generated, None, None]:
        # Only the repeats so far tell how many more are needed, so those come in rounds.
        while self.batch.wants(self.index + 1):
            last = self.count if self.index < self.count else self.index + self.batch.owed()
            with closing(self.spread.map(self.source.make, range(self.index + 1, last + 1))) as made:
                for keys in map(self._without_repeat_in_ramp, made):
                    self.index = keys["index"]
                    board = self._take(keys)
                    if board or "level" not in keys:
                        self.journal.add(keys)
                    if board:
                        yield board
                    if self.batch.gave_up():
                        return

    def _without_repeat_in_ramp(self, keys: dict[str, Any]) -> dict[str, Any]:
        if self.source.ramp is None or "level" not in keys or not self.batch.is_repeat(Level(keys["level"])):
            return keys
        index, seed = keys["index"], self.source.seed
        return {"index": index, "seed": seed} | self.batch.redraw(
            self.source.native, seed, index, _native.Limits(**self.spread.limits)
        )

    def _take(self, keys: dict[str, Any]) -> Generated | None:
        """The level, unless it is a repeat or a failure."""
        if "level" not in keys:
            self.batch.count_failure()
            warnings.warn(f"level {self.index} is left out: {keys['message']}", stacklevel=4)
            return None
        board = generated(keys)
        return board if self.batch.accept(self.index, board.level) else None

"""Solving many levels or boards, on any executor."""

from collections.abc import Generator, Iterable, Iterator, Sized
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

from tqdm.auto import tqdm

from ._journal import Journal
from ._native import Board, Level
from ._ordered_map import Spread
from .files import FilePath
from .limits import Limits, limits_among
from .results import Result
from .solving import Algorithm, BatchHeuristic, Notation, Optimize, solve
from .tiles import Goal, Metric


class SolveOptions(Limits, total=False):
    """The keywords of `solve`."""

    optimize: Optimize
    goal: Goal | None
    metric: Metric | None
    algorithm: Algorithm | None
    width: int | None
    notation: Notation | None
    heuristic: str | BatchHeuristic | None
    weight: float | None
    admissible: bool
    batch_size: int | None


def solve_many(
    puzzles: Iterable[Level | Board],
    *,
    executor: Executor | None = None,
    output: FilePath | None = None,
    resume: bool = False,
    progress: bool | None = None,
    chunk_size: int = 1,
    prefetch: int = 256,
    **options: Unpack[SolveOptions],
) -> Generator[Result, None, None]:
    """Solve each of `puzzles` as `solve` does, and yield the results in order. Nothing is done until they are asked for.

    >>> [result.pushes for result in solve_many([Level("5#|#@$.#|5#"), Level("6#|#@$ .#|6#")])]
    [1, 2]

    Args:
        executor: Any `concurrent.futures.Executor`: a pool of threads or processes, or Dask's `client.get_executor()`.
        output: A file that gets each result as a JSON line.
        resume: Yields the results that `output` has, and solves only the rest. The options must be the same, but for the limits.
        progress: Shows a bar; by default only in a terminal or a notebook.
        chunk_size: The puzzles in one task. Raise it where a puzzle takes less time than a task.
        prefetch: The most tasks that are under way. With `chunk_size` it bounds the memory.
    """
    for name in options.keys() - SolveOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    limits = limits_among(options)
    choices = {name: value for name, value in sorted(options.items()) if name not in limits and value is not None}
    # A function's repr has its address, which differs from run to run.
    named = {
        name: getattr(value, "__qualname__", type(value).__qualname__) if callable(value) else str(value)
        for name, value in choices.items()
    }
    journal, spread = (
        Journal(output, str({"optimize": "auto"} | named), resume=resume),
        Spread(executor, chunk_size, prefetch, limits),
    )

    def results() -> Generator[Result, None, None]:
        numbered = enumerate(puzzles, 1)
        total = len(puzzles) if isinstance(puzzles, Sized) else None
        with (
            journal,
            tqdm(total=total, unit="puzzle", disable=None if progress is None else not progress) as bar,
        ):
            for result in _saved(journal, numbered):
                bar.update()
                yield result
            with closing(spread.map(partial(_solve, choices), numbered)) as solved:
                for result in solved:
                    journal.add(result.to_dict())
                    bar.update()
                    yield result

    return results()


def _solve(choices: dict[str, Any], item: tuple[int, Level | Board], limits: Limits) -> Result:
    return replace(solve(item[1], **choices, **limits), index=item[0])


def _saved(journal: Journal, numbered: Iterator[tuple[int, Level | Board]]) -> Iterator[Result]:
    for keys, (index, puzzle) in zip(journal.saved(), numbered, strict=False):
        name = "level" if isinstance(puzzle, Level) else "board"
        if (keys.get("index"), keys.get(name)) != (index, str(puzzle)):
            raise journal.fault(f"it is not about {name} {index} of the input")
        keys[name] = puzzle
        yield Result(**keys)

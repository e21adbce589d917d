"""What only sliding tiles have: goals, scrambles and named heuristics."""

import os
import secrets
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, TypeAlias, Unpack, overload

from . import _native
from ._native import Board
from .limits import Limits

Goal: TypeAlias = Board | Literal["last", "first", "snail"]
Metric: TypeAlias = Literal["single-tile", "multi-tile", "heavy"]

# Their tables stay in memory.
_solver = lru_cache(maxsize=8)(_native.TileSolver)
# Another thread may have held a solver's lock at the fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_solver.cache_clear)


def goal_board(goal: Goal, size: str) -> Board:
    """The board that `goal` stands for at this `size`."""
    return goal if isinstance(goal, Board) else Board.goal(size, goal)


def solver_for(board: Board, goal: Goal | None, metric: Metric | None = None) -> _native.TileSolver:
    """The solver of `goal`, which is made once."""
    return _solver(goal_board(goal or "last", board.size), metric or "single-tile")


def seed_text(seed: str | int | None) -> str:
    """`seed` as the command line would have it, or else a random one."""
    return secrets.token_hex(8) if seed is None else str(seed)


def scramble(
    size: str, count: int = 1, *, seed: str | int | None = None, moves: int | None = None, goal: Goal = "last"
) -> list[Board]:
    """Make boards that can be solved: any with equal chances, or at most `moves` from the goal.

    >>> scramble("2x2", moves=0)
    [Board('1 2 / 3 0')]
    """
    start, text = goal_board(goal, size), seed_text(seed)
    if start.size != Board.goal(size).size:
        raise ValueError(f"the goal is {start.size}, and not {size}")
    if count < 0 or (moves or 0) < 0:
        raise ValueError("count and moves cannot be negative")
    return [_native.scramble(start, text, stream, moves) for stream in range(count)]


@overload
def estimate(
    boards: Board, heuristic: str = ..., *, goal: Goal = ..., metric: Metric = ..., **limits: Unpack[Limits]
) -> int | None: ...
@overload
def estimate(
    boards: Iterable[Board],
    heuristic: str = ...,
    *,
    goal: Goal = ...,
    metric: Metric = ...,
    **limits: Unpack[Limits],
) -> list[int | None]: ...
def estimate(
    boards: Board | Iterable[Board],
    heuristic: str = "manhattan",
    *,
    goal: Goal = "last",
    metric: Metric = "single-tile",
    **limits: Unpack[Limits],
) -> int | list[int | None] | None:
    """A lower bound for one board, or for each of several of one size; None where it proves that there is no solution.

    `heuristic` is "misplaced", "gaschnig", "manhattan", "linear-conflict", "walking-distance", or pattern
    databases such as "pdb:6-6-3".

    >>> estimate(Board("2 1 3 / 5 4 6 / 7 8 0"), "linear-conflict")
    8
    """
    batch = [boards] if isinstance(boards, Board) else list(boards)
    if not batch:
        return []
    if not isinstance(batch[0], Board):
        raise TypeError(f"expected boards, not {type(batch[0]).__name__}")
    estimates = solver_for(batch[0], goal, metric).estimate(batch, heuristic, _native.Limits(**limits))
    return estimates[0] if isinstance(boards, Board) else estimates

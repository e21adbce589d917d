"""Puzzles and heuristics that are written in Python."""

import threading
from collections.abc import Iterable
from typing import Any

import numpy as np
import puzzlekit_rs as pk
import pytest
from conftest import CORRIDOR, RULES, STUCK
from numpy.typing import NDArray

Stack = tuple[int, ...]
STACK = (3, 0, 5, 2, 4, 1)
BOARD = pk.Board("8 6 7 / 2 5 4 / 3 0 1")


class Pancakes:
    """Sort a stack by flipping its top."""

    actions = staticmethod(lambda stack: range(2, len(stack) + 1))
    apply = staticmethod(lambda stack, count: stack[count - 1 :: -1] + stack[count:])
    is_goal = staticmethod(lambda stack: stack == tuple(sorted(stack)))


class HeavyPancakes(Pancakes):
    """A flip costs as much as it turns."""

    cost = staticmethod(lambda stack, count: count)


def gaps(stack: Stack) -> int:
    return sum(abs(upper - lower) > 1 for upper, lower in zip(stack, (*stack[1:], len(stack)), strict=True))


def cheapest(puzzle: Any, start: Stack) -> int:
    costs, stale = {start: 0}, [start]
    while stale:
        stack = stale.pop(0)
        for count in puzzle.actions(stack):
            after, cost = puzzle.apply(stack, count), costs[stack] + getattr(puzzle, "cost", lambda *_: 1)(stack, count)
            if cost < costs.get(after, 10**6):
                costs[after] = cost
                stale.append(after)
    return costs[tuple(sorted(start))]


def sorts(flips: Iterable[int]) -> bool:
    stack = STACK
    for count in flips:
        stack = Pancakes.apply(stack, count)
    return Pancakes.is_goal(stack)


def manhattan(boards: NDArray[np.int32]) -> NDArray[Any]:
    rows, columns = np.indices(boards.shape[1:])
    home_rows, home_columns = np.divmod(boards - 1, boards.shape[2])
    return ((abs(rows - home_rows) + abs(columns - home_columns)) * (boards > 0)).sum(axis=(1, 2))


@pytest.mark.parametrize("puzzle", [Pancakes(), HeavyPancakes()])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"heuristic": gaps},
        {"heuristic": gaps, "algorithm": "ida"},
        {"heuristic": lambda stacks: list(map(gaps, stacks)), "batch_size": 7},
    ],
)
def test_an_optimum_is_claimed_only_on_a_promise(puzzle: Any, options: dict[str, Any]) -> None:
    promised = pk.search(puzzle, STACK, admissible=True, **options)
    assert (promised.cost, promised.optimal, sorts(promised.solution)) == (cheapest(puzzle, STACK), True, True)
    assert pk.search(puzzle, STACK, **options).optimal == (not options)


@pytest.mark.parametrize(
    "options",
    [
        {"algorithm": "bfs"},
        {"algorithm": "greedy", "heuristic": gaps},
        {"algorithm": "beam", "heuristic": gaps, "width": 5},
        {"heuristic": gaps, "weight": 3},
    ],
)
def test_the_other_algorithms_solve(options: dict[str, Any]) -> None:
    result = pk.search(HeavyPancakes(), STACK, **options)
    assert (sorts(result.solution), result.cost) == (True, sum(result.solution))
    assert not result.optimal or result.cost == cheapest(HeavyPancakes(), STACK)


def test_unsolvable_needs_a_proof() -> None:
    puzzle = Pancakes()
    puzzle.is_goal = lambda stack: False
    assert pk.search(puzzle, (2, 0, 1)).status == "unsolvable"
    assert pk.search(Pancakes(), STACK, heuristic=lambda stack: float("inf")).status == "undecided"
    assert pk.solve(CORRIDOR, heuristic=lambda codes: np.full(len(codes), np.inf)).status == "solved"
    assert pk.solve(STUCK, heuristic=lambda codes: np.zeros(len(codes))).status == "unsolvable"


@pytest.mark.parametrize("method", ["actions", "apply", "is_goal", "cost"])
def test_an_exception_in_a_puzzle_is_raised_again(method: str) -> None:
    puzzle = HeavyPancakes()
    setattr(puzzle, method, lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        pk.search(puzzle, STACK)


def test_a_faulty_function_is_an_error() -> None:
    puzzle = HeavyPancakes()
    puzzle.cost = lambda *_: 0.5
    with pytest.raises(ValueError, match="whole number"):
        pk.search(puzzle, STACK)
    with pytest.raises(TypeError, match="unhashable"):
        pk.search(Pancakes(), list(STACK))
    with pytest.raises(ZeroDivisionError):
        pk.solve(BOARD, heuristic=lambda boards: 1 / 0)
    with pytest.raises(ValueError, match="shape"):
        pk.solve(BOARD, heuristic=lambda boards: boards)
    with pytest.raises(ValueError, match="nan"):
        pk.solve(CORRIDOR, heuristic=lambda codes: [np.nan])


def test_a_model_gets_batches_on_the_callers_thread() -> None:
    calls = []

    def model(boards: NDArray[np.int32]) -> NDArray[Any]:
        calls.append((len(boards), threading.current_thread()))
        return manhattan(boards).astype(np.float32)[:, None]

    result = pk.solve(BOARD, heuristic=model, batch_size=200)
    assert (bool(pk.verify(BOARD, result.solution)), result.optimal, result.lower_bound) == (True, False, 0)
    assert 200 < max(calls, key=lambda call: call[0])[0] <= 600
    assert {thread for _, thread in calls} == {threading.current_thread()}
    promised = pk.solve(BOARD, heuristic=manhattan, admissible=True)
    assert (promised.moves, promised.optimal) == (31, True)
    assert not pk.solve(BOARD, heuristic=lambda boards: 3 * manhattan(boards), admissible=True).optimal


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("optimize", ["pushes", "moves"])
def test_an_oracle_as_the_model_leads_straight_to_the_optimum(rules: str, optimize: Any) -> None:
    level = pk.Generator(size=4, boxes=2, rules=rules, effort=0).make("guide").level
    oracle = pk.Oracle(level)

    def model(codes: NDArray[np.uint8]) -> NDArray[Any]:
        assert codes.max() == 5
        left = getattr(oracle.label(codes), f"{optimize}_left")
        return np.where(left < 0, np.inf, left)

    result, best = (
        pk.solve(level, optimize=optimize, heuristic=model, admissible=True, batch_size=3),
        pk.solve(level, optimize=optimize),
    )
    assert (getattr(result, optimize), result.optimal) == (getattr(best, optimize), True)

"""Searching a puzzle that is written in Python."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal, Protocol, TypeVar, Unpack

from . import _native
from ._guide import guide
from .limits import Limits
from .results import SearchResult

StateT = TypeVar("StateT", bound=Hashable)
ActionT = TypeVar("ActionT", bound=Hashable)

_DEFAULT_WIDTH = 1000


class Puzzle(Protocol[StateT, ActionT]):
    """The rules of a puzzle. States and actions must be hashable.

    An action costs one, unless there is a method `cost(state, action)` that gives a whole number.
    """

    def actions(self, state: StateT, /) -> Iterable[ActionT]:
        """The legal actions in `state`."""

    def apply(self, state: StateT, action: ActionT, /) -> StateT:
        """The state that `action` leads to. `state` itself must stay as it is."""

    def is_goal(self, state: StateT, /) -> bool:
        """Whether `state` is solved."""


def search(
    puzzle: Puzzle[StateT, ActionT],
    start: StateT,
    *,
    algorithm: Literal["astar", "ida", "greedy", "beam", "bfs"] = "astar",
    heuristic: Callable[[Any], Any] | None = None,
    admissible: bool = False,
    weight: float = 1.0,
    width: int | None = None,
    batch_size: int | None = None,
    **limits: Unpack[Limits],
) -> SearchResult[ActionT]:
    """Search for a way from `start` to a goal. An exception from your code ends the search, and is raised again.

    >>> class Reach:
    ...     def actions(self, n): return ["+1", "*2"] if n < 10 else []
    ...     def apply(self, n, action): return n + 1 if action == "+1" else n * 2
    ...     def is_goal(self, n): return n == 10
    >>> search(Reach(), 2).solution
    ['*2', '+1', '*2']

    Args:
        algorithm: "ida" stores no states, and so may go on for ever where there is no solution.
        heuristic: A function from a state to an estimate of the cost that is left. It is rounded down.
        admissible: Promises that it is never too high. Without that, no bound is claimed from it.
        weight: Trusts the heuristic so many times as much, in "astar", "ida" and "beam".
        width: The states that "beam" keeps at each depth; 1,000 by default.
        batch_size: Lets "astar" expand so many states at a time. The heuristic then gets a list of their
            children, and gives as many estimates, which are not rounded.
    """
    misuses = {
        "bfs takes no heuristic": algorithm == "bfs" and heuristic is not None,
        f"{algorithm} takes no weight": algorithm in ("bfs", "greedy") and weight != 1,
        "width is only for beam": algorithm != "beam" and width is not None,
        "batch_size is only for astar with a heuristic": batch_size is not None and (algorithm != "astar" or heuristic is None),
    }
    for message, applies in misuses.items():
        if applies:
            raise ValueError(message)
    estimate: object = heuristic
    if heuristic is not None and batch_size is not None:
        estimate = guide(heuristic, admissible=admissible, batch_size=batch_size, weight=weight)
    width = _DEFAULT_WIDTH if width is None else width
    return SearchResult(**_native.search(puzzle, start, algorithm, estimate, admissible, weight, width, _native.Limits(**limits)))

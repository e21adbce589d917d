"""The main calls, for one level or one board."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeAlias, Unpack, overload

from numpy.typing import ArrayLike, NDArray

from . import _native
from ._guide import DEFAULT_BATCH_SIZE, guide
from ._native import Board, Level
from .limits import Limits, with_default_nodes
from .observations import hide_target
from .results import Analysis, Result, Verification
from .tiles import Goal, Metric, solver_for

Optimize: TypeAlias = Literal["auto", "any", "short", "pushes", "moves", "pushes-moves", "moves-pushes"]
Algorithm: TypeAlias = Literal["auto", "ida", "astar", "bfs", "bae", "ibex", "beam", "anytime-beam", "anytime-astar"]
Notation: TypeAlias = Literal["blank", "tile", "numbers", "compact"]
BatchHeuristic: TypeAlias = Callable[[NDArray[Any]], ArrayLike]

# Few large levels would ever be done without a limit.
_ANALYSIS_NODES = 1_000_000


def solve(
    puzzle: Level | Board,
    *,
    optimize: Optimize = "auto",
    goal: Goal | None = None,
    metric: Metric | None = None,
    algorithm: Algorithm | None = None,
    width: int | None = None,
    notation: Notation | None = None,
    heuristic: str | BatchHeuristic | None = None,
    weight: float | None = None,
    admissible: bool = False,
    batch_size: int | None = None,
    **limits: Unpack[Limits],
) -> Result:
    """Solve a level or a board.

    >>> solve(Board("1 2 3 / 4 0 6 / 7 5 8")).moves
    2

    Args:
        optimize: For a level, what to have fewest of; "auto" has the fewest pushes where that is quick, and "any" takes
            the first solution. For a board "moves", which is also "auto", or "short" or "any".
        goal: For a board: "last", the default, "first", "snail" or a board.
        metric: What a move of tiles costs.
        algorithm: For a board.
        width: Of a beam.
        notation: Of a board's solution; by default the way that the blank goes.
        heuristic: For a board, a name as for `estimate`. For either, a function from an array of states, laid out
            as by `to_codes`, to as many estimates. The search is then batch weighted A*, for "pushes" or "moves".
        weight: Settles for so many times the optimum; for a board, or with a function.
        admissible: Promises that the function never estimates too high. Without it no bound is claimed.
        batch_size: The states that are expanded between two calls of the function; 100 by default.
    """
    budget = _native.Limits(**limits)
    if isinstance(_checked(puzzle), Level):
        _refuse("tile boards", goal=goal, metric=metric, algorithm=algorithm, width=width, notation=notation)
    if callable(heuristic):
        _refuse("named heuristics", metric=metric, algorithm=algorithm, width=width)
        size = DEFAULT_BATCH_SIZE if batch_size is None else batch_size
        estimate = heuristic if isinstance(puzzle, Board) else lambda codes: heuristic(hide_target(codes))
        function = guide(estimate, admissible=admissible, batch_size=size, weight=1.0 if weight is None else weight)
        if isinstance(puzzle, Level):
            return _result(puzzle, _native.solve_level_guided(puzzle, optimize, function, budget))
        if optimize not in ("auto", "moves"):
            raise ValueError(f"optimize={optimize!r}: with a function as the heuristic, a board is solved for moves")
        return _result(puzzle, solver_for(puzzle, goal).solve_guided(puzzle, function, notation, budget))
    _refuse("a function as the heuristic", admissible=admissible or None, batch_size=batch_size)
    if isinstance(puzzle, Level):
        _refuse("tile boards, or a function as the heuristic", heuristic=heuristic, weight=weight)
        return _result(puzzle, _native.solve_level(puzzle, optimize, budget))
    solver = solver_for(puzzle, goal, metric)
    return _result(
        puzzle,
        solver.solve(puzzle, optimize, heuristic or "auto", algorithm or "auto", weight, width, notation, budget),
    )


def improve(
    puzzle: Level | Board,
    solution: str | None = None,
    *,
    optimize: Optimize | None = None,
    goal: Goal | None = None,
    metric: Metric | None = None,
    notation: Notation | None = None,
    **limits: Unpack[Limits],
) -> Result:
    """Shorten `solution`, or a level's saved one. The result is never worse. The keywords are as for `solve`.

    A level is improved in pushes unless `optimize` says otherwise.

    >>> improve(Level("6#|# @$.#|6#"), "lrR", optimize="moves").solution
    'R'
    """
    solution, budget = _given_or_saved(_checked(puzzle), solution), _native.Limits(**limits)
    if isinstance(puzzle, Board):
        _refuse("levels", optimize=optimize)
        return _result(puzzle, solver_for(puzzle, goal, metric).improve(puzzle, solution, notation, budget))
    _refuse("tile boards", goal=goal, metric=metric, notation=notation)
    return _result(puzzle, _native.improve_level(puzzle, solution, optimize or "pushes", budget))


def verify(
    puzzle: Level | Board,
    solution: str | Sequence[str | int] | NDArray[Any] | None = None,
    *,
    lenient: bool = False,
    legend: str | None = None,
    settle: bool = False,
    optimum: bool = False,
    goal: Goal | None = None,
    notation: Notation | None = None,
    **limits: Unpack[Limits],
) -> Verification:
    """Replay `solution`, or a level's saved one. A wrong answer is a result; one that cannot be read raises `ValueError`.

    >>> answer = verify(Level("6#|#@$ .#|6#"), "right, up, right", lenient=True)
    >>> answer.valid, answer.illegal_step
    (True, 2)

    Args:
        lenient: Also reads words, arrows and lists, and lets an illegal step do nothing.
        legend: The environment whose actions the numbers of a lenient answer are, such as "gym-sokoban".
        settle: Searches until `lost` is known. Otherwise it is None unless a glance tells.
        optimum: The same, and gives the fewest moves and pushes, and the answer's excess.
    """
    puzzle, budget = _checked(puzzle), _native.Limits(**limits)
    answer = _given_or_saved(puzzle, None) if solution is None else solution
    if isinstance(puzzle, Level):
        _refuse("tile boards", goal=goal, notation=notation)
        return Verification(level=puzzle, **_native.verify_level(puzzle, answer, lenient, legend, settle, optimum, budget))
    _refuse("levels", legend=legend)
    return Verification(board=puzzle, **solver_for(puzzle, goal).verify(puzzle, answer, lenient, notation, optimum, budget))


@overload
def analyze(levels: Level, **limits: Unpack[Limits]) -> Analysis: ...
@overload
def analyze(levels: Iterable[Level], **limits: Unpack[Limits]) -> list[Analysis]: ...
def analyze(levels: Level | Iterable[Level], **limits: Unpack[Limits]) -> Analysis | list[Analysis]:
    """Tell what a level is like; or what each of several is like, and which repeat an earlier one.

    Each gets a million nodes, unless a limit on time or nodes is given.

    >>> analyze(Level("6#|#@$ .#|6#")).optimal_solutions
    1
    """
    budget = _native.Limits(**with_default_nodes(limits, _ANALYSIS_NODES))

    def analysis(level: Level, **place: Any) -> Analysis:
        return Analysis(level=level, title=level.title, **place, **_native.analyze(level, budget))

    if isinstance(levels, Level):
        return analysis(levels)
    levels = list(levels)
    copies = zip(levels, _native.first_copies(levels), strict=True)
    return [
        analysis(level, index=index, duplicate_of=None if first is None else first + 1)
        for index, (level, first) in enumerate(copies, 1)
    ]


def _checked(puzzle: Level | Board) -> Level | Board:
    if not isinstance(puzzle, Level | Board):
        raise TypeError(f"expected a Level or a Board, not {type(puzzle).__name__}")
    return puzzle


def _given_or_saved(puzzle: Level | Board, solution: str | None) -> str:
    if solution is None and isinstance(puzzle, Level):
        solution = puzzle.solution
    if solution is None:
        raise ValueError("no solution is saved with it; give one")
    return solution


def _refuse(purpose: str, **options: object) -> None:
    """An option that would be ignored is an error."""
    for name, value in options.items():
        if value is not None:
            raise ValueError(f"{name} is only for {purpose}")


def _result(puzzle: Level | Board, keys: dict[str, Any]) -> Result:
    return Result(level=puzzle, title=puzzle.title, **keys) if isinstance(puzzle, Level) else Result(board=puzzle, **keys)

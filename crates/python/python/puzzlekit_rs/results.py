"""What the calls return. The attributes are the keys of the command line's JSON.

One that does not apply, or is not proved, is None.
"""

import html
from dataclasses import dataclass, field, fields
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from ._native import Board, Level

Status: TypeAlias = Literal["solved", "unsolvable", "undecided"]
ActionT = TypeVar("ActionT")


@dataclass(frozen=True, kw_only=True, repr=False)
class _Keys:
    def to_dict(self) -> dict[str, Any]:
        """The attributes as plain values, for JSON or a table. A level or a board is its text."""
        values = {key.name: getattr(self, key.name) for key in fields(self) if key.repr}
        return {name: str(value) if isinstance(value, Level | Board) else value for name, value in values.items()}

    def __repr__(self) -> str:
        values = ((key.name, getattr(self, key.name)) for key in fields(self) if key.repr)
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in values if value is not None)})"


def _figure(svg: str, *lines: str | None) -> str:
    caption = "<br>".join(html.escape(line) for line in lines if line)
    return f'<figure>{svg}<figcaption style="overflow-wrap: anywhere">{caption}</figcaption></figure>'


def _counts(moves: int | None, pushes: int | None) -> str:
    return ", ".join(f"{name}: {count}" for name, count in (("moves", moves), ("pushes", pushes)) if count is not None)


def _picture(level: Level | None, board: Board | None) -> str:
    return "".join(puzzle.to_svg() for puzzle in (level, board) if puzzle is not None)


@dataclass(frozen=True, kw_only=True, repr=False)
class Result(_Keys):
    """How a search for a level or a board ended. Two that differ only in `seconds` are equal.

    Attributes:
        index: Its place in `solve_many`, from 1.
        status: "unsolvable" is proved. "undecided" means that a limit came first, which `message` names.
        optimal: Whether it is proved that no solution is better in what was optimised.
        lower_bound: No solution has less of the count that is optimised first.
        cost: For tiles, the length under the metric.
        reason: Why a level has no solution, in a way that a person can check.
    """

    index: int | None = None
    title: str | None = None
    status: Status
    message: str | None = None
    solution: str | None = None
    moves: int | None = None
    pushes: int | None = None
    cost: int | None = None
    notation: str | None = None
    optimal: bool
    lower_bound: int | None = None
    within_weight: bool | None = None
    reason: str | None = None
    moves_before: int | None = None
    pushes_before: int | None = None
    cost_before: int | None = None
    expanded: int
    generated: int
    seconds: float = field(default=0.0, compare=False)
    level: Level | None = None
    board: Board | None = None

    def _repr_html_(self) -> str:
        status = self.status + (", optimal" if self.optimal else "")
        return _figure(
            _picture(self.level, self.board),
            self.title,
            status,
            self.message,
            _counts(self.moves, self.pushes),
            self.solution,
        )


@dataclass(frozen=True, kw_only=True, repr=False)
class Verification(_Keys):
    """How far an answer got. It is true if the answer is a solution.

    Attributes:
        illegal_step: The first step that could not be made, from 1; for tiles, `illegal_move`.
        solved: Whether the position at the end is solved.
        solved_at: After how many steps it first was.
        lost: Whether the position at the end cannot be solved.
    """

    valid: bool
    message: str | None = None
    moves: int | None = None
    pushes: int | None = None
    multi_tile_moves: int | None = None
    legal_steps: int
    illegal_step: int | None = None
    illegal_move: int | None = None
    boxes_on_targets: int | None = None
    tiles_in_place: int | None = None
    solved: bool
    solved_at: int | None = None
    lost: bool | None = None
    fewest_moves: int | None = None
    fewest_pushes: int | None = None
    excess_moves: int | None = None
    excess_pushes: int | None = None
    level: Level | None = None
    board: Board | None = None

    def __bool__(self) -> bool:
        return self.valid

    def _repr_html_(self) -> str:
        verdict = "valid" if self.valid else "not valid"
        return _figure(_picture(self.level, self.board), verdict, self.message, _counts(self.moves, self.pushes))


@dataclass(frozen=True, kw_only=True, repr=False)
class Analysis(_Keys):
    """What a level is like.

    Attributes:
        optimal_solutions: The sequences of pushes that have the fewest.
        cells: The cells that `dead_cells`, `idle_boxes` and `unneeded_floor` count, and those `at_fault` if there is no solution.
        lost_share: Of the `positions` that can be reached.
        duplicate_of: The first level of the list that this one repeats, from 1.
        summary: The findings as sentences.
        svg: The findings drawn on the board.
    """

    index: int | None = None
    title: str | None = None
    status: Status
    message: str | None
    width: int
    height: int
    layers: int
    floor: int
    boxes: int
    fewest_pushes: int | None
    fewest_moves: int | None
    optimal_solutions: int | None
    dead_cells: int
    idle_boxes: int | None
    unneeded_floor: int | None
    cells: dict[str, list[tuple[int, ...]] | None] = field(hash=False)
    positions: int | None
    lost_share: float | None
    solution: str | None
    duplicate_of: int | None = None
    reason: str | None
    seconds: float = field(compare=False)
    level: Level
    summary: str = field(repr=False)
    svg: str = field(repr=False)

    def _repr_html_(self) -> str:
        return _figure(self.svg, self.title, self.summary)


@dataclass(frozen=True, kw_only=True, repr=False)
class Generated(_Keys):
    """A new level with a solution.

    Attributes:
        index: Its number among the boards of its `seed`, from 1.
        optimize: The count that `optimal` and `lower_bound` speak of.
        box_changes: How often the solution turns from one box to another.
        positions: Those that the proof searched.
    """

    index: int
    seed: str
    level: Level
    pushes: int
    moves: int
    box_changes: int
    positions: int
    solution: str
    optimize: Literal["pushes", "moves"]
    optimal: bool
    lower_bound: int

    def _repr_html_(self) -> str:
        return _figure(self.level.to_svg(), f"Board {self.index}", _counts(self.moves, self.pushes))


@dataclass(frozen=True, kw_only=True, repr=False)
class SearchResult(_Keys, Generic[ActionT]):
    """How a search of your own puzzle ended. `solution` is its actions; the rest is as in `Result`."""

    status: Status
    message: str | None
    solution: list[ActionT] | None = field(default=None, hash=False)
    cost: int | None = None
    optimal: bool
    lower_bound: int | None
    expanded: int
    generated: int
    seconds: float = field(compare=False)

"""Exact labels for the positions of a level."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Any, Final, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Level
from .limits import Limits, with_default_nodes

LOST_CODE: Final = -1
UNKNOWN_CODE: Final = -2

_SEARCH_NODES = 100_000


class Unknown(StrEnum):
    """The answer when a limit came first. It equals "unknown", and is neither true nor false."""

    UNKNOWN = "unknown"

    def __bool__(self) -> bool:
        raise ValueError("the oracle does not know; compare its answer with UNKNOWN first")


UNKNOWN: Final = Unknown.UNKNOWN


@dataclass(frozen=True, eq=False)
class Labels:
    """What an oracle says of several positions, with a row for each.

    Attributes:
        moves_left: The fewest moves; `LOST_CODE`, which is -1, or `UNKNOWN_CODE`, which is -2.
        pushes_left: The fewest pushes, likewise.
        lost: Whether it is proved that there is no solution.
        best_actions: A column for each action of the environment.
        known: Whether all of the row is known. If the best actions are not, none is marked.
    """

    moves_left: NDArray[np.int32]
    pushes_left: NDArray[np.int32]
    lost: NDArray[np.bool_]
    best_actions: NDArray[np.bool_]
    known: NDArray[np.bool_]


class Oracle:
    """Knows how far any position of one level is from the goal.

    A position is a `Level` with the robot and the boxes elsewhere; any other raises `ValueError`.

    If at most `table_limit` positions can be solved, all are put in a table. Otherwise each question takes a few
    searches, each within the limits: 100,000 nodes, unless one on time or nodes is given. What those leave
    open is `UNKNOWN`.

    >>> level = Level("6#|#@$ .#|6#")
    >>> oracle = Oracle(level)
    >>> oracle.moves_left(level), oracle.best_steps(level), oracle.is_lost(level.play("R"))
    (2, frozenset({'R'}), False)
    """

    def __init__(self, level: Level, *, table_limit: int = 5_000_000, **limits: Unpack[Limits]) -> None:
        self.level = level
        self._options: dict[str, Any] = {"table_limit": table_limit, **limits}
        self._oracle = _native.Oracle(level, _native.Limits(**(limits | {"node_limit": table_limit})))
        self._limits = _native.Limits(**with_default_nodes(limits, _SEARCH_NODES))

    @property
    def has_table(self) -> bool:
        """Whether it answers from a table, so that nothing is unknown."""
        return self._oracle.has_table()

    def moves_left(self, position: Level) -> int | Unknown | None:
        """The fewest moves that solve `position`; None if it is lost."""
        return _distance(self._oracle.moves_left(position, self._limits))

    def pushes_left(self, position: Level) -> int | Unknown | None:
        """The fewest pushes, which may take another solution; None if it is lost."""
        return _distance(self._oracle.pushes_left(position, self._limits))

    def is_lost(self, position: Level) -> bool | Unknown:
        """Whether `position` cannot be solved."""
        lost = self._oracle.is_lost(position, self._limits)
        return UNKNOWN if lost is None else lost

    def best_steps(self, position: Level) -> frozenset[str] | Unknown:
        """The steps that begin a solution with the fewest moves. A solved or lost position has none."""
        best = self._oracle.best(position, self._limits)
        return UNKNOWN if best is None else frozenset(best[0])

    def best_actions(self, position: Level) -> frozenset[int] | Unknown:
        """The actions of the environment that come to one of the best steps."""
        self._require_one_layer()
        best = self._oracle.best(position, self._limits)
        return UNKNOWN if best is None else frozenset(best[1])

    def label(self, positions: Iterable[Level] | NDArray[np.integer[Any]]) -> Labels:
        """All of that for each of `positions`: levels, or an array of codes such as an environment gives."""
        self._require_one_layer()
        if isinstance(positions, np.ndarray):
            if positions.ndim != 3 or not np.array_equal(positions, positions.astype(np.uint8)):
                raise ValueError("expected cell codes in the shape (positions, height, width)")
            levels = self._oracle.decode(positions.astype(np.uint8))
        else:
            levels = list(positions)
        return label_each([self] * len(levels), levels, _native.action_count(self.level.rules, len(self.level.boxes)))

    def optimal_positions(self, *, neighbors: bool = False) -> list[Level] | Unknown:
        """Every position on any solution of the level with the fewest moves, in the order of play.

        With `neighbors`, every other position that is one step from those follows.
        """
        positions = self._oracle.optimal_positions(neighbors, self._limits)
        return UNKNOWN if positions is None else positions

    def _require_one_layer(self) -> None:
        if len(self.level.robot) > 2:
            raise ValueError("no action leads to another layer; best_steps knows those steps")

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._options), (self.level,)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def label_each(oracles: list[Oracle], positions: list[Level], action_count: int) -> Labels:
    """What each of `oracles` says of the position beside it, within the limits of the first."""
    limits = oracles[0]._limits if oracles else _native.Limits()
    return Labels(**_native.label([oracle._oracle for oracle in oracles], positions, action_count, limits))


def _distance(code: int) -> int | Unknown | None:
    return None if code == LOST_CODE else UNKNOWN if code == UNKNOWN_CODE else code

"""Positions as arrays and text."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Board, Level


class Code(IntEnum):
    """What is on a cell of a level. The last is only used within this package: as in gym-sokoban, the robot hides a target."""

    WALL = 0
    FLOOR = 1
    TARGET = 2
    BOX_ON_TARGET = 3
    BOX = 4
    ROBOT = 5
    ROBOT_ON_TARGET = 6


_PLANES = np.array(
    [
        [
            code == Code.WALL,
            code in (Code.TARGET, Code.BOX_ON_TARGET, Code.ROBOT_ON_TARGET),
            code in (Code.BOX_ON_TARGET, Code.BOX),
            code in (Code.ROBOT, Code.ROBOT_ON_TARGET),
        ]
        for code in Code
    ],
    dtype=np.uint8,
)
XSB = "# .*$@+"
_AS_XSB = bytes.maketrans(bytes(Code), XSB.encode())


def to_codes(puzzles: Level | Board | Iterable[Level] | Iterable[Board]) -> NDArray[Any]:
    """One position in the shape (height, width), or several in the shape (positions, height, width).

    A level has gym-sokoban's codes, as `uint8`: 0 wall, 1 floor, 2 target, 3 box on a target, 4 box, 5 robot.
    Smaller levels get more wall to the right and below. A board has its numbers, as `int32`.

    >>> to_codes(Level("5#|#@$.#|5#"))[1].tolist()
    [0, 5, 4, 2, 0]
    """
    batch = [puzzles] if isinstance(puzzles, Level | Board) else list(puzzles)
    codes: NDArray[Any]
    if batch and isinstance(batch[0], Board):
        codes = _native.board_codes(cast(list[Board], batch))
    else:
        codes = hide_target(_native.level_codes(cast(list[Level], batch)))
    return codes.squeeze(0) if isinstance(puzzles, Level | Board) else codes


def hide_target(codes: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Show the robot on a target as the robot, in place."""
    codes -= codes == np.uint8(Code.ROBOT_ON_TARGET)
    return codes


def level_planes(codes: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """One more axis, for wall, target, box and robot."""
    return _PLANES.take(codes, axis=0)


def level_text(codes: NDArray[np.uint8]) -> str:
    """One position as XSB."""
    return b"\n".join(row.tobytes() for row in codes).translate(_AS_XSB).decode()


def board_planes(numbers: NDArray[np.int32]) -> NDArray[np.uint8]:
    """One more axis, for the blank and each tile."""
    return np.equal.outer(numbers, np.arange(numbers.shape[-2] * numbers.shape[-1])).view(np.uint8)


def board_text(numbers: NDArray[np.int32]) -> str:
    """One board as a grid."""
    width = len(str(numbers.size - 1))
    return "\n".join(" ".join(f"{number:{width}}" for number in row) for row in numbers.tolist())

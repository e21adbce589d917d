"""The pictures of cells, for RGB observations."""

import colorsys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._native import Board
from ..observations import Code

_WALL, _FLOOR, _TARGET = (55, 62, 74), (240, 238, 230), (214, 69, 65)
_BOX, _STORED_BOX, _ROBOT, _ROBOT_ON_TARGET = (205, 150, 70), (70, 160, 90), (40, 110, 210), (140, 70, 190)
# Three pixels by five, row by row.
_DIGITS = (0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717)


def level_sprites(size: int) -> NDArray[np.uint8]:
    """One for each code. They differ in the middle pixel, so at any size."""
    y, x = np.abs(np.mgrid[:size, :size] - (size - 1) / 2) / size
    sprites = np.full((len(Code), size, size, 3), _FLOOR, dtype=np.uint8)
    square, disc = np.maximum(x, y) <= 0.4, np.hypot(x, y) <= 0.4
    sprites[Code.WALL] = _WALL
    sprites[Code.TARGET][x + y <= max(0.3, (x + y).min())] = _TARGET
    sprites[Code.BOX][square], sprites[Code.BOX_ON_TARGET][square] = _BOX, _STORED_BOX
    sprites[Code.ROBOT][disc], sprites[Code.ROBOT_ON_TARGET][disc] = _ROBOT, _ROBOT_ON_TARGET
    return sprites


def tile_sprites(goal: Board, size: int) -> NDArray[np.uint8]:
    """One for each number. The hue tells a tile's row in the goal, and the lightness its column."""
    sprites = np.full((len(goal.tiles), size, size, 3), _WALL, dtype=np.uint8)
    for place, number in enumerate(goal.tiles):
        if number:
            row, column = divmod(place, goal.width)
            color = colorsys.hls_to_rgb(row / goal.height, 0.55 + 0.35 * column / goal.width, 0.7)
            inside = slice(0, size - (size > 4))
            sprites[number, inside, inside] = np.multiply(color, 255)
            _write(sprites[number, inside, inside], number)
    return sprites


def draw(sprites: NDArray[np.uint8], codes: NDArray[Any]) -> NDArray[np.uint8]:
    """A picture for each position of `codes`."""
    (count, height, width), size = codes.shape, sprites.shape[1]
    return sprites.take(codes, axis=0).swapaxes(2, 3).reshape(count, height * size, width * size, 3)


def _write(sprite: NDArray[np.uint8], number: int) -> None:
    """Put `number` in the middle, if it fits."""
    glyphs = [np.pad((_DIGITS[int(digit)] >> np.arange(14, -1, -1) & 1).reshape(5, 3), ((0, 0), (0, 1))) for digit in str(number)]
    ink = np.hstack(glyphs)[:, :-1].astype(bool)
    scale = len(sprite) // max(7, ink.shape[1])
    ink = ink.repeat(scale, axis=0).repeat(scale, axis=1)
    top, left = (len(sprite) - ink.shape[0]) // 2, (len(sprite) - ink.shape[1]) // 2
    sprite[top : top + ink.shape[0], left : left + ink.shape[1]][ink] = 0

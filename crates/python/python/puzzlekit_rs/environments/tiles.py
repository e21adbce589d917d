"""Sliding tiles as environments."""

from collections.abc import Iterable
from os import PathLike
from typing import Any, TypedDict, Unpack

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from .. import _native
from .._native import Board
from .._registration import MAX_EPISODE_STEPS
from ..files import FilePath, read_boards
from ..observations import board_planes, board_text
from ..tiles import Goal, goal_board
from ._games import Games, Observation, RenderMode
from ._single import SingleEnv
from ._sprites import tile_sprites
from ._vector import ManyEnvs

# For a scramble that is not solved already.
_SCRAMBLE_TRIES = 64


class TileOptions(TypedDict, total=False):
    """The keywords of both environments.

    Attributes:
        boards: A file, or boards of one size. By default each episode has a new scramble.
        size: Of scrambles; "4x4" by default.
        scramble_moves: The random moves from the goal that make a scramble. By default all boards are equally likely.
        goal: "last", the default, "first", "snail" or a board.
        observation: "codes", the default, "planes", "rgb" or "text".
        render_mode: "rgb_array" or "ansi".
        cell_size: The pixels on the side of a cell; 16 by default.
    """

    boards: FilePath | Board | Iterable[Board] | None
    size: str | None
    scramble_moves: int | None
    goal: Goal
    observation: Observation
    render_mode: RenderMode | None
    cell_size: int


class SlidingTilesEnv(SingleEnv[Board]):
    """One board at a time. Action 0 waits, and 1 to 4 move the blank up, down, left and right.

    The rewards are those of Sokoban, with a tile in its place for a box on a target.

    >>> env = SlidingTilesEnv(boards=Board("1 2 / 0 3"), observation="text")
    >>> _ = env.reset(seed=0)
    >>> env.step(4)[:3]
    ('1 2\\n3 0', 10.9, True)
    """

    def __init__(self, **options: Unpack[TileOptions]) -> None:
        super().__init__(_Boards(**options))


class SlidingTilesVectorEnv(ManyEnvs[Board]):
    """So many of `SlidingTilesEnv` together."""

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = MAX_EPISODE_STEPS,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Unpack[TileOptions],
    ) -> None:
        super().__init__(_Boards(**options), num_envs, max_episode_steps, autoreset_mode)


class _Boards(Games[Board]):
    noun = "board"
    action_count = 5
    characters = "0123456789 \n"

    def __init__(
        self,
        *,
        boards: FilePath | Board | Iterable[Board] | None = None,
        size: str | None = None,
        scramble_moves: int | None = None,
        goal: Goal = "last",
        observation: Observation = "codes",
        render_mode: RenderMode | None = None,
        cell_size: int = 16,
    ) -> None:
        super().__init__(observation, render_mode, cell_size)
        if isinstance(boards, str | PathLike):
            boards = read_boards(boards, size=size)
        self.puzzles = [boards] if isinstance(boards, Board) else list(boards or ())
        if boards is not None and not self.puzzles:
            raise ValueError("there are no boards")
        if scramble_moves is not None and (self.puzzles or scramble_moves < 1):
            raise ValueError("scramble_moves is one or more, and only for scrambles")
        self._goal = goal_board(goal, size or (self.puzzles[0].size if self.puzzles else "4x4"))
        if size and Board.goal(size).size != self._goal.size:
            raise ValueError(f"the goal is {self._goal.size}, and not {size}")
        for number, board in enumerate(self.puzzles, 1):
            if not board.can_reach(self._goal):
                raise ValueError(f"board {number} cannot reach the goal {self._goal}; goal= names another")
        self._moves, self.shape = scramble_moves, (self._goal.height, self._goal.width)
        self.native = _native.TileEnvironments(self._goal)
        self.code_space = spaces.Box(0, len(self._goal.tiles) - 1, self.shape, np.int32)
        self.sprites = tile_sprites(self._goal, cell_size)

    def make(self, seed: str) -> Board:
        scrambles = (_native.scramble(self._goal, seed, stream, self._moves) for stream in range(_SCRAMBLE_TRIES))
        return next((board for board in scrambles if board != self._goal), self._goal)

    def planes(self, codes: NDArray[Any]) -> NDArray[np.uint8]:
        return board_planes(codes)

    def text(self, codes: NDArray[Any]) -> str:
        return board_text(codes)

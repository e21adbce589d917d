"""Several games of one family of puzzles, which the single and the vector environment both play."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, Literal, Protocol, TypeAlias, get_args

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import ArrayLike, NDArray

from ..files import PuzzleT
from ._sprites import draw

Observation: TypeAlias = Literal["codes", "planes", "rgb", "text"]
RenderMode: TypeAlias = Literal["rgb_array", "ansi"]

# Those of gym-sokoban. Each piece that comes into place adds one, and each that leaves it takes one off.
_STEP_REWARD, _SOLVED_REWARD = -0.1, 10.0


class Native(Protocol[PuzzleT]):
    """The games themselves."""

    def start(self, places: list[int], puzzles: list[PuzzleT], /) -> None:
        """Begin new ones."""

    def step(self, actions: NDArray[np.int64], /) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """The pieces that each has gained, and whether it is solved."""

    def codes(self) -> NDArray[Any]:
        """What is on their cells."""

    def positions(self) -> list[PuzzleT]:
        """The same as levels or boards."""


class Games(ABC, Generic[PuzzleT]):
    """What differs between the families is left to a subclass."""

    # The key in the options of `reset`.
    noun: str
    native: Native[PuzzleT]
    # To draw from; or none, if they are made as they are needed.
    puzzles: Sequence[PuzzleT]
    action_count: int
    shape: tuple[int, int]
    code_space: spaces.Box
    characters: str
    sprites: NDArray[np.uint8]

    def __init__(self, observation: Observation, render_mode: RenderMode | None, cell_size: int) -> None:
        if observation not in get_args(Observation):
            raise ValueError(f"observation={observation!r}: expected one of {', '.join(get_args(Observation))}")
        if render_mode not in (None, *get_args(RenderMode)):
            raise ValueError(f"render_mode={render_mode!r}: expected one of {', '.join(get_args(RenderMode))}")
        if cell_size < 1:
            raise ValueError(f"cell_size={cell_size}: expected one or more")
        self.observation, self.render_mode = observation, render_mode

    @abstractmethod
    def make(self, seed: str) -> PuzzleT:
        """A new puzzle."""

    @abstractmethod
    def planes(self, codes: NDArray[Any]) -> NDArray[np.uint8]:
        """`codes` with one more axis, of zeros and ones."""

    @abstractmethod
    def text(self, codes: NDArray[Any]) -> str:
        """One position as text."""

    def shown_codes(self, codes: NDArray[Any]) -> NDArray[Any]:
        """`codes` as an agent gets them."""
        return codes

    def info(self) -> dict[str, NDArray[Any]]:
        """What else an agent is told, with a row for each game."""
        return {}

    def begin(self, places: list[int], puzzles: list[PuzzleT]) -> None:
        """Begin `puzzles` in these `places`."""
        self.native.start(places, puzzles)

    def reset(self, places: list[int], random: np.random.Generator, chosen: int | PuzzleT | None = None) -> None:
        """Begin the `chosen` puzzle in these `places`, or else a random one in each."""
        if isinstance(chosen, int | np.integer):
            if not 0 <= chosen < len(self.puzzles):
                raise ValueError(f"there is no {self.noun} with the index {chosen}: the list has {len(self.puzzles)}")
            puzzles = [self.puzzles[chosen]] * len(places)
        elif chosen is not None:
            puzzles = [chosen] * len(places)
        elif self.puzzles:
            puzzles = [self.puzzles[index] for index in random.integers(len(self.puzzles), size=len(places)).tolist()]
        else:
            puzzles = [self.make(str(seed)) for seed in random.integers(2**63, size=len(places)).tolist()]
        self.begin(places, puzzles)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Play one action in each game. Gives the rewards, and which are solved."""
        numbers = np.asarray(actions)
        if numbers.ndim != 1 or numbers.dtype.kind not in "iu":
            raise ValueError(f"expected a whole number for each environment, not {actions!r}")
        gains, solved = self.native.step(numbers.astype(np.int64, copy=False))
        return _STEP_REWARD + gains + _SOLVED_REWARD * solved, solved

    def observe(self) -> Any:
        """An observation for each game."""
        return self._show(self.observation, self.native.codes())

    def render(self) -> Any:
        """A frame for each game."""
        return self._show("rgb" if self.render_mode == "rgb_array" else "text", self.native.codes())

    def observation_space(self) -> Space[Any]:
        """That of one game."""
        if self.observation == "codes":
            return self.code_space
        (sample,) = self._show(self.observation, np.zeros((1, *self.shape), self.code_space.dtype))
        if self.observation == "text":
            return spaces.Text(len(sample), min_length=len(sample), charset=self.characters)
        return spaces.Box(0, 255 if self.observation == "rgb" else 1, sample.shape, np.uint8)

    def _show(self, observation: Observation, codes: NDArray[Any]) -> Any:
        match observation:
            case "codes":
                return self.shown_codes(codes)
            case "planes":
                return self.planes(codes)
            case "rgb":
                return draw(self.sprites, codes)
            case "text":
                return tuple(map(self.text, codes))

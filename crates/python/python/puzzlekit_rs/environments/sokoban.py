"""Sokoban and its relatives as environments."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from os import PathLike
from typing import Any, TypedDict, Unpack

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from .. import _native
from .._native import Level
from .._registration import MAX_EPISODE_STEPS
from ..files import FilePath, read_levels
from ..generator import Generator
from ..observations import XSB, Code, hide_target, level_planes, level_text
from ..oracle import Oracle, label_each
from ._games import Games, Observation, RenderMode
from ._single import SingleEnv
from ._sprites import level_sprites
from ._vector import ManyEnvs

_KEPT_ORACLES = 1024
_GENERATOR_TRIES = 10


class SokobanOptions(TypedDict, total=False):
    """The keywords of both environments.

    Attributes:
        levels: A file, levels, or a `Generator` of a new level for each episode; by default one in the style of Boxoban.
        rules: In place of the levels' own.
        observation: "codes", the default, "planes", "rgb" or "text".
        oracle: Puts the attributes of `Labels` into `info`. A function may make the `Oracle` of a level, to set its limits.
        render_mode: "rgb_array" or "ansi".
        cell_size: The pixels on the side of a cell; 8 by default.
    """

    levels: FilePath | Level | Iterable[Level] | Generator | None
    rules: str | None
    observation: Observation
    oracle: bool | Callable[[Level], Oracle]
    render_mode: RenderMode | None
    cell_size: int


class SokobanEnv(SingleEnv[Level]):
    """One level at a time, with the actions, rewards and codes of gym-sokoban.

    Action 0 waits, 1 to 4 push or walk, and 5 to 8 only walk: up, down, left, right. Under rules that pull,
    9 to 12 pull a box, and each four after those one more.

    >>> env = SokobanEnv(levels=Level("5#|#@$.#|5#"), observation="text")
    >>> _ = env.reset(seed=0)
    >>> env.step(4)[:3]
    ('#####\\n# @*#\\n#####', 10.9, True)
    """

    def __init__(self, **options: Unpack[SokobanOptions]) -> None:
        super().__init__(_Levels(**options))


class SokobanVectorEnv(ManyEnvs[Level]):
    """So many of `SokobanEnv` together."""

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = MAX_EPISODE_STEPS,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Unpack[SokobanOptions],
    ) -> None:
        super().__init__(_Levels(**options), num_envs, max_episode_steps, autoreset_mode)


class _Levels(Games[Level]):
    noun = "level"
    characters = XSB + "\n"

    def __init__(
        self,
        *,
        levels: FilePath | Level | Iterable[Level] | Generator | None = None,
        rules: str | None = None,
        observation: Observation = "codes",
        oracle: bool | Callable[[Level], Oracle] = False,
        render_mode: RenderMode | None = None,
        cell_size: int = 8,
    ) -> None:
        super().__init__(observation, render_mode, cell_size)
        levels = Generator(style="boxoban") if levels is None else levels
        if isinstance(levels, Generator):
            self._generator = Generator(**(levels.kind | {"rules": rules})) if rules else levels
            height, width, boxes = self._generator._native_for().extent()
            self.puzzles, self.shape = [], (height, width)
            self.action_count = _native.action_count(self._generator.kind.get("rules", "sokoban"), boxes)
        else:
            self.puzzles = [level.with_rules(rules) if rules else level for level in _listed(levels)]
            self.shape = (
                max(level.height for level in self.puzzles),
                max(level.width for level in self.puzzles),
            )
            self.action_count = max(_native.action_count(level.rules, len(level.boxes)) for level in self.puzzles)
        self._rules = rules
        self.native = _native.BlockEnvironments(self.shape, self.action_count)
        self.code_space = spaces.Box(0, int(Code.ROBOT), self.shape, np.uint8)
        self.sprites = level_sprites(cell_size)
        # Behind a function, since the cache would take over the attributes of a class, such as its way to be copied.
        make_oracle = Oracle if isinstance(oracle, bool) else oracle
        self._oracle_of = lru_cache(_KEPT_ORACLES)(lambda level: make_oracle(level)) if oracle else None
        self._oracles: dict[int, Oracle] = {}

    def make(self, seed: str) -> Level:
        for index in range(1, _GENERATOR_TRIES):
            with suppress(ValueError):
                return self._generator.make(seed, index).level
        return self._generator.make(seed, _GENERATOR_TRIES).level

    def reset(self, places: list[int], random: np.random.Generator, chosen: int | Level | None = None) -> None:
        super().reset(
            places,
            random,
            chosen.with_rules(self._rules) if isinstance(chosen, Level) and self._rules else chosen,
        )

    def begin(self, places: list[int], puzzles: list[Level]) -> None:
        super().begin(places, puzzles)
        if self._oracle_of:
            self._oracles.update(zip(places, map(self._oracle_of, puzzles), strict=True))

    def info(self) -> dict[str, NDArray[Any]]:
        if not self._oracle_of:
            return {}
        return vars(label_each(list(self._oracles.values()), self.native.positions(), self.action_count))

    def shown_codes(self, codes: NDArray[Any]) -> NDArray[Any]:
        return hide_target(codes)

    def planes(self, codes: NDArray[Any]) -> NDArray[np.uint8]:
        return level_planes(codes)

    def text(self, codes: NDArray[Any]) -> str:
        return level_text(codes)


def _listed(source: FilePath | Level | Iterable[Level]) -> list[Level]:
    """The levels, all of which can be shown as codes."""
    levels = (
        read_levels(source) if isinstance(source, str | PathLike) else [source] if isinstance(source, Level) else list(source)
    )
    if not levels:
        raise ValueError("there are no levels")
    for number, level in enumerate(levels, 1):
        try:
            _native.level_codes([level])
        except ValueError as error:
            raise ValueError(f"level {number}: {error}") from None
    return levels

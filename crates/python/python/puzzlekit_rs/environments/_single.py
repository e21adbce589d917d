"""One game as a Gymnasium environment."""

from typing import Any, Generic

import gymnasium
import numpy as np

from ..files import PuzzleT
from ._games import Games

METADATA = {"render_modes": ["rgb_array", "ansi"], "render_fps": 4}


class SingleEnv(gymnasium.Env[Any, np.int64], Generic[PuzzleT]):
    """As is usual, the step limit is the wrapper that `gymnasium.make` adds."""

    metadata = METADATA

    def __init__(self, games: Games[PuzzleT]) -> None:
        self._games: Games[PuzzleT] = games
        self.render_mode = games.render_mode
        self.observation_space = games.observation_space()
        self.action_space = gymnasium.spaces.Discrete(games.action_count)

    @property
    def position(self) -> PuzzleT:
        """Where the game stands, as a level or a board of its own."""
        return self._games.native.positions()[0]

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Begin a random puzzle, or the one that `options` has under "level" or "board": itself, or its index."""
        super().reset(seed=seed)
        self._games.reset([0], self.np_random, (options or {}).get(self._games.noun))
        return self._games.observe()[0], self._info()

    def step(self, action: int | np.integer[Any]) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play `action`. One that cannot be made does nothing."""
        rewards, solved = self._games.step(np.reshape(action, -1))
        return self._games.observe()[0], float(rewards[0]), bool(solved[0]), False, self._info()

    def render(self) -> Any:
        """The position as a picture or as text, if there is a `render_mode`."""
        return self._games.render()[0] if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        return {name: rows[0] if rows.ndim > 1 else rows[0].item() for name, rows in self._games.info().items()}

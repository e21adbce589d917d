"""Many games as one Gymnasium vector environment."""

from typing import Any, Generic

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..files import PuzzleT
from ._games import Games
from ._single import METADATA


class ManyEnvs(VectorEnv[Any, Any, Any], Generic[PuzzleT]):
    """All step in one native call, on the caller's thread."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        games: Games[PuzzleT],
        num_envs: int,
        max_episode_steps: int | None,
        autoreset_mode: AutoresetMode | str,
    ) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs={num_envs}: expected one or more")
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError(f"max_episode_steps={max_episode_steps}: expected one or more, or None")
        self._games: Games[PuzzleT] = games
        self.num_envs, self.max_episode_steps, self.render_mode = (
            num_envs,
            max_episode_steps,
            games.render_mode,
        )
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.single_observation_space = games.observation_space()
        self.single_action_space = spaces.Discrete(games.action_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._steps = np.zeros(num_envs, np.int64)
        self._ended = np.zeros(num_envs, np.bool_)

    @property
    def positions(self) -> list[PuzzleT]:
        """Where each game stands, as a level or a board of its own."""
        return self._games.native.positions()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Begin all games, or those that `options` marks in "reset_mask". A puzzle can be chosen as for a single one."""
        super().reset(seed=seed)
        options = options or {}
        mask = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if (mask.shape, mask.dtype) != ((self.num_envs,), np.bool_):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        self._begin(mask, options.get(self._games.noun))
        return self._games.observe(), self._info()

    def step(self, actions: ArrayLike) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        """Play one action in each game, and begin anew those that have ended, as `autoreset_mode` says."""
        rewards, terminated = self._games.step(actions)
        self._steps += 1
        if self.autoreset_mode == AutoresetMode.NEXT_STEP and self._ended.any():
            rewards[self._ended], terminated[self._ended] = 0.0, False
            self._begin(self._ended)
        truncated = self._steps >= (self.max_episode_steps or np.iinfo(np.int64).max)
        self._ended = terminated | truncated
        final = {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and self._ended.any():
            final = self._final_info(self._ended)
            self._begin(self._ended)
        return self._games.observe(), rewards, terminated, truncated, self._info() | final

    def render(self) -> tuple[Any, ...] | None:
        """Each position as a picture or as text, if there is a `render_mode`."""
        return tuple(self._games.render()) if self.render_mode else None

    def _begin(self, mask: NDArray[np.bool_], chosen: int | PuzzleT | None = None) -> None:
        self._games.reset(np.flatnonzero(mask).tolist(), self.np_random, chosen)
        self._steps[mask] = 0
        self._ended = self._ended & ~mask

    def _info(self, mask: NDArray[np.bool_] | None = None) -> dict[str, Any]:
        info = self._games.info()
        return info | {f"_{name}": np.ones(self.num_envs, np.bool_) if mask is None else mask.copy() for name in info}

    def _final_info(self, ended: NDArray[np.bool_]) -> dict[str, Any]:
        observations, last = np.full(self.num_envs, None, object), self._games.observe()
        for place in np.flatnonzero(ended):
            observations[place] = last[place]
        return {
            "final_obs": observations,
            "_final_obs": ended.copy(),
            "final_info": self._info(ended),
            "_final_info": ended.copy(),
        }

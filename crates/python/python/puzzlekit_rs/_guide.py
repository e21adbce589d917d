"""A function that estimates batches of states, as the heuristic of a search."""

from collections.abc import Callable, Sized
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

DEFAULT_BATCH_SIZE = 100


def guide(heuristic: Callable[[Any], ArrayLike], *, admissible: bool, batch_size: int, weight: float) -> _native.Guide:
    """Wrap `heuristic`, so that what it returns is checked."""

    def estimate(states: Sized) -> NDArray[np.float64]:
        estimates = np.asarray(heuristic(states), dtype=np.float64)
        if estimates.shape not in ((len(states),), (len(states), 1)):
            raise ValueError(f"the heuristic gave the shape {estimates.shape} for {len(states)} states")
        if np.isnan(estimates).any():
            raise ValueError("the heuristic gave nan or None")
        return estimates.ravel()

    return _native.Guide(estimate, admissible, batch_size, weight)

"""Environments for Gymnasium, which knows them as "puzzlekit_rs:Sokoban-v0" and "puzzlekit_rs:SlidingTiles-v0"."""

from .sokoban import SokobanEnv, SokobanVectorEnv
from .tiles import SlidingTilesEnv, SlidingTilesVectorEnv

__all__ = ["SlidingTilesEnv", "SlidingTilesVectorEnv", "SokobanEnv", "SokobanVectorEnv"]

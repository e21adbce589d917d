"""Kinds of level, and single levels of a kind."""

from functools import lru_cache
from types import SimpleNamespace
from typing import Any, Literal, TypedDict, Unpack

from . import _native
from ._native import Level
from .results import Generated


class Kind(TypedDict, total=False):
    """The keywords that say what kind of level is made.

    Attributes:
        style: "open", the default, or "boxoban".
        size: The floor inside the outer wall, such as 7, "8x6" or (8, 6); from 3 to 16. 7 by default.
        boxes: From 1 to 10; by default 3, or 4 for "boxoban".
        rules: Such as "push-pull"; Sokoban by default.
        effort: How long to improve each room, from 0 to 1000; 1 by default.
        optimize: The count that is proved, and made large: pushes, unless there is a bound on moves.
        targets_empty: No box starts on a target.
        unique: A single sequence of pushes has the fewest.
    """

    style: Literal["open", "boxoban"]
    size: int | str | tuple[int, int] | None
    boxes: int | None
    rules: str
    effort: int
    optimize: Literal["pushes", "moves"] | None
    min_pushes: int | None
    max_pushes: int | None
    min_moves: int | None
    max_moves: int | None
    targets_empty: bool
    unique: bool


_DEFAULTS: Kind = {"style": "open", "rules": "sokoban", "effort": 1, "targets_empty": False, "unique": False}


class Generator:
    """A kind of level: a source for an environment, or of any one level by its number. `generate` makes many.

    >>> board = Generator(size=5, boxes=2).make("club", 3)
    >>> board.optimal, len(board.level.boxes)
    (True, 2)
    """

    def __init__(self, **kind: Unpack[Kind]) -> None:
        for name in kind.keys() - Kind.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {name!r}")
        size = kind.get("size")
        if size is not None:
            kind["size"] = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
        self.kind = kind
        self._native_for()

    def make(self, seed: str | int, index: int = 1) -> Generated:
        """Level number `index` of `seed`, as the command line counts them from 1.

        Raises `ValueError` if none was found within the bounds.
        """
        if index < 1:
            raise ValueError(f"index={index}: levels count from 1")
        keys = self._native_for().generate(str(seed), index, _native.Limits())
        if "level" not in keys:
            raise ValueError(keys["message"])
        return generated({"index": index, "seed": str(seed), **keys})

    def _native_for(self, ramp: int | None = None) -> _native.Generator:
        """What does the work, for a `ramp` of so many levels if one is given. It is built once in each process."""
        return _build(ramp, **self.kind)

    def __repr__(self) -> str:
        return f"Generator({', '.join(f'{name}={value!r}' for name, value in self.kind.items())})"


def generated(keys: dict[str, Any]) -> Generated:
    """The result for these JSON keys."""
    return Generated(level=Level(keys["level"]), **{name: value for name, value in keys.items() if name != "level"})


@lru_cache(maxsize=32)
def _build(ramp: int | None, **kind: Unpack[Kind]) -> _native.Generator:
    settings = {**dict.fromkeys(Kind.__annotations__), **_DEFAULTS, **kind}
    return _native.Generator(SimpleNamespace(**settings), ramp, _native.Limits())

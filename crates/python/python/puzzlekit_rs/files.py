"""Levels and boards, to and from files."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Literal, TypeAlias, TypedDict, TypeVar, Unpack

from . import _native
from ._native import Board, Level
from .results import Generated, Result

FilePath: TypeAlias = str | PathLike[str]
Format: TypeAlias = Literal["xsb", "sok", "slc", "jsonl"]
PuzzleT = TypeVar("PuzzleT", Level, Board)

_FORMATS: dict[str, Format] = {".xsb": "xsb", ".txt": "xsb", ".sok": "sok", ".slc": "slc", ".jsonl": "jsonl"}


class LevelOptions(TypedDict, total=False):
    """The keywords of `parse_levels`."""

    rules: str | None
    legend: str | None
    field: str | None
    answer_field: str | None
    encoding: str | None
    ignore_unreachable: bool
    skip_invalid: bool


class BoardOptions(TypedDict, total=False):
    """The keywords of `parse_boards`."""

    size: str | None
    field: str | None
    encoding: str | None
    skip_invalid: bool


def parse_levels(
    contents: str | bytes,
    *,
    rules: str | None = None,
    legend: str | None = None,
    field: str | None = None,
    answer_field: str | None = None,
    encoding: str | None = None,
    ignore_unreachable: bool = False,
    skip_invalid: bool = False,
) -> list[Level]:
    """Read the levels of XSB, SOK, SLC or JSON lines, with their titles, notes and solutions.

    `rules`, `legend` and `ignore_unreachable` are as for `Level`. In JSON lines the board is in `field` and
    a solution in `answer_field`. The `encoding` of bytes is detected unless it is given. An invalid level
    raises `ValueError`, or with `skip_invalid` gives a warning.

    >>> [level.title for level in parse_levels("; One\\n5#|#@$.#|5#\\n\\n; Two\\n5#|#.$@#|5#")]
    ['One', 'Two']
    """
    items = _native.parse_levels(contents, encoding, rules, legend, field, answer_field, ignore_unreachable)
    return _valid(items, "level", skip_invalid=skip_invalid)


def parse_boards(
    contents: str | bytes,
    *,
    size: str | None = None,
    field: str | None = None,
    encoding: str | None = None,
    skip_invalid: bool = False,
) -> list[Board]:
    """Read tile boards: one to a line, as grids, as CSV or as JSON. The keywords are as for `parse_levels`.

    >>> parse_boards("1 2 3 0 4 5", size="3x2")
    [Board('1 2 3 / 0 4 5')]
    """
    items = _native.parse_boards(contents, encoding, size, field)
    if not items:
        raise ValueError("there are no boards")
    return _valid(items, "board", skip_invalid=skip_invalid)


def read_levels(path: FilePath, **options: Unpack[LevelOptions]) -> list[Level]:
    """Read the levels of a file, as `parse_levels` does."""
    return _read(path, lambda contents: parse_levels(contents, **options))


def read_boards(path: FilePath, **options: Unpack[BoardOptions]) -> list[Board]:
    """Read the boards of a file, as `parse_boards` does."""
    return _read(path, lambda contents: parse_boards(contents, **options))


def format_levels(levels: Iterable[Level | Result | Generated], format: Format = "xsb", *, legend: str | None = None) -> str:
    """The text of a file of `levels`. That of a result gets its solution. A `legend` is for "jsonl".

    >>> format_levels([Level("5#|#@$.#|5#")], "jsonl", legend="gym-sokoban")
    '{"level":[[0,0,0,0,0],[0,5,4,2,0],[0,0,0,0,0]]}\\n'
    """
    text, losses = _native.write_levels([_with_solution(item) for item in levels], format, legend)
    for loss in losses:
        warnings.warn(loss, stacklevel=2)
    return text


def write_levels(
    levels: Iterable[Level | Result | Generated],
    path: FilePath,
    *,
    format: Format | None = None,
    legend: str | None = None,
    overwrite: bool = False,
) -> None:
    """Write `levels` as `format_levels` does, by default in the format that the file's name ends in.

    A file that exists may hold solutions, so replacing it needs `overwrite`.
    """
    format = format or _FORMATS.get(Path(path).suffix.lower())
    if format is None:
        raise ValueError(f"{path}: the name tells no format; end it in {', '.join(_FORMATS)}, or give format=")
    contents = format_levels(levels, format, legend=legend).encode()
    with open(path, "wb" if overwrite else "xb") as file:
        file.write(contents)


def _with_solution(item: Level | Result | Generated) -> Level:
    if isinstance(item, Level):
        return item
    if not isinstance(item, Result | Generated) or item.level is None:
        raise TypeError(f"expected a level or its result, not {item!r}")
    is_new = item.solution is not None and item.solution != item.level.solution
    return item.level.with_solution(item.solution or "") if is_new else item.level


def _read(path: FilePath, parse: Callable[[bytes], list[PuzzleT]]) -> list[PuzzleT]:
    try:
        return parse(Path(path).read_bytes())
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _valid(items: Sequence[PuzzleT | str], noun: str, *, skip_invalid: bool) -> list[PuzzleT]:
    for index, item in enumerate(items, 1):
        if isinstance(item, str):
            if not skip_invalid:
                raise ValueError(f"{noun} {index}: {item}; skip_invalid=True reads the others")
            warnings.warn(f"{noun} {index} is left out: {item}", stacklevel=3)
    return [item for item in items if not isinstance(item, str)]

"""The JSON lines of a long run, from which it can be resumed."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, Self

from .files import FilePath

_LINE_START = b'{"index": '


class Journal:
    """Each line has the keys of one result, and in `run` a digest of the `settings`. Without a `path` it keeps nothing."""

    def __init__(self, path: FilePath | None, settings: str, *, resume: bool) -> None:
        if resume and path is None:
            raise ValueError("resume needs an output")
        self._path, self._resume = None if path is None else Path(path), resume
        self._run = hashlib.sha256(settings.encode()).hexdigest()[:16]
        self._file: IO[bytes] | None = None
        self._stack = ExitStack()
        self._line = 0
        self._protect()

    def __enter__(self) -> Self:
        self._protect()
        if self._path is not None:
            self._file = self._stack.enter_context(self._path.open("a+b"))
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def saved(self) -> Iterator[dict[str, Any]]:
        """The results that are there already. A last line that a crash has cut short is dropped."""
        if self._file is None:
            return
        end = self._file.seek(0)
        for line in self._file:
            self._line += 1
            try:
                keys = json.loads(line)
            except ValueError:
                if line.endswith(b"\n") or not _LINE_START.startswith(line[: len(_LINE_START)]):
                    raise self.fault("it is not JSON") from None
                self._file.truncate(end)
                return
            if not isinstance(keys, dict) or keys.pop("run", None) != self._run:
                raise self.fault("it was not written with these settings")
            end += len(line)
            if not line.endswith(b"\n"):
                self._file.write(b"\n")
            yield keys

    def add(self, keys: dict[str, Any]) -> None:
        """Write a result, without its time, so that the file is the same whoever did the work."""
        if self._file is not None:
            known = {name: value for name, value in keys.items() if value is not None and name != "seconds"}
            self._file.write(json.dumps(known | {"run": self._run}).encode() + b"\n")
            self._file.flush()

    def fault(self, cause: str) -> ValueError:
        """The error for the line that was read last."""
        return ValueError(f"cannot resume from {self._path}: line {self._line}: {cause}")

    def _protect(self) -> None:
        if self._path is not None and not self._resume and self._path.exists() and self._path.stat().st_size > 0:
            raise FileExistsError(f"{self._path} is not empty; resume=True goes on from it")

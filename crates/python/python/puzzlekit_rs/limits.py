"""What a call may spend."""

from typing import TypedDict

from ._native import CancelToken


class Limits(TypedDict, total=False):
    """The keywords that every search takes.

    Attributes:
        time_limit: Seconds.
        node_limit: Expanded nodes. Unlike a time limit, it gives the same answer every time.
        memory_limit: Bytes; by default half of what the process could get.
        threads: One, unless given.
        cancel: Stops the search from another thread.
    """

    time_limit: float | None
    node_limit: int | None
    memory_limit: int | None
    threads: int
    cancel: CancelToken | None

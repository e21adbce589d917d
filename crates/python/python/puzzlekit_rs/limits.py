"""What a call may spend."""

from collections.abc import Mapping
from typing import TypedDict, cast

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


def limits_among(options: Mapping[str, object]) -> Limits:
    """Those of `options` that are limits."""
    return cast(Limits, {name: value for name, value in options.items() if name in Limits.__annotations__})


def with_default_nodes(limits: Limits, nodes: int) -> Limits:
    """`limits` with so many `nodes`, unless they limit time or nodes already."""
    is_limited = limits.get("time_limit") is not None or limits.get("node_limit") is not None
    return limits if is_limited else limits | {"node_limit": nodes}

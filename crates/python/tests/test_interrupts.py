"""Searches leave the GIL to others, and end on Ctrl-C. How soon they end is measured in the benchmarks."""

import itertools
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import puzzlekit_rs as pk
import pytest
from conftest import ENDLESS


class Counting:
    """A puzzle without an end."""

    actions = staticmethod(lambda number: [1])
    apply = staticmethod(lambda number, step: number + step)
    is_goal = staticmethod(lambda number: False)


def solve_on_threads() -> None:
    with ThreadPoolExecutor(2) as executor:
        list(pk.solve_many(itertools.repeat(ENDLESS), executor=executor, optimize="moves"))


@pytest.mark.parametrize(
    "search",
    [
        lambda: pk.solve(ENDLESS, optimize="moves"),
        lambda: pk.solve(ENDLESS.with_rules("sokoban"), optimize="moves", threads=2),
        lambda: pk.solve(pk.scramble("6x6", seed=1)[0], heuristic="manhattan"),
        lambda: pk.solve(ENDLESS, heuristic=lambda codes: np.zeros(len(codes))),
        lambda: pk.analyze(ENDLESS, time_limit=600),
        lambda: pk.Oracle(ENDLESS, table_limit=10**12),
        lambda: list(pk.generate(size=16, boxes=10, effort=1000)),
        lambda: pk.search(Counting(), 0),
        solve_on_threads,
    ],
)
def test_ctrl_c_ends_a_search_that_would_not(search: Callable[[], object]) -> None:
    # The timer's thread can only run if the search lets go of the GIL.
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        search()
    timer.join()


def test_a_token_cancels_from_another_thread() -> None:
    token = pk.CancelToken()
    threading.Timer(0.05, token.cancel).start()
    assert not pk.solve(ENDLESS, optimize="moves", cancel=token).optimal

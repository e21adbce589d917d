"""Executors and resuming: the output is always that of one unbroken process."""

import itertools
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import puzzlekit_rs as pk
import pytest
from conftest import CORRIDOR, STUCK

Run = Callable[..., Iterator[Any]]


@pytest.fixture(params=["solve", "distinct", "ramp"])
def run(request: pytest.FixtureRequest, levels: list[pk.Level]) -> Run:
    return {
        "solve": partial(pk.solve_many, [*levels, STUCK.with_title("é"), pk.Board("1 2 / 0 3")], optimize="moves"),
        "distinct": partial(pk.generate, 14, seed=1, size=4, boxes=1, distinct=True),
        "ramp": partial(pk.generate, 14, seed=1, size=4, boxes=1, ramp=True, min_pushes=1, max_pushes=3, distinct=True),
    }[request.param]


@pytest.mark.parametrize(
    "pool", [ThreadPoolExecutor, partial(ProcessPoolExecutor, mp_context=multiprocessing.get_context("fork"))]
)
def test_a_pool_gives_the_same(run: Run, pool: Any, tmp_path: Path) -> None:
    expected = list(run(output=tmp_path / "one"))
    with pool(2) as executor:
        assert list(run(executor=executor, chunk_size=3, prefetch=2, output=tmp_path / "many")) == expected
    assert (tmp_path / "many").read_bytes() == (tmp_path / "one").read_bytes()


def test_a_run_resumes_from_wherever_it_broke_off(run: Run, tmp_path: Path) -> None:
    expected, whole = list(run(output=tmp_path / "whole")), (tmp_path / "whole").read_bytes()
    for length in [0, 3, whole.index(b"\n"), whole.index(b"\n") + 1, *range(700, len(whole), 700), len(whole)]:
        (tmp_path / "part").write_bytes(whole[:length])
        assert list(run(output=tmp_path / "part", resume=True)) == expected
        assert (tmp_path / "part").read_bytes() == whole


def test_resuming_does_not_work_again(tmp_path: Path) -> None:
    list(pk.solve_many([CORRIDOR], output=tmp_path / "out"))
    results = pk.solve_many([CORRIDOR] * 2, output=tmp_path / "out", resume=True)
    assert [result.seconds > 0 for result in results] == [False, True]
    assert [level.solution for level in pk.read_levels(tmp_path / "out")] == ["RR"] * 2


def test_no_other_file_is_changed(tmp_path: Path) -> None:
    path = tmp_path / "out"
    list(pk.solve_many([CORRIDOR], output=path))
    ours = path.read_bytes()
    with pytest.raises(FileExistsError):
        pk.solve_many([CORRIDOR], output=path)
    for contents, levels, options, cause in [
        (ours, [STUCK], {}, "not about level 1"),
        (ours, [CORRIDOR], {"optimize": "moves"}, "these settings"),
        (b"my notes", [CORRIDOR], {}, "not JSON"),
        (b'{"index": 1}', [CORRIDOR], {}, "these settings"),
    ]:
        path.write_bytes(contents)
        with pytest.raises(ValueError, match=f"line 1: .*{cause}"):
            list(pk.solve_many(levels, output=path, resume=True, **options))
        assert path.read_bytes() == contents


def test_an_endless_input_is_read_only_a_little_ahead(capsys: pytest.CaptureFixture[str]) -> None:
    numbers = itertools.count()
    with ThreadPoolExecutor(2) as executor:
        results = pk.solve_many((CORRIDOR for _ in numbers), executor=executor, chunk_size=2, prefetch=3, progress=True)
        assert [result.index for result in itertools.islice(results, 10)] == list(range(1, 11))
        results.close()
    assert next(numbers) <= 16
    assert "10puzzle" in capsys.readouterr().err


def test_excluded_levels_stay_out_and_a_shortfall_is_an_error() -> None:
    first = [board.level for board in pk.generate(5, seed=1, size=4, boxes=1, distinct=True)]
    second = [board.level for board in pk.generate(5, seed=1, size=4, boxes=1, exclude=first)]
    assert [analysis.duplicate_of for analysis in pk.analyze(first + second)] == [None] * 10
    with pytest.warns(UserWarning, match="left out"), pytest.raises(pk.GenerationError, match="level 10"):
        list(pk.generate(20, node_limit=0))


def test_a_dask_cluster_outlives_a_killed_worker(tmp_path: Path, levels: list[pk.Level]) -> None:
    distributed = pytest.importorskip("distributed")
    runs = [
        partial(pk.solve_many, levels * 10, optimize="moves"),
        partial(pk.generate, 120, seed=2, size=5, boxes=2, effort=0, distinct=True),
    ]
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, local_directory=tmp_path
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        for number, run in enumerate(runs):
            one, many = tmp_path / f"one{number}", tmp_path / f"many{number}"
            client.wait_for_workers(2)
            victim = min(client.run(os.getpid).values())
            results = run(executor=client.get_executor(), chunk_size=4, prefetch=8, output=many)
            found = list(itertools.islice(results, 20))
            os.kill(victim, signal.SIGKILL)
            assert [*found, *results] == list(run(output=one))
            assert many.read_bytes() == one.read_bytes()
            assert victim not in client.run(os.getpid).values()

"""The manual, the docstrings, the stubs and the example say what is so."""

import doctest
import importlib
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import puzzlekit_rs as pk
import pytest
from conftest import ROOT

MODULES = ["puzzlekit_rs", *(module.name for module in pkgutil.walk_packages(pk.__path__, "puzzlekit_rs."))]


def test_the_examples_in_docstrings() -> None:
    results = [doctest.testmod(importlib.import_module(name)) for name in MODULES]
    assert (sum(result.failed for result in results), sum(result.attempted for result in results) > 20) == (0, True)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/learning.md", "crates/python/README.md"])
def test_the_programs_of_the_manual(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    shutil.copy(ROOT / "examples/levels.xsb", tmp_path)
    monkeypatch.chdir(tmp_path)
    programs = re.findall(r"(?s)```python\n(.*?)```", (ROOT / page).read_text())
    assert programs
    exec("\n".join(programs), {"__name__": "__main__"})


def test_the_stubs_match_the_native_module(tmp_path: Path) -> None:
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "--concise", "puzzlekit_rs._native"], check=True, cwd=tmp_path)


def test_the_package_needs_no_gymnasium() -> None:
    program = (
        "import sys; sys.modules['gymnasium'] = None; import puzzlekit_rs as pk; print(pk.solve(pk.Board('1 2 / 0 3')).moves)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, text=True).stdout == "1\n"


def test_the_example_labels_a_data_set(tmp_path: Path, levels: list[pk.Level]) -> None:
    parquet = pytest.importorskip("pyarrow.parquet")
    pk.write_levels(levels, tmp_path / "in.xsb")
    subprocess.run(
        [sys.executable, ROOT / "crates/python/examples/label_to_parquet.py", tmp_path / "in.xsb", tmp_path / "out.parquet"],
        check=True,
    )
    rows = parquet.read_table(tmp_path / "out.parquet").to_pylist()
    assert {row["level"] for row in rows} == set(range(1, len(levels) + 1))
    assert any(row["lost"] for row in rows)
    for row in rows[::25]:
        assert row["moves_left"] == pk.solve(pk.Level(row["position"]), optimize="moves").moves

"""What the tests share. PUZZLEKIT may name the command line to compare with, and PUZZLEKIT_DATA the corpus."""

import json
import os
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import puzzlekit_rs as pk
import pytest

ROOT = Path(__file__).parents[3]
CommandLine = Callable[..., list[dict[str, Any]]]
CORRIDOR = pk.Level("######\n#@$ .#\n######")
STUCK = pk.Level("######\n#$@ .#\n######")
# Far too many positions to settle during a test.
ENDLESS = pk.Level(
    "14#|#@11-#|#-$-$-$-$-$--#|#--$-$-$-$-$-#|#-$-$-$-$----#|#--4#-#----#|#12-#|#--7.---#|#--7.---#|14#", rules="push-2"
)
RULES = ["push-1", "push-2", "pushpush-1", "pull-1", "pull-2", "forced-pull-1", "pullpull-1", "push-pull"]


@pytest.fixture(scope="session", autouse=True)
def _table_cache(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PUZZLEKIT_CACHE", str(tmp_path_factory.mktemp("tables")))
        yield


@pytest.fixture(scope="session")
def levels() -> list[pk.Level]:
    return [board.level for board in pk.generate(12, seed="tests", size=5, boxes=2, effort=0, targets_empty=True)]


@pytest.fixture
def command_line() -> CommandLine:
    if "PUZZLEKIT" not in os.environ:
        pytest.skip("PUZZLEKIT does not name the command line")

    def run(arguments: str, text: str = "") -> list[dict[str, Any]]:
        command = [os.environ["PUZZLEKIT"], *arguments.split(), "--json", "--threads", "1"]
        lines = subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout.splitlines()
        return [json.loads(line) for line in lines]

    return run

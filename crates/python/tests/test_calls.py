"""Reading, writing, errors, pickles and pictures."""

import json
import pickle
import xml.etree.ElementTree as ElementTree
from collections.abc import Callable
from pathlib import Path

import numpy as np
import puzzlekit_rs as pk
import pytest
from conftest import CORRIDOR, ENDLESS, ROOT, STUCK

BOARD = pk.Board("1 2 3 / 4 0 6 / 7 5 8")
NOTED = pk.Level("; <b>é & 日本</b>\n######\n#$.@ #\n######\nAuthor: Me\nSolution: lR~", rules="push-pull")


def test_the_three_outcomes() -> None:
    result = pk.solve(CORRIDOR, optimize="pushes", time_limit=10.0)
    assert (result.status, result.solution, result.pushes, result.optimal) == ("solved", "RR", 2, True)
    assert (pk.solve(STUCK).status, "box" in pk.solve(STUCK).reason) == ("unsolvable", True)
    assert pk.solve(pk.Board("2 1 / 3 0")).status == "unsolvable"
    stopped = pk.solve(ENDLESS, optimize="pushes", node_limit=3)
    assert (stopped.status, stopped.optimal, stopped.message) == ("undecided", False, "the node limit was reached")


@pytest.mark.parametrize("name", ["a.xsb", "a.SOK", "a.jsonl"])
def test_files_keep_levels_titles_and_solutions(tmp_path: Path, name: str) -> None:
    pk.write_levels([NOTED, pk.solve(CORRIDOR)], tmp_path / name)
    levels = pk.read_levels(tmp_path / name)
    assert (levels, levels[0].title, [level.solution for level in levels]) == ([NOTED, CORRIDOR], NOTED.title, ["lR~", "RR"])
    with pytest.raises(FileExistsError):
        pk.write_levels([STUCK], tmp_path / name)
    pk.write_levels([STUCK], tmp_path / name, overwrite=True)
    assert pk.read_levels(tmp_path / name) == [STUCK]


def test_what_a_format_cannot_hold_is_told() -> None:
    with pytest.warns(UserWarning, match="level 1"):
        assert pk.parse_levels(pk.format_levels([pk.solve(CORRIDOR)], "slc")) == [CORRIDOR]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_files_as_people_save_them(tmp_path: Path, encoding: str) -> None:
    (tmp_path / "a").write_bytes(f"; Première salle à côté\n{CORRIDOR}".replace("\n", "\r\n").encode(encoding))
    assert [(level, level.title) for level in pk.read_levels(tmp_path / "a")] == [(CORRIDOR, "Première salle à côté")]
    assert len(pk.read_boards(ROOT / "examples/fifteen.txt")) == 5


def test_an_invalid_level_is_named_by_its_place(tmp_path: Path) -> None:
    (tmp_path / "a.xsb").write_text(f"{CORRIDOR}\n#####\n#@@$.#\n#####")
    with pytest.raises(ValueError, match=r"a\.xsb: level 2: line 6, column 3"):
        pk.read_levels(tmp_path / "a.xsb")
    with pytest.warns(UserWarning, match="level 2 is left out"):
        assert pk.read_levels(tmp_path / "a.xsb", skip_invalid=True) == [CORRIDOR]


def test_arrays_come_and_go() -> None:
    hidden = pk.Level("######\n#+$  #\n######")
    for level in (CORRIDOR, hidden):
        assert pk.Level(pk.to_codes(level), legend="gym-sokoban") == level
    assert pk.Board(pk.to_codes(BOARD)) == pk.Board([np.int64(tile) for tile in BOARD.tiles]) == BOARD
    assert pk.to_codes([CORRIDOR, ENDLESS]).shape == (2, 10, 14)
    assert pk.verify(CORRIDOR, np.array([4, 1, 4]), lenient=True, legend="gym-sokoban").moves == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pk.Level("#####\n#@$?#\n#####"), "line 2, column 4"),
        (lambda: pk.Level(f"{CORRIDOR}\n{CORRIDOR}"), "found 2"),
        (lambda: pk.Level(pk.to_codes(CORRIDOR)), 'legend="gym-sokoban"'),
        (lambda: pk.Level(str(CORRIDOR), rules="shove"), 'rules="shove"'),
        (lambda: pk.Board("1 2 / 2 0"), "line 1, column 7"),
        (lambda: CORRIDOR.play("RRR"), "step 3"),
        (lambda: pk.solve(CORRIDOR, optimize="best"), 'optimize="best"'),
        (lambda: pk.solve(CORRIDOR, goal="first"), "goal is only for tile boards"),
        (lambda: pk.solve(CORRIDOR, time_limit=-1), "time_limit=-1"),
        (lambda: pk.solve(CORRIDOR, threads=0), "threads=0"),
        (lambda: pk.solve(BOARD, heuristic="best"), 'heuristic="best"'),
        (lambda: pk.solve(BOARD, goal=pk.Board("1 2 / 3 0")), "2x2"),
        (lambda: pk.solve(BOARD, admissible=True), "admissible is only for a function"),
        (lambda: pk.improve(CORRIDOR), "no solution is saved"),
        (lambda: pk.improve(CORRIDOR, "R"), "not valid"),
        (lambda: pk.verify(CORRIDOR, "RR?"), "column 3"),
        (lambda: pk.generate(1, boxes=-1), "boxes=-1"),
        (lambda: pk.generate(1, size=30), 'size="30"'),
        (lambda: pk.to_codes(pk.Level("#####\n#@$.#\n#####\nExit: 1,1")), "an exit"),
    ],
)
def test_bad_input_is_a_value_error(call: Callable[[], object], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        call()


def test_everything_pickles_and_draws_itself() -> None:
    results = [
        pk.solve(NOTED),
        pk.solve(BOARD),
        pk.verify(CORRIDOR, "R"),
        pk.analyze(NOTED),
        next(pk.generate(seed=1, size=4, boxes=1)),
    ]
    for item in [NOTED, BOARD, pk.Board("1 0 2", "3x1"), pk.Board("1 / 0 / 2"), *results]:
        assert pickle.loads(pickle.dumps(item)) == item
        picture = item._repr_html_().replace("<br>", "<br/>") if item in results else item._repr_svg_()
        assert "svg" in ElementTree.tostring(ElementTree.fromstring(picture), "unicode")
        assert "<b>" not in picture
    copy = pickle.loads(pickle.dumps(NOTED))
    assert (copy.title, copy.notes, copy.solution, hash(copy)) == (NOTED.title, NOTED.notes, "lR~", hash(NOTED))
    assert json.loads(json.dumps(results[0].to_dict()))["level"] == str(NOTED)
    assert eval(repr(NOTED), vars(pk)) == NOTED


def test_what_was_stored_with_the_first_release_opens(tmp_path: Path) -> None:
    files = Path(__file__).parent / "files"
    level, board, result, generated = pickle.loads((files / "v0.2.0.pickle").read_bytes())
    assert (level, board, result.solution, result.level, generated.index) == (CORRIDOR, BOARD, "RR", CORRIDOR, 1)
    for name, resume in {
        "solutions": lambda **where: pk.solve_many([CORRIDOR, BOARD], **where),
        "levels": lambda **where: pk.generate(2, seed=1, size=4, boxes=1, **where),
    }.items():
        stored, path = (files / f"v0.2.0-{name}.jsonl").read_bytes(), tmp_path / name
        path.write_bytes(stored)
        assert [item.index for item in resume(output=path, resume=True)] == [1, 2]
        assert path.read_bytes() == stored

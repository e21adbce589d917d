"""The results have the command line's keys and values."""

import json
from collections.abc import Iterable
from typing import Any

import puzzlekit_rs as pk
import pytest
from conftest import STUCK, CommandLine

# Times differ, messages name other options, and a result has a single solution.
OWN = {"seconds", "message", "solutions", "index", "title"}


def assert_same(results: Iterable[Any], lines: list[dict[str, Any]]) -> None:
    assert lines
    for result, line in zip(results, lines, strict=True):
        keys, expected = json.loads(json.dumps(result.to_dict())), {key: line[key] for key in line.keys() - OWN}
        assert {key: keys[key] for key in expected} == expected


@pytest.mark.parametrize("optimize", ["auto", "any", "moves", "pushes-moves"])
def test_solve_levels(command_line: CommandLine, levels: list[pk.Level], optimize: Any) -> None:
    levels = [*levels[:4], STUCK, STUCK.with_rules("push-pull")]
    lines = command_line(f"blocks solve - --optimize {optimize}", pk.format_levels(levels))
    assert_same(pk.solve_many(levels, optimize=optimize), lines)


def test_improve_analyze_and_verify(command_line: CommandLine, levels: list[pk.Level]) -> None:
    solved = [result.level.with_solution(result.solution) for result in pk.solve_many(levels[:3], optimize="any")]
    text = pk.format_levels([*solved, solved[0]])
    levels = pk.parse_levels(text)
    assert_same(
        (pk.improve(level, optimize="moves") for level in levels), command_line("blocks improve - --optimize moves", text)
    )
    assert_same(pk.analyze(levels), command_line("blocks analyze -", text))
    assert_same((pk.verify(level, optimum=True) for level in levels), command_line("blocks verify - --optimum", text))
    lines = command_line("blocks verify - --lenient --settle --solution up,left,left,down", text)
    assert_same((pk.verify(level, ["up", "left", "left", "down"], lenient=True, settle=True) for level in levels), lines)


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ("--size 5x4 --boxes 2 --rules pull-1", {"size": (5, 4), "boxes": 2, "rules": "pull-1"}),
        ("--style boxoban --optimize moves", {"style": "boxoban", "optimize": "moves"}),
        ("--size 3 --boxes 2 --distinct", {"size": 3, "boxes": 2, "distinct": True}),
        (
            "--size 4 --boxes 1 --ramp --min-pushes 1 --max-pushes 2 --distinct",
            {"size": 4, "boxes": 1, "ramp": True, "min_pushes": 1, "max_pushes": 2, "distinct": True},
        ),
    ],
)
def test_generate(command_line: CommandLine, arguments: str, options: dict[str, Any]) -> None:
    lines, boards = command_line(f"blocks generate --count 6 --seed 1 {arguments}"), list(pk.generate(6, seed=1, **options))
    assert_same(boards, lines)
    assert [board.index for board in boards] == [line["index"] for line in lines]


def test_tiles(command_line: CommandLine) -> None:
    boards = pk.scramble("3x3", 3, seed=7)
    assert [board.tiles for board in boards] == [
        line["tiles"] for line in command_line("tiles scramble --size 3x3 --count 3 --seed 7")
    ]
    text = "\n".join(map(str, boards))
    assert_same(
        pk.solve_many(boards, heuristic="manhattan", metric="heavy", notation="numbers"),
        command_line("tiles solve - --heuristic manhattan --metric heavy --notation numbers", text),
    )
    assert_same(
        pk.solve_many(boards, heuristic="manhattan", weight=2),
        command_line("tiles solve - --heuristic manhattan --weight 2", text),
    )
    lines = command_line("tiles estimate - --heuristic linear-conflict", text)
    assert pk.estimate(boards, "linear-conflict") == [line["linear-conflict"] for line in lines]
    moves = pk.solve(boards[0], optimize="any").solution
    assert_same(
        (pk.verify(board, moves, optimum=True) for board in boards),
        command_line(f"tiles verify - --optimum --solution {moves}", text),
    )
    assert_same([pk.improve(boards[0], moves)], command_line(f"tiles improve - --solution {moves}", str(boards[0])))

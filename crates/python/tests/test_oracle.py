"""The oracle, against the solver and against its own searches."""

import csv
import os
import pickle
from dataclasses import astuple
from pathlib import Path

import numpy as np
import puzzlekit_rs as pk
import pytest
from conftest import CORRIDOR, ENDLESS, RULES, STUCK


def test_single_answers() -> None:
    oracle = pickle.loads(pickle.dumps(pk.Oracle(CORRIDOR)))
    answers = [
        (oracle.moves_left(at), oracle.pushes_left(at), oracle.is_lost(at), oracle.best_actions(at))
        for at in (CORRIDOR, CORRIDOR.play("Rl"), CORRIDOR.play("RR"), STUCK)
    ]
    assert answers == [(2, 2, False, {4}), (2, 1, False, {4, 8}), (0, 0, False, set()), (None, None, True, set())]


@pytest.mark.parametrize("other", ["6#|#@$. #|6#", "7#|#@$ . #|7#", "6#|#@$ .#|6#\nRules: pull-1", "6#|#@$*.#|6#"])
def test_a_position_of_another_level_is_refused(other: str) -> None:
    with pytest.raises(ValueError, match="not a position"):
        pk.Oracle(CORRIDOR).moves_left(pk.Level(other))
    if "Rules" not in other:
        with pytest.raises(ValueError, match="index 1 are not a position"):
            pk.Oracle(CORRIDOR).label(pk.to_codes([CORRIDOR, pk.Level(other)]))


@pytest.mark.parametrize("rules", RULES)
def test_the_table_and_the_searches_agree(rules: str) -> None:
    level = pk.Generator(size=4, boxes=2, rules=rules, effort=0).make("oracle").level
    table, searches = pk.Oracle(level), pk.Oracle(level, table_limit=0)
    assert (table.has_table, searches.has_table) == (True, False)
    positions = table.optimal_positions(neighbors=True)
    assert len(set(positions)) == len(positions) > len(table.optimal_positions()) > table.moves_left(level)
    labels = table.label(positions[::3])
    assert labels.known.all()
    np.testing.assert_equal(astuple(labels), astuple(searches.label(positions[::3])))
    np.testing.assert_equal(astuple(labels), astuple(table.label(pk.to_codes(positions[::3]))))


def test_what_a_limit_leaves_open_is_unknown() -> None:
    oracle = pk.Oracle(ENDLESS, table_limit=1000, node_limit=10)
    questions = (oracle.moves_left, oracle.pushes_left, oracle.is_lost, oracle.best_actions)
    assert [ask(ENDLESS) for ask in questions] == ["unknown"] * 4
    assert oracle.optimal_positions() is pk.UNKNOWN
    labels = oracle.label([ENDLESS])
    assert (labels.moves_left[0], labels.known[0], labels.lost[0], labels.best_actions.any()) == (
        pk.UNKNOWN_CODE,
        False,
        False,
        False,
    )
    with pytest.raises(ValueError, match="does not know"):
        bool(oracle.is_lost(ENDLESS))


@pytest.mark.skipif("PUZZLEKIT_DATA" not in os.environ, reason="there is no corpus")
def test_the_published_optima_of_boxoban() -> None:
    folder = Path(os.environ["PUZZLEKIT_DATA"]) / "sokoban"
    rows = csv.DictReader((folder / "boxoban_hard_000.tsv").read_text().splitlines(), delimiter="\t")
    for level, row in list(zip(pk.read_levels(folder / "boxoban_hard_000.txt"), rows, strict=True))[::10]:
        oracle = pk.Oracle(level)
        assert (oracle.moves_left(level), oracle.pushes_left(level)) == (int(row["fewest_moves"]), int(row["fewest_pushes"]))

"""The environments, against Gymnasium's checks, gym-sokoban and the oracle."""

import copy
import warnings
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import puzzlekit_rs as pk
import pytest
from conftest import CORRIDOR, RULES
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

SOKOBAN, TILES = "puzzlekit_rs:Sokoban-v0", "puzzlekit_rs:SlidingTiles-v0"
OBSERVATIONS = ["codes", "planes", "rgb", "text"]


@pytest.mark.parametrize("observation", OBSERVATIONS)
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (SOKOBAN, {}),
        (SOKOBAN, {"levels": pk.Generator(size=5, boxes=2), "rules": "pull-2", "oracle": True}),
        (TILES, {"size": "4x3"}),
    ],
)
def test_gymnasiums_checks(name: str, options: dict[str, Any], observation: str) -> None:
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(name, observation=observation, **options).unwrapped)
    envs = gymnasium.make_vec(name, 3, observation=observation, render_mode="rgb_array", **options)
    assert envs.reset(seed=1)[0] in envs.observation_space
    assert envs.step(envs.action_space.sample())[0] in envs.observation_space
    assert [frame.shape[2] for frame in envs.render()] == [3] * 3


def gym_sokoban_at(level: pk.Level, name: str) -> Any:
    peer = getattr(pytest.importorskip("gym_sokoban.envs"), name)
    # Its variants make a room at once, and drawing takes most of its time.
    peer = type(name, (peer,), {"reset": lambda *_, **__: None, "render": lambda *_, **__: None})
    env = peer(dim_room=(level.height, level.width), num_boxes=len(level.boxes), max_steps=120)
    env.room_state = pk.to_codes(level).astype(int)
    env.room_fixed = np.minimum(env.room_state, 1)
    for x, y in level.targets:
        env.room_fixed[y, x] = 2
    env.player_position, env.num_env_steps = np.array(level.robot[::-1]), 0
    env.boxes_on_target = len(set(level.boxes) & set(level.targets))
    return env


@pytest.mark.parametrize(("rules", "name"), [("sokoban", "SokobanEnv"), ("push-pull", "PushAndPullSokobanEnv")])
def test_gym_sokoban_steps_alike(levels: list[pk.Level], rules: str, name: str) -> None:
    random, rewards, endings = np.random.default_rng(0), set(), set()
    env = gymnasium.make(SOKOBAN, levels=levels, rules="push-1-pull-1" if rules == "push-pull" else rules, oracle=True)
    for episode in range(40):
        _, info = env.reset(seed=episode)
        peer, done = gym_sokoban_at(env.unwrapped.position, name), False
        while not done:
            # Random play would hardly ever win.
            best = np.flatnonzero(info["best_actions"])
            action = int(
                random.choice(best)
                if episode % 2 and best.size and random.random() < 0.9
                else random.integers(env.action_space.n)
            )
            # Its push-and-pull variant takes waiting for a push to the right.
            action = action or (0 if rules == "sokoban" else 4)
            observation, reward, terminated, truncated, info = env.step(action)
            _, expected, done, _ = peer.step(action)
            np.testing.assert_array_equal(observation, peer.room_state)
            assert (reward, terminated or truncated) == (expected, done)
            rewards.add(round(reward, 1))
        endings.add((terminated, truncated))
    assert rewards == {-0.1, 0.9, -1.1, 10.9}
    assert endings >= {(True, False), (False, True)}


@pytest.mark.parametrize("rules", RULES)
def test_the_best_actions_win_in_the_fewest_moves(rules: str) -> None:
    env = gymnasium.make(SOKOBAN, levels=pk.Generator(size=5, boxes=2, effort=0), rules=rules, oracle=True, max_episode_steps=500)
    _, info = env.reset(seed=3)
    fewest = pk.solve(env.unwrapped.position, optimize="moves").moves
    for left in reversed(range(fewest)):
        observation, _, terminated, _, info = env.step(env.np_random.choice(np.flatnonzero(info["best_actions"])))
        np.testing.assert_array_equal(observation, pk.to_codes(env.unwrapped.position))
        assert (info["moves_left"], terminated) == (left, left == 0)


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(
    ("name", "options"), [(SOKOBAN, {"levels": CORRIDOR, "oracle": True}), (TILES, {"boards": pk.Board("0 1 / 3 2")})]
)
def test_the_vector_is_like_single_ones_side_by_side(name: str, options: dict[str, Any], mode: AutoresetMode) -> None:
    fast = gymnasium.make_vec(name, 5, max_episode_steps=9, autoreset_mode=mode, **options)
    slow = gymnasium.vector.SyncVectorEnv([lambda: gymnasium.make(name, max_episode_steps=9, **options)] * 5, autoreset_mode=mode)
    np.testing.assert_equal(fast.reset(seed=0), slow.reset(seed=0))
    random, wins = np.random.default_rng(1), 0
    for actions in random.integers(fast.single_action_space.n, size=(150, 5)):
        (*ours, info), (*theirs, expected) = fast.step(actions), slow.step(actions)
        np.testing.assert_equal(ours, theirs)
        assert info.keys() == expected.keys()
        np.testing.assert_equal(
            [list(info[key]) for key in info.keys() - {"final_info"}],
            [list(expected[key]) for key in info.keys() - {"final_info"}],
        )
        wins, ended = wins + ours[2].sum(), ours[2] | ours[3]
        if mode == AutoresetMode.DISABLED and ended.any():
            np.testing.assert_equal(fast.reset(options={"reset_mask": ended})[0], slow.reset(options={"reset_mask": ended})[0])
    assert wins > 0


def test_levels_come_from_a_file_by_seed_or_by_choice(tmp_path: Path, levels: list[pk.Level]) -> None:
    pk.write_levels([CORRIDOR, *levels], tmp_path / "a.xsb")
    envs = gymnasium.make_vec(SOKOBAN, 200, levels=tmp_path / "a.xsb")
    first = envs.reset(seed=1)[0]
    assert set(envs.positions) == {CORRIDOR, *levels}
    np.testing.assert_equal(first, pk.to_codes(envs.positions))
    assert (data_equivalence(first, envs.reset(seed=1)[0]), data_equivalence(first, envs.reset(seed=2)[0])) == (True, False)
    envs.reset(options={"level": 0})
    assert set(envs.positions) == {CORRIDOR}


def test_each_observation_shows_the_position() -> None:
    level = pk.Level("#######\n#+$* ##\n#######")
    codes, planes, rgb, text = (gymnasium.make(SOKOBAN, levels=level, observation=kind).reset()[0] for kind in OBSERVATIONS)
    assert (codes[1].tolist(), pk.Level(text)) == ([0, 5, 4, 3, 1, 0, 0], level)
    assert planes[1, :5].tolist() == [[1, 0, 0, 0], [0, 1, 0, 1], [0, 0, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0]]
    assert (rgb.shape, len({tuple(pixel) for pixel in rgb[12, 4::8]})) == ((24, 56, 3), 5)
    board = pk.scramble("4x3", seed=1)[0]
    codes, planes, _, text = (gymnasium.make(TILES, boards=board, observation=kind).reset()[0] for kind in OBSERVATIONS)
    assert pk.Board(codes) == pk.Board(planes.argmax(axis=2)) == pk.Board(text) == board


def test_tile_rewards_count_the_tiles_in_place() -> None:
    env, goal = gymnasium.make(TILES, size="3x3", scramble_moves=12), pk.to_codes(pk.Board.goal("3x3"))
    before, _ = env.reset(seed=5)
    for letter in pk.solve(env.unwrapped.position).solution:
        after, reward, terminated, _, _ = env.step(1 + "UDLR".index(letter))
        gain = ((after == goal) & (goal > 0)).sum() - ((before == goal) & (goal > 0)).sum()
        assert reward == pytest.approx(-0.1 + gain + 10 * terminated)
        before = after
    assert terminated


def test_a_copy_plays_on_by_itself_and_a_wrong_action_plays_nothing() -> None:
    envs = gymnasium.make_vec(SOKOBAN, 2, levels=CORRIDOR, oracle=True)
    envs.reset()
    for actions in ([4, 9], [4, -1], [4], [4.0, 4.0]):
        with pytest.raises(ValueError, match=r"action|whole number"):
            envs.step(actions)
    other = copy.deepcopy(envs)
    other.step([4, 0])
    assert (envs.positions, other.positions) == ([CORRIDOR] * 2, [CORRIDOR.play("R"), CORRIDOR])

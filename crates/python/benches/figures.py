"""The figures of the Python package, on one thread, beside gym-sokoban and Jumanji where those are installed.

python figures.py boxoban_hard_000.txt
"""

import importlib.util
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gymnasium
import numpy as np
import puzzlekit_rs as pk

ENVS = 1024
SECONDS = 2


def steps_a_second(step: Callable[[Any], object], actions: Any) -> str:
    step(actions[0])
    start, calls = time.perf_counter(), 0
    while time.perf_counter() < start + SECONDS:
        step(actions[calls % len(actions)])
        calls += 1
    return f"{calls * np.size(actions[0]) / (time.perf_counter() - start):,.0f} steps a second"


def environments(levels: list[pk.Level]) -> None:
    actions = np.random.default_rng(0).integers(9, size=(997, ENVS))
    kinds: list[dict[str, Any]] = [{"observation": kind} for kind in ("codes", "planes", "rgb", "text")]
    for options in [*kinds, {"rules": "push-pull"}, {"oracle": True}]:
        envs = gymnasium.make_vec("puzzlekit_rs:Sokoban-v0", ENVS, levels=levels, **options)
        envs.reset(seed=0)
        print(f"{ENVS} environments, {options}:", steps_a_second(envs.step, actions))
    envs = gymnasium.make_vec("puzzlekit_rs:SlidingTiles-v0", ENVS, boards=pk.scramble("4x4", 1000, seed=0))
    envs.reset(seed=0)
    print(f"{ENVS} of 4x4 tiles:", steps_a_second(envs.step, actions % 5))
    env = gymnasium.make("puzzlekit_rs:Sokoban-v0", levels=levels)
    env.reset(seed=0)
    print("One environment:", steps_a_second(lambda action: any(env.step(action)[2:4]) and env.reset(), actions[:, 0].tolist()))


def oracle(levels: list[pk.Level]) -> None:
    start, positions = time.process_time(), 0
    for level in levels:
        oracle = pk.Oracle(level)
        labels = oracle.label(oracle.optimal_positions(neighbors=True))
        assert labels.known.all()
        positions += len(labels.known)
    print(f"The oracle: {positions:,} positions of {len(levels)} levels in {time.process_time() - start:.2f} s")


def interruption() -> None:
    board, level = pk.scramble("6x6", seed=0)[0], pk.Generator(size=16, boxes=10).make(0).level
    delays = []
    for search in (lambda: pk.solve(board, heuristic="manhattan"), lambda: pk.solve(level, optimize="moves")):
        start = time.perf_counter()
        threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
        with suppress(KeyboardInterrupt):
            while True:
                search()
        delays.append(time.perf_counter() - start - 1)
    print(f"Ctrl-C: at most {max(delays):.3f} s")


def gym_sokoban() -> None:
    from gym_sokoban.envs import SokobanEnv

    env, actions = SokobanEnv(max_steps=10**9), np.random.default_rng(0).integers(9, size=997).tolist()
    for mode in ("rgb_array", "tiny_rgb_array"):
        print(f"gym-sokoban, {mode}, without resets:", steps_a_second(lambda action, mode=mode: env.step(action, mode), actions))


def jumanji() -> None:
    import jax
    from jumanji.environments.routing.sokoban import Sokoban, generator
    from jumanji.wrappers import AutoResetWrapper

    env = AutoResetWrapper(Sokoban(generator.ToyGenerator()))
    state, _ = jax.vmap(env.reset)(jax.random.split(jax.random.PRNGKey(0), ENVS))
    compiled = jax.jit(jax.vmap(env.step))

    def step(actions: Any) -> None:
        nonlocal state
        state, _ = jax.block_until_ready(compiled(state, actions))

    print(f"Jumanji, {ENVS} environments:", steps_a_second(step, np.random.default_rng(0).integers(4, size=(997, ENVS))))


if __name__ == "__main__":
    boxoban = pk.read_levels(sys.argv[1])
    environments(boxoban)
    oracle(boxoban)
    interruption()
    for peer in (gym_sokoban, jumanji):
        if importlib.util.find_spec(peer.__name__):
            peer()

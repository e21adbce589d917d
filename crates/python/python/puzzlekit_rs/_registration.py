"""The names under which Gymnasium finds the environments."""

MAX_EPISODE_STEPS = 120


def register_environments() -> None:
    """Register them, if Gymnasium is installed."""
    try:
        import gymnasium
    except ImportError:
        return
    for name in ("Sokoban", "SlidingTiles"):
        gymnasium.register(
            f"{name}-v0",
            entry_point=f"puzzlekit_rs.environments:{name}Env",
            vector_entry_point=f"puzzlekit_rs.environments:{name}VectorEnv",
            max_episode_steps=MAX_EPISODE_STEPS,
        )

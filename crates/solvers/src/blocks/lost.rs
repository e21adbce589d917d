//! Finding where a game was lost.

use puzzlekit_blocks::Game;
use puzzlekit_search::Budget;

use super::solver::BlockSolver;

/// How many steps of `game`, which is lost, can stay: the step after them is the first that is proved to lose it.
/// `None` if it was lost from the start. Each of the few positions that it looks at gets `budget`.
///
/// ```
/// use puzzlekit_blocks::Game;
/// use puzzlekit_search::Budget;
/// use puzzlekit_solvers::blocks::last_live_step;
///
/// let mut game = Game::new(&"#######\n#@$.  #\n#######".parse()?);
/// game.replay(&"RlrRlr".parse()?)?;
/// assert_eq!(last_live_step(&game, &Budget::unlimited()), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn last_live_step(game: &Game, budget: &Budget) -> Option<usize> {
    let may_be_solved = |&steps: &usize| {
        let mut earlier = game.clone();
        (steps..game.steps().len()).for_each(|_| _ = earlier.undo());
        BlockSolver::from_game(&earlier).is_solvable(budget) != Ok(false)
    };
    // No step mends a lost game.
    Vec::from_iter(0..game.steps().len()).partition_point(may_be_solved).checked_sub(1)
}

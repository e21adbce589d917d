//! A typed board, and the steps played on it.

use puzzlekit::blocks::{Game, Level, Plan};

use crate::fault::Fault;

/// Larger boards cannot be made out on a screen, and would make the page sluggish.
const MOST_CELLS: usize = 10_000;

pub(crate) fn small(level: Level) -> Result<Level, Fault> {
    if level.shape().cell_count() > MOST_CELLS {
        return Err(Fault::new(format!("this page takes boards of at most {MOST_CELLS} cells")));
    }
    Ok(level)
}

pub(crate) fn game(text: &str, steps: &[String]) -> Result<Game, Fault> {
    let level = small(text.parse().map_err(Fault::at_its_place)?)?;
    let mut game = Game::new(&level);
    game.replay(&steps.concat().parse()?)?;
    Ok(game)
}

/// Each step as it is written.
pub(crate) fn letters(plan: &Plan) -> Vec<String> {
    plan.steps().iter().map(ToString::to_string).collect()
}

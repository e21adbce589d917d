//! Searching a board, from its start or from where the player stands.

use puzzlekit::blocks::Plan;
use puzzlekit::overview::Overview;
use puzzlekit::render::Sheet;
use puzzlekit::search::{Budget, Outcome, StopReason};
use puzzlekit::solvers::blocks::{Analysis, BlockSolver, Optimize, Unsolvability, last_live_step};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::board;
use crate::fault::Fault;

/// What a browser will usually grant a worker.
const MEMORY: usize = 1 << 30;

#[derive(Deserialize)]
pub(crate) struct Check {
    board: String,
    #[serde(default)]
    steps: Vec<String>,
    /// The most positions to search.
    limit: u64,
    /// Whether any solution will do.
    #[serde(default)]
    any: bool,
}

impl Check {
    fn budget(&self) -> Budget {
        Budget::unlimited().with_nodes(self.limit).with_memory(MEMORY)
    }

    pub(crate) fn analyze(self) -> Result<Value, Fault> {
        let level = board::game(&self.board, &self.steps)?.to_level();
        let analysis = Analysis::of(&level, &self.budget());
        let overview = Overview::new(&level, &analysis);
        let svg = Sheet::new([overview.card().with_title("Findings")])
            .with_title("The board")
            .to_picture()
            .to_svg();
        Ok(
            json!({ "findings": overview.sentences(), "svg": svg, "complete": analysis.stopped.is_none() }),
        )
    }

    /// How many steps of a lost game can stay.
    pub(crate) fn retreat(self) -> Result<Value, Fault> {
        Ok(
            json!({ "live": last_live_step(&board::game(&self.board, &self.steps)?, &self.budget()) }),
        )
    }

    pub(crate) fn solve(self, progress: fn(Value)) -> Result<Value, Fault> {
        let level = board::game(&self.board, &self.steps)?.to_level();
        let budget = self.budget().with_progress(move |so_far| {
            progress(
                json!({ "positions": so_far.stats.expanded, "least": so_far.lower_bound.get() }),
            );
        });
        let optimize = if self.any { Optimize::Auto } else { Optimize::Pushes };
        let report = BlockSolver::new(&level).with_optimize(optimize).solve(&budget);

        let (positions, least) = (report.stats.expanded, report.lower_bound());
        let unsettled = |why: StopReason| {
            format!(
                "Not settled: {why}. Positions searched: {positions}. Pushes needed: at least {least}."
            )
        };
        let plan = report.solution().map(Plan::from);
        let (pushes, steps) = plan.as_ref().map_or((0, 0), |plan| (plan.pushes(), plan.moves()));
        let (status, message) = match &report.outcome {
            Outcome::Solved(solution) if solution.is_optimal() => (
                "solvable",
                format!("Solvable. Fewest pushes: {pushes}. Steps in this solution: {steps}."),
            ),
            Outcome::Solved(_) => (
                "unsettled",
                format!(
                    "Not settled: it can be solved in {pushes} pushes, but the fewest may be as \
                     few as {least}. Positions searched: {positions}."
                ),
            ),
            Outcome::Unsolvable => {
                let reason = Unsolvability::explain(&level, report.stats, &self.budget());
                (
                    "unsolvable",
                    format!("No solution. Positions searched: {positions}. Why: {reason}."),
                )
            }
            Outcome::Stopped(stopped) => ("unsettled", unsettled(stopped.reason)),
        };
        let hint = plan.as_ref().map(|plan| board::letters(&plan.first_leg()));
        let solution = plan.as_ref().map(board::letters);
        Ok(json!({ "status": status, "message": message, "solution": solution, "hint": hint }))
    }
}

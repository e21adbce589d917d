//! One board with its solver's settings, and the steps that solving and improving share.

use std::sync::Arc;

use puzzlekit_grid::Direction;
use puzzlekit_search::{Cost, Meter, Outcome, Report, Solution, StopReason};
use puzzlekit_tiles::Board;

use super::config::Config;
use super::staged::StagedSearch;
use super::{Metric, TileError, TileHeuristic, constructive};

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) config: &'a Config,
    /// It can reach the goal.
    pub(super) board: &'a Board,
}

impl<'a> Job<'a> {
    pub(super) fn goal(self) -> &'a Board {
        &self.config.cache.goal
    }

    pub(super) fn metric(self) -> Metric {
        self.config.cache.metric
    }

    /// Infinite for illegal moves, which the replay refuses.
    pub(super) fn cost(self, moves: &[Direction]) -> Cost {
        self.metric().cost(self.board, moves).unwrap_or(Cost::INFINITE)
    }

    pub(super) fn solution(self, moves: Vec<Direction>, meter: &Meter) -> Solution<Direction> {
        let cost = self.cost(&moves);
        Solution::new(moves, cost, meter.lower_bound())
    }

    pub(super) fn solved(self, moves: Vec<Direction>, meter: &Meter) -> Report<Direction> {
        meter.report(Ok(Outcome::Solved(self.solution(moves, meter))))
    }

    /// Proves what can be proved with no tables and no search.
    pub(super) fn raise_to_formula(self, meter: &mut Meter) -> Result<(), TileError> {
        let formula =
            self.config.cache.heuristic(&TileHeuristic::best_formula(self.metric()), meter)?;
        meter.raise_lower_bound(formula.estimate(self.board)?);
        Ok(())
    }

    /// Runs `work`, whose lower bounds count single steps. They are kept unless a move can be several.
    pub(super) fn counting_steps<T>(
        self,
        meter: &mut Meter,
        work: impl FnOnce(&mut Meter) -> T,
    ) -> T {
        if self.metric() != Metric::MultiTile {
            return work(meter);
        }
        let mut own = meter.remaining().start();
        let result = work(&mut own);
        meter.absorb(own.stats());
        result
    }

    pub(super) fn construct(
        self,
        effort: u64,
        meter: &mut Meter,
    ) -> Result<Vec<Direction>, TileError> {
        self.counting_steps(meter, |meter| {
            constructive::solve(self.board, self.goal(), effort, meter)
        })
    }

    pub(super) fn search_in_stages(
        self,
        meter: &mut Meter,
    ) -> Result<Report<Direction>, TileError> {
        let result = StagedSearch::new(self.config, self.board).run(meter);
        let is_lost =
            result.as_ref().is_err_and(|error| error.limit() == Some(StopReason::Incomplete));
        if !is_lost || self.metric() == Metric::SingleTile {
            return result;
        }
        // A beam that goes by cost can shuffle cheap tiles for ever, and so can one with an estimate
        // that few moves change; one that counts single moves seldom does.
        let cache = Arc::new(self.config.cache.for_metric(Metric::SingleTile));
        let mut counting = Config { cache, on_improvement: None, ..self.config.clone() };
        if !counting.heuristic.suits(Metric::SingleTile) {
            counting.heuristic = TileHeuristic::Auto;
        }
        // On a meter of its own, since the bound so far is no bound on moves.
        let report = self.counting_steps(meter, |meter| {
            meter.run_phase(u64::MAX, |own| Ok(StagedSearch::new(&counting, self.board).run(own)))
        })?;
        let report = report.ok_or(StopReason::NodeLimit)??;
        Ok(report.into_solution().map_or_else(
            |_| meter.report(Err(StopReason::Incomplete)),
            |solution| self.solved(solution.actions, meter),
        ))
    }
}

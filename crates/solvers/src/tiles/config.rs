//! What the searches of one solver share.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use puzzlekit_grid::Direction;
use puzzlekit_search::{Solution, Threads};

use super::cache::HeuristicCache;
use super::schedule::{Stage, stages};
use super::{Algorithm, Metric, Optimize, Pruning, TileCheckpoints, TileHeuristic};

pub(super) type OnImprovement = dyn Fn(&Solution<Direction>) + Send + Sync;

#[derive(Clone)]
pub(super) struct Config {
    pub(super) cache: Arc<HeuristicCache>,
    pub(super) heuristic: TileHeuristic,
    pub(super) algorithm: Algorithm,
    pub(super) pruning: Pruning,
    pub(super) optimize: Optimize,
    pub(super) threads: Threads,
    pub(super) effort: u64,
    pub(super) checkpoints: Option<TileCheckpoints>,
    pub(super) on_improvement: Option<Arc<OnImprovement>>,
    /// The time spent on tables, if a solve is being timed.
    pub(super) table_time: Option<Arc<Mutex<Duration>>>,
}

impl Config {
    pub(super) fn stages(&self) -> Vec<Stage> {
        let metric = self.cache.metric;
        let all = stages(&self.heuristic, self.pruning, metric, self.cache.goal.size());
        match self.algorithm {
            Algorithm::Bfs => vec![Stage::first(TileHeuristic::best_formula(metric), 0)],
            // They would lose their work at each new stage, and their answers would depend on the cache.
            Algorithm::Beam { .. } | Algorithm::AnytimeBeam { .. } | Algorithm::AnytimeAStar
                if self.heuristic == TileHeuristic::Auto =>
            {
                // Crossings are too weak a guide where there are tables.
                let index = usize::from(metric == Metric::MultiTile && all.len() > 1);
                vec![Stage::first(all[index].heuristic.clone(), 0)]
            }
            _ => all,
        }
    }

    /// The first stage that has tables, or the only one.
    pub(super) fn first_tables(&self) -> Stage {
        let mut stages = self.stages();
        stages.swap_remove(1.min(stages.len() - 1))
    }

    pub(super) fn timing_tables<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(total) = &self.table_time else { return work() };
        let start = Instant::now();
        let result = work();
        *total.lock().unwrap_or_else(PoisonError::into_inner) += start.elapsed();
        result
    }
}

//! One board's search, through the stages of the [schedule](super::schedule).

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use puzzlekit_grid::Direction;
use puzzlekit_search::{
    Budget, Checkpoint, Cost, Meter, Outcome, Report, Solution, Stats, StopReason, Verdict, Weight,
};
use puzzlekit_tiles::Board;

use super::automaton::MetricAutomaton;
use super::checkpoints::CheckpointKey;
use super::config::Config;
use super::loaded::LoadedHeuristic;
use super::method::{Bounds, DepthFirst, Method};
use super::schedule::{Stage, bytes_built_per_second};
use super::{Algorithm, TileError};

/// Whether a stage may start if its tables must first be built.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Building {
    Avoided,
    Allowed,
}

pub(super) struct StagedSearch<'a> {
    config: &'a Config,
    board: &'a Board,
    key: Option<CheckpointKey>,
    algorithm: Algorithm,
    weight: Weight,
    stage: Stage,
    /// The stages to come, in order.
    later: Vec<Stage>,
    /// How far IDA* has got in this stage.
    checkpoint: Option<Checkpoint>,
    /// The work of the earlier stages.
    earlier_work: Stats,
    /// The best solution that IBEX had found when a phase ended.
    unproved: Option<Solution<Direction>>,
}

impl<'a> StagedSearch<'a> {
    pub(super) fn new(config: &'a Config, board: &'a Board) -> Self {
        let weight = config.optimize.weight();
        let algorithm = match config.algorithm {
            Algorithm::Auto if weight == Weight::ONE => Algorithm::IdaStar,
            Algorithm::Auto => Algorithm::AStar,
            algorithm => algorithm,
        };
        let mut later = config.stages();
        let stage = later.remove(0);
        let checkpoints = config
            .checkpoints
            .as_ref()
            .filter(|_| (algorithm, weight) == (Algorithm::IdaStar, Weight::ONE));
        let key = checkpoints.map(|_| {
            CheckpointKey::new(
                &config.cache.goal,
                config.cache.metric,
                board,
                &config.heuristic,
                config.pruning,
            )
        });
        let saved =
            checkpoints.zip(key.as_ref()).and_then(|(checkpoints, key)| checkpoints.get(key));
        let (stage, checkpoint) =
            saved.map_or((stage, None), |(stage, checkpoint)| (stage, Some(checkpoint)));
        if let Some(index) = later.iter().position(|other| other.heuristic == stage.heuristic) {
            later.drain(..=index);
        }
        Self {
            config,
            board,
            key,
            algorithm,
            weight,
            stage,
            later,
            checkpoint,
            earlier_work: Stats::default(),
            unproved: None,
        }
    }

    /// The report of a search that was not stopped; a stop is an error with a limit.
    pub(super) fn run(mut self, meter: &mut Meter) -> Result<Report<Direction>, TileError> {
        let result = self.run_stages(meter);
        let cost_to_beat = match &result {
            Ok(report) => report.solution().map_or(Cost::INFINITE, |solution| solution.cost),
            Err(error) if error.limit().is_some() => Cost::INFINITE,
            Err(_) => return result,
        };
        match self.unproved.filter(|unproved| unproved.cost < cost_to_beat) {
            Some(best) => {
                Ok(meter.report(Ok(Outcome::Solved(best.with_lower_bound(meter.lower_bound())))))
            }
            None => result,
        }
    }

    fn run_stages(&mut self, meter: &mut Meter) -> Result<Report<Direction>, TileError> {
        for next in std::mem::take(&mut self.later) {
            for (nodes, building) in
                [(next.look_after, Building::Avoided), (next.build_after, Building::Allowed)]
            {
                if nodes > 0
                    && let Some(report) = self.run_phase(nodes, meter)?
                {
                    return Ok(report);
                }
                if self.is_in_reach(&next, building, meter)? {
                    (self.stage, self.checkpoint, self.earlier_work) = (next, None, meter.stats());
                    break;
                }
            }
        }
        self.run_phase(u64::MAX, meter)?.ok_or(StopReason::NodeLimit.into())
    }

    /// Searches for up to `nodes` more; `None` if that was not enough.
    fn run_phase(
        &mut self,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Option<Report<Direction>>, TileError> {
        let (loaded, automaton) = self.load(meter)?;
        let mut searched = Stats::default();
        let result = meter.run_phase(nodes, |phase| {
            match self.search(&loaded, &automaton, &phase.remaining()) {
                Ok(report) => {
                    searched = report.stats;
                    let verdict = phase.conclude(report)?;
                    self.pass_on(verdict, phase).map(Ok)
                }
                Err(error) => Ok(Err(error)),
            }
        });
        // An optimal solution is within any bound, and IDA* needs no memory to find one.
        if matches!(result, Err(StopReason::MemoryLimit))
            && (self.config.algorithm, self.algorithm) == (Algorithm::Auto, Algorithm::AStar)
        {
            (self.algorithm, self.weight, self.earlier_work) =
                (Algorithm::IdaStar, Weight::ONE, meter.stats());
            return self.run_phase(nodes, meter);
        }
        let Some(verdict) = result?.transpose()? else { return Ok(None) };
        let with_best_bound = |solution: Solution<Direction>| {
            debug_assert!(meter.lower_bound() <= solution.cost, "a bound is too high");
            solution.with_lower_bound(meter.lower_bound())
        };
        // IDA* has counted this stage's earlier phases itself.
        searched += self.earlier_work;
        let is_resumable = (self.algorithm, self.weight) == (Algorithm::IdaStar, Weight::ONE);
        let stats = if is_resumable { searched } else { meter.stats() };
        Ok(Some(Report::new(verdict.map(with_best_bound).into(), stats)))
    }

    /// Holds back a solution that IBEX gave only because its phase had ended.
    fn pass_on(
        &mut self,
        verdict: Verdict<Solution<Direction>>,
        phase: &Meter,
    ) -> Result<Verdict<Solution<Direction>>, StopReason> {
        match verdict {
            Verdict::Solved(found)
                if self.algorithm == Algorithm::Ibex && !self.config.optimize.is_met_by(&found) =>
            {
                self.unproved =
                    self.unproved.take().filter(|best| best.cost <= found.cost).or(Some(found));
                phase.check().and(Err(StopReason::NodeLimit))
            }
            verdict => Ok(verdict),
        }
    }

    /// Gets the stage's tables and automaton, and holds their memory.
    fn load(
        &mut self,
        meter: &mut Meter,
    ) -> Result<(Arc<LoadedHeuristic>, Arc<MetricAutomaton>), TileError> {
        let (config, cache) = (self.config, &self.config.cache);
        let is_pruned = matches!(self.algorithm, Algorithm::IdaStar | Algorithm::Ibex);
        let strings = if is_pruned { self.stage.strings } else { 0 };
        meter.hold_memory(0)?;
        let (loaded, automaton) = config.timing_tables(|| {
            let automaton = match cache.automaton(strings, meter) {
                Err(error)
                    if error.limit() == Some(StopReason::MemoryLimit)
                        && self.checkpoint.is_none() =>
                {
                    self.stage.strings = 0;
                    cache.automaton(0, meter)
                }
                learnt => learnt,
            };
            Ok::<_, TileError>((cache.heuristic(&self.stage.heuristic, meter)?, automaton?))
        })?;
        meter.hold_memory(loaded.table_size)?;
        Ok((loaded, automaton))
    }

    fn search(
        &mut self,
        loaded: &LoadedHeuristic,
        automaton: &MetricAutomaton,
        budget: &Budget,
    ) -> Result<Report<Direction>, TileError> {
        let config = self.config;
        let latest = Mutex::new(self.checkpoint);
        let on_checkpoint = |&checkpoint: &Checkpoint| {
            *latest.lock().unwrap_or_else(|poisoned| poisoned.into_inner()) = Some(checkpoint);
            if let Some((checkpoints, key)) = config.checkpoints.as_ref().zip(self.key.as_ref()) {
                checkpoints.set(key, &self.stage, checkpoint);
            }
        };
        let on_improvement = &|solution: &Solution<Direction>| {
            config.on_improvement.iter().for_each(|tell| tell(solution));
        };
        let (threads, weight) = (config.threads, self.weight);
        let depth_first = |bounds| Method::DepthFirst(DepthFirst { automaton, threads, bounds });
        let method = match self.algorithm {
            Algorithm::IdaStar if weight != Weight::ONE => {
                Method::WeightedIda { automaton, threads, weight }
            }
            Algorithm::Auto | Algorithm::IdaStar => {
                depth_first(Bounds::Ida { resume: self.checkpoint, on_checkpoint: &on_checkpoint })
            }
            Algorithm::Ibex => depth_first(Bounds::Ibex),
            Algorithm::AStar => Method::AStar(weight),
            Algorithm::Bfs => Method::Bfs,
            Algorithm::BaeStar => Method::BaeStar,
            Algorithm::Beam { width } => Method::Beam { width, threads, weight },
            Algorithm::AnytimeBeam { widest } => {
                let widest = widest.unwrap_or(NonZeroUsize::MAX);
                Method::AnytimeBeam { widest, threads, down_to: weight, on_improvement }
            }
            Algorithm::AnytimeAStar => Method::AnytimeAStar { down_to: weight, on_improvement },
        };
        let report = loaded.search(&method, self.board, budget);
        self.checkpoint = latest.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
        report
    }

    /// Whether the tables of `next` fit the memory limit, and are at hand or worth the time left.
    fn is_in_reach(
        &self,
        next: &Stage,
        building: Building,
        meter: &Meter,
    ) -> Result<bool, TileError> {
        let bytes = match self
            .config
            .timing_tables(|| self.config.cache.bytes_to_build(&next.heuristic, meter))
        {
            Err(error) if error.limit() == Some(StopReason::MemoryLimit) => return Ok(false),
            bytes => bytes?,
        };
        let seconds = bytes as f64 / bytes_built_per_second(self.config.cache.metric);
        let has_time = meter.remaining().time().is_none_or(|left| seconds < left.as_secs_f64());
        Ok(bytes == 0 || (building == Building::Allowed && has_time))
    }
}

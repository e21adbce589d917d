//! Making heuristics and automata once, for all the boards of a goal.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, TryLockError};
use std::time::Duration;

use puzzlekit_heuristics::table::TableSource;
use puzzlekit_heuristics::{
    Crossings, Gaschnig, LinearConflict, Manhattan, Max, Misplaced, Partition, TileClassesPlan,
    TileGoal, TilePatterns, TilePatternsPlan, WalkingDistance, WeightedPatterns,
};
use puzzlekit_search::{Budget, Meter};
use puzzlekit_tiles::Board;

use super::any_heuristic::{AnyHeuristic, MultiTileHeuristic};
use super::automaton::MetricAutomaton;
use super::compose::{Puzzle, tile_goal};
use super::loaded::{GuidedPuzzle, LoadedHeuristic};
use super::multi_tile::MultiTilePuzzle;
use super::{Grouping, Metric, TileError, TileHeuristic};

/// Values that are costly to make, each made once.
struct OnceMap<K, V>(Mutex<HashMap<K, Slot<V>>>);

type Slot<V> = Arc<Mutex<Option<Arc<V>>>>;

impl<K: Clone + Eq + Hash, V> OnceMap<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn slot(&self, key: &K) -> Slot<V> {
        let mut slots = self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        Arc::clone(slots.entry(key.clone()).or_default())
    }

    fn has(&self, key: &K) -> bool {
        self.slot(key).try_lock().is_ok_and(|value| value.is_some())
    }

    /// A thread that finds another at work on the value waits, but only as long as `meter` allows.
    fn get(
        &self,
        key: &K,
        meter: &Meter,
        make: impl FnOnce() -> Result<V, TileError>,
    ) -> Result<Arc<V>, TileError> {
        let slot = self.slot(key);
        let mut value = loop {
            match slot.try_lock() {
                Ok(value) => break value,
                Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
                Err(TryLockError::WouldBlock) => meter.check()?,
            }
            std::thread::sleep(Duration::from_micros(200));
        };
        match &*value {
            Some(made) => Ok(Arc::clone(made)),
            None => Ok(Arc::clone(value.insert(Arc::new(make()?)))),
        }
    }
}

/// The pattern tables that a heuristic needs.
enum Plan {
    Counting(TilePatternsPlan),
    Weighted(TilePatternsPlan<WeightedPatterns>),
    Classes(TileClassesPlan),
}

/// A goal and a metric, with all that has been made for them.
pub(super) struct HeuristicCache {
    pub(super) goal: Board,
    pub(super) metric: Metric,
    pub(super) source: Arc<dyn TableSource + Send + Sync>,
    plans: OnceMap<TileHeuristic, Plan>,
    heuristics: OnceMap<TileHeuristic, LoadedHeuristic>,
    automata: OnceMap<usize, MetricAutomaton>,
}

impl HeuristicCache {
    pub(super) fn new(
        goal: &Board,
        metric: Metric,
        source: Arc<dyn TableSource + Send + Sync>,
    ) -> Self {
        Self {
            goal: goal.clone(),
            metric,
            source,
            plans: OnceMap::new(),
            heuristics: OnceMap::new(),
            automata: OnceMap::new(),
        }
    }

    /// An empty cache with the same goal and source.
    pub(super) fn for_metric(&self, metric: Metric) -> Self {
        Self::new(&self.goal, metric, Arc::clone(&self.source))
    }

    pub(super) fn automaton(
        &self,
        strings: usize,
        meter: &Meter,
    ) -> Result<Arc<MetricAutomaton>, TileError> {
        let learn = || {
            Ok(MetricAutomaton::learn(self.metric, self.goal.size(), strings, &meter.remaining())?)
        };
        self.automata.get(&strings, meter, learn)
    }

    /// `Auto` stands for the metric's best formula here, with which it starts.
    pub(super) fn heuristic(
        &self,
        choice: &TileHeuristic,
        meter: &Meter,
    ) -> Result<Arc<LoadedHeuristic>, TileError> {
        self.check(choice)?;
        self.heuristics.get(choice, meter, || {
            let goal = tile_goal(&self.goal, self.metric)?;
            let one_tile = |any| GuidedPuzzle::OneTile(Puzzle::new(&self.goal, self.metric), any);
            let multi_tile = |any| GuidedPuzzle::MultiTile(MultiTilePuzzle::new(&self.goal), any);
            let (table_size, guided) = match choice {
                TileHeuristic::Auto | TileHeuristic::Crossings
                    if self.metric == Metric::MultiTile =>
                {
                    (0, multi_tile(MultiTileHeuristic::Crossings(Crossings::new(&goal))))
                }
                TileHeuristic::Misplaced => {
                    (0, one_tile(AnyHeuristic::Misplaced(Misplaced::new(&goal))))
                }
                TileHeuristic::Gaschnig => {
                    (0, one_tile(AnyHeuristic::Gaschnig(Gaschnig::new(&goal))))
                }
                TileHeuristic::Manhattan => {
                    (0, one_tile(AnyHeuristic::Manhattan(Manhattan::new(&goal))))
                }
                TileHeuristic::Auto | TileHeuristic::LinearConflict => {
                    (0, one_tile(AnyHeuristic::LinearConflict(LinearConflict::new(&goal))))
                }
                TileHeuristic::WalkingDistance => {
                    let walking = WalkingDistance::new(&goal, &*self.source, &meter.remaining())?;
                    (
                        walking.table_size(),
                        one_tile(AnyHeuristic::WalkingDistance(Box::new(walking))),
                    )
                }
                _ => match &*self.plan(choice, meter)? {
                    Plan::Counting(plan) => {
                        let tables = plan.load(&*self.source, &meter.remaining())?;
                        let size = tables.table_size();
                        if *choice == TileHeuristic::Fringe {
                            (
                                size,
                                one_tile(AnyHeuristic::Fringe(Max::new(
                                    Manhattan::new(&goal),
                                    tables,
                                ))),
                            )
                        } else {
                            (size, one_tile(AnyHeuristic::Additive(tables)))
                        }
                    }
                    Plan::Weighted(plan) => {
                        let tables = plan.load(&*self.source, &meter.remaining())?;
                        (tables.table_size(), one_tile(AnyHeuristic::Weighted(tables)))
                    }
                    Plan::Classes(plan) => {
                        let tables = plan.load(&*self.source, &meter.remaining())?;
                        (tables.table_size(), multi_tile(MultiTileHeuristic::Classes(tables)))
                    }
                },
            };
            Ok(LoadedHeuristic { guided, table_size })
        })
    }

    /// Refuses a heuristic that is for another metric.
    pub(super) fn check(&self, choice: &TileHeuristic) -> Result<(), TileError> {
        if choice.suits(self.metric) {
            Ok(())
        } else {
            Err(TileError::WrongMetric { heuristic: choice.clone(), metric: self.metric })
        }
    }

    /// The bytes of the pattern tables of `choice` that would have to be built.
    ///
    /// # Errors
    /// If they would not fit the memory limit.
    pub(super) fn bytes_to_build(
        &self,
        choice: &TileHeuristic,
        meter: &Meter,
    ) -> Result<usize, TileError> {
        if self.heuristics.has(choice) {
            return Ok(0);
        }
        let plan = self.plan(choice, meter)?;
        let (specs, size, peak_memory) = match &*plan {
            Plan::Counting(plan) => (plan.specs(), plan.size(), plan.peak_memory()),
            Plan::Weighted(plan) => (plan.specs(), plan.size(), plan.peak_memory()),
            Plan::Classes(plan) => (plan.specs(), plan.size(), plan.peak_memory()),
        };
        let bytes =
            specs.iter().filter(|spec| !self.source.has(spec)).map(|spec| spec.size()).sum();
        meter.remaining().start().claim_memory(if bytes == 0 { size } else { peak_memory })?;
        Ok(bytes)
    }

    fn plan(&self, choice: &TileHeuristic, meter: &Meter) -> Result<Arc<Plan>, TileError> {
        self.plans.get(choice, meter, || {
            plan(&tile_goal(&self.goal, self.metric)?, self.metric, choice, &meter.remaining())
        })
    }
}

fn plan(
    goal: &TileGoal,
    metric: Metric,
    choice: &TileHeuristic,
    budget: &Budget,
) -> Result<Plan, TileError> {
    let (TileHeuristic::Additive(groupings) | TileHeuristic::Classes(groupings)) = choice else {
        return Ok(Plan::Counting(TilePatterns::fringe(goal, budget)?));
    };
    let several = |sizes| match metric {
        Metric::MultiTile => TileClassesPlan::partitions(goal, sizes),
        _ => Partition::several(goal, sizes),
    };
    let mut chosen = Vec::new();
    for grouping in groupings {
        match grouping {
            Grouping::Sizes(sizes) => chosen.extend(several(sizes)?.into_iter().take(1)),
            Grouping::Several(sizes, count) => {
                chosen.extend(several(sizes)?.into_iter().take(*count))
            }
            Grouping::Tiles(groups) => chosen.push(Partition::new(goal, groups.clone())?),
        }
    }
    Ok(match metric {
        Metric::SingleTile => Plan::Counting(TilePatterns::additive(goal, &chosen, budget)?),
        Metric::Heavy => Plan::Weighted(WeightedPatterns::additive(goal, &chosen, budget)?),
        Metric::MultiTile => Plan::Classes(TileClassesPlan::new(goal, &chosen)?),
    })
}

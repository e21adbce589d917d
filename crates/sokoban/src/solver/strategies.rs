//! The choices that make one search for any solution differ from another.

use puzzlekit_search::Rng;

use crate::domain::Mode;
use crate::features::{FeatureConfig, Priority, TieBreak};
use crate::greedy::{GreedyConfig, Novelty, Order, Weights};
use crate::packing::{Exits, Foresight};

/// Where a plan comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlanSource {
    /// A search that empties the goals.
    Unpacking(Exits),
    /// The best path of a search in the other direction of time.
    OppositeSearch,
    /// There is none: every box on a goal is progress.
    Unordered,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FessStrategy {
    pub(super) mode: Mode,
    pub(super) source: PlanSource,
    pub(super) foresight: Foresight,
    /// Varies the plan; zero leaves it as it is.
    pub(super) seed: u64,
    pub(super) config: FeatureConfig,
}

// The strategies and the odds of each choice were tuned on XSokoban and Sasquatch I.
impl FessStrategy {
    /// Those that are kept to the end. The first solves most levels.
    pub(super) fn fixed() -> [Self; 5] {
        let (config, source) = (FeatureConfig::default(), PlanSource::Unpacking(Exits::Basin));
        let usual =
            Self { mode: Mode::Push, source, foresight: Foresight::ToTheEnd, seed: 0, config };
        let unordered = Self {
            source: PlanSource::Unordered,
            config: FeatureConfig { priority: Priority::Packing, ..config },
            ..usual
        };
        let by_distance = Self {
            source: PlanSource::Unpacking(Exits::EachStart),
            foresight: Foresight::Now,
            config: FeatureConfig {
                priority: Priority::Distance,
                tie_break: TieBreak::FarFromGoals,
                ..config
            },
            ..usual
        };
        let local = Self { config: FeatureConfig { movable_boxes: Some(6), ..config }, ..usual };
        [usual, by_distance, Self { mode: Mode::Pull, ..unordered }, unordered, local]
    }

    /// The strategy with this number, in a series that is the same in every run.
    pub(crate) fn drawn(number: u64) -> Self {
        use Priority::{Blockers, Distance, Gathering, Links, Packing, Room};
        let rng = &mut Rng::new("recipes", number);
        let [each, basin] = [Exits::EachStart, Exits::Basin].map(PlanSource::Unpacking);
        let mode = pick(rng, &[Mode::Push, Mode::Push, Mode::Push, Mode::Pull]);
        let source = match mode {
            Mode::Push => pick(
                rng,
                &[each, each, each, basin, basin, basin, basin, PlanSource::OppositeSearch],
            ),
            Mode::Pull => pick(rng, &[each, PlanSource::Unordered, PlanSource::OppositeSearch]),
        };
        let foresight = pick(rng, &[Foresight::Now, Foresight::ToTheEnd]);
        let priority = pick(rng, &[Packing, Gathering, Room, Links, Blockers, Distance]);
        let tie_break = rng.below(4);
        let (heeds_corrals, movable_boxes) =
            (pick(rng, &[true, false]), pick(rng, &[None, None, Some(5), Some(8)]));
        let seed = pick(rng, &[0, number + 1, number + 1]);
        let tie_break =
            [TieBreak::NearGoals, TieBreak::FarFromGoals, TieBreak::Short, TieBreak::Random(seed)]
                [tie_break];
        Self {
            mode,
            source,
            foresight,
            seed,
            config: FeatureConfig { priority, tie_break, heeds_corrals, movable_boxes },
        }
    }
}

/// What leads a greedy search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Guide {
    /// The goals.
    Goals,
    /// Also a packing plan, with this seed.
    Plan(Exits, u64),
    /// The best position of the run before, which came from the other end. A run that `resumes` begins with the
    /// best path of the last run from its own end.
    OppositeRun { resumes: bool },
}

impl Guide {
    pub(super) fn retargets(self) -> bool {
        matches!(self, Self::OppositeRun { .. })
    }
}

/// A series of greedy strategies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Series {
    Free,
    Planned,
    Retargeting,
}

impl Series {
    /// Those of the slots that start again and again.
    pub(crate) const SLOTS: [Self; 8] = {
        use Series::*;
        [
            Retargeting,
            Retargeting,
            Retargeting,
            Retargeting,
            Retargeting,
            Retargeting,
            Free,
            Planned,
        ]
    };
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct GreedyStrategy {
    pub(super) mode: Mode,
    pub(crate) config: GreedyConfig,
    pub(super) guide: Guide,
    /// Whether every node is tested for corrals, or only a sample.
    pub(super) tests_corrals: bool,
}

// The strategies and the odds of each choice were tuned on the Large Test Suite.
impl GreedyStrategy {
    /// Those that are tried on every level, each with the series that follows it.
    pub(super) fn fixed() -> [(Self, Series); 6] {
        let by_novelty = GreedyConfig::default();
        let local = GreedyConfig { novelty_radius: Some(3), ..by_novelty };
        let sweeping = GreedyConfig {
            order: Order::Sweeps(40),
            novelty: Novelty::ByDepth,
            staleness: 3,
            ..by_novelty
        };
        let fixed = |mode, config| Self { mode, config, guide: Guide::Goals, tests_corrals: false };
        [
            (fixed(Mode::Pull, by_novelty), Series::Free),
            (fixed(Mode::Push, by_novelty), Series::Free),
            (fixed(Mode::Push, sweeping), Series::Planned),
            (fixed(Mode::Pull, sweeping), Series::Retargeting),
            (fixed(Mode::Pull, local), Series::Free),
            (fixed(Mode::Push, local), Series::Free),
        ]
    }

    /// The strategy of a `slot` after so many `restarts`. It is the same in every run.
    pub(crate) fn drawn(series: Series, slot: usize, restarts: u32) -> Self {
        use {Novelty::*, Order::*};
        let rng = &mut Rng::new("greedy", u64::from(restarts) << 8 | slot as u64);
        let mut weights = Weights {
            matching: pick(rng, &[1, 1, 2]),
            misplaced: pick(rng, &[0, 2, 4, 8]),
            crowding: pick(rng, &[0, 1, 2, 4]),
            regions: pick(rng, &[0, 0, 6]),
            jump: pick(rng, &[0, 4]),
            stage: 0,
            out_of_plan: 0,
        };
        let mut mode = pick(rng, &[Mode::Push, Mode::Pull]);
        let mut order = pick(rng, &[Newest, Newest, Oldest, Cells, Sweeps(40), Sweeps(20)]);
        let (mut uses_macro_moves, mut tests_corrals) = (rng.below(3) == 0, rng.below(3) == 0);
        let guide = match series {
            Series::Free => Guide::Goals,
            Series::Planned => {
                (mode, uses_macro_moves, tests_corrals) = (Mode::Push, true, true);
                order = pick(rng, &[Newest, Newest, Sweeps(15)]);
                let matching = pick(rng, &[0, 1, 1]);
                weights = Weights {
                    matching,
                    misplaced: 0,
                    crowding: 2,
                    regions: 8,
                    stage: 12,
                    out_of_plan: 6,
                    ..weights
                };
                Guide::Plan(pick(rng, &[Exits::Basin, Exits::EachStart]), restarts.into())
            }
            Series::Retargeting => {
                mode = pick(rng, &[Mode::Pull, Mode::Pull, Mode::Pull, Mode::Push]);
                order = pick(rng, &[Newest, Newest, Newest, Newest, Oldest, Sweeps(20)]);
                (uses_macro_moves, tests_corrals) = (slot % 6 < 2, rng.below(6) == 0);
                weights.misplaced = pick(rng, &[0, 2, 3]);
                weights.crowding = weights.matching * pick(rng, &[1, 2, 3, 4]);
                Guide::OppositeRun { resumes: rng.below(3) == 0 }
            }
        };
        let (novelty, staleness) = match order {
            Sweeps(_) => (ByDepth, pick(rng, &[1, 3, 8])),
            _ if series != Series::Free => (ByMisplaced, 10_000),
            _ => {
                (pick(rng, &[Ignored, Overall, ByMisplaced, ByMisplaced]), pick(rng, &[4, 10_000]))
            }
        };
        let novelty_radius = pick(rng, &[None, None, Some(2), Some(3), Some(4), Some(4)]);
        let config =
            GreedyConfig { weights, order, novelty, novelty_radius, staleness, uses_macro_moves };
        Self { mode, config, guide, tests_corrals }
    }
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len())]
}

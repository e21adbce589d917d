//! Counting the positions of a level.

use puzzlekit_blocks::{Level, Metric, PushSpace, Puzzle, RuleSet, StepSpace};
use puzzlekit_search::{Bfs, Budget, Meter, Stats, StopReason};

/// How many positions of a level can be reached.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub struct PositionCount {
    /// All of them, or those counted before a stop.
    pub positions: u64,
    /// Why the count is incomplete, if it is.
    pub stopped: Option<StopReason>,
    /// The work done.
    pub stats: Stats,
}

pub(super) fn positions(level: &Level, rules: impl RuleSet, budget: &Budget) -> PositionCount {
    let (mut meter, mut positions) = (budget.start(), 0);
    let stopped = count(level, rules, &mut positions, &mut meter).err();
    PositionCount { positions, stopped, stats: meter.stats() }
}

fn count(
    level: &Level,
    rules: impl RuleSet,
    positions: &mut u64,
    meter: &mut Meter,
) -> Result<(), StopReason> {
    meter.claim_memory(Puzzle::table_bytes(level.layout()))?;
    let puzzle = Puzzle::with_rules(level, rules);
    let mut interrupted = None;
    let exploration = match PushSpace::new_within(&puzzle, meter)? {
        Ok(space) => {
            Bfs::new(&space).explore_with(&[space.start()], &meter.remaining(), |_, states| {
                for batch in states.chunks(4) {
                    interrupted = interrupted.or_else(|| meter.check().err());
                    if interrupted.is_some() {
                        break;
                    }
                    *positions +=
                        batch.iter().map(|state| space.region_size(state) as u64).sum::<u64>();
                }
            })
        }
        Err(_) => {
            let space = StepSpace::new(&puzzle, Metric::Moves);
            let count = |_, states: &[_]| *positions += states.len() as u64;
            Bfs::new(&space).explore_with(&[puzzle.start()], &meter.remaining(), count)
        }
    };
    meter.absorb(exploration.stats);
    exploration.stopped.or(interrupted).map_or(Ok(()), Err)
}

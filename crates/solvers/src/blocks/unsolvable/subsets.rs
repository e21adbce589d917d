//! The fewest boxes that are unsolvable by themselves.

use puzzlekit_blocks::{Level, Limit, Move, Position, PushSpace, Puzzle, RuleSet};
use puzzlekit_grid::Cell;
use puzzlekit_search::{Arrival, Domain, Meter, StateStore, StopReason};

/// More boxes than this are no reason that a person can check.
const MOST_BOXES: usize = 3;

/// Up to three boxes of `level`, but not all, that cannot get to targets when the others are gone.
pub(super) fn dead_subset(
    level: &Level,
    meter: &mut Meter,
) -> Result<Option<Vec<Cell>>, StopReason> {
    let puzzle = Puzzle::new(level).without_dead_cells();
    // A box may need another to stop its slide, or to pass a push on to it.
    let can_help = level
        .rules()
        .mobility()
        .is_none_or(|mobility| mobility.slides() || mobility.limit() > Limit::ONE);
    let Some(space) =
        PushSpace::new(&puzzle).ok().filter(|_| !can_help && !level.targets().is_empty())
    else {
        return Ok(None);
    };
    let boxes = Vec::from_iter(
        puzzle.boxes(&puzzle.start()).filter(|&(cell, _)| level.interior().contains(cell)),
    );
    let mut subsets = vec![Vec::<usize>::new()];
    for _ in 0..MOST_BOXES.min(boxes.len().saturating_sub(1)) {
        let mut larger = Vec::new();
        for smaller in &subsets {
            for added in smaller.last().map_or(0, |last| last + 1)..boxes.len() {
                let subset = [smaller, &[added][..]].concat();
                let Some(start) =
                    puzzle.position(level.robot(), subset.iter().map(|&index| boxes[index]))
                else {
                    continue;
                };
                if !can_be_stored(level, &space, space.state(start), meter)? {
                    return Ok(Some(subset.into_iter().map(|index| boxes[index].0).collect()));
                }
                larger.push(subset);
            }
        }
        subsets = larger;
    }
    Ok(None)
}

/// Whether all the boxes of `start` can be on targets at once.
fn can_be_stored(
    level: &Level,
    space: &PushSpace<'_>,
    start: Position,
    meter: &mut Meter,
) -> Result<bool, StopReason> {
    let (mut seen, held) = (StateStore::new(), meter.held_memory());
    let mut open = vec![seen.insert(&start, 0, meter)?.id()];
    let is_stored = loop {
        let Some(position) = open.pop().map(|id| seen[id].clone()) else { break false };
        meter.expand()?;
        if space.puzzle().boxes(&position).all(|(cell, _)| level.is_target(cell)) {
            break true;
        }
        for action in Vec::<Move>::from_iter(space.actions(&position)) {
            if let Arrival::New(id) = seen.insert(&space.successor(&position, action), 0, meter)? {
                open.push(id);
            }
        }
    };
    meter.release_memory(meter.held_memory() - held);
    Ok(is_stored)
}

//! How many of the positions that can be reached are lost.

use std::num::NonZeroU32;

use puzzlekit_blocks::{Level, Metric, Position, PushSpace, Puzzle, StepSpace};
use puzzlekit_search::{Domain, Meter, StateStore, StopReason};

/// The positions that can be reached from the start, through solved ones too. Each cell of the robot makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PositionCensus {
    /// All of them.
    pub reachable: u64,
    /// Those that cannot be solved.
    pub lost: u64,
}

pub(super) fn take(level: &Level, meter: &mut Meter) -> Result<PositionCensus, StopReason> {
    meter.claim_memory(Puzzle::table_bytes(level.layout()))?;
    let puzzle = Puzzle::new(level);
    match PushSpace::new_within(&puzzle, meter)? {
        Ok(space) => count(&space, space.start(), |state| space.region_size(state) as u64, meter),
        Err(_) => count(&StepSpace::new(&puzzle, Metric::Moves), puzzle.start(), |_| 1, meter),
    }
}

/// An action, in the list of those that lead into one state.
#[derive(Clone, Copy)]
struct Edge {
    parent: u32,
    next: Option<NonZeroU32>,
}

/// Lists every state with the actions into it, and then follows those back from the goals.
fn count<D: Domain<State = Position>>(
    space: &D,
    start: Position,
    positions_of: impl Fn(&Position) -> u64,
    meter: &mut Meter,
) -> Result<PositionCensus, StopReason> {
    let (mut store, mut weights, mut goals) = (StateStore::new(), Vec::new(), Vec::new());
    // Edges are numbered from 1.
    let (mut edges, mut last_into) = (Vec::<Edge>::new(), vec![None]);
    store.insert(&start, space.heap_bytes(&start), meter)?;
    while let Some(state) = store.states().get(weights.len()).cloned() {
        meter.expand()?;
        let parent = weights.len() as u32;
        meter.push(&mut weights, positions_of(&state))?;
        if space.is_goal(&state) {
            meter.push(&mut goals, parent)?;
        }
        for action in space.actions(&state) {
            let child = space.successor(&state, action);
            let child = store.insert(&child, space.heap_bytes(&child), meter)?.id().index();
            if child == last_into.len() {
                meter.push(&mut last_into, None)?;
            }
            meter.push(&mut edges, Edge { parent, next: last_into[child] })?;
            last_into[child] =
                NonZeroU32::new(u32::try_from(edges.len()).map_err(|_| StopReason::MemoryLimit)?);
        }
    }
    let (reachable, mut open) = (weights.iter().sum(), goals);
    while let Some(live) = open.pop() {
        weights[live as usize] = 0;
        let mut edge = last_into[live as usize].take();
        while let Some(Edge { parent, next }) = edge.map(|number| edges[number.get() as usize - 1])
        {
            meter.push(&mut open, parent)?;
            edge = next;
        }
    }
    Ok(PositionCensus { reachable, lost: weights.iter().sum() })
}

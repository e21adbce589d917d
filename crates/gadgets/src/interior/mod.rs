//! The inside of a gadget as a search space. Layouts, networks and specifications all have one,
//! and so share the derivation of their visits and the search for the actions that make them.

mod chart;
mod components;
mod lists;
mod probe;
mod survey;
mod tour;

use std::hash::Hash;

use puzzlekit_search::{Arrival, Bfs, Domain, Meter, Outcome, Search, StateStore, StopReason};

pub(crate) use chart::Chart;
pub(crate) use probe::{Finding, probe};
pub(crate) use survey::{Survey, survey};
pub(crate) use tour::{Ending, tour};

use crate::{GadgetError, Port};

/// A state is the gadget's contents and the robot's place. A goal is a fault: a box on a port.
pub(crate) trait Interior: Domain<State: Eq + Hash> {
    fn port_count(&self) -> usize;

    /// The contents at the start, with the robot anywhere.
    fn start(&self) -> Self::State;

    /// The contents of `state`, with the robot on `port`.
    fn entered(&self, state: &Self::State, port: Port) -> Self::State;

    /// Whether the robot can leave by `port`.
    fn is_at(&self, state: &Self::State, port: Port) -> bool {
        self.entered(state, port) == *state
    }
}

/// The number of `item`, which owns `heap_bytes`, in `store`. It is added if it is new.
fn number_in<T: Clone + Eq + Hash>(
    store: &mut StateStore<T>,
    item: &T,
    heap_bytes: usize,
    meter: &mut Meter,
) -> Result<u32, StopReason> {
    let (Arrival::New(id) | Arrival::Known(id)) = store.insert(item, heap_bytes, meter)?;
    Ok(id.index() as u32)
}

/// The fewest actions from `start` to a goal, or `None` if there is no way.
pub(crate) fn shortest<D: Domain<State: Eq + Hash>>(
    domain: &D,
    start: &D::State,
    meter: &mut Meter,
) -> Result<Option<Vec<D::Action>>, StopReason> {
    let report = Bfs::new(domain).solve(start, &meter.remaining());
    meter.absorb(report.stats);
    match report.outcome {
        Outcome::Solved(solution) => Ok(Some(solution.actions)),
        Outcome::Unsolvable => Ok(None),
        Outcome::Stopped(stopped) => Err(stopped.reason),
    }
}

/// Lets `work` spend some of `nodes`, and takes that off. `None` if they were too few.
pub(crate) fn turn<T>(
    meter: &mut Meter,
    nodes: &mut u64,
    work: impl FnOnce(&mut Meter) -> Result<T, GadgetError>,
) -> Result<Option<T>, GadgetError> {
    let phase = meter.phase(*nodes);
    let mut own = phase.budget().start();
    let result = work(&mut own);
    *nodes = nodes.saturating_sub(own.stats().expanded);
    meter.absorb(own.stats());
    match result {
        Err(GadgetError::Stopped(reason)) if phase.has_only_spent_its_share(reason) => Ok(None),
        other => other.map(Some),
    }
}

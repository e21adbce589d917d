//! Exploring all that the robot can do inside a gadget.
//!
//! The contents that can be left behind are taken breadth first, so that a fault comes with the
//! fewest visits. Each inner state is expanded once, however many visits run through it. Unlike
//! a search, this keeps every edge.

use puzzlekit_search::{Meter, StateStore, StopReason};

use super::Interior;
use super::condensation::{Condensation, Graph};
use crate::search::number_in;
use crate::{Port, State, Visit};

pub(crate) enum Explored<S> {
    /// The condensation, and the contents that each of its states stands for.
    Complete { condensation: Condensation, contents: StateStore<S> },
    /// After `visits`, a robot that enters at `entry` can cause a fault.
    Faulty { visits: Vec<Visit>, entry: Port },
}

pub(crate) fn explore<I: Interior>(
    interior: &I,
    meter: &mut Meter,
) -> Result<Explored<I::State>, StopReason> {
    let (states, contents) = (StateStore::new(), StateStore::new());
    let mut it =
        Explorer { interior, states, graph: Graph::default(), contents, origins: Vec::new() };
    it.number(&interior.start(), None, meter)?;
    while let Some(contents) = it.contents.states().get(it.graph.entries.len()).cloned() {
        let from = State::new(it.graph.entries.len());
        for entry in (0..interior.port_count()).map(Port::new) {
            let id = it.id(&interior.entered(&contents, entry), meter)?;
            it.graph.entries.push(id, meter)?;
            while let Some(state) = it.states.states().get(it.graph.next.len()).cloned() {
                if interior.is_goal(&state) {
                    return Ok(Explored::Faulty { visits: it.visits_to(from), entry });
                }
                it.expand(&state, from, entry, meter)?;
            }
        }
        it.graph.entries.close(meter)?;
    }
    Ok(Explored::Complete {
        condensation: Condensation::new(&it.graph, meter)?,
        contents: it.contents,
    })
}

/// The contents before, and the visit, that first left some contents behind.
type Origin = Option<(State, Visit)>;

struct Explorer<'a, I: Interior> {
    interior: &'a I,
    /// Those that are not in the graph yet are the queue.
    states: StateStore<I::State>,
    graph: Graph,
    contents: StateStore<I::State>,
    origins: Vec<Origin>,
}

impl<I: Interior> Explorer<'_, I> {
    fn id(&mut self, state: &I::State, meter: &mut Meter) -> Result<u32, StopReason> {
        meter.generate(1);
        number_in(&mut self.states, state, self.interior.heap_bytes(state), meter)
    }

    /// The number of the contents of `state`.
    fn number(
        &mut self,
        state: &I::State,
        origin: Origin,
        meter: &mut Meter,
    ) -> Result<State, StopReason> {
        let contents = self.interior.contents(state);
        let heap_bytes = self.interior.heap_bytes(&contents);
        let number = number_in(&mut self.contents, &contents, heap_bytes, meter)? as usize;
        if number == self.origins.len() {
            meter.push(&mut self.origins, origin)?;
        }
        Ok(State::new(number))
    }

    /// Makes the node of `state`, which a visit has reached from the contents `from` by `entry`.
    fn expand(
        &mut self,
        state: &I::State,
        from: State,
        entry: Port,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        meter.expand()?;
        let interior = self.interior;
        for action in interior.actions(state) {
            let next = self.id(&interior.successor(state, action), meter)?;
            self.graph.next.push(next, meter)?;
        }
        for exit in (0..interior.port_count()).map(Port::new) {
            if interior.is_at(state, exit) {
                let left = self.number(state, Some((from, Visit { entry, exit })), meter)?;
                self.graph.exits.push((exit, left), meter)?;
            }
        }
        self.graph.next.close(meter)?;
        self.graph.exits.close(meter)
    }

    fn visits_to(&self, contents: State) -> Vec<Visit> {
        let origin = |contents: State| self.origins[contents.index()];
        let back = std::iter::successors(origin(contents), |&(before, _)| origin(before));
        let mut visits: Vec<_> = back.map(|(_, visit)| visit).collect();
        visits.reverse();
        visits
    }
}

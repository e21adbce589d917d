//! The check that guarded ports are guarded.

use std::collections::HashSet;

use super::{Junction, Part};
use crate::{Automaton, Drawing, GadgetError, Network, Port, State};

/// Fails unless a robot that starts on one of `starts` can come to no guarded port from outside before it has left by it.
/// `doors` are the ports at each junction.
pub(super) fn check(
    network: &Network,
    automata: &[&Automaton],
    doors: &[Vec<(Part, Port)>],
    starts: &[Junction],
) -> Result<(), GadgetError> {
    for (part, gadget, joins) in network.parts() {
        for &port in gadget.drawing().map_or(&[][..], Drawing::guarded_ports) {
            let junction = joins[port.index()];
            let lets_out_early = |&(other, door): &(Part, Port)| {
                let is_here = |port: Port| network.parts[other.index()].1[port.index()] == junction;
                (other, door) != (part, port)
                    && leaves_before_entering(automata[other.index()], is_here)
            };
            if starts.contains(&junction) || doors[junction.index()].iter().any(lets_out_early) {
                return Err(GadgetError::Unguarded(port.name(gadget.ports()).to_owned()));
            }
        }
    }
    Ok(())
}

/// Whether a robot that enters only by other ports can leave by one that `is_picked`.
fn leaves_before_entering(automaton: &Automaton, is_picked: impl Fn(Port) -> bool) -> bool {
    let (mut seen, mut open) = (HashSet::from([State::START]), vec![State::START]);
    while let Some(state) = open.pop() {
        for &(visit, next) in
            automaton.row(state).iter().filter(|(visit, _)| !is_picked(visit.entry))
        {
            if is_picked(visit.exit) {
                return true;
            }
            open.extend(seen.insert(next).then_some(next));
        }
    }
    false
}

//! What is asked of the inside of a gadget.

use std::hash::Hash;

use puzzlekit_search::Domain;

use crate::Port;

/// A state is the gadget's contents and the robot's place. A goal is a fault: a box on a port.
pub(crate) trait Interior: Domain<State: Eq + Hash> {
    fn port_count(&self) -> usize;

    /// The contents at the start, with the robot anywhere.
    fn start(&self) -> Self::State;

    /// The contents of `state`, with the robot on `port`.
    fn entered(&self, state: &Self::State, port: Port) -> Self::State;

    /// The same for all states that have the same contents.
    fn contents(&self, state: &Self::State) -> Self::State {
        self.entered(state, Port::new(0))
    }

    /// Whether the robot can leave by `port`.
    fn is_at(&self, state: &Self::State, port: Port) -> bool {
        self.entered(state, port) == *state
    }
}

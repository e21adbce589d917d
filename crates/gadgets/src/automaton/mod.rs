//! What a gadget does, with the layout left out.

mod compare;
mod dot;
mod merge;

pub use compare::{Difference, Side};
pub(crate) use merge::merge;

use crate::{Port, Visit};

/// For each state, its visits with the states that they can lead to, sorted.
pub(crate) type Table = Vec<Vec<(Visit, State)>>;

/// A state of an [`Automaton`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(u32);

impl State {
    /// The state that every automaton starts in.
    pub const START: Self = Self(0);

    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// The index, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A visit that a state allows, and a state that the robot can leave behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Transition {
    /// The state before.
    pub from: State,
    /// The visit.
    pub visit: Visit,
    /// The state after.
    pub to: State,
}

/// The states of a gadget, and the visits that lead from one to another.
///
/// A visit may have several outcomes, among which the robot chooses. Turning back at once, which
/// changes nothing, is always allowed and never listed. An automaton reads and prints as a
/// specification: see [`from_bytes`](Self::from_bytes).
///
/// ```
/// use puzzlekit_gadgets::{Design, Visit};
///
/// let one_way = Design::OneWay.spec();
/// let forward = one_way.visit("A", "B").unwrap();
/// assert!(one_way.allows(&[forward, forward.reversed()]));
/// assert!(!one_way.allows(&[forward.reversed()]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    ports: Vec<String>,
    states: Vec<String>,
    table: Table,
}

impl Automaton {
    pub(crate) fn new(ports: Vec<String>, states: Vec<String>, mut table: Table) -> Self {
        for (index, row) in table.iter_mut().enumerate() {
            row.retain(|&(visit, to)| !visit.turns_back() || to.index() != index);
            row.sort_unstable();
            row.dedup();
        }
        Self { ports, states, table }
    }

    /// An automaton whose states are named by their indices.
    pub(crate) fn numbered(ports: Vec<String>, table: Table) -> Self {
        Self::new(ports, (0..table.len()).map(|index| index.to_string()).collect(), table)
    }

    /// The names of the ports.
    pub fn ports(&self) -> &[String] {
        &self.ports
    }

    /// The names of the states, the start first. Derived states are named by their indices.
    pub fn states(&self) -> &[String] {
        &self.states
    }

    /// The visit between the ports with these names, if there are such.
    pub fn visit(&self, entry: &str, exit: &str) -> Option<Visit> {
        let port = |name| Port::named(&self.ports, name);
        Some(Visit { entry: port(entry)?, exit: port(exit)? })
    }

    /// Every transition, by state and then by ports.
    pub fn transitions(&self) -> impl Iterator<Item = Transition> {
        self.table.iter().enumerate().flat_map(|(index, row)| {
            row.iter().map(move |&(visit, to)| Transition { from: State::new(index), visit, to })
        })
    }

    /// Whether the robot can make these visits in this order, from the start.
    pub fn allows(&self, visits: &[Visit]) -> bool {
        let follow = |states: Vec<State>, &visit| self.after(&states, visit);
        !visits.iter().fold(vec![State::START], follow).is_empty()
    }

    /// Whether it is a plain corridor: one state, in which every port leads to every other.
    pub(crate) fn is_open(&self) -> bool {
        matches!(&self.table[..], [row] if row.len() == self.ports.len() * self.ports.len().saturating_sub(1))
    }

    /// The transitions from `state`.
    pub(crate) fn row(&self, state: State) -> &[(Visit, State)] {
        &self.table[state.index()]
    }

    /// The transitions from `state` that enter at `port`.
    pub(crate) fn entering(&self, state: State, port: Port) -> &[(Visit, State)] {
        let row = self.row(state);
        let from = row.partition_point(|(visit, _)| visit.entry < port);
        &row[from..row.partition_point(|(visit, _)| visit.entry <= port)]
    }

    /// The states that `visit` can lead to from any of `states`, sorted.
    pub(crate) fn after(&self, states: &[State], visit: Visit) -> Vec<State> {
        let rows = states.iter().flat_map(|&state| self.entering(state, visit.entry));
        let mut next: Vec<_> = rows.filter(|row| row.0 == visit).map(|row| row.1).collect();
        if visit.turns_back() && visit.entry.index() < self.ports.len() {
            next.extend(states);
        }
        next.sort_unstable();
        next.dedup();
        next
    }
}

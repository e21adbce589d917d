//! A network as a domain to search.

use std::collections::HashMap;

use puzzlekit_search::{Budget, Domain};

use super::interior::NetworkInterior;
use super::{Junction, NetworkAction, NetworkState, Part, Passage};
use crate::{Automaton, GadgetError, Network, Port, State, Visit};

/// The ways through a [`Network`] from one junction to another, over the merged automata of its
/// parts. Passages that stand open both ways are free: the junctions that they join are one place.
///
/// ```
/// use puzzlekit_gadgets::{Design, Gadget, Network, NetworkSpace};
/// use puzzlekit_search::{Bfs, Budget, Outcome, Search};
///
/// let mut network = Network::new();
/// let [start, exit] = network.junctions();
/// network.add(&Gadget::from(Design::OneWay.spec()), [exit, start]);
///
/// let budget = Budget::unlimited();
/// let space = NetworkSpace::new(&network, start, exit, &budget)?;
/// assert_eq!(Bfs::new(&space).solve(&space.start(), &budget).outcome, Outcome::Unsolvable);
/// # Ok::<(), puzzlekit_gadgets::GadgetError>(())
/// ```
#[derive(Clone, Debug)]
pub struct NetworkSpace<'a> {
    interior: NetworkInterior<'a>,
    /// For each different automaton, what can be done at each port in each state.
    options: Vec<Vec<Options>>,
    /// For each part, the index of its automaton's options and its number of ports.
    kinds: Vec<(usize, usize)>,
    start: Junction,
    exit: Junction,
}

#[derive(Clone, Debug, Default)]
struct Options {
    /// Visits that change nothing, and can be taken back without changing anything.
    free: Vec<Visit>,
    others: Vec<(Visit, State)>,
}

impl Options {
    fn of(automaton: &Automaton) -> Vec<Self> {
        let ports = automaton.ports().len();
        let mut all = vec![Self::default(); automaton.states().len() * ports];
        for it in automaton.transitions() {
            let options = &mut all[it.from.index() * ports + it.visit.entry.index()];
            let back = (it.visit.reversed(), it.from);
            if it.to == it.from && automaton.row(it.from).binary_search(&back).is_ok() {
                options.free.push(it.visit);
            } else {
                options.others.push((it.visit, it.to));
            }
        }
        all
    }
}

/// A junction of a region, with the index of the one that it is reached from, and the way.
type Reached = (Junction, Option<(usize, Passage)>);

impl<'a> NetworkSpace<'a> {
    /// Derives the automata of the parts, for a search from `start` to `exit`.
    ///
    /// # Errors
    /// A part is faulty, or the budget ran out.
    pub fn new(
        network: &'a Network,
        start: Junction,
        exit: Junction,
        budget: &Budget,
    ) -> Result<Self, GadgetError> {
        let interior = NetworkInterior::new(network, &[start], &mut budget.start())?;
        let (mut options, mut known) = (Vec::new(), HashMap::new());
        let kind = |&automaton: &&Automaton| {
            *known.entry(std::ptr::from_ref(automaton)).or_insert_with(|| {
                options.push(Options::of(automaton));
                (options.len() - 1, automaton.ports().len())
            })
        };
        let kinds = interior.automata().iter().map(kind).collect();
        Ok(Self { interior, options, kinds, start, exit })
    }

    /// The state at the start.
    pub fn start(&self) -> NetworkState {
        let mut state = self.interior.start_at(self.start);
        self.settle(&mut state);
        state
    }

    /// All the passages of a solution, the free ones too. `None` if `actions` is no solution.
    pub fn route(&self, actions: &[NetworkAction]) -> Option<Vec<Passage>> {
        let (mut state, mut route) = (self.interior.start_at(self.start), Vec::new());
        for &action in actions {
            self.actions(&state).find(|&legal| legal == action)?;
            let Passage { part, visit } = action.passage;
            route.extend(self.walk(&state, self.interior.junction_at(part, visit.entry))?);
            route.push(action.passage);
            self.interior.apply(&mut state, action);
        }
        route.extend(self.walk(&state, self.exit)?);
        Some(route)
    }

    fn walk(&self, state: &NetworkState, goal: Junction) -> Option<Vec<Passage>> {
        let region = self.region(state.junction, &state.parts);
        let last = region.iter().find(|reached| reached.0 == goal)?.1;
        let back = std::iter::successors(last, |&(before, _)| region[before].1);
        let mut walk: Vec<_> = back.map(|(_, passage)| passage).collect();
        walk.reverse();
        Some(walk)
    }

    fn options_at(&self, parts: &[State], part: Part, port: Port) -> &Options {
        let (kind, ports) = self.kinds[part.index()];
        &self.options[kind][parts[part.index()].index() * ports + port.index()]
    }

    /// The junctions that free passages lead to. A flood fill knows only grids, and this runs for
    /// every node, where setting up a search would be most of the work.
    fn region(&self, from: Junction, parts: &[State]) -> Vec<Reached> {
        let mut seen = vec![false; self.interior.junction_count().max(from.index() + 1)];
        seen[from.index()] = true;
        let (mut region, mut done) = (Vec::with_capacity(seen.len()), 0);
        region.push((from, None));
        while let Some(&(junction, _)) = region.get(done) {
            for &(part, port) in self.interior.doors_at(junction) {
                for &visit in &self.options_at(parts, part, port).free {
                    let next = self.interior.junction_at(part, visit.exit);
                    if !std::mem::replace(&mut seen[next.index()], true) {
                        region.push((next, Some((done, part.passage(visit)))));
                    }
                }
            }
            done += 1;
        }
        region
    }

    /// Puts the robot on the junction that stands for its region: the exit, or else the lowest.
    fn settle(&self, state: &mut NetworkState) {
        let region = self.region(state.junction, &state.parts).into_iter().map(|(at, _)| at);
        state.junction = region.min_by_key(|&at| (at != self.exit, at)).unwrap_or(state.junction);
    }
}

impl Domain for NetworkSpace<'_> {
    type State = NetworkState;
    type Action = NetworkAction;

    fn actions(&self, state: &NetworkState) -> impl Iterator<Item = NetworkAction> {
        let mut actions = Vec::new();
        for (junction, _) in self.region(state.junction, &state.parts) {
            for &(part, port) in self.interior.doors_at(junction) {
                for &(visit, outcome) in &self.options_at(&state.parts, part, port).others {
                    actions.push(NetworkAction { passage: part.passage(visit), outcome });
                }
            }
        }
        actions.into_iter()
    }

    fn apply(&self, state: &mut NetworkState, action: NetworkAction) {
        self.interior.apply(state, action);
        self.settle(state);
    }

    fn is_goal(&self, state: &NetworkState) -> bool {
        state.junction == self.exit
    }

    fn heap_bytes(&self, state: &NetworkState) -> usize {
        self.interior.heap_bytes(state)
    }
}

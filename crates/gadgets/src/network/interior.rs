//! A network as the product of the automata of its parts, one passage at a time.

use puzzlekit_search::{Domain, Meter, StateStore};

use super::{Junction, Part, Passage, guards};
use crate::Network;
use crate::interior::{Condensation, Ending, Explored, Interior, explore, realize};
use crate::{Automaton, GadgetError, Port, State, Visit};

/// The robot's junction and the state of each part.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NetworkState {
    pub(super) junction: Junction,
    pub(super) parts: Box<[State]>,
}

impl NetworkState {
    /// The state of each part, in its automaton.
    pub(crate) fn parts(&self) -> &[State] {
        &self.parts
    }
}

/// A passage, and the state that it leaves its part in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NetworkAction {
    /// The passage.
    pub passage: Passage,
    /// The state of the part afterwards.
    pub outcome: State,
}

#[derive(Clone, Debug)]
pub(super) struct NetworkInterior<'a> {
    network: &'a Network,
    automata: Vec<&'a Automaton>,
    /// The ports at each junction.
    doors: Vec<Vec<(Part, Port)>>,
}

impl<'a> NetworkInterior<'a> {
    /// For a robot that comes from outside on `starts`.
    pub(super) fn new(
        network: &'a Network,
        starts: &[Junction],
        meter: &mut Meter,
    ) -> Result<Self, GadgetError> {
        let mut doors = vec![Vec::new(); network.junction_count()];
        let mut automata = Vec::new();
        for (part, gadget, joins) in network.parts() {
            automata.push(gadget.automaton_within(meter)?);
            for (index, junction) in joins.iter().enumerate() {
                doors[junction.index()].push((part, Port::new(index)));
            }
        }
        let interior = Self { network, automata, doors };
        guards::check(network, &interior.automata, &interior.doors, starts).map(|()| interior)
    }

    pub(super) fn junction_count(&self) -> usize {
        self.doors.len()
    }

    pub(super) fn doors_at(&self, junction: Junction) -> &[(Part, Port)] {
        self.doors.get(junction.index()).map_or(&[], Vec::as_slice)
    }

    pub(super) fn automata(&self) -> &[&'a Automaton] {
        &self.automata
    }

    pub(super) fn start_at(&self, junction: Junction) -> NetworkState {
        NetworkState { junction, parts: vec![State::START; self.automata.len()].into() }
    }

    pub(super) fn junction_at(&self, part: Part, port: Port) -> Junction {
        self.network.parts[part.index()].1[port.index()]
    }
}

impl Domain for NetworkInterior<'_> {
    type State = NetworkState;
    type Action = NetworkAction;

    fn actions(&self, state: &NetworkState) -> impl Iterator<Item = NetworkAction> {
        self.doors_at(state.junction).iter().flat_map(|&(part, port)| {
            let row = self.automata[part.index()].entering(state.parts[part.index()], port).iter();
            row.map(move |&(visit, outcome)| NetworkAction {
                passage: part.passage(visit),
                outcome,
            })
        })
    }

    fn apply(&self, state: &mut NetworkState, NetworkAction { passage, outcome }: NetworkAction) {
        state.junction = self.junction_at(passage.part, passage.visit.exit);
        state.parts[passage.part.index()] = outcome;
    }

    fn is_goal(&self, _: &NetworkState) -> bool {
        false
    }

    fn heap_bytes(&self, state: &NetworkState) -> usize {
        size_of_val(&*state.parts)
    }
}

impl Interior for NetworkInterior<'_> {
    fn port_count(&self) -> usize {
        self.network.port_junctions.len()
    }

    fn start(&self) -> NetworkState {
        self.start_at(Junction(0))
    }

    fn entered(&self, state: &NetworkState, port: Port) -> NetworkState {
        NetworkState { junction: self.network.port_junctions[port.index()], ..state.clone() }
    }

    fn is_at(&self, state: &NetworkState, port: Port) -> bool {
        state.junction == self.network.port_junctions[port.index()]
    }
}

impl Network {
    /// The condensation of the network as a gadget, and what each of its states stands for.
    pub(crate) fn explore(
        &self,
        meter: &mut Meter,
    ) -> Result<(Condensation, StateStore<NetworkState>), GadgetError> {
        if self.port_names.is_empty() {
            return Err(GadgetError::NoPorts);
        }
        match explore(&NetworkInterior::new(self, &self.port_junctions, meter)?, meter)? {
            Explored::Complete { condensation, contents } => Ok((condensation, contents)),
            Explored::Faulty { .. } => unreachable!("automata have no boxes to escape"),
        }
    }

    /// The passages that make each of `visits`.
    pub(super) fn passages(
        &self,
        visits: &[Visit],
        meter: &mut Meter,
    ) -> Result<Vec<Vec<Passage>>, GadgetError> {
        let legs = realize(
            &NetworkInterior::new(self, &self.port_junctions, meter)?,
            visits,
            Ending::AtExit,
            meter,
        )?;
        let legs = legs.ok_or(GadgetError::NotAllowed)?;
        Ok(legs.iter().map(|leg| leg.iter().map(|action| action.passage).collect()).collect())
    }
}

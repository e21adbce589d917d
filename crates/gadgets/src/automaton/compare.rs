//! Comparing two automata: a search through the sets of states that each could be in.

use puzzlekit_search::{Budget, Domain, Meter};

use super::{Automaton, State};
use crate::search::shortest;
use crate::{GadgetError, Port, Visit};

/// One of two things that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The one that is checked.
    Gadget,
    /// The one that it is checked against.
    Spec,
}

/// A shortest sequence of visits that only one side allows. Both allow all but the last visit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Difference {
    /// The visits, in the gadget's numbering of the ports.
    pub visits: Vec<Visit>,
    /// The side that allows them all.
    pub allowed_by: Side,
}

impl Automaton {
    /// How this differs from `spec`, or `None` if both allow the same sequences of visits. Ports
    /// are matched by name.
    ///
    /// ```
    /// use puzzlekit_gadgets::{Automaton, Design};
    /// use puzzlekit_search::Budget;
    ///
    /// let open: Automaton = "Gadget-Spec: 1\nPorts: A B\nStart: 0\n0 A<>B 0".parse()?;
    /// let found = open.difference(&Design::OneWay.spec(), &Budget::unlimited())?;
    /// assert_eq!(found.expect("they differ").visits[0].describe(open.ports()), "B>A");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The names of the ports differ, or the budget ran out.
    pub fn difference(
        &self,
        spec: &Self,
        budget: &Budget,
    ) -> Result<Option<Difference>, GadgetError> {
        self.difference_within(spec, &mut budget.start())
    }

    pub(crate) fn difference_within(
        &self,
        spec: &Self,
        meter: &mut Meter,
    ) -> Result<Option<Difference>, GadgetError> {
        self.first_difference(spec, &[Side::Gadget, Side::Spec], meter)
    }

    /// A shortest sequence that one of `sides` allows, and the other side does not.
    pub(crate) fn first_difference(
        &self,
        spec: &Self,
        sides: &[Side],
        meter: &mut Meter,
    ) -> Result<Option<Difference>, GadgetError> {
        let comparison = Comparison { gadget: self, spec: &spec.reordered(&self.ports)?, sides };
        let start = [vec![State::START], vec![State::START]];
        let visits = shortest(&comparison, &start, meter)?;
        Ok(visits.map(|visits| {
            let allowed_by = if self.allows(&visits) { Side::Gadget } else { Side::Spec };
            Difference { visits, allowed_by }
        }))
    }

    /// The same automaton with its ports in the order of `ports`, if the names are the same.
    pub(crate) fn reordered(&self, ports: &[String]) -> Result<Self, GadgetError> {
        let places: Option<Vec<_>> = self.ports.iter().map(|it| Port::named(ports, it)).collect();
        let other = || GadgetError::OtherPorts { gadget: ports.to_vec(), spec: self.ports.clone() };
        let places = places.filter(|places| places.len() == ports.len()).ok_or_else(other)?;
        let mut table = self.table.clone();
        for (visit, _) in table.iter_mut().flatten() {
            *visit = Visit { entry: places[visit.entry.index()], exit: places[visit.exit.index()] };
        }
        Ok(Self::new(ports.to_vec(), self.states.clone(), table))
    }
}

struct Comparison<'a> {
    gadget: &'a Automaton,
    spec: &'a Automaton,
    sides: &'a [Side],
}

impl Domain for Comparison<'_> {
    type State = [Vec<State>; 2];
    type Action = Visit;

    fn actions(&self, sets: &Self::State) -> impl Iterator<Item = Visit> {
        let ports = if sets.iter().any(Vec::is_empty) { 0 } else { self.spec.ports.len() };
        // Of two equally short differences, one that passes through the gadget is easier to read.
        let through = (0..ports).flat_map(move |a| (0..ports).map(move |b| Visit::between(a, b)));
        through.filter(|visit| !visit.turns_back()).chain((0..ports).map(|a| Visit::between(a, a)))
    }

    fn apply(&self, [gadget, spec]: &mut Self::State, visit: Visit) {
        *gadget = self.gadget.after(gadget, visit);
        *spec = self.spec.after(spec, visit);
    }

    fn is_goal(&self, [gadget, spec]: &Self::State) -> bool {
        gadget.is_empty() != spec.is_empty()
            && self.sides.contains(&if spec.is_empty() { Side::Gadget } else { Side::Spec })
    }

    fn heap_bytes(&self, sets: &Self::State) -> usize {
        sets.iter().map(|set| size_of_val(set.as_slice())).sum()
    }
}

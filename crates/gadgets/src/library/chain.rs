//! Variables made of toggles, and the chain that takes them through a quantifier prefix.

use std::collections::HashMap;

use puzzlekit_blocks::Rules;

use super::register::Register;
use super::toggle;
use crate::{Gadget, Junction, Network, Part, Passage};

/// The first two tunnels of a 4-toggle change its variable, and the other two are its lock.
const FIRST_LOCK_PORT: usize = 4;

/// How a variable is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantifier {
    /// For some value.
    Exists,
    /// For both values.
    ForAll,
}

/// A way between two junctions that is open while a variable has a certain value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lock {
    variable: usize,
    value: bool,
    ends: [Junction; 2],
}

impl Lock {
    /// A lock between `ends`, open while the variable at that index of the prefix has `value`.
    pub fn new(variable: usize, value: bool, ends: [Junction; 2]) -> Self {
        Self { variable, value, ends }
    }
}

/// The universal variables of a prefix as a binary counter, with the existential ones on the
/// hallways that its carries pass along.
///
/// Each walk from the entrance to the exit counts up by one, and on the way the robot may change
/// the existentials that are inside the highest universal that changes. The first walk sets all
/// universals to false. After the walk that sets all to true, the next leads to the overflow.
/// Walks can be taken back, which counts down.
///
/// ```
/// use puzzlekit_blocks::Rules;
/// use puzzlekit_gadgets::{Lock, Network, NetworkSpace, Quantifier, QuantifierChain};
/// use puzzlekit_search::{Bfs, Budget, Search};
///
/// // The way back to the entrance needs x to be true, which "for all x" does not give.
/// for (quantifier, holds) in [(Quantifier::Exists, true), (Quantifier::ForAll, false)] {
///     let mut network = Network::new();
///     let ends @ [entrance, exit, overflow] = network.junctions();
///     let locks = [Lock::new(0, true, [exit, entrance])];
///     QuantifierChain::add_to(&mut network, Rules::PUKOBAN, ends, &[quantifier], &locks);
///
///     let budget = Budget::unlimited();
///     let space = NetworkSpace::new(&network, entrance, overflow, &budget)?;
///     assert_eq!(Bfs::new(&space).solve(&space.start(), &budget).solution().is_some(), holds);
/// }
/// # Ok::<(), puzzlekit_gadgets::GadgetError>(())
/// ```
#[derive(Clone, Debug)]
pub struct QuantifierChain {
    /// An extra top bit, which is set during the count, and then the prefix.
    variables: Vec<(Quantifier, Register)>,
    /// Where each of the caller's locks is among the variables and their toggles.
    locks: Vec<Option<(usize, usize)>>,
}

impl QuantifierChain {
    /// Adds the chain for `prefix`, outermost first, to `network`, between `ends`: its entrance,
    /// exit and overflow. A lock of a variable beyond the prefix is never open.
    pub fn add_to(
        network: &mut Network,
        rules: Rules,
        ends: [Junction; 3],
        prefix: &[Quantifier],
        locks: &[Lock],
    ) -> Self {
        let [entrance, exit, overflow] = ends;
        let quantifiers = [&[Quantifier::ForAll], prefix].concat();
        let mut own_locks = vec![Vec::new(); quantifiers.len()];
        let place = |lock: &Lock| {
            let own = own_locks[1..].get_mut(lock.variable)?;
            own.push((lock.value, lock.ends));
            Some((lock.variable + 1, own.len() - 1))
        };
        let locks = locks.iter().map(place).collect();

        // The exits of all bits lead down one corridor, past a lock for each lower bit that needs
        // it to be 0, and last past one that needs the top bit to be 1.
        let (four, lowest_exit) = (toggle::four(rules), network.junction());
        let (mut hallway, mut bit_exit, mut variables) = (entrance, lowest_exit, Vec::new());
        for (index, mut own) in own_locks.into_iter().enumerate().rev() {
            let register = if quantifiers[index] == Quantifier::Exists {
                Register::add_to(network, &four, &[[hallway; 2]], false, &own)
            } else if index == 0 {
                own.push((true, [lowest_exit, exit]));
                let tunnels = [[hallway, bit_exit], [overflow, hallway]];
                Register::add_to(network, &four, &tunnels, false, &own)
            } else {
                let [carry, higher_exit] = network.junctions();
                own.push((false, [higher_exit, bit_exit]));
                let tunnels = [[hallway, bit_exit], [carry, hallway]];
                (hallway, bit_exit) = (carry, higher_exit);
                Register::add_to(network, &four, &tunnels, true, &own)
            };
            variables.push((quantifiers[index], register));
        }
        variables.reverse();
        Self { variables, locks }
    }

    /// The passages from the entrance to the exit that turn the values `before`, or those at the
    /// start, into `after`; or with no `after`, those to the overflow. Values are in the order of
    /// the prefix. They are a way through the network only if `after` can follow `before`.
    pub fn advance(&self, before: Option<&[bool]>, after: Option<&[bool]>) -> Vec<Passage> {
        let value = |values: Option<&[bool]>, index: usize| match index {
            0 => values.map(|_| true),
            _ => values?.get(index - 1).copied(),
        };
        let (mut passages, mut cleared) = (Vec::new(), Vec::new());
        for (index, (quantifier, register)) in self.variables.iter().enumerate().rev() {
            let old = value(before, index).unwrap_or(register.start);
            match quantifier {
                Quantifier::Exists if value(after, index) != Some(!old) => {}
                Quantifier::Exists => passages.extend(register.flip(0, old)),
                Quantifier::ForAll if old => {
                    passages.extend(register.flip(1, old));
                    cleared.push(register);
                }
                Quantifier::ForAll => {
                    passages.extend(register.flip(0, old));
                    for lower in cleared.into_iter().rev().chain([&self.variables[0].1]) {
                        passages.extend(lower.unlock(lower.toggles.len() - 1));
                    }
                    break;
                }
            }
        }
        passages
    }

    /// The passages through the lock at this index, from its first end to its second.
    pub fn pass_lock(&self, lock: usize) -> Option<[Passage; 2]> {
        let (variable, toggle) = (*self.locks.get(lock)?)?;
        Some(self.variables[variable].1.unlock(toggle))
    }

    /// The values of the prefix at each time that `passages`, from the start, come to a lock after
    /// a change. An existential that has no lock is false.
    pub fn values_at_locks(&self, passages: &[Passage]) -> impl Iterator<Item = Vec<bool>> {
        let registers = self.variables[1..].iter().map(|(_, register)| register);
        let mut values: Vec<_> = registers.clone().map(|register| register.start).collect();
        let first_toggles =
            registers.zip(0..).filter_map(|(it, at)| Some((it.toggles.first()?.0, at)));
        let (variables, mut is_new) = (HashMap::<Part, usize>::from_iter(first_toggles), true);
        passages.iter().filter_map(move |Passage { part, visit }| {
            if visit.entry.index() >= FIRST_LOCK_PORT {
                return std::mem::take(&mut is_new).then(|| values.clone());
            } else if let Some(&variable) = variables.get(part).filter(|_| !visit.turns_back()) {
                (values[variable], is_new) = (!values[variable], true);
            }
            None
        })
    }
}

pub(super) fn existential(rules: Rules) -> Gadget {
    let mut network = Network::new();
    let [hall, fa, fb, ta, tb] = ["Hall", "Fa", "Fb", "Ta", "Tb"].map(|name| network.port(name));
    let locks = [(false, [fa, fb]), (true, [ta, tb])];
    Register::add_to(&mut network, &toggle::four(rules), &[[hall; 2]], false, &locks);
    network.into()
}

pub(super) fn sample(rules: Rules) -> Gadget {
    let mut network = Network::new();
    let ends = ["In", "Out", "Done"].map(|name| network.port(name));
    let [xa, xb, ya, yb] = ["Xa", "Xb", "Ya", "Yb"].map(|name| network.port(name));
    let locks = [Lock::new(0, true, [ya, yb]), Lock::new(1, true, [xa, xb])];
    let prefix = [Quantifier::Exists, Quantifier::ForAll];
    QuantifierChain::add_to(&mut network, rules, ends, &prefix, &locks);
    network.into()
}

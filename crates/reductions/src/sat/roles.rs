//! The network of a formula, before any corridors cross.

use std::collections::{BTreeMap, BTreeSet};

use puzzlekit_gadgets::{Gadget, Junction, Network, Part};

use crate::{Cnf, Literal, Variable};

/// The parts of the network, by what they stand for.
#[derive(Clone, Debug, Default)]
pub(super) struct Roles {
    /// For each variable that occurs, the hallway for false and that for true.
    pub(super) hallways: BTreeMap<Variable, [Vec<Part>; 2]>,
    pub(super) clauses: Vec<Vec<(Literal, Part)>>,
}

impl Roles {
    /// Gives the parts, and the junctions of its start and its exit.
    pub(super) fn add_to(
        network: &mut Network,
        formula: &Cnf,
        gadget: &Gadget,
    ) -> (Self, [Junction; 2]) {
        let clauses: Vec<BTreeSet<_>> =
            formula.clauses().map(|it| it.iter().copied().collect()).collect();
        let mut counts = BTreeMap::<Variable, [usize; 2]>::new();
        for literal in clauses.iter().flatten() {
            counts.entry(literal.variable()).or_default()[usize::from(literal.is_positive())] += 1;
        }
        // The junctions along each hallway, from its end back to its start.
        let (mut roles, mut hallways) = (Self::default(), BTreeMap::new());
        let start = network.junction();
        let mut at = start;
        for (variable, counts) in counts {
            let (after, own) = (network.junction(), roles.hallways.entry(variable).or_default());
            for (value, count) in [false, true].into_iter().zip(counts) {
                if count == 0 {
                    // A bare corridor would lead back past the variable, whatever is set.
                    own[usize::from(value)].push(network.add(gadget, [at, after]));
                }
                let inner = (1..count).map(|_| network.junction());
                let junctions = [after].into_iter().chain(inner).chain([at]);
                hallways.insert(variable.literal(value), Vec::from_iter(junctions));
            }
            at = after;
        }
        for clause in clauses {
            let after = network.junction();
            if clause.is_empty() {
                let [never_set, nowhere] = network.junctions();
                network.add(gadget, [never_set, nowhere, at, after]);
            }
            let add = |literal: Literal| {
                let hallway: &mut Vec<Junction> = hallways.entry(literal).or_default();
                let tunnel = [hallway.pop(), hallway.last().copied()].into_iter().flatten();
                let part = network.add(gadget, tunnel.chain([at, after]));
                let own = roles.hallways.entry(literal.variable()).or_default();
                own[usize::from(literal.is_positive())].push(part);
                (literal, part)
            };
            let parts = clause.into_iter().map(add).collect();
            roles.clauses.push(parts);
            at = after;
        }
        (roles, [start, at])
    }
}

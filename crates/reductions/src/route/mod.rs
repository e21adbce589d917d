//! From a network of gadgets to cells, and the check that the cells are that network.

mod board;
mod bus;
mod check;
mod crossovers;
mod flat;
mod gadget;
mod plug;
mod sketch;

pub use board::Board;
pub(crate) use crossovers::Crossed;
pub use gadget::{draw_design, draw_flat, draw_layered};
use puzzlekit_blocks::Rules;
use puzzlekit_gadgets::{Design, Drawing, Gadget, GadgetError, Junction, Network};
use puzzlekit_search::Meter;
use sketch::{Sketch, Spot};

use crate::ReductionError;

/// Where corridors may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimensions {
    /// In one layer, so that the network must be planar.
    Two,
    /// In several layers, where they can pass over each other.
    Three,
}

/// What a router makes of a flat network.
struct Routed {
    sketch: Sketch,
    /// The ports of each part.
    ports: Vec<Vec<Spot>>,
    /// The end of a corridor from each of the junctions that were to be marked.
    marks: Vec<Spot>,
}

/// The gadget of `design`, if it meets its specification under `rules`.
pub(crate) fn checked_gadget(
    design: Design,
    rules: Rules,
    meter: &mut Meter,
) -> Result<Gadget, ReductionError> {
    if !design.suits(rules) {
        return Err(ReductionError::UnsuitableRules { design, rules });
    }
    let gadget = design.gadget(rules);
    match gadget.check_within(&design.spec(), meter) {
        Ok(None) => Ok(gadget),
        Err(GadgetError::Stopped(reason)) => Err(reason.into()),
        Ok(Some(_)) | Err(_) => Err(ReductionError::UnsuitableRules { design, rules }),
    }
}

pub(crate) fn check_gadget_count(count: usize) -> Result<(), ReductionError> {
    ReductionError::at_most(Board::MAX_GADGETS, count, "gadgets")
}

fn flattened(network: &Network) -> Result<Network, ReductionError> {
    check_gadget_count(network.flat_part_count())?;
    Ok(network.flattened())
}

/// The layout of each part of a flat network.
fn drawings(flat: &Network) -> Result<Vec<&Drawing>, ReductionError> {
    let drawings: Option<_> = flat.parts().map(|(_, gadget, _)| gadget.drawing()).collect();
    drawings.ok_or(ReductionError::Unroutable("a part has no layout"))
}

/// How many ports and `marked` corridors meet at each junction. A port alone is a dead end.
fn degrees(network: &Network, marked: &[Junction]) -> Vec<usize> {
    let count = marked.iter().map(|it| it.index() + 1).fold(network.junction_count(), usize::max);
    let mut degrees = vec![0; count];
    let joins = network.parts().flat_map(|(_, _, joins)| joins);
    joins.chain(marked).for_each(|junction| degrees[junction.index()] += 1);
    degrees
}

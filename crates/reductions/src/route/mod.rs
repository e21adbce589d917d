//! From a network of gadgets to cells, and the check that the cells are that network.

mod board;
mod bus;
mod check;
mod crossovers;
mod flat;
mod gadget;
mod pinned;
mod router;
mod sketch;

pub use board::{Board, Dimensions};
pub(crate) use board::{Routing, check_gadget_count};
pub(crate) use crossovers::Planarized;
pub(crate) use flat::{Placement, Spot, floorplans};
pub use gadget::{draw_design, draw_flat, draw_layered};
use puzzlekit_blocks::Rules;
use puzzlekit_gadgets::{Design, Gadget, GadgetError};
use puzzlekit_search::Meter;

use crate::ReductionError;

/// The gadget of `design`, if it meets its specification under `rules`.
pub(crate) fn checked_gadget(
    design: Design,
    rules: Rules,
    meter: &mut Meter,
) -> Result<Gadget, ReductionError> {
    if !design.suits(rules) {
        return Err(ReductionError::UnsuitableRules { design, rules });
    }
    checked(design, design.gadget(rules), rules, meter)
}

/// The same with no fixed blocks, under `pull-1`.
pub(crate) fn checked_gadget_without_walls(
    design: Design,
    meter: &mut Meter,
) -> Result<Gadget, ReductionError> {
    let rules = design.rules();
    checked(
        design,
        design.gadget_without_walls().ok_or(ReductionError::UnsuitableRules { design, rules })?,
        rules,
        meter,
    )
}

fn checked(
    design: Design,
    gadget: Gadget,
    rules: Rules,
    meter: &mut Meter,
) -> Result<Gadget, ReductionError> {
    match gadget.check_between(&design.intended(), &design.spec(), meter) {
        Ok(None) => Ok(gadget),
        Err(GadgetError::Stopped(reason)) => Err(reason.into()),
        Ok(Some(_)) | Err(_) => Err(ReductionError::UnsuitableRules { design, rules }),
    }
}

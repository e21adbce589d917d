//! A network of layouts, drawn as one layout.

use puzzlekit_blocks::Rules;
use puzzlekit_gadgets::{Design, Drawing, GadgetError, Network, Walls};
use puzzlekit_search::{Budget, Meter};

use super::board::flattened;
use super::router::drawings;
use super::{bus, check, checked_gadget, flat, sketch};
use crate::ReductionError;

/// The gadget of `design` under `rules` as one layout, which meets the design's specification.
///
/// ```
/// use puzzlekit_gadgets::Design;
/// use puzzlekit_search::Budget;
///
/// let nand = puzzlekit_reductions::draw_design(Design::Nand, "pull-2".parse()?, &Budget::unlimited())?;
/// assert_eq!(nand.ports(), ["A", "B", "C", "D"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The design does not work under these rules, or the budget ran out.
pub fn draw_design(
    design: Design,
    rules: Rules,
    budget: &Budget,
) -> Result<Drawing, ReductionError> {
    let meter = &mut budget.start();
    let gadget = checked_gadget(design, rules, meter)?;
    match gadget.network() {
        Some(network) => draw(network, design.ports_around(), meter),
        None => gadget.drawing().cloned().ok_or(ReductionError::Unroutable("it has no layout")),
    }
}

/// Draws a network as one flat layout, whose ports lie `around` it in this order.
///
/// ```
/// use puzzlekit_gadgets::{Design, Gadget};
/// use puzzlekit_search::Budget;
///
/// let (design, budget) = (Design::XorCrossing, Budget::unlimited());
/// let gadget = design.gadget(design.rules());
/// let network = gadget.network().expect("it is made of one-ways and branches");
/// let drawing = puzzlekit_reductions::draw_flat(network, &["A", "C", "B", "D"], &budget)?;
/// assert_eq!(Gadget::from(drawing).check(&design.spec(), &budget)?, None);
/// # Ok::<(), puzzlekit_reductions::ReductionError>(())
/// ```
///
/// # Errors
/// As for [`Board::new`](super::Board::new), or `around` does not name each port once.
pub fn draw_flat(
    network: &Network,
    around: &[&str],
    budget: &Budget,
) -> Result<Drawing, ReductionError> {
    draw(network, Some(around), &mut budget.start())
}

/// Draws a network as one layout with the same ports, in layers, so that it need not be planar.
///
/// ```
/// use puzzlekit_gadgets::{Design, Gadget};
/// use puzzlekit_search::Budget;
///
/// let (design, budget) = (Design::Lock, Budget::unlimited());
/// let gadget = design.gadget(design.rules());
/// let network = gadget.network().expect("it is a toggle with two ports joined");
/// let drawing = puzzlekit_reductions::draw_layered(network, &budget)?;
/// assert_eq!(Gadget::from(drawing).check(&design.spec(), &budget)?, None);
/// # Ok::<(), puzzlekit_reductions::ReductionError>(())
/// ```
///
/// # Errors
/// As for [`Board::new`](super::Board::new).
pub fn draw_layered(network: &Network, budget: &Budget) -> Result<Drawing, ReductionError> {
    draw(network, None, &mut budget.start())
}

/// The layout is flat if there is an order of the ports `around` it.
fn draw(
    network: &Network,
    around: Option<&[&str]>,
    meter: &mut Meter,
) -> Result<Drawing, ReductionError> {
    let flat = flattened(network, Walls::Fixed)?;
    let names: Vec<_> = network.ports().iter().map(String::as_str).collect();
    if names.is_empty() {
        return Err(GadgetError::NoPorts.into());
    }
    let order = around.unwrap_or(&names);
    let place = |list: &[&str], name: &str| list.iter().position(|&known| known == name);
    let places: Option<Vec<_>> = names.iter().map(|name| place(order, name)).collect();
    let places = places.filter(|_| order.len() == names.len());
    let places = places.ok_or(ReductionError::Unroutable("the order must name each port once"))?;
    let mut marked = network.port_junctions().to_vec();
    places.iter().zip(network.port_junctions()).for_each(|(&at, &junction)| marked[at] = junction);

    let rules = drawings(&flat)?.first().map_or(Rules::default(), |drawing| drawing.rules());
    let routed = match around {
        Some(_) => flat::route(&flat, &[&marked], Walls::Fixed, &[], meter)?,
        None => bus::route(&flat, &marked, meter)?,
    };
    let layout = routed.sketch.builder(meter)?.build_layout()?;
    let cell = |&at: &usize| sketch::cell_of(layout.shape(), routed.marks[at]);
    let ports: Vec<_> = names.iter().copied().zip(places.iter().map(cell)).collect();
    // A level has only two marked cells, so each port takes its turn as the exit.
    for exit in 1.min(marked.len() - 1)..marked.len() {
        let ends = [0, exit].map(|mark| (routed.marks[mark], marked[mark]));
        let held = meter.held_memory();
        check::checked_level(&flat, &routed, ends, rules, Walls::Fixed, meter)?;
        meter.hold_memory(held)?;
    }
    Ok(Drawing::new(layout, rules, &ports)?)
}

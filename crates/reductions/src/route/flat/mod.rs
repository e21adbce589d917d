//! Routing in the plane.
//!
//! The network is embedded, and then swept from left to right. Corridors run as lanes, in an order
//! that never changes. Each column of the sweep holds tiles, which take some neighbouring lanes and
//! give out others, and between two columns a channel moves the lanes to their next rows. So no
//! corridor can cross another.

mod block;
mod fittings;
pub(crate) mod floorplans;
mod paint;
mod placed;
mod schematic;
mod sweep;
mod tile;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use puzzlekit_gadgets::{Design, Drawing, GadgetId, Junction, Network, Walls};
use puzzlekit_search::Meter;

use super::router::{Routed, degrees};
use crate::ReductionError;
use block::Block;
use floorplans::{Floorplans, floorplan_of};
pub(crate) use placed::{Placement, Spot};
use schematic::Schematic;
use tile::Pitch;

const JUNCTION_PORTS: usize = 3;

/// The ports of a flat layout, in their order around it.
pub(super) fn ports_around(drawing: &Drawing) -> Result<Vec<usize>, ReductionError> {
    tile::ports_around(&Block::of_drawing(drawing)?, Pitch::ONE)
}

/// The corridors of each group of `marked` junctions end side by side, in that order. Only the
/// first group may have several, and only where walls are fixed.
pub(super) fn route(
    network: &Network,
    marked: &[&[Junction]],
    walls: Walls,
    floorplans: Floorplans<'_>,
    meter: &mut Meter,
) -> Result<Routed, ReductionError> {
    let placed = network.flattened_except(|gadget| floorplan_of(gadget, floorplans).is_some());
    let mut blocks = HashMap::new();
    for (_, gadget, _) in placed.parts() {
        if let Entry::Vacant(room) = blocks.entry(gadget.id()) {
            room.insert(Block::of_gadget(gadget, floorplans)?);
        }
    }
    if walls == Walls::Fixed {
        let mut routed = draw(&placed, &blocks, marked, Pitch::ONE, meter)?;
        deal_ports(&mut routed, &placed);
        return Ok(routed);
    }

    // A port that leads nowhere needs a dead end too.
    let mut marks = marked.concat();
    let (degrees, joins) =
        (degrees(&placed, &marks), placed.parts().flat_map(|(_, _, joins)| joins));
    marks.extend(joins.filter(|junction| degrees[junction.index()] == 1));
    let junction = Design::FreeJunction.gadget(Design::FreeJunction.rules());
    blocks.insert(junction.id(), Block::of_gadget(&junction, &[])?);
    let schematic =
        Schematic::new(&placed, &blocks, &Vec::from_iter(marks.chunks(1)), Pitch::FOR_BOXES)?;
    let fitted = fittings::with_junction_pieces(&placed, &mut marks, &schematic, &junction, meter)?;
    let mut routed =
        draw(&fitted, &blocks, &Vec::from_iter(marks.chunks(1)), Pitch::FOR_BOXES, meter)?;
    deal_ports(&mut routed, &placed);
    fittings::add_bends_and_ends(&mut routed)?;
    routed.sketch.check_size()?;
    Ok(routed)
}

/// Draws what the maker of `network` has placed.
pub(super) fn draw_placed(
    network: &Network,
    placement: &Placement,
    floorplans: Floorplans<'_>,
    meter: &mut Meter,
) -> Result<Routed, ReductionError> {
    let mut routed = placed::draw(network, placement, floorplans, meter)?;
    deal_ports(&mut routed, network);
    Ok(routed)
}

fn draw(
    network: &Network,
    blocks: &HashMap<GadgetId, Block>,
    marked: &[&[Junction]],
    pitch: Pitch,
    meter: &mut Meter,
) -> Result<Routed, ReductionError> {
    let schematic = Schematic::new(network, blocks, marked, pitch)?;
    let columns = sweep::columns(&schematic, &schematic.embed(meter)?, pitch, meter)?;
    paint::paint(&columns, network.parts().len(), marked.concat().len(), pitch, meter)
}

/// From the ports of each block to those of each layout. What is left over belongs to junction pieces.
fn deal_ports(routed: &mut Routed, placed: &Network) {
    let mut gadgets = placed.parts().map(|(_, gadget, _)| gadget);
    for ports in std::mem::take(&mut routed.ports) {
        let counts = gadgets.next().map(|gadget| match gadget.network() {
            Some(inner) => inner.flattened().parts().map(|(_, _, joins)| joins.len()).collect(),
            None => vec![ports.len()],
        });
        let mut rest = &ports[..];
        for count in counts.into_iter().flatten() {
            routed.ports.extend(rest.split_off(..count).map(<[_]>::to_vec));
        }
        routed.fittings.extend(rest.chunks(JUNCTION_PORTS).map(<[_]>::to_vec));
    }
}

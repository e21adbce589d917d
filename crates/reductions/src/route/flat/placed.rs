//! Drawing a network whose maker has placed its parts and corridors.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use puzzlekit_gadgets::Network;
use puzzlekit_grid::Direction;
use puzzlekit_search::Meter;

use super::block::Block;
use super::floorplans::Floorplans;
use crate::ReductionError;
use crate::route::router::Routed;
use crate::route::sketch::{Coordinates, Sketch, Turn, add, shape_to};

/// Where the parts of a network go, and its corridors.
#[derive(Default)]
pub(crate) struct Placement {
    /// For each part: what its right and its down become, and where its origin goes.
    pub(crate) places: Vec<(Direction, Direction, [i32; 2])>,
    /// Each by its ends and its bends.
    pub(crate) corridors: Vec<Vec<Spot>>,
    /// The start and the exit.
    pub(crate) ends: [[i32; 2]; 2],
}

#[derive(Clone, Copy)]
pub(crate) enum Spot {
    At([i32; 2]),
    /// The indices of a part and of its port.
    Port(usize, usize),
}

pub(super) fn draw(
    network: &Network,
    placement: &Placement,
    floorplans: Floorplans<'_>,
    meter: &mut Meter,
) -> Result<Routed, ReductionError> {
    let flat = |[x, y]: [i32; 2]| -> Coordinates { [x, y, 0] };
    let far = |axis: usize| placement.places.iter().map(|place| place.2[axis]).max().unwrap_or(0);
    shape_to([far(0), far(1), 0])?;
    let mut routed = Routed {
        sketch: Sketch::default(),
        ports: Vec::new(),
        marks: placement.ends.map(flat).into(),
        fittings: Vec::new(),
    };
    let (mut blocks, mut terminals) = (HashMap::new(), Vec::new());
    for ((_, gadget, _), &(right, down, origin)) in network.parts().zip(&placement.places) {
        let block = match blocks.entry((gadget.id(), right, down)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => {
                room.insert(Block::of_gadget(gadget, floorplans)?.turned(Turn(right, down)))
            }
        };
        meter.claim_memory(2 * block.sketch.heap_bytes())?;
        meter.check()?;
        routed.sketch.stamp(&block.sketch, flat(origin));
        let [own_ports, own_terminals] = [&block.ports, &block.terminals]
            .map(|spots| Vec::from_iter(spots.iter().map(|&spot| add(spot, flat(origin)))));
        routed.ports.push(own_ports);
        terminals.push(own_terminals);
    }
    let locate = |spot: &Spot| match *spot {
        Spot::At(spot) => flat(spot),
        Spot::Port(part, port) => terminals[part][port],
    };
    placement
        .corridors
        .iter()
        .for_each(|spots| routed.sketch.path(&Vec::from_iter(spots.iter().map(locate))));
    Ok(routed)
}

//! What the routers in two and three dimensions share.

use puzzlekit_gadgets::{Drawing, Junction, Network};

use super::sketch::{Coordinates, Sketch};
use crate::ReductionError;

/// What a router makes of a flat network.
pub(super) struct Routed {
    pub(super) sketch: Sketch,
    /// The ports of each part.
    pub(super) ports: Vec<Vec<Coordinates>>,
    /// The end of a corridor from each of the junctions that were to be marked.
    pub(super) marks: Vec<Coordinates>,
    /// Where walls are boxes: the ports of each bend, junction and dead end.
    pub(super) fittings: Vec<Vec<Coordinates>>,
}

/// The layout of each part of a flat network.
pub(super) fn drawings(flat: &Network) -> Result<Vec<&Drawing>, ReductionError> {
    let drawings: Option<_> = flat.parts().map(|(_, gadget, _)| gadget.drawing()).collect();
    drawings.ok_or(ReductionError::Unroutable("a part has no layout"))
}

/// How many ports and `marked` corridors meet at each junction. A port alone is a dead end.
pub(super) fn degrees(network: &Network, marked: &[Junction]) -> Vec<usize> {
    let count = marked.iter().map(|it| it.index() + 1).fold(network.junction_count(), usize::max);
    let mut degrees = vec![0; count];
    let joins = network.parts().flat_map(|(_, _, joins)| joins);
    joins.chain(marked).for_each(|junction| degrees[junction.index()] += 1);
    degrees
}

//! The pieces that plain corridors need where walls are boxes: one for each junction, bend and dead end.

use std::collections::{BTreeMap, HashSet};

use puzzlekit_gadgets::{Design, Gadget, Junction, Network};
use puzzlekit_grid::DirectionSet;
use puzzlekit_search::Meter;

use super::block::Block;
use super::schematic::{Node, Schematic};
use crate::ReductionError;
use crate::route::router::Routed;
use crate::route::sketch::{Turn, add};

/// Room for the boxes behind a bend, and one more row.
const MARGIN: [i32; 3] = [3, 3, 0];

/// `network` with a chain of `piece`s, after its other parts, for each junction where more than two corridors meet. They
/// follow the order of an embedding, so it stays planar. `marks` are renamed to match.
pub(super) fn with_junction_pieces(
    network: &Network,
    marks: &mut [Junction],
    schematic: &Schematic<'_>,
    piece: &Gadget,
    meter: &mut Meter,
) -> Result<Network, ReductionError> {
    let (mut fitted, mut pieces) = (Network::new(), Vec::new());
    let count =
        marks.iter().map(|mark| mark.index() + 1).fold(network.junction_count(), usize::max);
    (0..count).for_each(|_| _ = fitted.junction());
    let mut joins = Vec::from_iter(network.parts().map(|(_, _, joins)| joins.to_vec()));
    for (node, ring) in schematic.nodes.iter().zip(schematic.embed(meter)?) {
        if !matches!(node, Node::Junction) || ring.len() < 3 {
            continue;
        }
        let arms = Vec::from_iter(ring.iter().map(|_| fitted.junction()));
        for (far, &arm) in ring.iter().map(|end| end.twin()).zip(&arms) {
            let slot = schematic.slots[far.index()];
            match schematic.nodes[schematic.wiring.owner(far)] {
                Node::Part { index, .. } => joins[index][slot] = arm,
                Node::Marks { first } => marks[first + slot] = arm,
                Node::Junction => unreachable!("no wire joins two junctions"),
            }
        }
        let mut before = arms[0];
        for index in 1..arms.len() - 1 {
            let after = if index + 2 == arms.len() { arms[index + 1] } else { fitted.junction() };
            pieces.push([std::mem::replace(&mut before, after), arms[index], after]);
        }
    }
    network.parts().zip(joins).for_each(|((_, gadget, _), joins)| _ = fitted.add(gadget, joins));
    pieces.into_iter().for_each(|joins| _ = fitted.add(piece, joins));
    Ok(fitted)
}

/// Puts a piece on each bend and each dead end. A mark moves from its dead end to the port of that piece.
pub(super) fn add_bends_and_ends(routed: &mut Routed) -> Result<(), ReductionError> {
    let (corner, end) = (Block::of_piece(Design::FreeCorner)?, Block::of_piece(Design::FreeEnd)?);
    let (mut ends, ports) = (
        BTreeMap::<_, DirectionSet>::new(),
        HashSet::<_>::from_iter(routed.ports.iter().chain(&routed.fittings).flatten().copied()),
    );
    for (spot, way) in routed.sketch.corridor_ends().filter(|(spot, _)| !ports.contains(spot)) {
        let arms = ends.entry(spot).or_default();
        *arms = arms.with(way);
    }
    for (spot, arms) in ends {
        let arms = Vec::from_iter(arms.iter());
        // Each has its first port to the right of the spot, and a corner its second below.
        let piece = match arms[..] {
            [arm] => Turn::all().find(|turn| turn.0 == arm).map(|turn| end.turned(turn)),
            [first, second] if second != first.opposite() => {
                Some(corner.turned(Turn(first, second)))
            }
            _ => None,
        };
        let Some(piece) = piece else { continue };
        let port = add(spot, arms[0].delta());
        let piece = piece.moved(add(port, piece.terminals[0].map(|value| -value)));
        routed.sketch.stamp(&piece.sketch, [0; 3]);
        routed.fittings.push(piece.ports);
        routed.marks.iter_mut().filter(|mark| **mark == spot).for_each(|mark| *mark = port);
    }
    let unmoved = std::mem::take(&mut routed.sketch);
    routed.sketch.stamp(&unmoved, MARGIN);
    let spots =
        routed.ports.iter_mut().chain(&mut routed.fittings).flatten().chain(&mut routed.marks);
    spots.for_each(|spot| *spot = add(*spot, MARGIN));
    Ok(())
}

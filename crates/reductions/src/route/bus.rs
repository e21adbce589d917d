//! Routing in three dimensions, on a bus.
//!
//! The gadgets stand in a row along x, with their ports led to pins on the first layer. From each
//! pin a corridor runs along y. Each junction is a track along x on the third layer, and a shaft
//! joins it to the corridors of its pins. Corridors and tracks are two cells apart, so nothing
//! touches but at the shafts.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use puzzlekit_gadgets::{Junction, Network};
use puzzlekit_search::Meter;

use super::pinned::PinnedGadget;
use super::router::{Routed, degrees, drawings};
use super::sketch::{Coordinates, Sketch, add, shape_to};
use crate::ReductionError;

const TRACK_LAYER: i32 = 2;

pub(super) fn route(
    flat: &Network,
    marked: &[Junction],
    meter: &mut Meter,
) -> Result<Routed, ReductionError> {
    let degrees = degrees(flat, marked);
    let marks: Vec<Coordinates> = (0..marked.len() as i32).map(|index| [2 * index, 0, 0]).collect();
    let mut pins: Vec<_> = marked.iter().copied().zip(marks.iter().copied()).collect();
    let (mut pinned_gadgets, mut offsets, mut x) =
        (HashMap::new(), Vec::new(), 2 * marked.len() as i32);
    for ((_, gadget, joins), drawing) in flat.parts().zip(drawings(flat)?) {
        let pinned = match pinned_gadgets.entry(gadget.id()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => room.insert(PinnedGadget::new(drawing, meter)?),
        };
        let own =
            joins.iter().zip(&pinned.pins).filter(|(junction, _)| degrees[junction.index()] > 1);
        pins.extend(own.map(|(&junction, &pin)| (junction, add(pin, [x, 0, 0]))));
        offsets.push([x, 0, 0]);
        x += pinned.corner[0] + 2;
    }
    let depth = pinned_gadgets.values().map(|pinned| pinned.corner[1]).max().unwrap_or(0);
    let layers = pinned_gadgets.values().map(|pinned| pinned.corner[2]).fold(TRACK_LAYER, i32::max);
    let tracks = tracks(&pins, degrees.len());
    let row = |track: &Track| depth + 2 + 2 * track.number;
    shape_to([x - 2, tracks.iter().flatten().map(row).max().unwrap_or(0), layers])?;

    let (mut sketch, mut ports) = (Sketch::default(), Vec::new());
    for ((_, gadget, _), offset) in flat.parts().zip(offsets) {
        let pinned = &pinned_gadgets[&gadget.id()];
        meter.claim_memory(2 * pinned.sketch.heap_bytes())?;
        meter.check()?;
        sketch.stamp(&pinned.sketch, offset);
        ports.push(pinned.ports.iter().map(|&port| add(port, offset)).collect());
    }
    for (junction, pin) in pins {
        let y = tracks[junction.index()].as_ref().map_or(depth, row);
        sketch.path(&[pin, [pin[0], y, 0], [pin[0], y, TRACK_LAYER]]);
    }
    for track in tracks.iter().flatten() {
        sketch.path(&track.span.map(|x| [x, row(track), TRACK_LAYER]));
    }
    Ok(Routed { sketch, ports, marks, fittings: Vec::new() })
}

#[derive(Clone)]
struct Track {
    number: i32,
    /// From the junction's first pin to its last, in x.
    span: [i32; 2],
}

/// Gives each junction, from left to right, the lowest track that is free where it starts.
fn tracks(pins: &[(Junction, Coordinates)], junctions: usize) -> Vec<Option<Track>> {
    let mut tracks: Vec<Option<Track>> = vec![None; junctions];
    for &(junction, [x, ..]) in pins {
        let track = tracks[junction.index()].get_or_insert(Track { number: 0, span: [x, x] });
        track.span = [track.span[0].min(x), track.span[1].max(x)];
    }
    let mut in_order: Vec<_> = tracks.iter_mut().flatten().collect();
    in_order.sort_by_key(|track| track.span);
    let (mut busy, mut free) = (BinaryHeap::new(), BinaryHeap::new());
    for track in in_order {
        while let Some(&Reverse((end, number))) = busy.peek()
            && end < track.span[0]
        {
            busy.pop();
            free.push(Reverse(number));
        }
        track.number = free.pop().map_or(busy.len() as i32, |Reverse(number)| number);
        busy.push(Reverse((track.span[1], track.number)));
    }
    tracks
}

//! A gadget with its ports led to a row of pins, for the bus.

use std::ops::ControlFlow;

use puzzlekit_gadgets::Drawing;
use puzzlekit_grid::{Cell, CellSet, FloodFill, Floor, Point, Shape};
use puzzlekit_search::{Meter, Rng};

use super::sketch::{Coordinates, Sketch, add, coordinates_of};
use crate::ReductionError;

/// Each margin around the gadget is tried with so many orders of the ports. More find a narrower
/// margin, and take longer.
const ORDERS: u64 = 8;
/// The margin at which a gadget is given up. A wider one leads more ports round, and delays the refusal
/// of a gadget whose ports cannot be.
const WIDEST_MARGIN: i32 = 12;

pub(super) struct PinnedGadget {
    pub(super) sketch: Sketch,
    /// The highest x, y and z. The lowest are 0.
    pub(super) corner: Coordinates,
    pub(super) ports: Vec<Coordinates>,
    /// On the first layer, in the last row, at even x.
    pub(super) pins: Vec<Coordinates>,
}

impl PinnedGadget {
    pub(super) fn new(drawing: &Drawing, meter: &Meter) -> Result<Self, ReductionError> {
        let (body, ports) = Sketch::of_drawing(drawing);
        for (margin, seed) in (2..=WIDEST_MARGIN).flat_map(|m| (0..ORDERS).map(move |s| (m, s))) {
            meter.check()?;
            let mut order: Vec<_> = (0..ports.len()).collect();
            Rng::new("plug", seed).shuffle(&mut order);
            if let Some(pinned) = Self::attempt(&body, &ports, margin, &order) {
                return Ok(pinned);
            }
        }
        Err(ReductionError::Unroutable("no corridor can reach a port"))
    }

    /// Leads each port in turn to the nearest pin, by a corridor that touches nothing else.
    fn attempt(body: &Sketch, ports: &[Coordinates], margin: i32, order: &[usize]) -> Option<Self> {
        let [low, high] = body.bounds();
        let offset = [margin - low[0], margin - low[1], -low[2]];
        let [x, y, z] = add(add(high, offset), [margin; 3]);
        let corner = [x.max(2 * ports.len() as i32), y, (z - margin).max(margin)];
        let [width, height, layers] = corner.map(|last| last as u32 + 1);
        let shape = Shape::cubic(width, height, layers)?;
        let cell = |spot: Coordinates| {
            let [x, y, z] = spot.map(|value| value as u32);
            shape.cell(Point { x, y, z })
        };
        let ports: Vec<_> = ports.iter().map(|&port| add(port, offset)).collect();
        let mut pinned = Self { sketch: Sketch::default(), corner, pins: ports.clone(), ports };
        pinned.sketch.stamp(body, offset);

        let (space, mut fill) = (Floor::new(shape, |_| true), FloodFill::new());
        let mut taken = CellSet::from_cells(shape, pinned.sketch.floor().filter_map(cell));
        let is_in_last_row = |cell| shape.point(cell).y + 1 == height;
        for &index in order {
            let port = cell(pinned.ports[index])?;
            let is_open = |cell: Cell| {
                let Point { x, z, .. } = shape.point(cell);
                !taken.contains(cell)
                    && (!is_in_last_row(cell) || (x % 2 == 0 && z == 0))
                    && space.steps(cell).all(|(_, next)| next == port || !taken.contains(next))
            };
            let stop = |cell| match is_in_last_row(cell) {
                true => ControlFlow::Break(cell),
                false => ControlFlow::Continue(()),
            };
            let pin = fill.run_until(&space, [port], is_open, stop).break_value()?;
            let mut spot = pinned.ports[index];
            for way in fill.path_to(&space, pin)? {
                let next = add(spot, way.delta());
                pinned.sketch.path(&[spot, next]);
                taken.insert(cell(next)?);
                spot = next;
            }
            pinned.pins[index] = coordinates_of(shape.point(pin));
        }
        Some(pinned)
    }
}

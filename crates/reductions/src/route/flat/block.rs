//! What the router places as one: a layout, or a network that has a floorplan.

use puzzlekit_gadgets::{Design, Drawing, Gadget, Network};

use super::floorplans::{Floorplan, Floorplans, floorplan_of};
use crate::ReductionError;
use crate::route::router::drawings;
use crate::route::sketch::{Coordinates, Sketch, Turn, add};

pub(super) const ENCLOSED: ReductionError =
    ReductionError::Unroutable("a layout must be flat, with its ports on the edge of its floor");

#[derive(Clone, Default)]
pub(super) struct Block {
    pub(super) sketch: Sketch,
    /// Where corridors join it, by port.
    pub(super) terminals: Vec<Coordinates>,
    /// Those of each of its layouts in turn, and then of its junction pieces.
    pub(super) ports: Vec<Coordinates>,
}

impl Block {
    pub(super) fn of_drawing(drawing: &Drawing) -> Result<Self, ReductionError> {
        let (sketch, ports) = Sketch::of_drawing(drawing);
        (drawing.layout().shape().layers() == 1)
            .then(|| Self { sketch, terminals: ports.clone(), ports })
            .ok_or(ENCLOSED)
    }

    pub(super) fn of_gadget(
        gadget: &Gadget,
        floorplans: Floorplans<'_>,
    ) -> Result<Self, ReductionError> {
        match gadget.network().zip(floorplan_of(gadget, floorplans)) {
            Some((network, plan)) => Self::of_floorplan(network, plan),
            None => Self::of_drawing(
                gadget.drawing().ok_or(ReductionError::Unroutable("a part has no layout"))?,
            ),
        }
    }

    /// A piece of the library, with boxes for walls.
    pub(super) fn of_piece(design: Design) -> Result<Self, ReductionError> {
        Self::of_gadget(&design.gadget(design.rules()), &[])
    }

    fn of_floorplan(network: &Network, plan: &Floorplan) -> Result<Self, ReductionError> {
        let flat = network.flattened();
        let mut layouts = drawings(&flat)?.into_iter();
        let mut block = Self {
            terminals: plan.terminals.iter().map(|&[x, y]| [x, y, 0]).collect(),
            ..Self::default()
        };
        for &(right, down, x, y) in plan.places {
            let part = layouts
                .next()
                .map_or_else(|| Self::of_piece(Design::FreeJunction), Self::of_drawing)?;
            let part = part.turned(Turn(right, down)).moved([x, y, 0]);
            block.sketch.stamp(&part.sketch, [0; 3]);
            block.ports.extend(part.ports);
        }
        for corners in plan.corridors {
            block.sketch.path(&Vec::from_iter(corners.iter().map(|&[x, y]| [x, y, 0])));
        }
        Ok(block)
    }

    pub(super) fn turned(&self, turn: Turn) -> Self {
        self.mapped(self.sketch.turned(turn), |spot| turn.spot(spot))
    }

    pub(super) fn moved(&self, offset: Coordinates) -> Self {
        let mut sketch = Sketch::default();
        sketch.stamp(&self.sketch, offset);
        self.mapped(sketch, |spot| add(spot, offset))
    }

    fn mapped(&self, sketch: Sketch, map: impl Fn(Coordinates) -> Coordinates) -> Self {
        let [terminals, ports] =
            [&self.terminals, &self.ports].map(|spots| spots.iter().copied().map(&map).collect());
        Self { sketch, terminals, ports }
    }
}

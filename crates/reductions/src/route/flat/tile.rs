//! A gadget or a junction as a rectangle with corridors on its left and right sides only.

use super::block::{Block, ENCLOSED};
use crate::ReductionError;
use crate::route::sketch::{Coordinates, Sketch, Turn, add, shape_to};

/// The ways out of the left, bottom, right and top sides: counterclockwise. Sides are counted on
/// beyond 3, and back below 0, to tell how far a corridor winds around its tile.
const OUTWARDS: [Coordinates; 4] = [[-1, 0, 0], [0, 1, 0], [1, 0, 0], [0, -1, 0]];
const LEFT: i32 = 0;
const RIGHT: i32 = 2;

fn outwards(side: i32) -> Coordinates {
    OUTWARDS[side.rem_euclid(4) as usize]
}

/// How far `spot` lies towards `side`.
fn reach(spot: Coordinates, side: i32) -> i32 {
    spot[0] * outwards(side)[0] + spot[1] * outwards(side)[1]
}

fn extent(sketch: &Sketch, side: i32) -> i32 {
    let [low, high] = sketch.bounds();
    reach(low, side).max(reach(high, side))
}

/// The cells from one row or column of the router to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pitch(pub(super) i32);

impl Pitch {
    pub(super) const ONE: Self = Self(1);
    /// Where walls are boxes, each bend needs two boxes behind it that touch nothing else.
    pub(super) const FOR_BOXES: Self = Self(3);

    pub(super) fn cells(self, spot: Coordinates) -> Coordinates {
        spot.map(|value| value * self.0)
    }

    /// Fails if a level cannot reach to `corner`. With a wider pitch that is left to the end, when the whole size can be named.
    pub(super) fn check_size(self, corner: Coordinates) -> Result<(), ReductionError> {
        if self.0 == 1 { shape_to(corner).map(drop) } else { Ok(()) }
    }

    /// The rows or columns that it takes to go at least so many `cells`.
    fn covering(self, cells: i32) -> i32 {
        -(-cells).div_euclid(self.0)
    }
}

/// Its sketch and its ports are in cells, and the rest in the router's rows and columns.
#[derive(Debug)]
pub(super) struct Tile {
    pub(super) sketch: Sketch,
    pub(super) width: i32,
    pub(super) height: i32,
    /// The rows of the corridors on the left, from the top. They are at least two apart.
    pub(super) inputs: Vec<i32>,
    pub(super) outputs: Vec<i32>,
    /// A gadget's ports; or else the corridors, counterclockwise from the first input.
    pub(super) ports: Vec<Coordinates>,
}

impl Tile {
    /// Corridors that end in one column, and are joined there or not.
    pub(super) fn comb(inputs: usize, outputs: usize, is_joined: bool, pitch: Pitch) -> Self {
        let [inputs, outputs] =
            [inputs, outputs].map(|n| Vec::from_iter((0..n as i32).map(|i| 2 * i)));
        let height = 2 * inputs.len().max(outputs.len()).max(1) as i32 - 1;
        let mut sketch = Sketch::default();
        sketch.path(&[[0, 0, 0], pitch.cells([0, if is_joined { height - 1 } else { 0 }, 0])]);
        let ports = inputs
            .iter()
            .chain(outputs.iter().rev())
            .map(|&row| pitch.cells([0, row, 0]))
            .collect();
        Self { sketch, width: 1, height, inputs, outputs, ports }
    }

    /// The smallest tile that has the ports `ring` counterclockwise, the first `inputs` of them on
    /// the left. The other ports are left as dead ends.
    pub(super) fn of_block(
        block: &Block,
        ring: &[usize],
        inputs: usize,
        pitch: Pitch,
    ) -> Result<Self, ReductionError> {
        let mut tiles = Vec::new();
        for turn in Turn::all() {
            let mut draft = Draft::new(block.turned(turn), pitch)?;
            if draft.start_at(ring) {
                tiles.extend(
                    [-4, 0, 4]
                        .into_iter()
                        .filter_map(|winding| draft.clone().into_tile(inputs, winding)),
                );
            }
        }
        tiles.into_iter().min_by_key(|tile| (tile.width + 3) * (tile.height + 1)).ok_or(ENCLOSED)
    }
}

/// The ports of a block, in their order around it.
pub(super) fn ports_around(block: &Block, pitch: Pitch) -> Result<Vec<usize>, ReductionError> {
    Ok(Draft::new(block.clone(), pitch)?.leads.iter().map(|lead| lead.port).collect())
}

/// A corridor from a port, which has a clear way out of the tile by `side`.
#[derive(Clone, Copy)]
struct Lead {
    port: usize,
    tip: Coordinates,
    side: i32,
}

#[derive(Clone)]
struct Draft {
    sketch: Sketch,
    ports: Vec<Coordinates>,
    /// Counterclockwise.
    leads: Vec<Lead>,
    pitch: Pitch,
}

impl Draft {
    fn new(block: Block, pitch: Pitch) -> Result<Self, ReductionError> {
        let floor = Vec::from_iter(block.sketch.floor());
        let lead = |(port, &tip): (usize, &Coordinates)| {
            let runs_straight_on = |side| floor.contains(&add(tip, outwards(side + 2)));
            // The pieces with boxes for walls have their ports in niches.
            let is_in_sight = |side: i32| {
                let is_in_the_way = |&spot: &Coordinates| {
                    reach(spot, side) > reach(tip, side)
                        && (reach(spot, side + 1) - reach(tip, side + 1)).abs() <= 1
                };
                pitch.0 > 1 && runs_straight_on(side) && !floor.iter().any(is_in_the_way)
            };
            let sides = (0..4).filter(|&side| {
                reach(tip, side) == extent(&block.sketch, side) || is_in_sight(side)
            });
            Some(Lead { port, tip, side: sides.max_by_key(|&side| runs_straight_on(side))? })
        };
        let mut leads = block
            .terminals
            .iter()
            .enumerate()
            .map(lead)
            .collect::<Option<Vec<_>>>()
            .ok_or(ENCLOSED)?;
        leads.sort_by_key(|lead| (lead.side, reach(lead.tip, lead.side + 1)));
        // A corridor that leaves sideways may not bend at all, so one such is put on a row.
        let offset =
            [0, -leads.iter().find(|lead| lead.side % 2 == 0).map_or(0, |lead| lead.tip[1]), 0];
        leads.iter_mut().for_each(|lead| lead.tip = add(lead.tip, offset));
        let Block { sketch, ports, .. } = block.moved(offset);
        Ok(Self { sketch, ports, leads, pitch })
    }

    /// Keeps the leads of `ring`, from its first on. Tells whether they are in its order.
    fn start_at(&mut self, ring: &[usize]) -> bool {
        self.leads.retain(|lead| ring.contains(&lead.port));
        let first = self.leads.iter().position(|lead| lead.port == ring[0]).unwrap_or(0);
        self.leads[..first].iter_mut().for_each(|lead| lead.side += 4);
        self.leads.rotate_left(first);
        self.leads.iter().map(|lead| lead.port).eq(ring.iter().copied())
    }

    /// Bends the leads round the corners to their sides. Only the lead that is nearest to a
    /// corner goes round it, outside all that is drawn so far. `None` if the leads do not end on rows that are two apart.
    fn into_tile(mut self, inputs: usize, winding: i32) -> Option<Tile> {
        let count = self.leads.len() as i32;
        let goal = |index: i32| winding + if index < inputs as i32 { LEFT } else { RIGHT };
        loop {
            let side =
                |i: i32| self.leads[i.rem_euclid(count) as usize].side + 4 * i.div_euclid(count);
            let mut turns = (0..count).map(|index| (index, (goal(index) - side(index)).signum()));
            let Some((index, turn)) = turns.find(|&(i, turn)| side(i + turn) != side(i)) else {
                break;
            };
            let from = side(index);
            self.extend(index as usize, from, 2);
            self.extend(index as usize, from + turn, 0);
        }
        (0..count).for_each(|index| self.extend(index as usize, goal(index), 0));

        let pitch = self.pitch;
        let [left, bottom, right, top] =
            [0, 1, 2, 3].map(|side| pitch.covering(extent(&self.sketch, side)));
        let (offset, mut sketch) = (pitch.cells([left, top, 0]), Sketch::default());
        sketch.stamp(&self.sketch, offset);
        let rows = self.leads.iter().map(|lead| top + pitch.covering(lead.tip[1]));
        let tile = Tile {
            sketch,
            width: left + right + 1,
            height: top + bottom + 1,
            inputs: rows.clone().take(inputs).collect(),
            outputs: rows.skip(inputs).rev().collect(),
            ports: self.ports.iter().map(|&port| add(port, offset)).collect(),
        };
        let are_apart = |rows: &[i32]| rows.is_sorted_by(|above, below| above + 2 <= *below);
        (self.leads.iter().all(|lead| lead.tip[1] % pitch.0 == 0)
            && are_apart(&tile.inputs)
            && are_apart(&tile.outputs))
        .then_some(tile)
    }

    /// Leads a corridor towards `side`, until it is `beyond` rows or columns outside the tile.
    fn extend(&mut self, index: usize, side: i32, beyond: i32) {
        let Lead { port, tip, .. } = self.leads[index];
        let length = self.pitch.0 * (self.pitch.covering(extent(&self.sketch, side)) + beyond)
            - reach(tip, side);
        let end = add(tip, outwards(side).map(|unit| unit * length));
        self.sketch.path(&[tip, end]);
        self.leads[index] = Lead { port, tip: end, side };
    }
}

//! Cutting an embedded network into columns.
//!
//! All that is placed forms one blob, and the lanes are the wires that leave it, in their order
//! around it. Any node that a lane leads to can join the blob. Wires that lead from the blob back
//! to it cannot cross, so their two lanes become neighbours in the end, and are joined.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use puzzlekit_gadgets::GadgetId;
use puzzlekit_search::Meter;

use super::schematic::{Node, Schematic};
use super::tile::{Pitch, Tile};
use crate::ReductionError;
use crate::planar::{Embedding, End};

/// Whose ports those of a tile are.
#[derive(Clone)]
pub(super) enum Owner {
    Nobody,
    Part(usize),
    /// The number of the mark at each of the tile's ports.
    Marks(Box<[usize]>),
}

/// One of the things that are stacked in a column. A lane that just passes is one too.
pub(super) struct Item {
    pub(super) tile: Rc<Tile>,
    pub(super) owner: Owner,
}

/// The rows that `items` need, with one of wall after each.
pub(super) fn height_of(items: &[Item]) -> i32 {
    items.iter().map(|item| item.tile.height + 1).sum()
}

pub(super) fn width_of(items: &[Item]) -> i32 {
    items.iter().map(|item| item.tile.width).max().unwrap_or(0)
}

pub(super) fn columns(
    schematic: &Schematic<'_>,
    embedding: &Embedding,
    pitch: Pitch,
    meter: &mut Meter,
) -> Result<Vec<Vec<Item>>, ReductionError> {
    let mut sweep = Sweep {
        schematic,
        embedding,
        pitch,
        placed: vec![false; embedding.len()],
        gadget_tiles: HashMap::new(),
        junction_tiles: HashMap::new(),
    };
    let (mut columns, mut width, mut height) = (Vec::new(), 0, 0);
    for (seed, ring) in embedding.iter().enumerate() {
        if sweep.placed[seed] {
            continue;
        }
        let mut lanes = Vec::new();
        let mut column = vec![sweep.place(seed, ring, 0, &mut lanes)?];
        while !column.is_empty() {
            (width, height) = (width + width_of(&column) + 1, height.max(height_of(&column)));
            pitch.check_size([width - 2, height - 2, 0])?;
            meter.claim_memory(size_of_val(column.as_slice()))?;
            meter.check()?;
            columns.push(std::mem::replace(&mut column, sweep.next_column(&mut lanes)?));
        }
    }
    Ok(columns)
}

struct Sweep<'a> {
    schematic: &'a Schematic<'a>,
    /// Counterclockwise.
    embedding: &'a Embedding,
    pitch: Pitch,
    placed: Vec<bool>,
    /// By gadget, ports in order, and number of inputs.
    gadget_tiles: HashMap<(GadgetId, Vec<usize>, usize), Rc<Tile>>,
    /// By the numbers of inputs and outputs.
    junction_tiles: HashMap<(usize, usize), Rc<Tile>>,
}

impl Sweep<'_> {
    /// `lanes` holds, from the top, the end that each lane leads to.
    fn next_column(&mut self, lanes: &mut Vec<End>) -> Result<Vec<Item>, ReductionError> {
        let (arriving, mut column) = (std::mem::take(lanes), Vec::new());
        let mut rest = arriving.as_slice();
        while let Some(&end) = rest.first() {
            let node = self.schematic.wiring.owner(end);
            let item = if rest.get(1) == Some(&end.twin()) {
                self.junction(2, 0)
            } else if self.placed[node] {
                lanes.push(end);
                self.junction(1, 1)
            } else {
                let mut ring = self.embedding[node].clone();
                let first = ring.iter().position(|&other| other == end).unwrap_or(0);
                ring.rotate_left(first);
                let inputs = ring.iter().zip(rest).take_while(|(a, b)| a == b).count();
                self.place(node, &ring, inputs, lanes)?
            };
            rest = &rest[item.tile.inputs.len()..];
            column.push(item);
        }
        if *lanes == arriving && !lanes.is_empty() {
            return Err(ReductionError::NotPlanar);
        }
        Ok(column)
    }

    /// The tile of `node`, whose first `inputs` ends in `ring` are on its left.
    fn place(
        &mut self,
        node: usize,
        ring: &[End],
        inputs: usize,
        lanes: &mut Vec<End>,
    ) -> Result<Item, ReductionError> {
        self.placed[node] = true;
        lanes.extend(ring[inputs..].iter().rev().map(|end| end.twin()));
        let slots = ring.iter().map(|end| self.schematic.slots[end.index()]);
        Ok(match self.schematic.nodes[node] {
            Node::Junction => self.junction(inputs, ring.len() - inputs),
            Node::Marks { first } => Item {
                tile: Rc::new(Tile::comb(inputs, ring.len() - inputs, false, self.pitch)),
                owner: Owner::Marks(slots.map(|slot| first + slot).collect()),
            },
            Node::Part { index, block, id } => {
                let tile = match self.gadget_tiles.entry((id, slots.collect(), inputs)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(room) => {
                        let tile = Tile::of_block(block, &room.key().1, inputs, self.pitch)?;
                        room.insert(Rc::new(tile))
                    }
                };
                Item { tile: Rc::clone(tile), owner: Owner::Part(index) }
            }
        })
    }

    fn junction(&mut self, inputs: usize, outputs: usize) -> Item {
        let tile = self.junction_tiles.entry((inputs, outputs));
        let tile = tile.or_insert_with(|| Rc::new(Tile::comb(inputs, outputs, true, self.pitch)));
        Item { tile: Rc::clone(tile), owner: Owner::Nobody }
    }
}

//! A flat network as a wiring to embed.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use puzzlekit_gadgets::{GadgetId, Junction, Network};
use puzzlekit_search::Meter;

use super::block::Block;
use super::tile::{Pitch, ports_around};
use crate::ReductionError;
use crate::planar::{Embedding, End, Order, Wiring};
use crate::route::router::degrees;

/// What a node of the wiring stands for.
#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    /// The ends of marked corridors, which are numbered from `first`.
    Marks {
        first: usize,
    },
    Part {
        index: usize,
        block: &'a Block,
        id: GadgetId,
    },
    Junction,
}

pub(super) struct Schematic<'a> {
    pub(super) wiring: Wiring,
    pub(super) nodes: Vec<Node<'a>>,
    /// For each end, the port of its part or its place among its node's marks.
    pub(super) slots: Vec<usize>,
}

impl<'a> Schematic<'a> {
    pub(super) fn new(
        flat: &Network,
        blocks: &'a HashMap<GadgetId, Block>,
        marked: &[&[Junction]],
        pitch: Pitch,
    ) -> Result<Self, ReductionError> {
        let degrees = degrees(flat, &marked.concat());
        let mut schematic =
            Self { wiring: Wiring::default(), nodes: Vec::new(), slots: Vec::new() };
        let mut loose_ends = vec![Vec::new(); degrees.len()];
        // Where just two ports meet, one wire joins them and there is no junction to draw.
        let mut add = |node, joins: &mut dyn Iterator<Item = (usize, Junction)>| {
            let attach = |(slot, junction): (usize, Junction)| {
                let loose: &mut Vec<End> = &mut loose_ends[junction.index()];
                let own = loose.pop_if(|_| degrees[junction.index()] == 2).unwrap_or_else(|| {
                    let [own, other] = schematic.wiring.wire();
                    loose.push(other);
                    schematic.slots.extend([0; 2]);
                    own
                });
                schematic.slots[own.index()] = slot;
                own
            };
            let ends = joins.map(attach).collect();
            schematic.wiring.node(Order::Fixed, ends);
            schematic.nodes.push(node);
        };
        let mut first = 0;
        for group in marked {
            add(Node::Marks { first }, &mut group.iter().copied().enumerate());
            first += group.len();
        }
        let mut rings = HashMap::new();
        for (part, gadget, joins) in flat.parts() {
            let block = &blocks[&gadget.id()];
            let ring = match rings.entry(gadget.id()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(room) => room.insert(ports_around(block, pitch)?),
            };
            let ports = ring.iter().map(|&port| (port, joins[port]));
            let node = Node::Part { index: part.index(), block, id: gadget.id() };
            add(node, &mut ports.filter(|(_, junction)| degrees[junction.index()] > 1));
        }
        for ends in loose_ends.into_iter().filter(|ends| !ends.is_empty()) {
            schematic.wiring.node(Order::Free, ends);
            schematic.nodes.push(Node::Junction);
        }
        Ok(schematic)
    }

    pub(super) fn embed(&self, meter: &mut Meter) -> Result<Embedding, ReductionError> {
        let bytes = Wiring::bytes_for(self.wiring.wire_count());
        meter.check().and_then(|()| meter.claim_memory(bytes))?;
        let embedding = self.wiring.embed().ok_or(ReductionError::NotPlanar);
        meter.release_memory(bytes);
        embedding
    }
}

//! Going far back in a large room, where breadth-first search stays shallow.
//!
//! Each box has a potential, its distance from one target, which no push lowers by more than one. So the rise
//! of their sum since the solved position is a lower bound. A beam keeps the positions in which that is highest.

use std::cmp::Reverse;

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::{Meter, Rng, StopReason};

use super::rules::ReverseRules;
use crate::Settings;
use crate::distances::Distances;
use crate::moves::{Moves, Position};
use crate::room::Room;

// These shape the seeded output, and can never change.

/// The positions that are kept at each depth.
const WIDTH: usize = 48;
/// It ends after so many depths that do not raise the bound.
const PATIENCE: usize = 12;

/// A start in a room, with a way to the goal.
#[derive(Clone, Debug)]
pub(crate) struct Retreat<const W: usize> {
    pub(crate) room: Room<W>,
    pub(crate) start: Position<W>,
    /// The position after each push.
    pub(crate) path: Vec<Position<W>>,
    pub(crate) lower_bound: u32,
}

/// A position in the beam.
#[derive(Clone, Copy, Debug)]
struct Node<const W: usize> {
    position: Position<W>,
    /// The place, in the layer before, of the position that a push leads to; and the boxes that this push moves.
    next: usize,
    moved: Bitboard<W>,
}

/// Of two starts the one is taken that has more of this. A push that does not raise the bound counts against
/// it, so that the optimum is proved unless a detour pays for itself.
pub(crate) fn merit(lower_bound: u32, pushes: usize) -> i64 {
    3 * i64::from(lower_bound) - 2 * pushes as i64
}

/// The allowed start with the most [`merit`] that the beam comes to.
pub(crate) fn retreat<const W: usize>(
    settings: &Settings,
    moves: Moves,
    room: Room<W>,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Retreat<W>>, StopReason> {
    let rules = ReverseRules { grid: settings.size.grid(), floor: room.floor, moves };
    let rings =
        room.targets.first().into_iter().flat_map(|first| rules.grid.layers(first, room.floor));
    let potentials = Distances::new(
        rules.grid,
        room.floor,
        &Vec::from_iter(rings.map(|ring| ring & room.targets)),
        moves,
    );
    let rise = |boxes| potentials.sum(boxes).saturating_sub(potentials.sum(room.targets));

    let mut known = HashMap::<_, _, FixedState>::from_iter([(room.targets, room.solved().robot)]);
    let root = Node { position: room.solved(), next: 0, moved: Bitboard::EMPTY };
    let (mut layers, mut highest, mut best) = (vec![vec![root]], (0, 0), None);
    while layers.len() <= (highest.1 + PATIENCE).min(settings.max_pushes as usize) {
        let (depth, mut children) = (layers.len(), Vec::new());
        for (next, parent) in layers[depth - 1].iter().enumerate() {
            meter.expand()?;
            rules.earlier(parent.position, &mut |position| {
                // Keeping to one box spares the solution most of its walks.
                let changes_box = parent.moved.is_within(position.boxes);
                let order = (Reverse(rise(position.boxes)), changes_box, rng.next_u64());
                children.push((
                    order,
                    Node { position, next, moved: position.boxes - parent.position.boxes },
                ));
            });
        }
        children.sort_by_key(|&(order, _)| order);
        let if_new = |(_, node): (_, Node<W>)| {
            let cells = known.entry(node.position.boxes).or_insert(Bitboard::EMPTY);
            let robot =
                (!cells.meets(node.position.robot)).then(|| rules.approaches(node.position))?;
            *cells |= robot;
            Some(Node { position: Position { robot, ..node.position }, ..node })
        };
        let layer = Vec::from_iter(children.into_iter().filter_map(if_new).take(WIDTH));
        if let Some(leader) = layer
            .first()
            .map(|leader| rise(leader.position.boxes))
            .filter(|&leader| leader > highest.0)
        {
            highest = (leader, depth);
        }
        let allowed = |node: &Node<W>| {
            Some(Node { position: room.allowed_start(node.position, settings)?, ..*node })
        };
        if let Some(start) = layer.iter().find_map(allowed) {
            let bound = rise(start.position.boxes).div_ceil(moves.longest_row());
            let worth = |&(bound, depth, _): &(u32, usize, Node<W>)| {
                (bound.min(settings.min_pushes), merit(bound, depth))
            };
            best = [(bound, depth, start)].into_iter().chain(best).max_by_key(worth);
        }
        layers.push(layer);
    }
    Ok(best.map(|(lower_bound, depth, Node { position: start, mut next, .. })| {
        let path = layers[..depth].iter().rev().map(|layer| {
            let node = layer[next];
            next = node.next;
            node.position
        });
        Retreat { room, start, path: path.collect(), lower_bound }
    }))
}

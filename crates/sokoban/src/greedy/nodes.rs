//! What a greedy search keeps of the nodes that it has expanded, so as to measure each child from its parent.

use std::borrow::Cow;
use std::sync::Arc;

use puzzlekit_grid::bitboard::{Bitboard, Square};
use puzzlekit_search::{Meter, StateId, StateStore, StopReason};

use super::matching::NarrowMatching;
use crate::board::{MacroMove, Position};
use crate::knowledge::{Directed, Distances};

/// Distances with frozen boxes as walls take as long as many nodes, so a search may ask for only one table in so many
/// nodes, after its first few.
const NODES_PER_TABLE: usize = 32;
const FIRST_TABLES: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Expanded {
    pub(super) id: StateId,
    pub(super) depth: u32,
    pub(super) misplaced: u16,
    /// The Euler number of the free floor, less that of the start.
    pub(super) crowding: i32,
    robot: Square,
    /// The number of its distances.
    table: u32,
    matching_cost: i32,
}

#[derive(Debug)]
pub(super) struct Nodes<'k, const W: usize> {
    tables: &'k Directed<W>,
    /// Where the boxes should go.
    pub(super) target: Bitboard<W>,
    pub(super) list: Vec<Expanded>,
    /// The matching of each of those, end to end.
    matchings: Vec<u16>,
    /// That of the node that was last added or recalled.
    pub(super) matching: NarrowMatching,
    /// Those of the open floor, and then by id those for each set of frozen boxes.
    distances: Vec<Arc<Distances<W>>>,
    frozen_sets: StateStore<Bitboard<W>>,
}

impl<'k, const W: usize> Nodes<'k, W> {
    pub(super) fn new(tables: &'k Directed<W>, target: Bitboard<W>) -> Self {
        let open_floor = match target == tables.board.goals {
            true => Arc::clone(&tables.open_floor),
            false => tables.distances_to(target, tables.board.grid.squares()),
        };
        Self {
            tables,
            target,
            list: Vec::new(),
            matchings: Vec::new(),
            matching: NarrowMatching::new(target.len()),
            distances: vec![open_floor],
            frozen_sets: StateStore::new(),
        }
    }

    #[inline]
    pub(super) fn distances(&self, node: &Expanded) -> &Distances<W> {
        &self.distances[node.table as usize]
    }

    #[inline]
    pub(super) fn misplaced_after(&self, node: &Expanded, action: MacroMove) -> u16 {
        let is_target = |square| u16::from(self.target.contains(square));
        node.misplaced + is_target(action.from) - is_target(action.to)
    }

    /// The goal of the box on `square`, if the matching is that of `node`.
    #[inline]
    pub(super) fn goal_of(&self, node: &Expanded, square: Square) -> Option<usize> {
        self.matching.goal_of(self.distances(node), square, node.robot)
    }

    /// Takes up the matching of the node with this `number`, and gives the goal of the box that `action` moves.
    #[inline]
    fn recall(&mut self, number: u32, action: MacroMove) -> Option<usize> {
        let (node, len) = (self.list[number as usize], self.matching.saved_len());
        self.matching.restore(&self.matchings[number as usize * len..][..len], node.matching_cost);
        self.goal_of(&node, action.from)
    }

    /// How much more the matching costs after `action` than its lower bound says; `None` if there is none.
    pub(super) fn shortfall(&mut self, number: u32, action: MacroMove) -> Option<i32> {
        let goal = self.recall(number, action)?;
        let distances = &self.distances[self.list[number as usize].table as usize];
        let (bound, _) = self.matching.at_least_after(distances, goal, action)?;
        Some(self.matching.cost_after(distances, goal, action)? - bound)
    }

    /// Adds the state `id`, which is a start or one `step` from the node with that number; `None` if it is dead.
    pub(super) fn add(
        &mut self,
        id: StateId,
        position: &Position<W>,
        step: Option<(u32, MacroMove)>,
        meter: &mut Meter,
    ) -> Result<Option<Expanded>, StopReason> {
        let (board, robot) = (&self.tables.board, position.robot());
        let mut node = match step {
            Some((number, action)) => {
                let parent = &self.list[number as usize];
                let free = (board.grid.squares() - position.boxes).with(action.to);
                let change =
                    board.euler_share(action.from, &free) - board.euler_share(action.to, &free);
                let (depth, misplaced) = (parent.depth + 1, self.misplaced_after(parent, action));
                Expanded {
                    id,
                    robot,
                    depth,
                    misplaced,
                    crowding: parent.crowding + change,
                    ..*parent
                }
            }
            None => {
                let misplaced = (position.boxes - self.target).len() as u16;
                Expanded { id, robot, depth: 0, misplaced, crowding: 0, table: 0, matching_cost: 0 }
            }
        };
        let inherited = node.table;
        if step.is_none_or(|(_, action)| !board.is_loose(action.to, position.boxes)) {
            let Some(table) = self.table_for(position, inherited, meter)? else { return Ok(None) };
            node.table = table;
        }
        let matched = match step.filter(|_| node.table == inherited) {
            Some((number, action)) => self.recall(number, action).and_then(|goal| {
                self.matching.play(&self.distances[inherited as usize], goal, action)
            }),
            None => self.matching.solve(&self.distances[node.table as usize], position),
        };
        if matched.is_none() {
            return Ok(None);
        }
        node.matching_cost = self.matching.cost();
        meter.push(&mut self.list, node)?;
        meter.make_room(&mut self.matchings, self.matching.saved_len())?;
        self.matching.save(&mut self.matchings);
        Ok(Some(node))
    }

    /// The number of the distances for `position`, whose parent had those numbered `inherited`; `None` if it is frozen.
    fn table_for(
        &mut self,
        position: &Position<W>,
        inherited: u32,
        meter: &mut Meter,
    ) -> Result<Option<u32>, StopReason> {
        let (tables, frozen) = (self.tables, self.tables.board.frozen(position.boxes));
        let known = self.frozen_sets.find(&frozen).map(|id| id.index() as u32 + 1);
        let has_too_many = self.distances.len() > FIRST_TABLES + self.list.len() / NODES_PER_TABLE;
        if frozen.is_empty() || known.is_some() || has_too_many {
            return Ok(known.or(Some(inherited)));
        }
        let distances = match self.target == tables.board.goals {
            true => tables.distances(position).map(Cow::into_owned),
            false => {
                Some(tables.distances_to(self.target, tables.board.keeping(position, frozen).reach))
            }
        };
        let Some(distances) = distances else { return Ok(None) };
        self.frozen_sets.insert(&frozen, distances.heap_bytes(), meter)?;
        self.distances.push(distances);
        Ok(Some(self.distances.len() as u32 - 1))
    }
}

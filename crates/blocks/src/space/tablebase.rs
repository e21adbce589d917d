//! Retrograde analysis: the exact distance of every position to the goal.
//!
//! Each placement of the boxes that can be solved is stored once, with a row of distances, one for each cell of the robot.
//! So a walk costs no hashing, and where walking is free it needs only the row. One breadth-first search from the goals
//! counts the moves, and notes the other steps that it meets; a second one counts the pushes.

use puzzlekit_grid::{Cell, Direction};
use puzzlekit_search::{Arrival, Budget, Cost, Meter, StateStore, StopReason};
use smallvec::SmallVec;

use super::{Move, Position, Puzzle, goals};
use crate::rules::{legal_steps, reverse};
use crate::{Level, RuleSet, Step, Walking};

/// In place of a distance: the position cannot be solved; or there is a box on the robot's cell.
const LOST: u16 = u16::MAX;
const BOX: u16 = LOST - 1;
/// Where the robot of a stored placement is.
const NOWHERE: Cell = Cell::new(0);

/// The fewest moves and the fewest pushes from every position of a small level, under its own rules.
///
/// ```
/// use puzzlekit_blocks::{Level, Tablebase};
/// use puzzlekit_search::{Budget, Cost};
///
/// let level: Level = "#######\n#@ $. #\n#######".parse()?;
/// let table = Tablebase::new(&level, &Budget::unlimited())?;
/// let start = table.puzzle().start();
/// assert_eq!((table.moves(&start), table.pushes(&start)), (Cost::new(2), Cost::ONE));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tablebase {
    puzzle: Puzzle,
    /// The interior, in order, and for each cell its place in that.
    cells: Vec<Cell>,
    columns: Vec<u32>,
    placements: StateStore<Position>,
    /// By slot: a row for each placement, and a column for each cell.
    moves: Vec<u16>,
    pushes: Vec<u16>,
}

/// A position in the table.
#[derive(Clone, Copy)]
struct Slot {
    /// Where its row starts.
    row: u32,
    column: u32,
}

impl Slot {
    fn index(self) -> usize {
        (self.row + self.column) as usize
    }
}

/// A neighbour of a cell, from which the robot can come by going `way`; and the neighbour `ahead` of it then.
#[derive(Clone, Copy)]
struct Approach {
    from: u32,
    way: Direction,
    ahead: Option<u32>,
}

/// A step into a position, by where it comes from.
#[derive(Clone, Copy)]
enum Edge {
    Walk(Slot),
    Push(Slot),
}

/// The steps into each position that can be solved.
#[derive(Default)]
struct ReverseGraph {
    /// By column.
    approaches: Vec<SmallVec<[Approach; 4]>>,
    /// If so, walks are not among the edges.
    walks_freely: bool,
    /// The positions in the order in which they were met, the goals first.
    order: Vec<Slot>,
    goals: usize,
    edges: Vec<Edge>,
    /// For each of `order`, where its edges end.
    ends: Vec<u32>,
}

impl ReverseGraph {
    fn edges_into(&self, number: usize) -> &[Edge] {
        let first = number.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.edges[first as usize..self.ends[number] as usize]
    }
}

impl Tablebase {
    /// The table of `level`. Each position that can be solved counts as a node.
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn new(level: &Level, budget: &Budget) -> Result<Self, StopReason> {
        let meter = &mut budget.start();
        meter.claim_memory(Puzzle::table_bytes(level.layout()))?;
        let cells = Vec::from_iter(level.interior().iter());
        let mut columns = meter.filled(u32::MAX, level.shape().cell_count())?;
        (0..).zip(&cells).for_each(|(column, cell)| columns[cell.index()] = column);
        let (puzzle, placements) = (Puzzle::new(level), StateStore::new());
        let mut table =
            Self { puzzle, cells, columns, placements, moves: Vec::new(), pushes: Vec::new() };
        let graph = table.count_moves(meter)?;
        table.count_pushes(&graph, meter)?;
        table.moves.shrink_to_fit();
        Ok(table)
    }

    /// The puzzle whose positions it knows.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The fewest moves that solve `position`; infinite if it is lost.
    pub fn moves(&self, position: &Position) -> Cost {
        self.read(&self.moves, position)
    }

    /// The fewest pushes, likewise.
    pub fn pushes(&self, position: &Position) -> Cost {
        self.read(&self.pushes, position)
    }

    /// Each legal step in `position`, with the fewest moves that are left after it.
    pub fn moves_after(&self, position: &Position) -> Vec<(Step, Cost)> {
        let scene = self.puzzle.scene(position);
        let after = |(step, effect)| {
            let mut next = position.clone();
            self.puzzle.carry_out(&mut next, &effect);
            (step, self.moves(&next))
        };
        legal_steps(self.puzzle.rules(), &scene, position.robot()).map(after).collect()
    }

    fn read(&self, distances: &[u16], position: &Position) -> Cost {
        let row = self.placements.find(&position.clone().with_robot(NOWHERE));
        let column =
            self.columns.get(position.robot().index()).filter(|&&column| column != u32::MAX);
        let distance = row
            .zip(column)
            .map(|(row, &column)| distances[row.index() * self.cells.len() + column as usize]);
        distance
            .filter(|&distance| distance < BOX)
            .map_or(Cost::INFINITE, |distance| u32::from(distance).into())
    }

    fn column(&self, cell: Cell) -> u32 {
        self.columns[cell.index()]
    }

    /// The slot of `position`, for whose placement a row is added if there is none.
    fn slot(&mut self, mut position: Position, meter: &mut Meter) -> Result<Slot, StopReason> {
        let column = self.column(position.robot());
        position.set_robot(NOWHERE);
        let arrival = self.placements.insert(&position, position.heap_bytes(), meter)?;
        let row = arrival.id().index() * self.cells.len();
        if let Arrival::New(_) = arrival {
            u32::try_from(row + self.cells.len()).map_err(|_| StopReason::MemoryLimit)?;
            meter.make_room(&mut self.moves, self.cells.len())?;
            self.moves.resize(row + self.cells.len(), LOST);
            for (cell, _) in self.puzzle.boxes(&position) {
                // A box outside the interior has no column.
                if let Some(distance) =
                    self.moves[row..].get_mut(self.columns[cell.index()] as usize)
                {
                    *distance = BOX;
                }
            }
        }
        Ok(Slot { row: row as u32, column })
    }

    fn graph_of_goals(
        &mut self,
        puzzle: &Puzzle,
        meter: &mut Meter,
    ) -> Result<ReverseGraph, StopReason> {
        let approaches = |&cell: &Cell| {
            let approach = |(back, from): (Direction, Cell)| {
                let ahead =
                    puzzle.floor().step(cell, back.opposite()).map(|ahead| self.column(ahead));
                Approach { from: self.column(from), way: back.opposite(), ahead }
            };
            puzzle.floor().steps(cell).map(approach).collect()
        };
        meter.claim_memory(self.cells.len() * size_of::<SmallVec<[Approach; 4]>>())?;
        let (approaches, walks_freely) = (
            self.cells.iter().map(approaches).collect(),
            puzzle.rules().walking() == Walking::Free,
        );
        let mut graph = ReverseGraph { approaches, walks_freely, ..ReverseGraph::default() };
        for goal in goals::placements(puzzle).flat_map(|boxes| goals::with_robots(puzzle, boxes)) {
            meter.expand()?;
            let slot = self.slot(goal, meter)?;
            self.moves[slot.index()] = 0;
            meter.push(&mut graph.order, slot)?;
        }
        Ok(ReverseGraph { goals: graph.order.len(), ..graph })
    }

    fn count_moves(&mut self, meter: &mut Meter) -> Result<ReverseGraph, StopReason> {
        let puzzle = &self.puzzle.clone();
        let (mut graph, mobility) =
            (self.graph_of_goals(puzzle, meter)?, puzzle.rules().known_mobility());
        let (pushes, pulls) = (mobility.push_limit().is_some(), mobility.pull_limit().is_some());
        let asks_always = mobility.slides() || !graph.walks_freely;
        while let Some(&slot) = graph.order.get(graph.ends.len()) {
            if graph.ends.len() >= graph.goals {
                meter.expand()?;
            }
            let distance = Some(self.moves[slot.index()] + 1)
                .filter(|&next| next < BOX)
                .ok_or(StopReason::CostOverflow)?;
            let first = graph.edges.len();
            for &Approach { from, way, ahead } in &graph.approaches[slot.column as usize] {
                let (from, row) =
                    (Slot { column: from, ..slot }, &mut self.moves[slot.row as usize..]);
                let behind = row[from.column as usize];
                if behind == LOST && graph.walks_freely {
                    row[from.column as usize] = distance;
                    meter.push(&mut graph.order, from)?;
                }
                // Unless boxes slide, what was moved is still next to the robot.
                let is_by_a_box = if behind == BOX {
                    pulls
                } else {
                    pushes && ahead.is_some_and(|ahead| row[ahead as usize] == BOX)
                };
                if asks_always || is_by_a_box {
                    self.list_edges(puzzle, slot, way, &mut graph.edges, meter)?;
                }
            }
            meter.push(
                &mut graph.ends,
                u32::try_from(graph.edges.len()).map_err(|_| StopReason::MemoryLimit)?,
            )?;
            for &(Edge::Walk(from) | Edge::Push(from)) in &graph.edges[first..] {
                if self.moves[from.index()] == LOST {
                    self.moves[from.index()] = distance;
                    meter.push(&mut graph.order, from)?;
                }
            }
        }
        Ok(graph)
    }

    /// Asks the rules for the steps in `way` that lead into `slot`, other than free walks.
    fn list_edges(
        &mut self,
        puzzle: &Puzzle,
        slot: Slot,
        way: Direction,
        edges: &mut Vec<Edge>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let (rules, robot) = (*puzzle.rules(), self.cells[slot.column as usize]);
        let placement = &self.placements.states()[slot.row as usize / self.cells.len()];
        let (scene, mut earlier) = (puzzle.scene(placement), SmallVec::<[Position; 1]>::new());
        if rules.walking() != Walking::Free
            && let Some(walk) = reverse::walk_into(rules, &scene, robot, way)
        {
            meter.push(edges, Edge::Walk(Slot { column: self.column(walk.from), ..slot }))?;
        }
        reverse::box_moves_into(rules, &scene, robot, way, |cause| {
            let mut before = placement.clone();
            puzzle.revert(&mut before, Move::of_cause(cause));
            earlier.push(before);
        });
        drop(scene);
        for before in earlier {
            let from = self.slot(before, meter)?;
            meter.push(edges, Edge::Push(from))?;
        }
        Ok(())
    }

    /// A search in which walks are free: each layer is closed under them before the next begins.
    fn count_pushes(&mut self, graph: &ReverseGraph, meter: &mut Meter) -> Result<(), StopReason> {
        let mut numbers = meter.filled(0_u32, self.moves.len())?;
        (0..).zip(&graph.order).for_each(|(number, slot)| numbers[slot.index()] = number);
        meter.claim_memory(size_of_val(&self.moves[..]))?;
        self.pushes =
            self.moves.iter().map(|&moves| if moves == BOX { BOX } else { LOST }).collect();
        let (mut layer, mut next, mut distance) =
            (Vec::new(), graph.order[..graph.goals].to_vec(), 0);
        while !next.is_empty() {
            meter.check()?;
            meter.make_room(&mut layer, graph.order.len())?;
            let mut reach = |slot: Slot, layer: &mut Vec<Slot>| {
                if self.pushes[slot.index()] == LOST {
                    self.pushes[slot.index()] = distance;
                    layer.push(slot);
                }
            };
            next.drain(..).for_each(|slot| reach(slot, &mut layer));
            while let Some(slot) = layer.pop() {
                if graph.walks_freely {
                    graph.approaches[slot.column as usize].iter().for_each(|approach| {
                        reach(Slot { column: approach.from, ..slot }, &mut layer)
                    });
                }
                for &edge in graph.edges_into(numbers[slot.index()] as usize) {
                    match edge {
                        Edge::Walk(from) => reach(from, &mut layer),
                        Edge::Push(from) => meter.push(&mut next, from)?,
                    }
                }
            }
            distance += 1;
        }
        Ok(())
    }
}

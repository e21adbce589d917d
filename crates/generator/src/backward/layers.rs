//! Breadth-first search from the solved room.
//!
//! For each placing of the boxes, a table has the robot's cells whose distance from the goal is
//! known. So a position seen before is recognised without a flood fill, also under forced pulls,
//! where walks cannot be taken back and the robot's floor does not fall into regions.

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::{Meter, StopReason};

use super::rules::ReverseRules;
use crate::moves::Position;

/// The robot's cells, by the cells of the boxes.
type Table<const W: usize> = HashMap<Bitboard<W>, Bitboard<W>, FixedState>;

/// What one layer is farther from the goal by than the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Push,
    /// The same, and it notes the positions that have several shortest solutions.
    CountedPush,
    Move,
}

/// The positions of one room by their distance from the goal. It searches one room after another in the same memory.
#[derive(Default)]
pub(super) struct Layers<const W: usize> {
    known: Table<W>,
    /// Those of the layer that is being made.
    newest: Table<W>,
    ambiguous: Table<W>,
    /// Every position, in order of depth, and where each depth starts.
    queue: Vec<Position<W>>,
    starts: Vec<usize>,
}

impl<const W: usize> Layers<W> {
    /// Searches up to `most_depth`, or until it has `positions`. A depth that is cut short is still exact, since all before it are complete.
    pub(super) fn search(
        &mut self,
        rules: &ReverseRules<W>,
        solved: Position<W>,
        unit: Unit,
        (most_depth, positions): (u32, usize),
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        self.known.clear();
        self.ambiguous.clear();
        self.known.insert(solved.boxes, solved.robot);
        self.queue.splice(.., [solved]);
        self.starts.splice(.., [0, 1]);
        for depth in 0..most_depth as usize {
            self.newest.clear();
            let layer = self.starts[depth]..self.starts[depth + 1];
            for index in layer.clone() {
                if self.queue.len() >= positions {
                    // The ways into the unfinished layer have not all been seen.
                    self.newest
                        .drain()
                        .for_each(|(boxes, cells)| *cells_of(&mut self.ambiguous, boxes) |= cells);
                    break;
                }
                meter.expand()?;
                self.expand(rules, self.queue[index], unit);
            }
            if self.queue.len() == layer.end {
                break;
            }
            self.starts.push(self.queue.len());
        }
        Ok(())
    }

    #[inline(always)]
    fn expand(&mut self, rules: &ReverseRules<W>, now: Position<W>, unit: Unit) {
        let inherits = unit == Unit::CountedPush && self.with_one_solution(now) != now.robot;
        let Self { known, newest, ambiguous, queue, .. } = self;
        let mut reach = |before: Position<W>| {
            let cells = cells_of(known, before.boxes);
            if unit == Unit::CountedPush {
                let newest = cells_of(newest, before.boxes);
                if !(*cells - *newest).meets(before.robot) {
                    let all = rules.approaches(before) - (*cells - *newest);
                    *cells_of(ambiguous, before.boxes) |=
                        if inherits { all } else { all & *newest };
                    *newest |= all;
                }
            }
            if !before.robot.is_within(*cells) {
                let robot =
                    if unit == Unit::Move { before.robot } else { rules.approaches(before) }
                        - *cells;
                *cells |= robot;
                queue.push(Position { robot, ..before });
            }
        };
        rules.earlier(now, &mut reach);
        if unit == Unit::Move {
            reach(Position { robot: rules.before_a_walk(now), ..now });
        }
    }

    /// The depths from the deepest down to one, each with its positions.
    pub(super) fn deepest_first(&self) -> impl Iterator<Item = (u32, &[Position<W>])> {
        let layers = self.starts.windows(2).enumerate().skip(1).rev();
        layers.map(|(depth, ends)| (depth as u32, &self.queue[ends[0]..ends[1]]))
    }

    /// After a search by [`Unit::CountedPush`]: those of the robot's cells from which one solution has the fewest pushes.
    pub(super) fn with_one_solution(&self, Position { boxes, robot }: Position<W>) -> Bitboard<W> {
        let cells = |table: &Table<W>| table.get(&boxes).copied().unwrap_or(Bitboard::EMPTY);
        robot & (cells(&self.known) - cells(&self.ambiguous))
    }
}

#[inline(always)]
fn cells_of<const W: usize>(table: &mut Table<W>, boxes: Bitboard<W>) -> &mut Bitboard<W> {
    table.entry(boxes).or_insert(Bitboard::EMPTY)
}

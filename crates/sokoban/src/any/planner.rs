//! Finds an order for filling the goals, by emptying them in the other direction of time.
//!
//! A box is taken off the board once it gets to a square that boxes come from, so the search is
//! small, and sees only how the boxes near the goals hinder each other.

use puzzlekit_search::portfolio::{Appraisal, Candidate, FeatureSpace, Fess, Turn};
use puzzlekit_search::{Meter, StopReason};

use super::rank;
use crate::board::{Bits, Board, Clutter, Haul, Hauler, Position, Square, View};

/// Where a box leaves the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exits {
    /// On each starting square once.
    EachStart,
    /// On the starting squares of the largest group that can trade boxes, any number of times.
    Basin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Unpacking<const W: usize> {
    position: Position<W>,
    exits: Bits<W>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Features {
    boxes: u16,
    packed: u16,
    clutter: Clutter,
}

struct Planner<const W: usize> {
    /// The board on which goals are emptied.
    board: Board<W>,
    /// The board on which they are filled.
    filling: Board<W>,
    exits: Exits,
    hauler: Hauler<W>,
    /// By square, how far it is from the squares to empty.
    remoteness: Vec<u16>,
    /// By square, how far it is from the exits.
    depth: Vec<u16>,
    seed: u64,
}

/// The boxes in place at each stage of filling the goals of `board`. If `nodes` are too few for a
/// whole plan, the first stage is not empty.
pub(crate) fn packing_order<const W: usize>(
    board: &Board<W>,
    exits: Exits,
    seed: u64,
    nodes: u64,
    meter: &mut Meter,
) -> Result<Vec<Bits<W>>, StopReason> {
    let reversed = board.reversed();
    let squares = match exits {
        Exits::EachStart => board.starts,
        Exits::Basin => basin(board),
    };
    let mut planner = Planner {
        board: reversed,
        filling: *board,
        exits,
        hauler: Hauler::new(&reversed),
        remoteness: board.layers(board.goals),
        depth: reversed.layers(squares),
        seed,
    };
    let openings = reversed.openings().into_iter();
    let mut search =
        Fess::new(openings.map(|view| Unpacking { position: view.position(), exits: squares }));
    let held = meter.held_memory();
    let turn = search.advance(&mut planner, nodes, meter);
    meter.hold_memory(held)?;
    let end = match turn? {
        Turn::Found(end) => Some(end),
        _ => search.best().map(|(&best, _)| best),
    };
    let Some(end) = end else { return Ok(vec![board.goals]) };
    let path = search.path_to(&end).unwrap_or_default();
    let states = std::iter::once(end).chain(path.into_iter().rev().map(|(state, _)| state));
    Ok(states.map(|state| state.position.boxes).collect())
}

/// The starting squares that the most boxes can be brought to without crossing a goal.
fn basin<const W: usize>(board: &Board<W>) -> Bits<W> {
    let (starts, free) = (board.starts - board.goals, board.grid.floor - board.goals);
    let supply = |square: Square| (board.feeders(Bits::of(square), free) & starts).len();
    let supplies: Vec<_> = starts.into_iter().map(|square| (square, supply(square))).collect();
    let Some(&(best, _)) = supplies.iter().max_by_key(|(_, supply)| supply) else { return starts };
    let most = supply(best);
    let group = board.feeders(Bits::of(best), free);
    let is_rich =
        |&&(square, supply): &&(Square, usize)| group.contains(square) && supply * 4 >= most * 3;
    supplies.iter().filter(is_rich).map(|&(square, _)| square).collect()
}

impl<const W: usize> Planner<W> {
    fn features(&self, boxes: Bits<W>, clutter: Clutter) -> Features {
        let packed = (boxes & self.board.starts).len() as u16;
        Features { boxes: boxes.len() as u16, packed, clutter }
    }

    /// The squares from which a box can still get to an exit.
    fn live(&self, state: &Unpacking<W>) -> Bits<W> {
        self.board.feeders(state.exits, self.board.grid.floor)
    }
}

impl<const W: usize> FeatureSpace for Planner<W> {
    type State = Unpacking<W>;
    type Action = Haul;
    type Features = Features;

    fn appraise(&mut self, state: &Unpacking<W>) -> Appraisal<Features> {
        let boxes = state.position.boxes;
        if boxes.is_empty() {
            return Appraisal::Goal;
        }
        if self.exits == Exits::EachStart {
            let floor = self.board.grid.floor;
            let served = self.filling.feeders(boxes, floor);
            if !boxes.is_within(self.live(state)) || !state.exits.is_within(served) {
                return Appraisal::Dead;
            }
        }
        let clutter = self.hauler.survey(&self.board.view(&state.position));
        Appraisal::Live(self.features(boxes, clutter))
    }

    fn list_actions(&mut self, state: &Unpacking<W>, moves: &mut Vec<Candidate<Haul>>) {
        let view = self.board.view(&state.position);
        let clutter = self.hauler.survey(&view);
        let now = self.features(view.boxes, clutter);
        let mut advice = [None::<(u64, usize)>; 4];
        let mut offer = |haul: Haul, next: Features, tie: u16| {
            let Clutter { regions, closed_loops } = next.clutter;
            let tie =
                if self.seed == 0 { tie } else { tie.saturating_add(haul.noise(self.seed) >> 6) };
            let rank = rank([next.boxes, next.packed, regions, closed_loops], tie);
            let improves = [
                next.boxes < now.boxes,
                next.boxes == now.boxes && next.packed < now.packed,
                next.boxes == now.boxes && regions < clutter.regions,
                next.boxes == now.boxes && next.clutter < clutter && regions == clutter.regions,
            ];
            for (best, _) in advice.iter_mut().zip(improves).filter(|(_, improves)| *improves) {
                *best =
                    Some(best.map_or((rank, moves.len()), |best| best.min((rank, moves.len()))));
            }
            moves.push(Candidate::new(haul, rank));
        };
        let boxes = self.board.shoves(&view).boxes() | (view.boxes & state.exits);
        for from in self.hauler.queue(boxes, |square| self.depth[square.index()]) {
            let (prospects, lifted) = self.hauler.hauls(&view, from, self.board.live);
            let packed = now.packed - u16::from(self.board.starts.contains(from));
            let gone = Features { boxes: now.boxes - 1, packed, clutter: lifted };
            if state.exits.contains(from) {
                offer(Haul { from, to: from, robot: state.position.robot }, gone, u16::MAX);
            }
            for prospect in prospects {
                let to = prospect.haul.to;
                let nearness = 255u16.saturating_sub(self.remoteness[to.index()]);
                if state.exits.contains(to) {
                    offer(prospect.haul, gone, self.depth[from.index()].min(255) << 8 | nearness);
                } else {
                    let packed = packed + u16::from(self.board.starts.contains(to));
                    offer(
                        prospect.haul,
                        Features { packed, clutter: prospect.clutter, ..now },
                        nearness,
                    );
                }
            }
        }
        advice.into_iter().flatten().for_each(|(_, index)| moves[index] = moves[index].advised());
    }

    fn play(&mut self, state: &Unpacking<W>, haul: Haul) -> Unpacking<W> {
        let (mut position, mut exits) = (haul.moved(state.position.boxes), state.exits);
        if exits.contains(haul.to) {
            position.boxes = position.boxes.without(haul.to);
            if self.exits == Exits::EachStart {
                exits = exits.without(haul.to);
            }
        }
        let view: View<W> = self.board.view(&position);
        Unpacking { position: view.position(), exits }
    }
}

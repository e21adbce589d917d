//! The walks back from pushes, as a bound on moves.
//!
//! Take a square deep among the targets. The robot ends near it, so for each step that it makes towards that square, but for its
//! first way there, it must make one away. Then a push towards the square costs two moves, and a push away from it none. The prices of the
//! start's matching under those costs give each box a potential, and the robot's is minus its distance from the square. No move
//! lowers their sum by more than one.

use std::collections::VecDeque;

use puzzlekit_grid::bitboard::{Bitboard, DIRECTIONS, Square, back};
use puzzlekit_heuristics::matching::Assignment;
use puzzlekit_search::{Cost, Guarantee, Heuristic};

use crate::board::{Board, ExactPosition, Mode};
use crate::domain::Walks;
use crate::knowledge::Knowledge;

/// A bound on moves that counts the walks back from pushes: about twice the pushes, where the boxes all go one way. Consistent.
/// [`WalkBound`](super::WalkBound) joins it to a bound on pushes.
///
/// ```
/// use puzzlekit_blocks::Metric;
/// use puzzlekit_search::Heuristic;
/// use puzzlekit_sokoban::{Knowledge, bound::ReturnTripBound, domain::Walks};
///
/// // The best solution has eight pushes, and a walk of five back to the second box.
/// let knowledge = Knowledge::<1>::new(&"########\n#@$   .#\n# $   .#\n########".parse()?)?;
/// let walks = Walks::new(&knowledge, Metric::Moves);
/// assert_eq!(ReturnTripBound::new(&knowledge).estimate(&walks, &knowledge.exact_start()).get(), 11);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ReturnTripBound {
    /// By square, the potentials of a box and of the robot.
    potentials: Vec<[i32; 2]>,
    /// Their sum at the start, and the greatest in a solved position.
    at_start: i32,
    at_end: i32,
}

/// By square, the cost of bringing a lone box to `goal`, where `distances` are those from the chosen square.
fn costs_to<const W: usize>(board: &Board<W>, distances: &[i32], goal: Square) -> Vec<u32> {
    let (grid, mut costs) = (&board.grid, vec![Assignment::FORBIDDEN; distances.len()]);
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((square, cost)) = queue.pop_front() {
        if cost >= costs[square.index()] {
            continue;
        }
        costs[square.index()] = cost;
        for side in DIRECTIONS.map(back) {
            let from = grid.step(square, side);
            let stand = grid.step(from, side);
            match grid.squares().contains(from) && grid.squares().contains(stand) {
                true if distances[from.index()] < distances[stand.index()] => {
                    queue.push_back((from, cost + 2))
                }
                true => queue.push_front((from, cost)),
                false => {}
            }
        }
    }
    costs
}

impl ReturnTripBound {
    /// The bound for this level.
    pub fn new<const W: usize>(knowledge: &Knowledge<W>) -> Self {
        let board = &knowledge.tables(Mode::Push).board;
        let distances_from = |centre| {
            let mut distances = vec![0; Bitboard::<W>::SQUARES];
            for (distance, layer) in (0..).zip(board.grid.layers(centre, board.grid.squares())) {
                layer.into_iter().for_each(|square| distances[square.index()] = distance);
            }
            distances
        };
        let total = |set: Bitboard<W>, distances: &[i32]| {
            set.into_iter().map(|at| distances[at.index()]).sum::<i32>()
        };
        let deepest = board
            .goals
            .into_iter()
            .map(distances_from)
            .max_by_key(|from| total(board.starts, from) - total(board.goals, from));
        let distances = deepest.unwrap_or_else(|| distances_from(board.robot));

        let by_goal =
            Vec::from_iter(board.goals.into_iter().map(|goal| costs_to(board, &distances, goal)));
        let rows = Vec::from_iter(
            (0..distances.len())
                .map(|square| Vec::from_iter(by_goal.iter().map(|costs| costs[square]))),
        );
        let starts = Vec::from_iter(board.starts);
        let matching = Assignment::new(by_goal.len(), |number| {
            starts.get(number).map_or(&[][..], |at| &rows[at.index()])
        });
        // Any prices give a bound. A box that can get to no goal is for other bounds to see.
        let potential = |(row, distance): (&Vec<u32>, &i32)| {
            [matching.potential(row).unwrap_or(0) as i32, -distance]
        };
        let mut bound = Self {
            potentials: rows.iter().zip(&distances).map(potential).collect(),
            at_start: 0,
            at_end: 0,
        };
        let ends = (board.grid.around(board.goals) & (board.grid.squares() - board.goals))
            .with(board.robot);
        bound.at_start = bound.potential(&board.start());
        bound.at_end = ends
            .into_iter()
            .map(|robot| bound.potential(&ExactPosition { boxes: board.goals, robot }))
            .max()
            .unwrap_or(0);
        bound
    }

    #[inline]
    fn potential<const W: usize>(&self, exact: &ExactPosition<W>) -> i32 {
        let of = |square: Square| self.potentials.get(square.index()).copied().unwrap_or_default();
        exact.boxes.into_iter().map(|square| of(square)[0]).sum::<i32>() + of(exact.robot)[1]
    }

    /// The moves from `exact` to the end that play in `mode` leads to.
    #[inline]
    pub(super) fn moves<const W: usize>(&self, mode: Mode, exact: &ExactPosition<W>) -> u64 {
        let moves = match mode {
            Mode::Push => self.potential(exact) - self.at_end,
            Mode::Pull => self.at_start - self.potential(exact),
        };
        moves.max(0) as u64
    }
}

impl<'k, const W: usize> Heuristic<Walks<'k, W>> for ReturnTripBound {
    type Memo = Cost;

    #[inline]
    fn init(&self, walks: &Walks<'k, W>, exact: &ExactPosition<W>) -> Cost {
        match exact.boxes.is_within(walks.board.live) {
            true => walks.metric.cost(0, self.moves(walks.board.mode, exact)),
            false => Cost::INFINITE,
        }
    }

    #[inline]
    fn value(&self, memo: &Cost) -> Cost {
        *memo
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

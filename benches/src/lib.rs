//! What the benchmarks share: the `pathfinding` crate on the 15-puzzle, which is both the peer of
//! the generic algorithms and the yardstick of every figure.

use puzzlekit::tiles::Board;

/// A 15-puzzle with the goal `first`, written for `pathfinding` as carefully as its interface
/// allows: it carries its Manhattan distance, and makes successors without allocating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PeerBoard {
    tiles: [u8; 16],
    blank: u8,
    manhattan: u8,
}

const NOWHERE: u8 = u8::MAX;

/// Up, left, right and down from each cell.
const NEIGHBORS: [[u8; 4]; 16] = {
    let mut table = [[NOWHERE; 4]; 16];
    let mut cell = 0;
    while cell < 16 {
        let mut count = 0;
        let candidates = [
            (cell >= 4, cell as i8 - 4),
            (cell % 4 > 0, cell as i8 - 1),
            (cell % 4 < 3, cell as i8 + 1),
            (cell < 12, cell as i8 + 4),
        ];
        let mut way = 0;
        while way < 4 {
            if candidates[way].0 {
                table[cell][count] = candidates[way].1 as u8;
                count += 1;
            }
            way += 1;
        }
        cell += 1;
    }
    table
};

fn distance(tile: u8, cell: u8) -> u8 {
    (tile / 4).abs_diff(cell / 4) + (tile % 4).abs_diff(cell % 4)
}

impl PeerBoard {
    /// The peer's form of `board`; `None` unless it is 4×4.
    pub fn new(board: &Board) -> Option<Self> {
        let numbers: Vec<u8> = board.numbers().map(|number| number as u8).collect();
        let tiles = <[u8; 16]>::try_from(numbers).ok().filter(|_| board.size().width() == 4)?;
        let manhattan = (0..)
            .zip(tiles)
            .filter(|&(_, tile)| tile != 0)
            .map(|(cell, tile)| distance(tile, cell))
            .sum();
        Some(Self { tiles, blank: board.blank().get() as u8, manhattan })
    }

    fn successors(&self) -> impl Iterator<Item = (Self, u32)> + use<> {
        let parent = *self;
        NEIGHBORS[usize::from(self.blank)].into_iter().take_while(|&cell| cell != NOWHERE).map(
            move |cell| {
                let mut child = parent;
                let tile = std::mem::take(&mut child.tiles[usize::from(cell)]);
                child.tiles[usize::from(parent.blank)] = tile;
                child.blank = cell;
                child.manhattan =
                    parent.manhattan + distance(tile, parent.blank) - distance(tile, cell);
                (child, 1)
            },
        )
    }

    /// The fewest moves, by `pathfinding`'s IDA*.
    pub fn ida_star(&self) -> Option<u32> {
        let found = pathfinding::prelude::idastar(
            self,
            Self::successors,
            |b| b.manhattan.into(),
            |b| b.manhattan == 0,
        );
        found.map(|(_, moves)| moves)
    }

    /// The fewest moves, by `pathfinding`'s A*.
    pub fn a_star(&self) -> Option<u32> {
        let found = pathfinding::prelude::astar(
            self,
            Self::successors,
            |b| b.manhattan.into(),
            |b| b.manhattan == 0,
        );
        found.map(|(_, moves)| moves)
    }

    /// The fewest moves, by `pathfinding`'s breadth-first search.
    pub fn bfs(&self) -> Option<u32> {
        let successors = |board: &Self| board.successors().map(|(child, _)| child);
        pathfinding::prelude::bfs(self, successors, |b| b.manhattan == 0)
            .map(|path| path.len() as u32 - 1)
    }
}

/// A board that `moves` random moves lead to from `goal`, so that weak methods can solve it too.
pub fn random_walk(goal: &Board, moves: usize, stream: u64) -> Board {
    Board::walk(goal, moves, &mut puzzlekit::search::Rng::new("benchmarks", stream))
}

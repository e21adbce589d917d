//! The two grids of classes that the network reads, and all the features of a board.
//!
//! The primal grid has each tile's class on its cell, and the dual one on its home. Both lie in one
//! list, framed by the outside, so that a neighbour is always at a fixed step.

use puzzlekit_grid::{Cell, Shape};
use puzzlekit_search::{Piece, Placement};

use super::tuples::{self, Class, Feature, OFFSETS, SQUARES, Vector, View};
use crate::TileGoal;

/// The cells of outside round a grid.
const FRAME: usize = 1;

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) goal: TileGoal,
    stride: usize,
    /// The length of one grid.
    len: usize,
}

impl Layout {
    pub(super) fn new(goal: &TileGoal) -> Self {
        let stride = goal.shape.width() as usize + FRAME;
        let len = (goal.shape.height() as usize + 2 * FRAME) * stride + FRAME;

        Self { goal: goal.clone(), stride, len }
    }

    pub(super) fn bytes(&self) -> usize {
        2 * self.len * size_of::<Class>()
    }

    pub(super) fn place(&self, view: View, cell: Cell) -> usize {
        let [x, y] = vector(self.goal.shape, cell).map(|coordinate| coordinate as usize + FRAME);
        view as usize * self.len + y * self.stride + x
    }

    /// The classes at each offset from `place`.
    #[inline(always)]
    pub(super) fn neighbors(&self, grids: &[Class], place: usize) -> [Class; OFFSETS.len()] {
        let row = |middle: usize| &grids[middle - 1..middle + 2];
        let rows = [row(place - self.stride), row(place), row(place + self.stride)];
        std::array::from_fn(|offset| {
            let [x, y] = OFFSETS[offset];
            rows[(y + 1) as usize][(x + 1) as usize]
        })
    }

    /// How far `cell` is from the blank's home.
    pub(super) fn reach(&self, cell: Cell) -> usize {
        length(self.way(cell, self.goal.blank))
    }

    pub(super) fn displacement(&self, tile: Piece, cell: Cell) -> Vector {
        self.way(cell, self.goal.home(tile))
    }

    fn way(&self, from: Cell, to: Cell) -> Vector {
        let [from, to] = [from, to].map(|cell| vector(self.goal.shape, cell));
        [to[0] - from[0], to[1] - from[1]]
    }

    pub(super) fn grids(&self, tiles: &[(Piece, Cell)]) -> Vec<Class> {
        let mut grids = vec![Class::OUTSIDE; 2 * self.len];
        for cell in self.goal.shape.cells() {
            grids[self.place(View::Primal, cell)] = Class::BLANK;
            grids[self.place(View::Dual, cell)] = Class::BLANK;
        }
        for &(tile, cell) in tiles {
            let class = Class::of(self.displacement(tile, cell));
            grids[self.place(View::Primal, cell)] = class;
            grids[self.place(View::Dual, self.goal.home(tile))] = class;
        }
        grids
    }

    pub(super) fn board_in<D: Placement<Cell = Cell>>(
        &self,
        domain: &D,
        state: &D::State,
    ) -> Arrangement {
        Arrangement {
            tiles: domain.pieces(state).collect(),
            blank: self.goal.blank_in(domain, state),
        }
    }

    pub(super) fn solved(&self) -> Arrangement {
        let tiles = self.goal.tiles().map(|tile| (tile, self.goal.home(tile))).collect();
        Arrangement { tiles, blank: self.goal.blank }
    }

    /// Calls `visit` with each weight that counts for `board`, as often as it does.
    pub(super) fn features(&self, board: &Arrangement, mut visit: impl FnMut(Feature)) {
        visit(tuples::of_blank(self.reach(board.blank)));
        for &(tile, cell) in &board.tiles {
            let displacement = self.displacement(tile, cell);
            visit(tuples::of_tile(displacement));
            visit(tuples::of_reach(self.reach(self.goal.home(tile)), length(displacement)));
        }
        let grids = self.grids(&board.tiles);
        for view in [View::Primal, View::Dual] {
            for place in self.goal.shape.cells().map(|cell| self.place(view, cell)) {
                let (own, neighbors) = (grids[place], self.neighbors(&grids, place));
                // Each cell of a tuple sees it, and it is counted for the one that is first on the board.
                let is_counted =
                    |offset: usize| offset.is_multiple_of(2) || neighbors[offset] == Class::OUTSIDE;
                for offset in (0..OFFSETS.len()).filter(|&offset| is_counted(offset)) {
                    tuples::of_pair(view, offset, own, neighbors[offset])
                        .into_iter()
                        .for_each(&mut visit);
                }
                for (square, offsets @ [beside, above, _]) in SQUARES.into_iter().enumerate() {
                    if is_counted(beside) && is_counted(above) {
                        visit(tuples::of_square(
                            view,
                            square,
                            own,
                            offsets.map(|offset| neighbors[offset]),
                        ));
                    }
                }
            }
        }
    }
}

/// Where everything is.
pub(super) struct Arrangement {
    pub(super) tiles: Vec<(Piece, Cell)>,
    pub(super) blank: Cell,
}

pub(super) fn vector(shape: Shape, cell: Cell) -> Vector {
    let point = shape.point(cell);
    [point.x as i32, point.y as i32]
}

pub(super) fn length([x, y]: Vector) -> usize {
    (x.unsigned_abs() + y.unsigned_abs()) as usize
}

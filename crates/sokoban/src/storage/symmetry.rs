//! The turns and reflections that leave a level as it is, but for the robot.

use puzzlekit_grid::bitboard::{Bitboard, Square};
use puzzlekit_grid::{Cell, Shape};

use crate::board::{Board, MacroMove};

/// By square, where a symmetry takes it.
#[derive(Clone, Debug)]
pub(super) struct Mapping(Vec<Square>);

impl Mapping {
    /// Those of the floor, the starts and the goals of `board`, without the identity.
    pub(super) fn all<const W: usize>(board: &Board<W>) -> Vec<Self> {
        let (floor, stride) = (board.grid.squares(), board.grid.stride());
        let place = |square: Square| [square.index() % stride, square.index() / stride];
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let places = floor.into_iter().map(|square| place(square)[axis]);
            places.fold((usize::MAX, 0), |(least, most), at| (least.min(at), most.max(at)))
        });
        let width = right + 1 - left;
        let shape = Shape::square(width as u32, (bottom + 1 - top) as u32);
        let mapping = |symmetry: puzzlekit_grid::Symmetry| {
            let image = |square| {
                let [x, y] = place(square);
                let cell = symmetry.cell(Cell::new(((y - top) * width + x - left) as u32)).index();
                Square::new((top + cell / width) * stride + left + cell % width)
            };
            let keeps =
                |set: Bitboard<W>| set.into_iter().all(|square| set.contains(image(square)));
            (!symmetry.is_identity() && [board.goals, board.starts, floor].into_iter().all(keeps))
                .then(|| {
                    let mut images = vec![Square::default(); Bitboard::<W>::SQUARES];
                    floor.into_iter().for_each(|square| images[square.index()] = image(square));
                    Self(images)
                })
        };
        shape.into_iter().flat_map(Shape::symmetries).filter_map(mapping).collect()
    }

    #[inline]
    pub(super) fn square(&self, square: Square) -> Square {
        self.0[square.index()]
    }

    #[inline]
    pub(super) fn set<const W: usize>(&self, set: Bitboard<W>) -> Bitboard<W> {
        set.into_iter().map(|square| self.square(square)).collect()
    }

    pub(super) fn action(&self, action: MacroMove) -> MacroMove {
        let [from, to, robot] =
            [action.from, action.to, action.robot].map(|square| self.square(square));
        MacroMove { from, to, robot, ..action }
    }
}

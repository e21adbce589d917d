//! Compact places for the parts of those networks that a level has by the hundred.
//!
//! They were found by simulated annealing, and need no trust: every level is checked on its cells.

use puzzlekit_gadgets::Gadget;
use puzzlekit_grid::Direction::{self, Down, Left, Right, Up};

/// Parts that are networks, each with the places of its own parts.
pub(crate) type Floorplans<'a> = &'a [(&'a Gadget, &'a Floorplan)];

pub(super) fn floorplan_of<'a>(
    gadget: &Gadget,
    floorplans: Floorplans<'a>,
) -> Option<&'a Floorplan> {
    floorplans.iter().find(|(known, _)| known.id() == gadget.id()).map(|&(_, plan)| plan)
}

/// A network, laid out with its ports on its edge.
pub(crate) struct Floorplan {
    /// For each layout, and then each junction piece: what its right and its down become, and where its origin goes.
    pub(super) places: &'static [(Direction, Direction, i32, i32)],
    /// Each by its ends and its bends.
    pub(super) corridors: &'static [&'static [[i32; 2]]],
    /// By port.
    pub(crate) terminals: &'static [[i32; 2]],
}

/// Of the two-use crossover. Its first way runs right and its second down, along the axes.
#[rustfmt::skip]
pub(crate) const CROSSOVER: Floorplan = Floorplan {
    places: &[
        (Left, Up, -8, -5), (Up, Right, 1, 9), (Up, Right, 4, -7), (Up, Right, -6, 12),
        (Down, Right, -6, -8), (Down, Left, 8, -6), (Down, Right, 4, -1), (Down, Left, 3, -1),
        (Left, Up, -6, 2), (Left, Down, -7, 3),
    ],
    corridors: &[
        &[[-8, 4], [-8, 3], [-11, 3], [-11, 4]], &[[-9, 3], [-9, 2], [-7, 2], [-7, 1]],
        &[[-10, 3], [-10, 1]], &[[-3, 0], [-5, 0], [-5, 3], [-6, 3], [-6, 6], [-8, 6]],
        &[[-6, 5], [2, 5]], &[[2, 3], [3, 3], [3, 2], [4, 2], [4, 0], [5, 0]],
        &[[4, 2], [4, 3], [5, 3]], &[[3, 2], [3, 0], [2, 0]],
        &[[-7, -1], [-6, -1], [-6, -2], [-5, -2], [-5, -4]],
        &[[-5, -2], [-1, -2], [-1, -1], [0, -1], [0, 0]],
        &[[5, -5], [5, -6], [4, -6], [4, -7], [0, -7]],
        &[[2, -7], [2, -8], [1, -8], [1, -9], [-3, -9], [-3, -7]], &[[2, -7], [2, -5]],
        &[[10, 0], [10, -2], [9, -2], [9, -3], [8, -3], [8, -5], [7, -5]],
        &[[8, -4], [10, -4], [10, -8]], &[[-7, -4], [-7, -11], [-9, -11]], &[[-7, -7], [-5, -7]],
        &[[7, -2], [7, 0]], &[[-12, 0], [-12, -6]], &[[-5, 8], [-6, 8], [-6, 9], [-8, 9]],
        &[[0, -11], [5, -11]], &[[12, 0], [12, 4], [11, 4], [11, 5], [9, 5], [9, 8], [7, 8]],
    ],
    terminals: &[[-12, 0], [12, 0], [0, -11], [0, 11]],
};

/// Of the NAND with boxes for walls.
#[rustfmt::skip]
pub(crate) const NAND: Floorplan = Floorplan {
    places: &[
        (Down, Left, 9, 29), (Up, Right, 1, 26), (Up, Left, 22, 30), (Left, Down, 12, 8),
        (Left, Down, 19, 37), (Right, Down, 15, 5), (Left, Down, 14, 3), (Left, Up, 54, 12),
        (Down, Left, 49, 28), (Up, Right, 32, 44), (Right, Up, 42, 45), (Up, Left, 47, 24),
        (Up, Left, 42, 55), (Right, Up, 40, 50), (Up, Right, 22, 54), (Right, Down, 22, 32),
        (Left, Up, 40, 24), (Left, Up, 31, 22), (Up, Right, 7, 36), (Left, Up, 57, 20),
    ],
    corridors: &[
        &[[34, 41], [28, 41], [28, 37]], &[[49, 17], [49, 21], [45, 21]],
        &[[52, 39], [52, 35], [45, 35]], &[[36, 21], [36, 29], [30, 29], [30, 35]],
        &[[0, 39], [3, 39]], &[[2, 14], [2, 19], [5, 19]], &[[25, 11], [25, 17]],
        &[[34, 19], [34, 14], [41, 14]], &[[32, 21], [32, 25], [27, 25], [27, 19]],
        &[[53, 17], [53, 27], [46, 27], [46, 30]], &[[4, 24], [4, 28], [10, 28]],
        &[[0, 3], [6, 3], [6, 5]], &[[9, 7], [9, 10]], &[[25, 50], [9, 50], [9, 43]],
        &[[40, 34], [38, 34]], &[[23, 19], [23, 27], [20, 27]], &[[56, 51], [48, 51], [48, 48]],
        &[[12, 30], [16, 30], [16, 39]], &[[26, 35], [26, 31], [21, 31], [21, 46], [25, 46]],
        &[[16, 20], [10, 20]], &[[10, 32], [7, 32]], &[[18, 7], [18, 2], [11, 2], [11, 5]],
        &[[56, 3], [44, 3], [44, 6]], &[[45, 43], [45, 46]], &[[51, 15], [51, 10]],
        &[[40, 52], [43, 52], [43, 48]], &[[36, 45], [32, 45], [32, 48], [27, 48]],
    ],
    terminals: &[[0, 39], [56, 51], [56, 3], [0, 3]],
};

/// Of the XOR crossing with boxes for walls.
#[rustfmt::skip]
pub(crate) const XOR_CROSSING: Floorplan = Floorplan {
    places: &[
        (Down, Left, 8, 32), (Up, Right, 12, 35), (Down, Right, 16, 14), (Down, Right, 8, 18),
        (Up, Right, 19, 48), (Down, Right, 3, 5), (Down, Right, 3, 16), (Down, Right, 52, 32),
        (Up, Left, 60, 29), (Down, Right, 41, 10), (Down, Right, 51, 7), (Right, Up, 30, 44),
        (Down, Left, 40, -1), (Right, Down, 43, 3), (Up, Right, 30, 36), (Up, Right, 31, 24),
        (Left, Up, 30, 11), (Down, Left, 18, 9), (Right, Down, 7, 36), (Down, Left, 54, 27),
    ],
    corridors: &[
        &[[57, 17], [59, 17], [59, 22], [56, 22]], &[[34, 20], [29, 20], [29, 28], [33, 28]],
        &[[22, 8], [22, 13], [15, 13]], &[[49, 33], [44, 33], [44, 45], [33, 45], [33, 42]],
        &[[40, 38], [40, 30], [35, 30]], &[[51, 35], [54, 35]], &[[51, 31], [57, 31], [57, 27]],
        &[[15, 33], [15, 39]], &[[46, 5], [46, 2], [38, 2]], &[[0, 42], [2, 42]],
        &[[25, 38], [27, 38], [27, 32], [33, 32]], &[[51, 23], [49, 23], [49, 20], [47, 20]],
        &[[15, 17], [18, 17]], &[[26, 8], [26, 16], [34, 16]], &[[5, 8], [2, 8], [2, 19], [5, 19]],
        &[[0, 24], [5, 24]], &[[61, 42], [58, 42]], &[[10, 21], [7, 21]],
        &[[34, 9], [31, 9], [31, 2], [24, 2], [24, 6]], &[[53, 10], [48, 10], [48, 7]],
        &[[61, 3], [51, 3], [51, 5]], &[[13, 15], [9, 15]], &[[16, 28], [14, 28]],
        &[[6, 35], [11, 35], [11, 39]], &[[43, 13], [40, 13], [40, 18], [36, 18]],
        &[[22, 24], [24, 24], [24, 29], [21, 29]], &[[21, 45], [13, 45], [13, 41]],
    ],
    terminals: &[[0, 42], [61, 3], [61, 42], [0, 24]],
};

//! Ways to share the tiles out between classes.
//!
//! A board slips past a table if it is near the goal but for a shuffle within each class. Few boards
//! slip past two tables whose classes cut across each other, so partitions come in transposed pairs.

use puzzlekit_grid::{Cell, Symmetry};

use super::pattern::{keeps_axes, place};
use crate::sliding::patterns::partition::known;
use crate::sliding::{Axis, Partition, PartitionError, TileGoal};

/// Row by row, with the blank at the top left, and each followed by its transpose. Of the pairs that
/// were tried, the two of each size left IDA* the fewest nodes on 150 random boards.
const KNOWN: [(u32, &str); 8] = [
    (4, ".ddd ccbb ccbb aaaa"),
    (4, ".cca dcca dbba dbba"),
    (4, ".ddc dcca bbca bbaa"),
    (4, ".dbb dcbb dcca caaa"),
    (4, ".cbb ccbb ccba aaaa"),
    (4, ".cca ccca bbba bbaa"),
    (4, ".bcc bbcc baac baaa"),
    (4, ".bbb bbaa ccaa ccca"),
];

pub(super) fn several(goal: &TileGoal, sizes: &[usize]) -> Result<Vec<Partition>, PartitionError> {
    // This refuses sizes that do not add up.
    Partition::from_sizes(goal, sizes)?;
    let mut sizes = sizes.to_vec();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    let drawn = known(&KNOWN, goal, &sizes).map(Partition::sorted);
    let half_a_class = sizes.first().map_or(0, |size| size / 2);
    let cut = |skipped| Axis::BOTH.map(|axis| bands(goal, &sizes, axis, skipped));
    Ok(drawn.chain(cut(0)).chain(cut(half_a_class)).collect())
}

/// Cuts up the homes as they are read along `axis`, from the corner that is furthest from the blank's.
/// The first few are `skipped`, and come last.
fn bands(goal: &TileGoal, sizes: &[usize], axis: Axis, skipped: usize) -> Partition {
    let shape = goal.shape;
    let mut homes: Vec<Cell> = shape.cells().filter(|&cell| cell != goal.blank).collect();
    let last = |turn: &Symmetry| place(shape, axis, turn.cell(goal.blank));
    let turn = shape.symmetries().filter(|&turn| keeps_axes(turn)).max_by_key(last);
    homes.sort_by_key(|&home| turn.map(|turn| place(shape, axis, turn.cell(home))));
    homes.rotate_left(skipped);
    let mut homes = homes.into_iter();
    Partition::sorted(sizes.iter().map(|&size| homes.by_ref().take(size).collect()).collect())
}

//! Ways to share a puzzle's tiles out between tables.

use puzzlekit_grid::{Cell, Shape, Symmetry};
use puzzlekit_search::Piece;

use crate::TileGoal;

/// Groups that are known to be strong, row by row, with the blank at the top left. Those of equal
/// sizes go well together, in this order. 7-8 and 5-5-5 are Korf and Felner's, and the 5×5 ones are
/// from Robert Clausecker's catalogue.
const KNOWN: [(u32, &str); 12] = [
    (4, ".aaa aaaa bbbb bbbb"),
    (4, ".caa caaa cbba bbbb"),
    (4, ".aab aaab acbb ccbb"),
    (4, ".ccc aabb aabb aabb"),
    (4, ".aaa bbaa bbcc bccc"),
    (5, ".abbb aabbb aaacc dddcc dddcc"),
    (5, ".aabb aabbb aabcc dddcc dddcc"),
    (5, ".abbb aabbb aaacc ccccd ddddd"),
    (5, ".aabb aabbb aabcc ccccd ddddd"),
    (5, ".abbb aabbb accdd accdd accdd"),
    (5, ".aabb aaccb aaccb dddcb dddcb"),
    (5, ".abbb aabbb acccd acccd adddd"),
];

/// Disjoint groups of tiles, each of which gets a table. Tiles in no group are not counted.
///
/// ```
/// use puzzlekit_heuristics::{Partition, TileGoal};
/// use puzzlekit_search::Piece;
/// use puzzlekit_tiles::SlidingTiles;
///
/// let puzzle = SlidingTiles::new(&"012/345/678".parse()?);
/// let goal = TileGoal::from_puzzle(&puzzle)?;
/// let chosen = Partition::new(&goal, [[1, 2, 4, 5], [3, 6, 7, 8]].map(|group| group.map(Piece::new)))?;
/// let automatic = Partition::from_sizes(&goal, &[4, 4])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    /// The tiles' homes, sorted within and between groups.
    pub(in crate::sliding) groups: Vec<Vec<Cell>>,
}

/// Why some groups are not a [`Partition`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PartitionError {
    /// The puzzle has no such tile.
    #[error("this board has no tile {}", .0.get())]
    UnknownTile(Piece),
    /// A tile is named twice.
    #[error("tile {} is in the partition twice", .0.get())]
    RepeatedTile(Piece),
    /// The sizes do not add up to the number of tiles.
    #[error("the patterns have {covered} tiles together, but this board has {tiles}")]
    #[non_exhaustive]
    WrongTotal {
        /// The sum of the sizes.
        covered: usize,
        /// The puzzle's tiles.
        tiles: usize,
    },
}

impl Partition {
    /// The partition into these groups of tiles.
    ///
    /// # Errors
    /// If a tile is unknown or repeated.
    pub fn new(
        goal: &TileGoal,
        groups: impl IntoIterator<Item = impl IntoIterator<Item = Piece>>,
    ) -> Result<Self, PartitionError> {
        let mut taken = vec![false; goal.shape.cell_count()];
        let mut home = |tile| match goal.find(tile) {
            None => Err(PartitionError::UnknownTile(tile)),
            Some(home) if std::mem::replace(&mut taken[home.index()], true) => {
                Err(PartitionError::RepeatedTile(tile))
            }
            Some(home) => Ok(home),
        };
        let groups = groups.into_iter().map(|group| group.into_iter().map(&mut home).collect());
        groups.collect::<Result<_, _>>().map(Self::sorted)
    }

    /// A partition into compact groups of these sizes.
    ///
    /// # Errors
    /// Unless the sizes add up to the number of tiles.
    pub fn from_sizes(goal: &TileGoal, sizes: &[usize]) -> Result<Self, PartitionError> {
        Self::several(goal, sizes).map(|mut partitions| partitions.swap_remove(0))
    }

    /// One or more partitions with these sizes that go well together, the best first. There are
    /// three for 6-6-3 on the 15-puzzle, and seven for 6-6-6-6 on the 24-puzzle.
    ///
    /// # Errors
    /// Unless the sizes add up to the number of tiles.
    pub fn several(goal: &TileGoal, sizes: &[usize]) -> Result<Vec<Self>, PartitionError> {
        let covered = sizes.iter().fold(0_usize, |sum, &size| sum.saturating_add(size));
        let tiles = goal.shape.cell_count() - 1;
        if covered != tiles {
            return Err(PartitionError::WrongTotal { covered, tiles });
        }
        let mut sizes = sizes.to_vec();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let partitions: Vec<Self> = known(&KNOWN, goal, &sizes).map(Self::sorted).collect();
        Ok(if partitions.is_empty() { vec![Self::sorted(grown(goal, &sizes))] } else { partitions })
    }

    /// This partition, and its mirror images under the symmetries that keep the blank's home.
    pub(super) fn reflections(&self, goal: &TileGoal) -> impl Iterator<Item = Self> {
        let symmetries =
            goal.shape.symmetries().filter(|symmetry| symmetry.cell(goal.blank) == goal.blank);
        symmetries.map(|symmetry| {
            let image = |group: &Vec<Cell>| group.iter().map(|&cell| symmetry.cell(cell)).collect();
            Self::sorted(self.groups.iter().map(image).collect())
        })
    }

    pub(in crate::sliding) fn sorted(mut groups: Vec<Vec<Cell>>) -> Self {
        groups.retain(|group| !group.is_empty());
        groups.iter_mut().for_each(|group| group.sort_unstable());
        groups.sort_unstable();
        Self { groups }
    }
}

/// The known partitions with these falling sizes, turned so that the blank's corner is the one
/// nearest to its home. If that is elsewhere, the corner takes its place in a group.
pub(in crate::sliding) fn known(
    drawings: &[(u32, &str)],
    goal: &TileGoal,
    sizes: &[usize],
) -> impl Iterator<Item = Vec<Vec<Cell>>> {
    let shape = goal.shape;
    let corner = |turn: &Symmetry| turn.cell(Cell::new(0));
    let turn = shape
        .symmetries()
        .min_by_key(|turn| shape.point(corner(turn)).manhattan_distance(shape.point(goal.blank)));
    let fitting =
        drawings.iter().filter(move |&&(side, _)| Shape::square(side, side) == Some(shape));
    let partitions = fitting.filter_map(move |(_, drawing)| {
        let turn = turn?;
        let place = |cell| {
            Some(turn.cell(cell)).filter(|&home| home != goal.blank).unwrap_or(corner(&turn))
        };
        let labels = || shape.cells().zip(drawing.chars().filter(|&label| label != ' '));
        let group = |wanted| {
            labels().filter(|&(_, label)| label == wanted).map(|(cell, _)| place(cell)).collect()
        };
        let mut groups: Vec<Vec<Cell>> =
            ('a'..='d').map(group).filter(|group: &Vec<_>| !group.is_empty()).collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        Some(groups)
    });
    partitions.filter(|groups| groups.iter().map(Vec::len).eq(sizes.iter().copied()))
}

/// Tiles get in each other's way most when their homes are close. So each group starts at the free
/// cell that is furthest from the blank, and grows by the cell that is nearest to all of it.
fn grown(goal: &TileGoal, sizes: &[usize]) -> Vec<Vec<Cell>> {
    let squared_distance = |a: Cell, b: Cell| {
        let (a, b) = (goal.shape.point(a), goal.shape.point(b));
        u64::from(a.x.abs_diff(b.x)).pow(2) + u64::from(a.y.abs_diff(b.y)).pow(2)
    };
    let mut free: Vec<Cell> = goal.shape.cells().filter(|&cell| cell != goal.blank).collect();
    free.sort_by_key(|&cell| std::cmp::Reverse(squared_distance(cell, goal.blank)));
    let mut grow = |size| {
        let mut group: Vec<Cell> = Vec::new();
        for _ in 0..size {
            let spread =
                |cell| group.iter().map(|&member| squared_distance(cell, member)).sum::<u64>();
            // No table covers a larger board, so there it is enough to be quick.
            let candidates = 0..free.len().min(super::layout::MOST_CELLS);
            let nearest = candidates
                .min_by_key(|&index| if group.len() < 16 { spread(free[index]) } else { 0 });
            group.extend(nearest.map(|index| free.remove(index)));
        }
        group
    };
    sizes.iter().map(|&size| grow(size)).collect()
}

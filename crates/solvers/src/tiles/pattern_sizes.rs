//! How many tiles a pattern may have, for a table of some size.

use puzzlekit_heuristics::TileClassesPlan;
use puzzlekit_tiles::Size;

/// The most placements of a pattern whose table is built in a tenth of a second.
pub(super) const QUICK_TABLE: u64 = 6_500_000;
/// The same where tiles have costs.
pub(super) const QUICK_WEIGHTED_TABLE: u64 = 100_000;

/// The ways to place so many tiles on the board.
pub(super) fn placements(size: Size, tiles: usize) -> u64 {
    (0..tiles).fold(1, |placements: u64, placed| {
        placements.saturating_mul((size.cell_count() - placed) as u64)
    })
}

/// As many groups as fit of the largest size that has at most `most` placements, and the rest.
pub(super) fn group_sizes(size: Size, most: u64) -> Option<Vec<usize>> {
    let cells = size.cell_count();
    if cells > 64 || size.width().min(size.height()) == 1 {
        return None;
    }
    let tiles = (1..=cells / 2).take_while(|&tiles| placements(size, tiles) <= most).last()?;
    let mut sizes = vec![tiles; (cells - 1) / tiles];
    sizes.extend(Some((cells - 1) % tiles).filter(|&rest| rest > 0));
    Some(sizes)
}

/// The sizes of the classes for the multi-tile metric: first for tables that are built at once, and
/// then for any larger ones.
pub(super) fn class_sizes(size: Size) -> Vec<Vec<usize>> {
    /// The most tiles whose table of four classes is built at once.
    const QUICK_WITH_FOUR: usize = 11;
    let tiles = size.cell_count() - 1;
    let is_line = size.width().min(size.height()) == 1;
    let counts: &[usize] = match tiles {
        _ if is_line || size.cell_count() > TileClassesPlan::MOST_CELLS => &[],
        3 => &[3],
        ..=QUICK_WITH_FOUR => &[4],
        _ => &[3, 4],
    };
    let even = |&count: &usize| (0..count).rev().map(|index| (tiles + index) / count).collect();
    counts.iter().map(even).collect()
}

//! What `auto` tries, and when.
//!
//! The next stage starts once the search has spent about what its tables would take to build, so easy
//! boards never wait for tables, and hard ones lose little by the wait. The solution is the same in
//! every stage: the first of the shortest, in the order of moves.
//!
//! The schedules for 4×4 and 5×5 are measured on Korf's 100 and on the 24-puzzles of Korf and Felner.

use puzzlekit_heuristics::TileClassesPlan;
use puzzlekit_tiles::Size;

use super::pattern_sizes::{
    QUICK_TABLE, QUICK_WEIGHTED_TABLE, class_sizes, group_sizes, placements,
};
use super::{Grouping, Metric, Pruning, TileHeuristic};

/// A heuristic, and how much the automaton that goes with it has learnt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stage {
    pub(super) heuristic: TileHeuristic,
    pub(super) strings: usize,
    /// The nodes to expand in the previous stage before looking whether this one's tables are at hand.
    pub(super) look_after: u64,
    /// The further nodes to expand before building them.
    pub(super) build_after: u64,
}

/// About how many bytes of tables a thread builds in a second. Too high a figure starts builds that a
/// time limit cuts off; too low a one forgoes tables that would have paid. `pdb:7-8` is measured at a
/// little more, and so is `pdb:6-6-3` for heavy tiles.
pub(super) fn bytes_built_per_second(metric: Metric) -> f64 {
    match metric {
        Metric::SingleTile => 1e7,
        Metric::Heavy => 2e6,
        Metric::MultiTile => 3e7,
    }
}

impl Stage {
    pub(super) fn first(heuristic: TileHeuristic, strings: usize) -> Self {
        Self { heuristic, strings, look_after: 0, build_after: 0 }
    }
}

/// The most placements of a pattern whose table is built in some seconds, and in a minute.
const LARGER_TABLES: [u64; 2] = [130_000_000, 2_500_000_000];
/// The same where tiles have costs.
const LARGER_WEIGHTED_TABLES: [u64; 3] = [700_000, 6_500_000, 130_000_000];
/// Building the weighted tables of a partition takes about as long as this many nodes for each
/// placement of its largest group.
const NODES_PER_WEIGHTED_PLACEMENT: u64 = 20;
/// More strings than this make an automaton that costs more in the cache than it saves in nodes.
const MANY_STRINGS: usize = 100_000;
/// For short searches, where learning more would take longer than it saves.
const FEW_STRINGS: usize = 2_000;
/// The nodes before any table is looked for. Easy boards end within them; all others lose them.
const NODES_BEFORE_FIRST_TABLES: u64 = 5_000;
/// The same before larger tables, which take longer to open and check.
const NODES_BEFORE_LATER_TABLES: u64 = 200_000;
/// Building a table for this many placements takes about as long as a node.
const PLACEMENTS_PER_NODE: u64 = 8;

/// The nodes before tables of four classes are built for 16 cells. Those pay from a few dozen random
/// 4×4 boards on, and about one in so many takes this long without them.
const NODES_BEFORE_FOUR_CLASSES: u64 = 8_000_000;

/// The stages for `choice`, in order; just one unless it is `auto`.
pub(super) fn stages(
    choice: &TileHeuristic,
    pruning: Pruning,
    metric: Metric,
    size: Size,
) -> Vec<Stage> {
    if metric == Metric::MultiTile {
        return multi_tile_stages(choice, size);
    }
    let strings = |wanted| if pruning == Pruning::Parent { 0 } else { wanted };
    let is_tiny = size.cell_count() <= 9;
    if *choice != TileHeuristic::Auto {
        return vec![Stage::first(
            choice.clone(),
            strings(if is_tiny { FEW_STRINGS } else { MANY_STRINGS }),
        )];
    }
    // Each grouping with the nodes that take about as long as its tables.
    let groupings = match (size.width(), size.height()) {
        _ if is_tiny => Vec::new(),
        _ if metric == Metric::Heavy => weighted_groupings(size),
        (4, 4) => vec![
            (Grouping::Several(vec![6, 6, 3], 2), 0),
            (Grouping::Sizes(vec![7, 8]), 30_000_000),
        ],
        (5, 5) => vec![
            (Grouping::Sizes(vec![6; 4]), 10_000_000),
            (Grouping::Several(vec![6; 4], 7), 150_000_000),
        ],
        _ => {
            let mut all: Vec<_> = [QUICK_TABLE]
                .into_iter()
                .chain(LARGER_TABLES)
                .filter_map(|most| group_sizes(size, most))
                .collect();
            all.dedup();
            let with_nodes = |sizes: Vec<usize>| {
                let nodes = Some(placements(size, sizes[0]))
                    .filter(|&placements| placements > QUICK_TABLE)
                    .unwrap_or(0)
                    / PLACEMENTS_PER_NODE;
                (Grouping::Sizes(sizes), nodes)
            };
            all.into_iter().map(with_nodes).collect()
        }
    };
    let mut stages = vec![Stage::first(TileHeuristic::LinearConflict, strings(FEW_STRINGS))];
    for (grouping, build_after) in groupings {
        let look_after =
            if stages.len() == 1 { NODES_BEFORE_FIRST_TABLES } else { NODES_BEFORE_LATER_TABLES };
        let heuristic = TileHeuristic::Additive(vec![grouping]);
        stages.push(Stage { heuristic, strings: strings(MANY_STRINGS), look_after, build_after });
    }
    stages
}

/// These need no automaton.
fn multi_tile_stages(choice: &TileHeuristic, size: Size) -> Vec<Stage> {
    if *choice != TileHeuristic::Auto {
        return vec![Stage::first(choice.clone(), 0)];
    }
    let tables = class_sizes(size).into_iter().enumerate().map(|(index, sizes)| {
        // Each cell less makes the tables about a quarter as large.
        let fewer_cells = TileClassesPlan::MOST_CELLS - size.cell_count();
        let build_after =
            if index == 0 { 0 } else { NODES_BEFORE_FOUR_CLASSES >> (2 * fewer_cells) };
        let heuristic = TileHeuristic::classes_of(sizes);
        Stage { heuristic, strings: 0, look_after: NODES_BEFORE_FIRST_TABLES, build_after }
    });
    [Stage::first(TileHeuristic::Crossings, 0)].into_iter().chain(tables).collect()
}

/// Each grouping for tiles that have costs, with the nodes that take about as long as its tables.
fn weighted_groupings(size: Size) -> Vec<(Grouping, u64)> {
    let limits = [QUICK_WEIGHTED_TABLE].into_iter().chain(LARGER_WEIGHTED_TABLES);
    let mut all: Vec<_> = limits.filter_map(|most| group_sizes(size, most)).collect();
    all.dedup();
    let with_nodes = |sizes: Vec<usize>| {
        let placements =
            Some(placements(size, sizes[0])).filter(|&count| count > QUICK_WEIGHTED_TABLE);
        let nodes = placements.unwrap_or(0) * NODES_PER_WEIGHTED_PLACEMENT;
        (Grouping::Sizes(sizes), nodes)
    };
    all.into_iter().map(with_nodes).collect()
}

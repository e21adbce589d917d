//! The names of the tile heuristics.

use std::fmt;
use std::str::FromStr;

use puzzlekit_search::Piece;
use puzzlekit_tiles::Size;

use super::Metric;
use super::pattern_sizes::{QUICK_TABLE, QUICK_WEIGHTED_TABLE, class_sizes, group_sizes};

/// A choice of heuristic. It parses from, and prints as, its name on the command line.
///
/// ```
/// use puzzlekit_solvers::tiles::{Grouping, TileHeuristic};
///
/// assert_eq!("pdb:7-8".parse(), Ok(TileHeuristic::Additive(vec![Grouping::Sizes(vec![7, 8])])));
/// assert_eq!(TileHeuristic::LinearConflict.to_string(), "linear-conflict");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TileHeuristic {
    /// `auto`: linear conflict at first, then ever larger tables as the search proves hard, as far
    /// as the memory and time limits allow. Beam and anytime searches stay with linear conflict. Under
    /// the multi-tile metric it is crossings and then tables of classes, of which those searches take the first.
    #[default]
    Auto,
    /// `misplaced`
    Misplaced,
    /// `gaschnig`
    Gaschnig,
    /// `manhattan`
    Manhattan,
    /// `linear-conflict`
    LinearConflict,
    /// `walking-distance`, which counts moves under any metric.
    WalkingDistance,
    /// `pdb:fringe`: the greater of the fringe table, which counts moves, and Manhattan distance.
    Fringe,
    /// Additive tables with reflection: the greatest sum of those groupings that `+` joins, as in
    /// `pdb:7-8` or `pdb:4-4+1,2,3/4,5,6,7,8`.
    Additive(Vec<Grouping>),
    /// `crossings`, for the multi-tile metric.
    Crossings,
    /// Tables for the multi-tile metric, in each of which the tiles of a group are alike: the greatest
    /// of those groupings that `+` joins, as in `classes:4-4-4-3` or `classes:1,2,3/4,5,6`.
    Classes(Vec<Grouping>),
}

/// A way to share the tiles out between tables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grouping {
    /// Compact groups of these sizes, written `6-6-3`.
    Sizes(Vec<usize>),
    /// Up to so many different partitions into groups of these sizes, written `6-6-6-6x7`.
    Several(Vec<usize>, usize),
    /// These groups, written `1,2,3/4,5`.
    Tiles(Vec<Vec<Piece>>),
}

/// A text that names no [`TileHeuristic`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is no heuristic; there are auto, misplaced, gaschnig, manhattan, linear-conflict, walking-distance, \
     pdb:fringe, and additive tables such as pdb:6-6-3 or pdb:1,2,3,4/5,6,7,8; \
     and for the multi-tile metric crossings, and tables such as classes:5-5-5"
)]
pub struct UnknownHeuristic(String);

const NAMES: [(&str, TileHeuristic); 8] = [
    ("auto", TileHeuristic::Auto),
    ("misplaced", TileHeuristic::Misplaced),
    ("gaschnig", TileHeuristic::Gaschnig),
    ("manhattan", TileHeuristic::Manhattan),
    ("linear-conflict", TileHeuristic::LinearConflict),
    ("walking-distance", TileHeuristic::WalkingDistance),
    ("pdb:fringe", TileHeuristic::Fringe),
    ("crossings", TileHeuristic::Crossings),
];

impl TileHeuristic {
    /// The heuristics for a board of `size` whose tables, if any, take at most about a second to build.
    pub fn quick_to_build(size: Size) -> Vec<Self> {
        Self::quick_to_build_under(Metric::SingleTile, size)
    }

    /// The same under `metric`, less those that would only count its moves.
    pub fn quick_to_build_under(metric: Metric, size: Size) -> Vec<Self> {
        if metric == Metric::MultiTile {
            let tables = class_sizes(size).into_iter().take(1);
            return [Self::Crossings].into_iter().chain(tables.map(Self::classes_of)).collect();
        }
        let mut heuristics =
            vec![Self::Misplaced, Self::Gaschnig, Self::Manhattan, Self::LinearConflict];
        let (cells, longer, shorter) =
            (size.cell_count(), size.width().max(size.height()), size.width().min(size.height()));
        let counts_moves = metric == Metric::SingleTile;
        if counts_moves {
            heuristics.extend(
                (longer <= 4 || (longer <= 6 && cells <= 15)).then_some(Self::WalkingDistance),
            );
            heuristics.extend((cells <= 12 && shorter > 1).then_some(Self::Fringe));
        }
        let sizes = match cells {
            4..=12 => Some(vec![cells / 2, (cells - 1) / 2]),
            _ => group_sizes(size, if counts_moves { QUICK_TABLE } else { QUICK_WEIGHTED_TABLE }),
        };
        heuristics.extend(sizes.map(|sizes| Self::Additive(vec![Grouping::Sizes(sizes)])));
        heuristics
    }

    /// Whether it gives lower bounds under `metric`. A solver refuses one that does not.
    pub fn suits(&self, metric: Metric) -> bool {
        let is_multi_tile = matches!(self, Self::Crossings | Self::Classes(_));
        *self == Self::Auto || is_multi_tile == (metric == Metric::MultiTile)
    }

    /// Classes of these sizes, in as many partitions as are read. Each further one saves more than it
    /// costs: on 4×4, four leave a sixth to a tenth of the nodes that two do.
    pub(super) fn classes_of(sizes: Vec<usize>) -> Self {
        Self::Classes(vec![Grouping::Several(sizes, 4)])
    }

    /// The strongest that needs no tables under `metric`.
    pub(super) fn best_formula(metric: Metric) -> Self {
        if metric == Metric::MultiTile { Self::Crossings } else { Self::LinearConflict }
    }
}

impl FromStr for TileHeuristic {
    type Err = UnknownHeuristic;

    fn from_str(text: &str) -> Result<Self, UnknownHeuristic> {
        let name = text.trim().to_ascii_lowercase().replace('_', "-");
        let named =
            NAMES.into_iter().find_map(|(known, heuristic)| (known == name).then_some(heuristic));
        let groupings = |prefix| {
            name.strip_prefix(prefix)?.split('+').map(Grouping::parse).collect::<Option<_>>()
        };
        named
            .or_else(|| groupings("pdb:").map(Self::Additive))
            .or_else(|| groupings("classes:").map(Self::Classes))
            .ok_or_else(|| UnknownHeuristic(text.to_owned()))
    }
}

impl Grouping {
    fn parse(text: &str) -> Option<Self> {
        if !text.contains([',', '/']) {
            let size = |text: &str| text.trim().parse().ok().filter(|&size| size > 0);
            let sizes = |text: &str| text.split('-').map(size).collect::<Option<_>>();
            return match text.split_once('x') {
                Some((text, count)) => Some(Self::Several(sizes(text)?, size(count)?)),
                None => sizes(text).map(Self::Sizes),
            };
        }
        let group = |text: &str| {
            text.split(',').map(|tile| tile.trim().parse().ok().map(Piece::new)).collect()
        };
        text.split_terminator('/').map(group).collect::<Option<_>>().map(Self::Tiles)
    }
}

fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

impl fmt::Display for Grouping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sizes(sizes) => f.write_str(&joined(sizes, "-")),
            Self::Several(sizes, count) => write!(f, "{}x{count}", joined(sizes, "-")),
            Self::Tiles(groups) => {
                let text = joined(
                    groups.iter().map(|group| joined(group.iter().map(|tile| tile.get()), ",")),
                    "/",
                );
                // A lone number would be read back as a size.
                write!(f, "{text}{}", if text.contains([',', '/']) { "" } else { "/" })
            }
        }
    }
}

impl fmt::Display for TileHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Additive(groupings) => f.pad(&format!("pdb:{}", joined(groupings, "+"))),
            Self::Classes(groupings) => f.pad(&format!("classes:{}", joined(groupings, "+"))),
            _ => f.pad(
                NAMES.iter().find(|(_, heuristic)| heuristic == self).map_or("", |(name, _)| name),
            ),
        }
    }
}

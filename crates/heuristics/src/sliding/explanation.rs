//! How an estimate arises, term by term.

use std::fmt;

use puzzlekit_grid::{Cell, Direction, Point};
use puzzlekit_search::{Cost, Heuristic, Piece, Placement};

use super::Axis;
use crate::Max;

/// A tile heuristic that can show its working.
///
/// ```
/// use puzzlekit_heuristics::{Explain, LinearConflict, TileGoal};
/// use puzzlekit_search::Heuristic;
/// use puzzlekit_tiles::SlidingTiles;
///
/// let puzzle = SlidingTiles::new(&"123/456/780".parse()?);
/// let heuristic = LinearConflict::new(&TileGoal::from_puzzle(&puzzle)?);
/// let state = puzzle.state(&"312/456/780".parse()?)?;
///
/// let explanation = heuristic.explain(&puzzle, &state);
/// assert_eq!(explanation.estimate(), heuristic.estimate(&puzzle, &state));
/// let last = explanation.sums[0].last().unwrap();
/// assert_eq!(last.reason.to_string(), "row 1 has its tiles in the order 3 1 2, so 3 must leave it and come back");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Explain<D: Placement<Cell = Cell>>: Heuristic<D> {
    /// The terms of the estimate for `state`.
    fn explain(&self, domain: &D, state: &D::State) -> Explanation;
}

impl<D: Placement<Cell = Cell>, A: Explain<D>, B: Explain<D>> Explain<D> for Max<A, B> {
    fn explain(&self, domain: &D, state: &D::State) -> Explanation {
        let (first, second) = self.parts();
        Explanation {
            sums: [first.explain(domain, state).sums, second.explain(domain, state).sums].concat(),
        }
    }
}

/// An estimate as the greatest of some sums.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The terms of each sum. A formula has one sum; tables have one for each partition.
    pub sums: Vec<Vec<Term>>,
}

impl Explanation {
    pub(super) fn sum_of(terms: impl IntoIterator<Item = Term>) -> Self {
        Self { sums: vec![terms.into_iter().collect()] }
    }

    /// What the terms of each sum add up to.
    pub fn totals(&self) -> impl Iterator<Item = Cost> {
        self.sums.iter().map(|terms| terms.iter().map(|term| term.cost).sum())
    }

    /// The greatest of the sums, which is the heuristic's estimate.
    pub fn estimate(&self) -> Cost {
        self.totals().max().unwrap_or(Cost::ZERO)
    }
}

/// One part of an estimate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// What it adds; infinite if it shows that the goal cannot be reached.
    pub cost: Cost,
    /// What it is for.
    pub reason: Reason,
}

/// A row or a column, counting from 0. It prints as people count, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// The row so far from the top.
    Row(u32),
    /// The column so far from the left.
    Column(u32),
}

/// What a [`Term`] is for. It prints as a sentence, in which rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// This tile is not at home.
    Misplaced(Piece),
    /// A tile is some way from home.
    Distance {
        /// The tile.
        tile: Piece,
        /// The rows that it must cross.
        rows: u32,
        /// The columns that it must cross.
        columns: u32,
    },
    /// The tiles that are in their own line are out of order.
    Conflict {
        /// The line.
        line: Line,
        /// Those tiles, as they stand.
        tiles: Vec<Piece>,
        /// The cheapest choice of them to step out and back, so that the others are in order.
        leaving: Vec<Piece>,
    },
    /// A tile jumps into the blank, as a step of Gaschnig's maxsort.
    Swap {
        /// The tile.
        tile: Piece,
        /// Where it was, and the blank is afterwards.
        from: Point,
        /// Where the blank was.
        to: Point,
        /// Whether that is the tile's home. If not, it is the blank's, and the swap opens a cycle.
        is_home: bool,
    },
    /// The moves up and down, if the tiles of each row could be in any order.
    VerticalWalk,
    /// The moves left and right, if the tiles of each column could be in any order.
    HorizontalWalk,
    /// The moves of these tiles to bring them home, if all others moved for free.
    Pattern(Vec<Piece>),
    /// All the moves to bring these tiles and the blank home.
    Fringe(Vec<Piece>),
    /// The tiles that must cross a border in one direction, which takes a multi-tile move for each.
    Border {
        /// The line before the border.
        after: Line,
        /// The way that the tiles must go.
        direction: Direction,
    },
    /// The multi-tile moves that must come between the others, since the axes take turns.
    Alternation,
    /// All the multi-tile moves to the goal, if the tiles of each class were alike.
    Classes {
        /// The classes.
        classes: Vec<Vec<Piece>>,
        /// The axis of the first move: of those that it may take, the one with the lesser estimate.
        first: Axis,
    },
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Row(y) => write!(f, "row {}", u64::from(y) + 1),
            Self::Column(x) => write!(f, "column {}", u64::from(x) + 1),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |tiles: &[Piece]| {
            tiles.iter().map(|tile| tile.get().to_string()).collect::<Vec<_>>().join(" ")
        };
        let place = |point: &Point| format!("{}, {}", Line::Row(point.y), Line::Column(point.x));
        match self {
            Self::Misplaced(tile) => write!(f, "tile {} is not at home", tile.get()),
            Self::Distance { tile, rows, columns } => {
                let counts =
                    [(rows, "row"), (columns, "column")].into_iter().filter(|(n, _)| **n > 0);
                let counts =
                    counts.map(|(&n, noun)| format!("{n} {noun}{}", if n == 1 { "" } else { "s" }));
                write!(
                    f,
                    "tile {} is {} from home",
                    tile.get(),
                    counts.collect::<Vec<_>>().join(" and ")
                )
            }
            Self::Conflict { line, tiles, leaving } => {
                let (tiles, leaving) = (list(tiles), list(leaving));
                write!(
                    f,
                    "{line} has its tiles in the order {tiles}, so {leaving} must leave it and come back"
                )
            }
            Self::Swap { tile, from, to, is_home: true } => {
                write!(
                    f,
                    "tile {} jumps from {} to its home at {}",
                    tile.get(),
                    place(from),
                    place(to)
                )
            }
            Self::Swap { tile, from, is_home: false, .. } => {
                write!(
                    f,
                    "the blank is at home, so tile {} jumps there from {}",
                    tile.get(),
                    place(from)
                )
            }
            Self::VerticalWalk => {
                f.write_str("moves up and down, if each row could be in any order")
            }
            Self::HorizontalWalk => {
                f.write_str("moves left and right, if each column could be in any order")
            }
            Self::Pattern(tiles) => {
                write!(f, "the pattern {}, if all other tiles moved for free", list(tiles))
            }
            Self::Fringe(tiles) => {
                write!(f, "all moves to bring home the blank and {}", list(tiles))
            }
            Self::Border { after, direction } => {
                let way = format!("{direction:?}").to_lowercase();
                write!(f, "a move for each tile that must go {way} across the border after {after}")
            }
            Self::Alternation => f.write_str("moves in between, since rows and columns take turns"),
            Self::Classes { classes, first } => {
                let classes =
                    classes.iter().map(|class| list(class)).collect::<Vec<_>>().join(" / ");
                let line = first.pick("row", "column");
                write!(
                    f,
                    "all moves, the first along a {line}, if the tiles within each of {classes} were alike"
                )
            }
        }
    }
}

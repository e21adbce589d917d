//! The reasons why a level has no solution, in words.

use std::fmt;

use puzzlekit_grid::Point;
use puzzlekit_sokoban::DeadlockKind;

/// More cells than this are counted, and not listed.
const MOST_LISTED: usize = 12;

/// The kinds of [`Unsolvability`](super::Unsolvability). Each says what its cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// Walls keep the robot from a box, a target or the exit.
    Stranded,
    /// Boxes could not get to a target even if each were alone.
    DeadCell,
    /// No box could get to these targets even if it were alone.
    UnreachableTarget,
    /// Boxes are in a deadlock of classic Sokoban.
    Deadlock(DeadlockKind),
    /// The robot can move no box at all, and these are not on targets.
    NoMove,
    /// A few boxes cannot all get to targets, even if the others are taken away.
    Subset,
    /// A search of so many positions found no solution, and nothing simpler was found. It has no cells.
    Exhaustion(u64),
}

/// Such as "the boxes on 1,2 and 3,4".
struct Named<'a>(&'static str, &'a [Point]);

impl fmt::Display for Named<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(noun, points) = self;
        let mut places = Vec::from_iter(points.iter().take(MOST_LISTED).map(Point::to_string));
        places.extend(
            (points.len() > MOST_LISTED).then(|| format!("{} more", points.len() - MOST_LISTED)),
        );
        match places.split_last() {
            Some((last, others @ [_, ..])) => {
                write!(
                    f,
                    "the {noun}{} on {} and {last}",
                    if noun == "box" { "es" } else { "s" },
                    others.join("; ")
                )
            }
            _ => write!(f, "the {noun} on {}", places.concat()),
        }
    }
}

impl Cause {
    pub(super) fn describe(self, points: &[Point], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (boxes, is_one) = (Named("box", points), points.len() == 1);
        match self {
            Self::Stranded => write!(f, "walls keep the robot from {}", Named("cell", points)),
            Self::UnreachableTarget => {
                write!(f, "no box can ever get to {}", Named("target", points))
            }
            Self::NoMove => {
                write!(f, "the robot can move no box, so {boxes} cannot get to a target")
            }
            Self::Exhaustion(1) => write!(f, "no solution among 1 position"),
            Self::Exhaustion(positions) => write!(f, "no solution among {positions} positions"),
            Self::DeadCell | Self::Deadlock(DeadlockKind::DeadCell) => {
                write!(f, "{boxes} can never get to a target from there")
            }
            Self::Subset if is_one => {
                write!(f, "{boxes} cannot get to a target, even with no other box in the way")
            }
            Self::Subset => {
                write!(f, "{boxes} cannot all get to targets, even with no other box in the way")
            }
            Self::Deadlock(_) if is_one => {
                write!(f, "{boxes} can never get to a free target, given where the robot is")
            }
            Self::Deadlock(DeadlockKind::Freeze) => {
                write!(f, "{boxes} block each other for good, and not all are on targets")
            }
            Self::Deadlock(DeadlockKind::Matching) => {
                write!(f, "{boxes} can get to fewer free targets than there are of them")
            }
            Self::Deadlock(DeadlockKind::ClosedDiagonal) => {
                write!(f, "{boxes} line a diagonal that every push closes further")
            }
            Self::Deadlock(DeadlockKind::Corral) => write!(
                f,
                "{boxes} close off an area, and can neither open it nor all get to targets"
            ),
            Self::Deadlock(_) => write!(f, "{boxes} can never get out of each other's way"),
        }
    }
}

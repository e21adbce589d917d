//! The lower bounds on pushes, one by one.

use std::fmt;

use puzzlekit_search::{Budget, Cost};

use crate::board::{Board, UNREACHABLE, Way, with_width};
use crate::cache::Allowance;
use crate::ground::Ground;
use crate::optimal::{Conflicts, Matcher, Probe, with_parity};
use crate::{Setup, Solver};

/// A lower bound on the pushes that a level needs. Each is at least as high as the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bound {
    /// The distance of each box from its nearest target.
    Nearest,
    /// The least total distance with a target of its own for each box.
    Matching,
    /// The matching, plus what it costs the boxes to get out of each other's way. This takes a
    /// search, which can be long.
    Conflicts,
}

impl Bound {
    /// Every bound, weakest first.
    pub const ALL: &[Self] = &[Self::Nearest, Self::Matching, Self::Conflicts];
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Nearest => "nearest",
            Self::Matching => "matching",
            Self::Conflicts => "conflicts",
        })
    }
}

impl Solver {
    /// As much of `bound` as can be proved within `budget`. It is infinite if it shows that the
    /// level cannot be solved. Distances allow for the side of a box that the robot is on.
    ///
    /// ```
    /// use puzzlekit_search::Budget;
    /// use puzzlekit_sokoban::{Bound, Solver};
    ///
    /// let level = "########\n#      #\n# $$ ..#\n#      #\n#@     #\n########".parse()?;
    /// let solver = Solver::new(&level)?;
    /// let bounds = Bound::ALL.iter().map(|&bound| solver.lower_bound(bound, &Budget::unlimited()));
    /// assert_eq!(bounds.map(|cost| cost.get()).collect::<Vec<_>>(), [5, 6, 8]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lower_bound(&self, bound: Bound, budget: &Budget) -> Cost {
        let pushes = match self.level.stranded() {
            Some(_) => None,
            None => with_width!(self.frame, W => self.pushes::<W>(bound, budget)),
        };
        pushes.map_or(Cost::INFINITE, Cost::from)
    }

    fn pushes<const W: usize>(&self, bound: Bound, budget: &Budget) -> Option<u32> {
        let (allowance, budget) = Allowance::split(budget);
        let (board, meter) = (Board::<W>::new(&self.level, &self.frame), &mut budget.start());
        let detector =
            &mut Ground::new(board).detector(Way::Push, Setup::new(self.techniques, allowance));
        let (distances, start) = (&detector.open_floor, board.start());
        if bound == Bound::Nearest {
            let nearest =
                |square| distances.row(distances.stance(square, start.robot)).iter().min();
            return start
                .boxes
                .into_iter()
                .map(|at| nearest(at).filter(|&&to| to != UNREACHABLE))
                .sum();
        }
        let matching = Matcher::default().cost(distances, &start)?;
        let mut pushes = matching;
        if bound == Bound::Conflicts {
            let conflicts = &mut Conflicts::new(detector, &start)?;
            let mut probe = Probe { conflicts, detector, meter, pause: u64::MAX };
            while let Ok(found) = probe.bound(&board.view(&start), pushes) {
                match found? {
                    more if more > pushes => pushes = with_parity(more, matching),
                    _ => break,
                }
            }
        }
        Some(pushes)
    }
}

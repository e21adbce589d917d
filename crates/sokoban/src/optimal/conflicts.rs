//! What it costs boxes to get out of each other's way, beyond the matching.
//!
//! The [waste](super::waste) that some boxes need when they are alone is a bound on their waste
//! among others. So a box may be dropped at any time, and the waste of disjoint groups adds up.
//! Every box that can get to a goal without waste is dropped, and a depth-first search works on the
//! knot that is left. Its results are kept, as a pattern table for this level that grows where it
//! is needed.

use puzzlekit_search::{Meter, StopReason};
use smallvec::SmallVec;

use super::waste::{ENDLESS, Wastes};
use crate::board::{Position, Shove, Square, View};
use crate::cache::Cache;
use crate::deadlock::Detector;
use crate::limits::check_if_wide;
use crate::pi_corral::Boxes;

/// What is known of the waste of some boxes.
#[derive(Clone, Copy, Debug)]
struct Known {
    at_least: u32,
    /// A search that allows this much will prove no more.
    enough: u32,
}

/// Why a search has no answer yet. What it had finished is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Interruption {
    Pause,
    Limit(StopReason),
}

type Waste = Result<u32, Interruption>;

#[derive(Debug)]
pub(crate) struct Conflicts<const W: usize> {
    wastes: Wastes<W>,
    known: Cache<Position<W>, Known>,
}

/// One query.
pub(crate) struct Probe<'a, const W: usize> {
    pub(crate) conflicts: &'a mut Conflicts<W>,
    pub(crate) detector: &'a mut Detector<W>,
    pub(crate) meter: &'a mut Meter,
    /// The count of expanded nodes at which to pause.
    pub(crate) pause: u64,
}

impl<const W: usize> Conflicts<W> {
    /// Takes its prices from the matching of `start`; `None` if there is none.
    pub(crate) fn new(detector: &Detector<W>, start: &Position<W>) -> Option<Self> {
        Some(Self {
            wastes: Wastes::new(detector, start)?,
            known: Cache::new(detector.setup.allowance),
        })
    }
}

impl<const W: usize> Probe<'_, W> {
    /// Deeper down the search claims no waste, which keeps it within a stack of 1 MB. On wasm, a
    /// floor of over four words has the frames of the widest board, of 8 KB a level.
    fn deepest(&self) -> usize {
        match self.detector.board.grid.words() {
            ..=4 => 200,
            5..=8 => 72,
            _ => 50,
        }
    }

    /// A lower bound on the shoves that `view` needs, `None` if it is dead. The search goes only as
    /// far as it must to tell whether the bound is above `estimate`.
    pub(crate) fn bound(
        &mut self,
        view: &View<W>,
        estimate: u32,
    ) -> Result<Option<u32>, Interruption> {
        let Some(base) = self.conflicts.wastes.base(&view.position()) else { return Ok(None) };
        let allowed = (i64::from(estimate) - base).clamp(0, (ENDLESS / 2).into()) as u32;
        let waste = self.waste(view, None, allowed, 0)?;
        Ok((waste < ENDLESS).then_some((base + i64::from(waste)).max(0) as u32))
    }

    /// A lower bound on the waste of `view`, which is above `allowed` if the search can show that.
    fn waste(
        &mut self,
        view: &View<W>,
        moved: Option<Square>,
        allowed: u32,
        depth: usize,
    ) -> Waste {
        let settled = |known: &Known| known.at_least > allowed || known.enough <= allowed;
        if let Some(known) =
            self.conflicts.known.get(&view.position()).filter(|known| settled(known))
        {
            return Ok(known.at_least);
        }
        check_if_wide::<W>(self.meter).map_err(Interruption::Limit)?;
        let knot = self.conflicts.wastes.knot(view);
        if knot.boxes.is_empty() || depth > self.deepest() {
            return Ok(0);
        }
        let mut known = match self.conflicts.known.get(&knot.position()) {
            Some(&known) => known,
            None => {
                let is_dead = moved.is_some() && self.detector.has_dead_corral(&knot, moved);
                Known { at_least: if is_dead { ENDLESS } else { 0 }, enough: ENDLESS }
            }
        };
        if !settled(&known) {
            let mut waste = self.waste_of_groups(&knot, allowed, depth)?;
            known.at_least = known.at_least.max(waste);
            if waste <= allowed {
                waste = self.waste_of_shoves(&knot, allowed, depth)?;
            }
            if waste > allowed {
                known.at_least = waste.min(ENDLESS);
            } else {
                known.enough = allowed;
            }
        }
        self.conflicts.known.insert(knot.position(), known);
        if knot.boxes != view.boxes {
            self.conflicts.known.insert(view.position(), known);
        }
        Ok(known.at_least)
    }

    /// The sum over the groups of boxes that touch, each by itself.
    fn waste_of_groups(&mut self, knot: &View<W>, allowed: u32, depth: usize) -> Waste {
        let board = self.detector.board;
        let mut total = 0;
        for group in
            board.grid.clusters(knot.boxes).filter(|&group| group != knot.boxes && group.len() > 1)
        {
            let group = board.keeping(knot, group);
            let mut waste = 0;
            while total + waste <= allowed {
                match self.waste(&group, None, waste, depth + 1)? {
                    more if more > waste => waste = more,
                    _ => break,
                }
            }
            total += waste;
            if total > allowed {
                break;
            }
        }
        Ok(total)
    }

    /// The least over the shoves of `knot`, or the first that is within what is allowed.
    fn waste_of_shoves(&mut self, knot: &View<W>, allowed: u32, depth: usize) -> Waste {
        if self.meter.stats().expanded >= self.pause {
            return Err(Interruption::Pause);
        }
        self.meter.expand().map_err(Interruption::Limit)?;
        let shoves = self.detector.shoves(knot, Boxes::Some).iter();
        let mut shoves: SmallVec<[(u32, Shove); 24]> =
            shoves.map(|shove| (self.conflicts.wastes.of(shove), shove)).collect();
        shoves.sort_by_key(|&(waste, _)| waste);
        let mut least = ENDLESS;
        for (waste, shove) in shoves {
            if waste > allowed {
                return Ok(least.min(waste));
            }
            let board = &self.detector.board;
            let moved = board.target(shove);
            if !self.detector.is_plainly_dead(&board.shoved(knot.boxes, shove), moved) {
                let child = board.after(knot, shove);
                self.meter.generate(1);
                least =
                    least.min(waste + self.waste(&child, Some(moved), allowed - waste, depth + 1)?);
                if least <= allowed {
                    break;
                }
            }
        }
        Ok(least)
    }
}

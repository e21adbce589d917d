//! Proving a win on two halves of a component, which is far cheaper than on the whole.
//!
//! One side gives way along a cut, so that the [`Halves`] become games apart. If it still wins
//! their sum, it wins the component.

use std::ops::RangeInclusive;

use puzzlekit_search::{Meter, StopReason};

use super::Search;
use super::arena::{Arena, State};
use super::bits::Bits;
use super::estimate::{MOVE, estimate, of_number};
use super::halves::Halves;
use crate::Value;
use crate::solver::Halt;

/// Smaller components are searched whole.
pub(super) const LEAST_VERTICES: usize = 14;
/// A cut is tried only if the side that gives way seems to be behind by no more than this.
const DOUBT: i32 = MOVE / 7;
/// In components of so many vertices, the best few cuts are improved, unless they are further
/// than `HOPE` from being tried.
const IMPROVED: RangeInclusive<usize> = 20..=256;
const MOST_IMPROVED: usize = 3;
const HOPE: i32 = MOVE * 3 / 4;
/// The most cuts that are kept, and the most edges and corners that they are sought from.
const MOST_CUTS: usize = 48;
const MOST_SEEDS: usize = 256;
const MOST_CORNERS: usize = 8;

#[derive(Debug)]
pub(super) struct Cut<const N: usize> {
    pub(super) inside: Bits<N>,
    /// The vertices inside that have a neighbour outside.
    pub(super) rim: Bits<N>,
}

impl<const N: usize> Cut<N> {
    /// Cuts that part the vertices nearer to one end of an edge from the rest, and those near a
    /// corner from the rest. On a square grid these are the straight lines and the diagonals.
    pub(super) fn all(
        arena: &Arena<N>,
        vertices: Bits<N>,
        meter: &Meter,
    ) -> Result<Vec<Self>, StopReason> {
        let mut cuts = Vec::new();
        let mut add = |inside: Bits<N>| {
            if !cuts.iter().any(|known: &Self| [inside, vertices - inside].contains(&known.inside))
            {
                cuts.push(Self { inside, rim: arena.around(vertices - inside) & inside });
            }
            meter.check()
        };
        let edges = vertices.iter().flat_map(|a| arena.neighbors(a).iter().map(move |b| (a, b)));
        let edges: Vec<_> = edges.filter(|(a, b)| a < b).collect();
        for &(a, b) in edges.iter().step_by(edges.len() / MOST_SEEDS + 1) {
            let (mut inside, mut near, mut far) = (Bits::only(a), Bits::only(a), Bits::only(b));
            let mut seen = near | far;
            while !near.is_empty() {
                near = arena.around(near) - seen;
                far = arena.around(far) - seen - near;
                (inside, seen) = (inside | near, seen | near | far);
            }
            add(inside)?;
        }
        let corners = vertices.iter().filter(|&vertex| arena.neighbors(vertex).len() <= 2);
        for corner in corners.take(MOST_CORNERS) {
            let wider = |&ball: &Bits<N>| Some(ball | arena.around(ball));
            let balls = std::iter::successors(Some(Bits::only(corner)), wider).take(MOST_CUTS);
            balls.take_while(|&ball| ball != vertices).try_for_each(&mut add)?;
        }
        let smaller = |cut: &Self| cut.inside.len().min(vertices.len() - cut.inside.len());
        cuts.sort_by_key(|cut| 1024 * cut.rim.len() / smaller(cut).max(1));
        cuts.truncate(MOST_CUTS);
        Ok(cuts)
    }
}

impl<const N: usize> Search<N> {
    /// Whether the mover wins the component `part` with `number` beside it, if a cut shows that.
    pub(super) fn wins_when_cut(
        &mut self,
        part: State<N>,
        number: Value,
        lead: i32,
        meter: &mut Meter,
    ) -> Result<Option<bool>, Halt> {
        if self.cuts.is_empty() || part.live().len() < LEAST_VERTICES {
            return Ok(None);
        }
        for wins in [lead > 0, lead <= 0] {
            if if wins { -lead } else { lead } > DOUBT {
                continue;
            }
            // The halves are made and weighed as the side that is to lose sees them.
            let (view, beside) = if wins { (part.swapped(), -number) } else { (part, number) };
            for [small, large] in self.best_halves(view, beside, meter)?.into_iter().flatten() {
                let extra = beside.plus(self.total_value(small, meter)?);
                let (rest, beside) = if wins { (large.swapped(), -extra) } else { (large, extra) };
                if estimate(&self.arena, large) + of_number(extra) <= DOUBT + DOUBT / 2
                    && self.mover_wins(rest, beside, meter)? == wins
                {
                    return Ok(Some(wins));
                }
            }
        }
        Ok(None)
    }

    /// The two most promising ways to show that `part` and `number` are bad for the mover.
    #[inline(never)]
    fn best_halves(
        &self,
        part: State<N>,
        number: Value,
        meter: &Meter,
    ) -> Result<[Option<[State<N>; 2]>; 2], StopReason> {
        let mut best = Vec::new();
        for cut in &self.cuts {
            Self::pace(meter)?;
            best.extend(Halves::along(&self.arena, part, cut.inside, cut.rim));
        }
        best.sort_by_key(Halves::rank);
        let bar = DOUBT - of_number(number);
        if IMPROVED.contains(&part.live().len()) {
            let hopeful = best.iter_mut().take(MOST_IMPROVED).filter(|it| it.lead() <= bar + HOPE);
            hopeful.for_each(|halves| halves.improve(&self.arena, part));
            best.sort_by_key(Halves::rank);
            best.dedup_by_key(|halves| halves.rank());
        }
        let mut likely = best.iter().filter(|halves| halves.lead() <= bar).map(Halves::parts);
        Ok([likely.next(), likely.next()])
    }
}

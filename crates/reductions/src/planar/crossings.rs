//! Making a wiring planar by adding nodes where wires cross.
//!
//! First as many wires are laid as stay planar. Each of the others then takes a way through the
//! faces that crosses the fewest wires.

use puzzlekit_search::{Bfs, Domain, Meter, Outcome, Search};

use super::{End, Order, Wiring};
use crate::ReductionError;

/// The most wires that all the tests of planarity for one drawing may look at, which takes about a
/// second. A wiring that comes near it would hardly fit on a board.
const MOST_STEPS: usize = 1_000_000;

/// What one drawing may still take.
struct Allowance {
    crossings: usize,
    steps: usize,
}

impl Allowance {
    fn admit(&self, crossings: usize) -> Result<(), ReductionError> {
        ReductionError::at_most(self.crossings, crossings, "crossovers")
    }

    fn pay_for_test(&mut self, wiring: &Wiring) -> Result<(), ReductionError> {
        let spent =
            ReductionError::TooLarge { what: "steps to place its crossovers", limit: MOST_STEPS };
        self.steps = self.steps.checked_sub(wiring.wire_count()).ok_or(spent)?;
        Ok(())
    }
}

impl Wiring {
    /// The drawing with the fewest crossings, at most `limit`, of those that lay the wires in each
    /// of `orders`. The crossings follow the other nodes, each with the ends: in, other in, out,
    /// other out.
    pub(crate) fn with_few_crossings(
        &self,
        orders: impl Iterator<Item = Vec<usize>>,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<Self, ReductionError> {
        let bytes = Self::bytes_for(self.wire_count() + 2 * limit.min(self.wire_count()));
        meter.claim_memory(bytes)?;
        let (mut best, mut allowed) = (Err(ReductionError::NotPlanar), limit);
        for order in orders {
            let mut drawn = self.clone();
            match drawn.planarize(
                &order,
                Allowance { crossings: allowed, steps: MOST_STEPS },
                meter,
            ) {
                Err(refusal @ ReductionError::TooLarge { .. }) => best = best.or(Err(refusal)),
                other => {
                    other?;
                    allowed = (drawn.nodes.len() - self.nodes.len()).saturating_sub(1);
                    best = Ok(drawn);
                }
            }
            // Any order finds a drawing with no crossing, if there is one.
            if allowed == 0 {
                break;
            }
        }
        meter.release_memory(bytes);
        best
    }

    fn planarize(
        &mut self,
        wires: &[usize],
        mut allowance: Allowance,
        meter: &mut Meter,
    ) -> Result<(), ReductionError> {
        self.laid.fill(false);
        let left_over = self.lay_all_that_fit(wires, &mut allowance, meter)?;
        let first_crossing = self.nodes.len();
        for wire in left_over {
            allowance.pay_for_test(self)?;
            let mut tail = End(2 * wire);
            for other in self.way_for(wire, meter)? {
                let [other_in, other_out] = self.split(End(2 * other));
                let [own_in, own_out] = self.split(tail);
                self.node(Order::Fixed, vec![own_in, other_in, own_out, other_out]);
                tail = own_out;
            }
            self.laid[wire] = true;
            allowance.admit(self.nodes.len() - first_crossing)?;
        }
        Ok(())
    }

    /// The crossings between the tail `from` and the node that its wire really leads to, each with
    /// whether the wire is its second way.
    pub(crate) fn crossings_from(
        &self,
        from: End,
        first_crossing: usize,
    ) -> impl Iterator<Item = (usize, bool)> {
        let next = move |tail: End| {
            let crossing = self.owner(tail.twin()).checked_sub(first_crossing)?;
            Some((crossing, self.nodes[first_crossing + crossing].1[1] == tail.twin()))
        };
        std::iter::successors(next(from), move |&(crossing, is_second)| {
            next(self.nodes[first_crossing + crossing].1[2 + usize::from(is_second)])
        })
    }

    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Gives the wires that do not fit, each of which needs a crossing. Batches grow while they fit
    /// and shrink while they do not, so that long runs of either kind take few tests.
    fn lay_all_that_fit(
        &mut self,
        mut wires: &[usize],
        allowance: &mut Allowance,
        meter: &Meter,
    ) -> Result<Vec<usize>, ReductionError> {
        let (mut left_over, mut size) = (Vec::new(), wires.len());
        while !wires.is_empty() {
            meter.check()?;
            allowance.pay_for_test(self)?;
            let (batch, rest) = wires.split_at(size.min(wires.len()));
            batch.iter().for_each(|&wire| self.laid[wire] = true);
            if self.is_planar() {
                (wires, size) = (rest, batch.len() + batch.len() / 2 + 1);
                continue;
            }
            batch.iter().for_each(|&wire| self.laid[wire] = false);
            size = batch.len().div_ceil(2);
            if let [wire] = batch {
                left_over.push(*wire);
                allowance.admit(left_over.len())?;
                wires = rest;
            }
        }
        Ok(left_over)
    }

    /// The wires that `wire` must cross, from its tail to its head.
    fn way_for(&self, wire: usize, meter: &mut Meter) -> Result<Vec<usize>, ReductionError> {
        let (face_of, faces) = self.faces(&self.embed().ok_or(ReductionError::NotPlanar)?);
        let [starts, goals] = [End(2 * wire), End(2 * wire + 1)].map(|end| {
            let (order, ends) = &self.nodes[self.owner(end)];
            let usable = ends.iter().filter(|&&other| other == end || *order == Order::Free);
            Vec::from_iter(usable.map(|end| face_of[end.0]))
        });
        let dual = Dual { wiring: self, face_of, faces, goals };
        let report = Bfs::new(&dual).solve_from(&starts, &meter.remaining());
        meter.absorb(report.stats);
        match report.outcome {
            Outcome::Solved(way) => Ok(way.actions.into_iter().map(End::wire).collect()),
            Outcome::Unsolvable => Err(ReductionError::NotPlanar),
            Outcome::Stopped(stopped) => Err(stopped.reason.into()),
        }
    }

    /// Cuts the wire that starts at `tail`, and gives the loose head and tail at the cut.
    fn split(&mut self, tail: End) -> [End; 2] {
        let (old_head, [new_tail, new_head]) = (tail.twin(), self.wire());
        let node = self.owner(old_head);
        self.owners[new_head.0] = node;
        self.nodes[node]
            .1
            .iter_mut()
            .filter(|end| **end == old_head)
            .for_each(|end| *end = new_head);
        [old_head, new_tail]
    }
}

/// The faces of an embedding, with a step across each wire.
struct Dual<'a> {
    wiring: &'a Wiring,
    face_of: Vec<usize>,
    faces: Vec<Vec<End>>,
    goals: Vec<usize>,
}

impl Domain for Dual<'_> {
    type State = usize;
    type Action = End;

    fn actions(&self, &face: &usize) -> impl Iterator<Item = End> {
        self.faces[face].iter().copied().filter(|end| self.wiring.laid[end.wire()])
    }

    fn apply(&self, face: &mut usize, end: End) {
        *face = self.face_of[end.twin().0];
    }

    fn is_goal(&self, face: &usize) -> bool {
        self.goals.contains(face)
    }
}

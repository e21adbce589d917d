//! The costly tests, on a sample of the positions.

use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::{
    Candidate, Cost, Domain, Evaluation, Evaluator, Guarantee, Meter, Node, StopReason,
};

use super::corral::find_corral;
use super::interface::DeadlockTest;
use super::pattern::Patterns;
use super::subsets::SubsetProver;
use super::tangle::find_tangle;
use crate::domain::{BoxDomain, MacroMove, Position, tables};
use crate::knowledge::{Directed, Effort, Focus};
use crate::technique::Technique;

// These were tuned on the Large Test Suite.

/// The steps of proofs that each position earns for the usual probes. It earns one more for the deep ones.
const EARNED_STEPS: u64 = 2;
/// What a probe costs in steps, even if its verdict is known.
const LOOK_UP_STEPS: u64 = 12;
/// The first deep probe comes after so many positions, and their effort doubles with each fourfold of that.
const FIRST_DEEP_PROBE: u64 = 1_024;

/// [`Patterns`] for every position, and [`Corrals`](super::Corrals) for as many as a fixed share of
/// the work allows. A search that is stuck among dead positions soon has one of them probed, and the pattern that is learnt ends
/// them all. Rarer probes look for [`Tangles`](super::Tangles) too, and may take ever more nodes as the search goes on.
/// [`GreedyOpenList`](crate::greedy::GreedyOpenList) has an example.
#[derive(Clone, Copy, Debug, Default)]
pub struct Probes {
    /// The positions that have passed, and the counts at which the next probes are due.
    passed: u64,
    next: u64,
    next_deep: u64,
}

impl Probes {
    /// Whether corrals and the tangle round one box, chosen by `turn`, prove `position` dead; and the steps that took.
    pub(crate) fn probe_deeply<const W: usize>(
        tables: &Directed<W>,
        position: &Position<W>,
        effort: Effort,
        turn: usize,
    ) -> (bool, u64) {
        let [mut corrals, mut tangles] =
            [Focus::Corral, Focus::Tangle].map(|focus| SubsetProver::new(tables, focus, effort));
        let misplaced = position.boxes - tables.board.goals;
        let centre = misplaced.into_iter().nth(turn % misplaced.len().max(1));
        let centres = centre
            .filter(|_| tables.uses(Technique::Tangles))
            .map_or(Bitboard::EMPTY, Bitboard::of);
        let dead = find_corral(&mut corrals, position, tables.board.grid.squares())
            .or_else(|| find_tangle(&mut tangles, position, centres));
        (dead.is_some(), corrals.steps_taken() + tangles.steps_taken())
    }

    fn prove_dead<const W: usize>(&mut self, tables: &Directed<W>, position: &Position<W>) -> bool {
        if self.passed >= self.next {
            let mut prover = SubsetProver::new(tables, Focus::Corral, Effort::default());
            let is_dead = find_corral(&mut prover, position, tables.board.grid.squares()).is_some();
            // A probe that finds something is worth more, and likely to be followed by others that do.
            let steps = prover.steps_taken();
            let charge = if is_dead { steps / 4 } else { LOOK_UP_STEPS + steps };
            self.next = self.passed + charge / EARNED_STEPS;
            if is_dead {
                return true;
            }
        }
        if self.passed < self.next_deep.max(FIRST_DEEP_PROBE) {
            return false;
        }
        let effort = Effort::doubled(2 + (self.passed / FIRST_DEEP_PROBE).ilog(4));
        let (is_dead, steps) = Self::probe_deeply(tables, position, effort, self.passed as usize);
        self.next_deep = self.passed + 16 * LOOK_UP_STEPS + steps;
        is_dead
    }
}

impl<const W: usize, D: Domain<State = Position<W>> + BoxDomain<W>> Evaluator<D> for Probes {
    type Value = Cost;

    #[inline]
    fn evaluate(
        &mut self,
        domain: &D,
        node: Node<'_, D>,
        _: &mut Meter,
    ) -> Result<Evaluation<Cost>, StopReason> {
        let (tables, position) = (tables(domain), node.state);
        if tables.patterns.find(position.boxes, position.robot()).is_some()
            || (tables.uses(Technique::Probes) && self.prove_dead(tables, position))
        {
            return Ok(Evaluation::Dead);
        }
        self.passed += 1;
        Ok(Evaluation::Live(Cost::ZERO))
    }

    fn promise(&self) -> Guarantee {
        Guarantee::Consistent
    }

    #[inline]
    fn rate(
        &mut self,
        domain: &D,
        node: Node<'_, D>,
        next: Candidate<MacroMove>,
    ) -> Option<Candidate<MacroMove>> {
        (!Patterns.rules_out(tables(domain), node.state.boxes, next.action)).then_some(next)
    }
}

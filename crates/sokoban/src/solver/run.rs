//! One run of the solver: its phases, and its report.

use std::ops::ControlFlow::{self, Break, Continue};

use puzzlekit_blocks::{Optimize, Plan, Rules, Step};
use puzzlekit_search::portfolio::race;
use puzzlekit_search::{
    Budget, Cost, Meter, Outcome, Report, Search, StopReason, Threads, Verdict,
};

use super::any::{AnySolution, Opening};
use super::best::Portfolio;
use super::extensions::Extensions;
use super::meetings::Meetings;
use super::shares::Method;
use super::standing::{End, Standing, Track};
use crate::improve::PushSequence;
use crate::knowledge::Knowledge;

// Each share of nodes trades the levels that its phase settles against a delay for all the others. They
// were tuned on Microban I, Boxoban and XSokoban.

/// For a look at whether the boxes can simply be pushed home, which needs no plan.
const PROBE_NODES: u64 = 500;
/// For a first search for the best solution, which decides most small levels.
const FIRST_TRY_NODES: u64 = 3_000;
/// For a phase that is only an attempt.
const ATTEMPT_NODES: u64 = 20_000;
const ALL_NODES: u64 = u64::MAX;

type Flow<T = ()> = ControlFlow<End, T>;

pub(super) struct Run<'k, const W: usize> {
    standing: Standing<'k, W>,
    threads: Threads,
    optimize: Optimize,
    /// Its lower bound is in the count that comes first.
    meter: Meter,
}

impl<'k, const W: usize> Run<'k, W> {
    /// A run that has the solution `in_hand` to begin with, if any.
    pub(super) fn new(
        knowledge: &'k Knowledge<W>,
        extensions: &'k Extensions,
        threads: Threads,
        optimize: Optimize,
        in_hand: Option<&Plan>,
        budget: &Budget,
    ) -> Self {
        let (standing, nothing) =
            (Standing::new(knowledge, extensions, optimize.metric()), Plan::default());
        let is_solved = knowledge.start().boxes() == knowledge.targets();
        let plans = is_solved.then_some(&nothing).or(in_hand);
        plans
            .and_then(|plan| PushSequence::new(knowledge, plan))
            .into_iter()
            .for_each(|solution| standing.offer(solution));
        Self { standing, threads, optimize, meter: budget.start() }
    }

    pub(super) fn solve(mut self) -> Report<Step> {
        let flow = self.solving_phases();
        self.report(flow)
    }

    pub(super) fn improve(mut self) -> Report<Step> {
        let flow = self.improving_phases();
        self.report(flow)
    }

    fn solving_phases(&mut self) -> Flow {
        self.begin()?;
        let [plain, all] = [Method::plain, Method::all]
            .map(|methods| Portfolio::proving(methods(self.optimize.metric())));
        match self.optimize {
            Optimize::Any => {
                self.find_best(plain, PROBE_NODES)?;
                self.find_any()
            }
            Optimize::Auto => {
                self.find_best(plain, FIRST_TRY_NODES)?;
                self.find_any()?;
                self.find_best(all, ATTEMPT_NODES)
            }
            _ => {
                self.find_best(plain, FIRST_TRY_NODES)?;
                self.find_best(all, ALL_NODES)
            }
        }
    }

    fn improving_phases(&mut self) -> Flow {
        self.begin()?;
        self.find_best(Portfolio::proving(Method::plain(self.optimize.metric())), FIRST_TRY_NODES)?;
        self.find_best(Portfolio::improving(Method::all(self.optimize.metric())), ALL_NODES)
    }

    fn begin(&mut self) -> Flow {
        if self.standing.is_settled(Track::Best) {
            return Break(End::Proved);
        }
        self.meter
            .claim_memory(self.standing.knowledge.table_bytes())
            .map_or_else(|limit| Break(End::Limit(limit)), Continue)
    }

    /// Runs `work` on up to `nodes`. An attempt that is out of those, or of memory, ends nothing.
    fn phase<T>(
        meter: &mut Meter,
        nodes: u64,
        work: impl FnOnce(&mut Meter) -> Result<T, StopReason>,
    ) -> Flow<Option<T>> {
        match meter.check().and_then(|()| meter.run_phase(nodes, work)) {
            Ok(found) => Continue(found),
            Err(StopReason::MemoryLimit) if nodes != ALL_NODES => Continue(None),
            Err(limit) => Break(End::Limit(limit)),
        }
    }

    fn find_any(&mut self) -> Flow {
        let (&Standing { knowledge, extensions, .. }, threads) = (&self.standing, self.threads);
        if self.standing.solution(Track::Best).is_some() {
            return Continue(());
        }
        let openings = Opening::usual(knowledge);
        let count = threads.count().min(openings.len());
        let meetings = &Meetings::within(&self.meter);
        let share = |thread| {
            let openings = openings.iter().copied().skip(thread).step_by(count).collect();
            AnySolution { knowledge, extensions, meetings, openings }
        };
        let shares: Vec<_> = (0..count).map(share).collect();
        let searches: Vec<_> =
            shares.iter().map(|share| share as &(dyn Search<_> + Sync)).collect();
        match Self::phase(&mut self.meter, ALL_NODES, |meter| {
            meter.conclude(race(threads, &searches, &[knowledge.start()], &meetings.rest_of(meter)))
        })? {
            Some(Verdict::Solved(solution)) => self
                .standing
                .offer_moves(Some(solution.actions))
                .map_or_else(|fault| Break(End::Limit(fault)), Continue),
            Some(Verdict::Unsolvable) => Break(End::Unsolvable),
            None => Continue(()),
        }
    }

    /// An attempt has one thread, and fewer nodes where the children that A* stores are many and large.
    fn find_best(&mut self, portfolio: Portfolio<'_, W>, nodes: u64) -> Flow {
        let standing = &self.standing;
        if standing.is_settled(Track::Best) {
            return Break(End::Proved);
        }
        let bulk = (standing.knowledge.floor().words() * standing.knowledge.targets().len())
            .div_ceil(256)
            .max(1);
        let (threads, nodes) = if nodes == ALL_NODES {
            (self.threads, nodes)
        } else {
            (Threads::ONE, nodes / bulk as u64)
        };
        Self::phase(&mut self.meter, nodes, |meter| portfolio.run(standing, threads, meter))?
            .map_or(Continue(()), Break)
    }

    fn report(self, flow: Flow) -> Report<Step> {
        let (metric, end, Self { standing, meter, .. }) =
            (self.optimize.metric(), flow.break_value(), self);
        let Some(plan) = standing.solution(Track::Best).and_then(|best| best.plan()) else {
            return meter.report(match end {
                Some(End::Unsolvable) => Ok(Outcome::Unsolvable),
                Some(End::Limit(reason)) => Err(reason),
                Some(End::Proved) | None => Err(StopReason::Incomplete),
            });
        };
        let (cost, bound) = (metric.cost_of(&plan), standing.lower_bound(Track::Best));
        let is_refuted = bound > cost
            || matches!(end, Some(End::Unsolvable | End::Limit(StopReason::BrokenContract)));
        debug_assert!(
            !is_refuted || !standing.extensions.tests.is_empty(),
            "a solution refutes {end:?}, or {bound}"
        );
        let solution = match is_refuted {
            false if bound == cost => metric.optimal_solution(plan),
            _ => {
                let bound = if is_refuted { Cost::ZERO } else { metric.first_count(bound) };
                metric.bounded_solution(standing.knowledge.level(), Rules::SOKOBAN, plan, bound)
            }
        };
        meter.report(Ok(Outcome::Solved(solution)))
    }
}

//! One run of the solver: its phases, and the best solution that they have found.

use std::ops::ControlFlow::{self, Break, Continue};

use puzzlekit_blocks::{Metric, Optimize, Plan, Rules, Step};
use puzzlekit_search::portfolio::race;
use puzzlekit_search::{
    Budget, Cost, Heuristic, LazyAStar, Meter, Outcome, Pruned, Report, Search, StopReason, Then,
    Threads, Verdict,
};

use super::any::{AnySolution, HAS_GREEDY, Opening};
use super::extensions::{Extensions, OwnTests};
use super::fewest_pushes::{FewestPushes, Method, Proof, SHORTEST_TURN};
use super::meetings::Meetings;
use super::vicinity::{VICINITIES, shortest_nearby};
use crate::bound::{MatchingBound, WalkBound};
use crate::deadlock::{Corrals, Freezes, Patterns};
use crate::domain::{MacroMove, SingleMoves, Walks};
use crate::knowledge::Knowledge;
use crate::pruning::Tunnels;
use crate::technique::Technique;

// Each share of nodes trades the levels that its phase settles against a delay for all the others. They
// were tuned on Microban I, Boxoban and XSokoban.

/// For a look at whether the boxes can simply be pushed home, which needs no plan.
const PROBE_NODES: u64 = 500;
/// For a first search for fewest pushes, which decides most small levels.
const FIRST_TRY_NODES: u64 = 3_000;
/// For a phase that is only an attempt.
const ATTEMPT_NODES: u64 = 20_000;
/// For a solution to fall back on, should the best not be found.
const FALLBACK_NODES: u64 = 60_000;
/// For shortening a solution that is only a fallback.
const SHORTENING_NODES: u64 = 200_000;
const ALL_NODES: u64 = u64::MAX;

/// Why the phases are over.
#[derive(Clone, Copy, Debug)]
enum End {
    /// No solution costs less than this, in the run's metric, and the one in hand should cost that.
    Proved(Cost),
    Unsolvable,
    Limit(StopReason),
}

type Flow<T = ()> = ControlFlow<End, T>;

pub(super) struct Run<'k, const W: usize> {
    knowledge: &'k Knowledge<W>,
    extensions: &'k Extensions,
    threads: Threads,
    optimize: Optimize,
    /// Its lower bound is in the count that comes first.
    meter: Meter,
    best: Option<Plan>,
}

impl<'k, const W: usize> Run<'k, W> {
    pub(super) fn new(
        knowledge: &'k Knowledge<W>,
        extensions: &'k Extensions,
        threads: Threads,
        optimize: Optimize,
        budget: &Budget,
    ) -> Self {
        Self { knowledge, extensions, threads, optimize, meter: budget.start(), best: None }
    }

    pub(super) fn solve(mut self) -> Report<Step> {
        let flow = self.solving_phases();
        self.report(flow)
    }

    pub(super) fn improve(mut self, plan: Plan) -> Report<Step> {
        self.best = Some(plan);
        let flow = self.improving_phases();
        self.report(flow)
    }

    fn metric(&self) -> Metric {
        self.optimize.metric()
    }

    fn solving_phases(&mut self) -> Flow {
        if self.knowledge.start().boxes() == self.knowledge.targets() {
            self.best = Some(Plan::default());
            return Break(End::Proved(Cost::ZERO));
        }
        self.claim_tables()?;
        match self.optimize {
            Optimize::Any => {
                self.find_fewest_pushes(Method::PLAIN, PROBE_NODES)?;
                self.find_any(self.threads, ALL_NODES)
            }
            Optimize::Auto => {
                self.find_fewest_pushes(Method::PLAIN, FIRST_TRY_NODES)?;
                self.find_any(self.threads, ALL_NODES)?;
                self.find_fewest_pushes(Method::ALL, ATTEMPT_NODES)
            }
            Optimize::Pushes => {
                self.find_fewest_pushes(Method::PLAIN, FIRST_TRY_NODES)?;
                self.find_any(Threads::ONE, FALLBACK_NODES)?;
                self.find_fewest_pushes(Method::ALL, ALL_NODES)
            }
            _ => {
                self.find_cheapest_walk(ATTEMPT_NODES)?;
                self.find_any(Threads::ONE, FALLBACK_NODES)?;
                self.find_fewest_pushes(Method::ALL, ATTEMPT_NODES)?;
                self.search_vicinities(SHORTENING_NODES)?;
                self.find_cheapest_walk(ALL_NODES)
            }
        }
    }

    fn improving_phases(&mut self) -> Flow {
        self.claim_tables()?;
        let pushes = SingleMoves::pushes(self.knowledge);
        self.meter.raise_lower_bound(
            MatchingBound::on_open_floor().estimate(&pushes, &self.knowledge.start()),
        );
        self.search_vicinities(SHORTENING_NODES)?;
        self.find_fewest_pushes(Method::ALL, ATTEMPT_NODES)?;
        if self.metric() != Metric::Pushes {
            self.find_cheapest_walk(ATTEMPT_NODES)?;
        }
        self.search_vicinities(ALL_NODES)
    }

    fn claim_tables(&mut self) -> Flow {
        self.meter
            .claim_memory(self.knowledge.table_bytes())
            .map_or_else(|limit| Break(End::Limit(limit)), Continue)
    }

    /// Runs `work` on up to `nodes`. An attempt that is out of those, or of memory, ends nothing.
    fn phase<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Meter) -> Result<T, StopReason>,
    ) -> Flow<Option<T>> {
        match self.meter.check().and_then(|()| self.meter.run_phase(nodes, work)) {
            Ok(found) => Continue(found),
            Err(StopReason::MemoryLimit) if nodes != ALL_NODES => Continue(None),
            Err(limit) => Break(End::Limit(limit)),
        }
    }

    /// The nodes for an attempt by A*, which stores every child: fewer where those are many and large.
    fn scaled(&self, nodes: u64) -> u64 {
        let bulk =
            (self.knowledge.floor().words() * self.knowledge.targets().len()).div_ceil(256).max(1);
        if nodes == ALL_NODES { nodes } else { nodes / bulk as u64 }
    }

    /// Keeps the solution with these pushes if it is the best so far, and tells whether it is.
    fn offer(&mut self, pushes: &[MacroMove]) -> Flow<bool> {
        let Some(plan) = self.knowledge.plan(pushes) else {
            return Break(End::Limit(StopReason::BrokenContract));
        };
        let merit = |plan: &Plan| (self.metric().cost_of(plan), plan.moves(), plan.pushes());
        let is_better = self.best.as_ref().is_none_or(|best| merit(&plan) < merit(best));
        if is_better {
            self.best = Some(plan);
        }
        Continue(is_better)
    }

    fn find_any(&mut self, threads: Threads, nodes: u64) -> Flow {
        let Self { knowledge, extensions, .. } = *self;
        // A fallback has few nodes, and does better to spend them on the searches whose nodes go furthest.
        let has_greedy = HAS_GREEDY && nodes == ALL_NODES && knowledge.uses(Technique::Greedy);
        let openings = if has_greedy { Opening::all() } else { Opening::fess() };
        let count = threads.count().min(openings.len());
        let meetings = &Meetings::within(&self.meter);
        let share = |thread| {
            let openings = openings.iter().copied().skip(thread).step_by(count).collect();
            AnySolution { knowledge, extensions, meetings, openings }
        };
        let shares: Vec<_> = (0..count).map(share).collect();
        let searches: Vec<_> =
            shares.iter().map(|share| share as &(dyn Search<_> + Sync)).collect();
        match self.phase(nodes, |meter| {
            meter.conclude(race(threads, &searches, &[knowledge.start()], &meetings.rest_of(meter)))
        })? {
            Some(Verdict::Solved(solution)) => self.offer(&solution.actions).map_continue(drop),
            Some(Verdict::Unsolvable) => Break(End::Unsolvable),
            None => Continue(()),
        }
    }

    fn pushes_in_hand(&self) -> Option<Cost> {
        self.best.as_ref().map(|best| Metric::Pushes.cost_of(best))
    }

    fn find_fewest_pushes(&mut self, methods: &[Method], nodes: u64) -> Flow {
        let (knowledge, extensions, in_hand) =
            (self.knowledge, self.extensions, self.pushes_in_hand());
        if in_hand.is_none_or(|pushes| self.meter.lower_bound() < pushes) {
            let searches = FewestPushes {
                knowledge,
                extensions,
                in_hand,
                shortest_turn: SHORTEST_TURN,
                leader: None,
            };
            match self.phase(self.scaled(nodes), |meter| searches.prove(methods, meter))? {
                Some(Proof::Best(pushes)) => _ = self.offer(&pushes)?,
                Some(Proof::Unsolvable) => return Break(End::Unsolvable),
                Some(Proof::NoBetter) | None => {}
            }
        }
        let is_met = self.pushes_in_hand().is_some_and(|pushes| pushes <= self.meter.lower_bound());
        if is_met && self.metric() == Metric::Pushes {
            Break(End::Proved(self.meter.lower_bound()))
        } else {
            Continue(())
        }
    }

    fn find_cheapest_walk(&mut self, nodes: u64) -> Flow {
        let (knowledge, metric) = (self.knowledge, self.metric());
        let walks = Pruned::new(Walks::new(knowledge, metric), Tunnels);
        let tests =
            Then(Then(Freezes, Patterns), Then(OwnTests(self.extensions), Corrals::NearLastMove));
        let search = LazyAStar::new(&walks, WalkBound::new(Then(MatchingBound::new(), tests)));
        let (first_count, mut bound) = (move |cost| metric.first_count(cost), Cost::ZERO);
        let found = self.phase(self.scaled(nodes), |meter| {
            let report = search
                .solve(&knowledge.exact_start(), &meter.remaining().map_lower_bound(first_count));
            bound = report.lower_bound();
            meter.conclude(report.map_costs(first_count))
        });
        match found? {
            Some(Verdict::Solved(solution)) => {
                self.offer(&Vec::from_iter(solution.actions.iter().map(|action| action.push)))?;
                Break(End::Proved(bound))
            }
            Some(Verdict::Unsolvable) => Break(End::Unsolvable),
            None => Continue(()),
        }
    }

    /// Searches ever wider vicinities of the best solution, and starts again whenever one helps.
    fn search_vicinities(&mut self, nodes: u64) -> Flow {
        let (knowledge, metric, end) =
            (self.knowledge, self.metric(), self.meter.stats().expanded.saturating_add(nodes));
        let mut vicinities = VICINITIES.iter();
        while let (Some(reach), Some(best)) = (vicinities.next(), self.best.clone()) {
            let left = if nodes == ALL_NODES {
                nodes
            } else {
                end.saturating_sub(self.meter.stats().expanded)
            };
            let Some(pushes) = self
                .phase(left, |meter| shortest_nearby(knowledge, &best, reach, metric, meter))?
                .flatten()
            else {
                break;
            };
            if self.offer(&pushes)? {
                vicinities = VICINITIES.iter();
            }
        }
        Continue(())
    }

    fn report(mut self, flow: Flow) -> Report<Step> {
        let (metric, end) = (self.metric(), flow.break_value());
        let Some(plan) = self.best.take() else {
            return self.meter.report(match end {
                Some(End::Unsolvable) => Ok(Outcome::Unsolvable),
                Some(End::Limit(reason)) => Err(reason),
                Some(End::Proved(_)) | None => Err(StopReason::Incomplete),
            });
        };
        let cost = metric.cost_of(&plan);
        let is_refuted = match end {
            Some(End::Proved(bound)) => bound != cost,
            Some(End::Unsolvable | End::Limit(StopReason::BrokenContract)) => true,
            Some(End::Limit(_)) | None => self.meter.lower_bound() > metric.first_count(cost),
        };
        debug_assert!(
            !is_refuted || !self.extensions.tests.is_empty(),
            "a solution refutes {end:?}"
        );
        let solution = match end {
            Some(End::Proved(_)) if !is_refuted => metric.optimal_solution(plan),
            _ => {
                let bound = if is_refuted { Cost::ZERO } else { self.meter.lower_bound() };
                metric.bounded_solution(self.knowledge.level(), Rules::SOKOBAN, plan, bound)
            }
        };
        self.meter.report(Ok(Outcome::Solved(solution)))
    }
}

//! One run of the solver: its phases, and the best solution that they have found.

use puzzlekit_blocks::{Level, Metric, Optimize, Plan, Rules, Step};
use puzzlekit_search::portfolio::race;
use puzzlekit_search::{
    AStar, Budget, Cost, Meter, Outcome, Report, Search, Solution, StopReason, Threads,
};

use crate::board::{Board, Haul, Shove, Way};
use crate::cache::Allowance;
use crate::ground::Ground;
use crate::limits::Alarm;
use crate::optimal::{Matcher, Method, Proof, PushesLeft, Walks, fewest_pushes};
use crate::tunnel::Tunnels;
use crate::vicinity::{REACHES, shortest_nearby};
use crate::{Setup, Solver, any};

/// The nodes for a look at whether the boxes can simply be pushed home, which needs no plan.
const PEEK_NODES: u64 = 500;
/// The nodes for a first look, which decides most small levels.
const GLANCE_NODES: u64 = 3_000;
/// The nodes of a phase that is only an attempt.
const ATTEMPT_NODES: u64 = 20_000;
/// The nodes for a solution to fall back on, should the best not be found.
const FALLBACK_NODES: u64 = 60_000;
/// The nodes for shortening a solution that is only a fallback.
const POLISH_NODES: u64 = 200_000;
const ALL_NODES: u64 = u64::MAX;

/// Why the phases are over.
#[derive(Clone, Copy, Debug)]
enum End {
    /// The solution in hand is the best.
    Proved,
    Unsolvable,
    Limit(StopReason),
}

/// `Ok` if the run goes on.
type Flow = Result<(), End>;

pub(crate) struct Run<const W: usize> {
    ground: Ground<W>,
    setup: Setup,
    threads: Threads,
    level: Level,
    optimize: Optimize,
    metric: Metric,
    /// Its lower bound is in the count that comes first.
    meter: Meter,
    best: Option<Plan>,
}

impl<const W: usize> Run<W> {
    pub(crate) fn new(solver: &Solver, budget: &Budget) -> Self {
        Self {
            meter: budget.start(),
            ground: Ground::new(Board::new(&solver.level, &solver.frame)),
            setup: Setup::new(solver.techniques, Allowance::SMALL),
            threads: solver.threads,
            level: solver.level.clone(),
            optimize: solver.optimize,
            metric: solver.optimize.metric(),
            best: None,
        }
    }

    pub(crate) fn solve(mut self) -> Report<Step> {
        let flow = self.solving_phases();
        self.report(flow)
    }

    pub(crate) fn improve(mut self, plan: Plan) -> Report<Step> {
        self.best = Some(plan);
        let flow = self.improving_phases();
        self.report(flow)
    }

    fn solving_phases(&mut self) -> Flow {
        if self.ground.board.starts == self.ground.board.goals {
            self.best = Some(Plan::default());
            return Err(End::Proved);
        }
        self.meter.claim_memory(self.ground.board.table_bytes()).map_err(End::Limit)?;
        match self.optimize {
            Optimize::Any => {
                self.find_fewest_pushes(Method::PLAIN, PEEK_NODES)?;
                self.find_any(self.threads, ALL_NODES)
            }
            Optimize::Auto | Optimize::Pushes => {
                let is_auto = self.optimize == Optimize::Auto;
                self.find_fewest_pushes(Method::PLAIN, GLANCE_NODES)?;
                if is_auto {
                    self.find_any(self.threads, ALL_NODES)?;
                } else {
                    self.find_any(Threads::ONE, FALLBACK_NODES)?;
                }
                self.find_fewest_pushes(
                    Method::ALL,
                    if is_auto { ATTEMPT_NODES } else { ALL_NODES },
                )
            }
            _ => {
                self.find_cheapest_walk(ATTEMPT_NODES)?;
                self.find_any(Threads::ONE, FALLBACK_NODES)?;
                self.find_fewest_pushes(Method::ALL, ATTEMPT_NODES)?;
                self.search_vicinities(POLISH_NODES)?;
                self.find_cheapest_walk(ALL_NODES)
            }
        }
    }

    fn improving_phases(&mut self) -> Flow {
        self.meter.claim_memory(self.ground.board.table_bytes()).map_err(End::Limit)?;
        self.match_boxes()?;
        self.search_vicinities(POLISH_NODES)?;
        self.find_fewest_pushes(Method::ALL, ATTEMPT_NODES)?;
        if self.metric != Metric::Pushes {
            self.find_cheapest_walk(ATTEMPT_NODES)?;
        }
        self.search_vicinities(ALL_NODES)
    }

    /// Runs `work` on up to `nodes`. An attempt that is out of those, or of memory, ends nothing.
    fn phase<A>(
        &mut self,
        nodes: u64,
        metric: Metric,
        work: impl FnOnce(&Self, &Budget) -> Report<A>,
    ) -> Result<Option<Solution<A>>, End> {
        self.meter.check().map_err(End::Limit)?;
        let phase = self.meter.phase(nodes);
        let budget;
        (self.setup.allowance, budget) = Allowance::split(phase.budget());
        let report = work(self, &budget.map_lower_bound(move |bound| metric.first_count(bound)));
        self.meter.absorb(report.stats);
        if report.lower_bound().is_finite() {
            self.meter.raise_lower_bound(metric.first_count(report.lower_bound()));
        }
        match report.outcome {
            Outcome::Solved(solution) => Ok(Some(solution)),
            Outcome::Unsolvable => Err(End::Unsolvable),
            Outcome::Stopped(stopped) => match stopped.reason {
                StopReason::Incomplete => Ok(None),
                reason if phase.has_only_spent_its_share(reason) => Ok(None),
                StopReason::MemoryLimit if nodes != ALL_NODES => Ok(None),
                reason => Err(End::Limit(reason)),
            },
        }
    }

    /// The nodes for an attempt by A*, which stores every child: fewer where those are many and large.
    fn scaled(&self, nodes: u64) -> u64 {
        let bulk =
            (self.ground.board.grid.words() * self.ground.board.goals.len()).div_ceil(256).max(1);
        if nodes == ALL_NODES { nodes } else { nodes / bulk as u64 }
    }

    /// Keeps the solution with these pushes if it is the best so far, and tells whether it is.
    fn offer(&mut self, pushes: &[Shove]) -> Result<bool, End> {
        let steps = self.ground.board.steps_of(pushes).ok_or(End::Limit(StopReason::Incomplete))?;
        let plan = Plan::from(steps);
        let merit = |plan: &Plan| (self.metric.cost_of(plan), plan.moves(), plan.pushes());
        let is_better = self.best.as_ref().is_none_or(|best| merit(&plan) < merit(best));
        if is_better {
            self.best = Some(plan);
        }
        Ok(is_better)
    }

    fn offer_hauls(&mut self, hauls: Vec<Haul>) -> Flow {
        let pushes =
            self.ground.board.pushes_of(hauls).ok_or(End::Limit(StopReason::Incomplete))?;
        self.offer(&pushes).map(drop)
    }

    fn match_boxes(&mut self) -> Flow {
        let distances = self.ground.open_floor(Way::Push);
        let cost = Matcher::default()
            .cost(distances, &self.ground.board.start())
            .ok_or(End::Unsolvable)?;
        self.meter.raise_lower_bound(cost.into());
        Ok(())
    }

    fn find_any(&mut self, threads: Threads, nodes: u64) -> Flow {
        let found =
            self.phase(nodes, Metric::Pushes, |&Self { ref ground, setup, .. }, budget| {
                // Each further lane needs tables of its own, which may take up to half of the memory.
                let (tables, memory) =
                    (ground.board.table_bytes(), budget.memory().unwrap_or(usize::MAX));
                let lanes = threads.count().min(any::SEATS).min(1 + memory / 2 / tables);
                let budget = &budget.clone().with_memory(memory - (lanes - 1) * tables);
                let setup = Setup { allowance: Allowance(setup.allowance.0 / lanes), ..setup };
                race(threads, lanes, budget, |lane, budget| {
                    let mut meter = budget.start();
                    let answer = any::search(ground, setup, lane, &mut meter);
                    meter.report(answer.map(|hauls| hauls.map_or(Outcome::Unsolvable, solved)))
                })
            })?;
        found.map_or(Ok(()), |solution| self.offer_hauls(solution.actions))
    }

    fn find_fewest_pushes(&mut self, methods: &[Method], nodes: u64) -> Flow {
        let in_hand =
            self.best.as_ref().map_or(Cost::INFINITE, |best| Cost::new(best.pushes() as u64));
        if self.meter.lower_bound() < in_hand {
            let found = self.phase(self.scaled(nodes), Metric::Pushes, |run, budget| {
                let mut meter = budget.start();
                let outcome = fewest_pushes(&run.ground, run.setup, methods, in_hand, &mut meter)
                    .and_then(|proof| match proof {
                        Proof::Best(hauls) => Ok(Outcome::Solved(Solution::new(
                            hauls,
                            meter.lower_bound(),
                            meter.lower_bound(),
                        ))),
                        Proof::NoBetter => Err(StopReason::Incomplete),
                        Proof::Unsolvable => Ok(Outcome::Unsolvable),
                    });
                meter.report(outcome)
            })?;
            found.map_or(Ok(()), |solution| self.offer_hauls(solution.actions))?;
        }
        let is_met = |best: &Plan| self.metric.cost_of(best) <= self.meter.lower_bound();
        if self.metric == Metric::Pushes && self.best.as_ref().is_some_and(is_met) {
            Err(End::Proved)
        } else {
            Ok(())
        }
    }

    fn find_cheapest_walk(&mut self, nodes: u64) -> Flow {
        let (board, metric) = (self.ground.board, self.metric);
        let found = self.phase(self.scaled(nodes), metric, |run, budget| {
            let detector = run.ground.detector(Way::Push, run.setup);
            let tunnels = Tunnels::new(&board, run.setup.techniques);
            let walks = Walks { board: detector.board, tunnels, metric, is_allowed: |_: &_| true };
            let report = AStar::new(&walks, &PushesLeft::new(detector, Alarm::new(budget)))
                .solve(&board.start(), budget);
            report.map(|found| {
                Solution::new(walks.pushes_of(&found.actions), found.cost, found.lower_bound)
            })
        })?;
        found.map_or(Ok(()), |solution| self.offer(&solution.actions).and(Err(End::Proved)))
    }

    /// Searches ever wider vicinities of the best solution, and starts again whenever one helps.
    fn search_vicinities(&mut self, nodes: u64) -> Flow {
        let end = self.meter.stats().expanded.saturating_add(nodes);
        let mut reaches = REACHES.iter();
        while let (Some(reach), Some(best)) = (reaches.next(), self.best.clone()) {
            let left = if nodes == ALL_NODES {
                nodes
            } else {
                end.saturating_sub(self.meter.stats().expanded)
            };
            let found = self.phase(left, Metric::Pushes, |run, budget| {
                let mut meter = budget.start();
                let pushes =
                    shortest_nearby(&run.ground.board, &best, reach, run.metric, &mut meter);
                meter.report(pushes.map(solved))
            })?;
            let Some(solution) = found else { break };
            if self.offer(&solution.actions)? {
                reaches = REACHES.iter();
            }
        }
        Ok(())
    }

    fn report(mut self, flow: Flow) -> Report<Step> {
        let outcome = match (self.best.take(), flow) {
            (Some(plan), Err(End::Proved)) => {
                Ok(Outcome::Solved(self.metric.optimal_solution(plan)))
            }
            (Some(plan), _) => {
                let bound = self.meter.lower_bound();
                Ok(Outcome::Solved(self.metric.bounded_solution(
                    &self.level,
                    Rules::SOKOBAN,
                    plan,
                    bound,
                )))
            }
            (None, Err(End::Unsolvable)) => Ok(Outcome::Unsolvable),
            (None, Err(End::Limit(reason))) => Err(reason),
            (None, _) => Err(StopReason::Incomplete),
        };
        self.meter.report(outcome)
    }
}

/// A solution of which nothing is proved. What it costs is counted once it is spelt out.
fn solved<A>(actions: Vec<A>) -> Outcome<A> {
    Outcome::Solved(Solution::new(actions, Cost::INFINITE, Cost::ZERO))
}

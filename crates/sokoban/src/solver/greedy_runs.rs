//! The greedy searches among those for any solution.

use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::portfolio::luby;
use puzzlekit_search::{BestFirst, Meter, StopReason, Then, Turn};

use super::extensions::OwnTests;
use super::meetings::Tree;
use super::slot::{Progress, Runs, Shared};
use super::strategies::{GreedyStrategy, Guide, Series};
use crate::deadlock::{Corrals, Probes};
use crate::domain::{BoxDomain, MacroMove, MacroMoves, Mode};
use crate::greedy::{GreedyOpenList, Order};
use crate::packing::{Foresight, PackingPlan};
use crate::technique::Technique;

// These were tuned on the Large Test Suite.

/// The nodes of one turn, with single moves and few tests. Dearer nodes come in shorter turns.
const TURN: u64 = 2_400;
/// The turns of the shortest run of a search that starts again.
const SHORTEST_RUN: u64 = 4;
/// The turns of a fixed strategy that sweeps. Wider sweeps seldom find what narrow ones have missed.
const SWEEPING_TURNS: u64 = 12;
/// The runs of one strategy that aim at each other, from either end in turn. They are half as long as the others.
const RETARGETINGS: u32 = 4;
/// The nodes for the plan of the shortest run.
const PLANNING_NODES: u64 = 1_000;

struct Run<'k, const W: usize> {
    domain: MacroMoves<'k, W>,
    probes: Probes,
    search: BestFirst<MacroMoves<'k, W>, GreedyOpenList<'k, W>>,
    turns: u64,
}

pub(super) struct GreedyRuns<'k, const W: usize> {
    index: usize,
    series: Series,
    strategy: GreedyStrategy,
    is_fixed: bool,
    /// The strategies that it has had before this one, and the runs that this one has had.
    restarts: u32,
    retargetings: u32,
    /// The best position of the last run, for the next to aim at.
    target: Option<Bitboard<W>>,
    /// By mode, the moves to the best position of the last such run, for the next to begin with.
    openings: [Vec<MacroMove>; 2],
    run: Option<Run<'k, W>>,
}

impl<'k, const W: usize> GreedyRuns<'k, W> {
    pub(super) fn new(index: usize, series: Series, fixed: Option<GreedyStrategy>) -> Self {
        Self {
            index,
            series,
            strategy: fixed.unwrap_or_else(|| GreedyStrategy::drawn(series, index, 0)),
            is_fixed: fixed.is_some(),
            restarts: 0,
            retargetings: 0,
            target: None,
            openings: Default::default(),
            run: None,
        }
    }

    fn begin(&self, shared: &Shared<'k, W>, meter: &mut Meter) -> Result<Run<'k, W>, StopReason> {
        let (knowledge, GreedyStrategy { mode, config, guide, .. }) =
            (shared.knowledge, self.strategy);
        // Even a run whose start is dead must bring a limit on nodes nearer.
        meter.expand()?;
        let domain = MacroMoves::new(knowledge, shared.mode(mode));
        let open = GreedyOpenList::new(knowledge, domain.mode(), config);
        let may_aim = knowledge.uses(Technique::Retargeting) && knowledge.uses(Technique::Backward);
        let open = match (guide, self.target) {
            (Guide::Plan(exits, seed), _) if knowledge.uses(Technique::PackingPlan) => {
                let nodes = PLANNING_NODES.saturating_mul(luby(self.restarts));
                open.with_plan(PackingPlan::search(
                    &domain,
                    exits,
                    Foresight::Now,
                    seed,
                    nodes,
                    meter,
                )?)
            }
            (_, Some(target)) if may_aim => {
                open.with_target(target).with_opening(&self.openings[mode as usize])
            }
            _ => open,
        };
        let search = BestFirst::new(open, domain.starts());
        Ok(Run { domain, probes: Probes::default(), search, turns: 0 })
    }
}

impl<'k, const W: usize> Runs<'k, W> for GreedyRuns<'k, W> {
    fn advance(
        &mut self,
        shared: &mut Shared<'k, W>,
        meter: &mut Meter,
    ) -> Result<Progress, StopReason> {
        let GreedyStrategy { config, guide, tests_corrals, .. } = self.strategy;
        let run = self.run.take().map_or_else(|| self.begin(shared, meter), Ok)?;
        let Run { domain, probes, search, turns } = self.run.insert(run);
        let nodes = TURN / (1 + 2 * u64::from(config.uses_macro_moves) + u64::from(tests_corrals));
        let corrals = tests_corrals.then_some(Corrals::NearLastMove);
        let mut tests = Then(probes, Then(corrals, OwnTests(shared.extensions)));
        let turn = search.advance(domain, &mut tests, nodes, meter)?;
        *turns += if guide.retargets() { 2 } else { 1 };
        let length = match config.order {
            Order::Sweeps(_) if self.is_fixed => SWEEPING_TURNS,
            _ if self.is_fixed => u64::MAX,
            // Every second slot has longer runs, once it has tried its first strategy.
            _ => SHORTEST_RUN.saturating_mul(
                luby(self.restarts) << (self.index % 2).min(self.restarts as usize),
            ),
        };
        Ok(match turn {
            Turn::Found(end) => Progress::Found(end),
            Turn::Paused if *turns < length => Progress::Paused,
            Turn::Paused | Turn::Exhausted => Progress::Over,
        })
    }

    fn tree(&self) -> Option<(Mode, &Tree<W>)> {
        self.run.as_ref().map(|run| (run.domain.mode(), run.search.tree()))
    }

    fn end_run(&mut self) {
        (self.target, self.retargetings) = (None, self.retargetings + 1);
        if let Some(Run { domain, search, .. }) = self.run.take()
            && let Some(best) = search.open_list().best()
        {
            self.target = Some(search.tree().state(best).boxes());
            if self.strategy.guide == (Guide::OppositeRun { resumes: true }) {
                self.openings[domain.mode() as usize] =
                    search.tree().path_to(&domain, best).actions;
            }
        }
        if self.strategy.guide.retargets() && self.retargetings < RETARGETINGS {
            self.strategy.mode = self.strategy.mode.opposite();
        } else {
            (self.restarts, self.is_fixed) = (self.restarts.saturating_add(1), false);
            (self.target, self.retargetings, self.openings) = Default::default();
            self.strategy = GreedyStrategy::drawn(self.series, self.index, self.restarts);
        }
    }
}

//! The feature-space searches among those for any solution.

use puzzlekit_search::portfolio::luby;
use puzzlekit_search::{BestFirst, FeatureOpenList, Meter, Screened, StopReason, Then, Turn};

use super::extensions::OwnTests;
use super::meetings::Tree;
use super::slot::{Progress, Runs, Shared};
use super::strategies::{FessStrategy, PlanSource};
use crate::deadlock::{DeadlockTests, Probes, Tangles};
use crate::domain::{BoxDomain, MacroMove, MacroMoves, Mode};
use crate::features::{FeatureCell, PlanFeatures};
use crate::packing::{Foresight, PackingPlan};
use crate::technique::Technique;

// These were tuned on XSokoban and Sasquatch I.

pub(super) const FESS_SLOTS: usize = 8;
/// The nodes of one turn; the first search gets twice as many. Shorter turns would crowd each other out
/// of the processor's cache, and longer ones delay the levels that only a later search solves.
const TURN: u64 = 300;
/// The nodes of the shortest run of a search that starts again. Less would go mostly on plans.
const SHORTEST_RUN: u64 = 1_500;
/// The nodes for the plan of a fixed strategy, and for a second try by the first if that plan is not
/// whole. The others get more as their runs grow.
const PLANNING_NODES: [u64; 2] = [3_000, 30_000];
/// The nodes after which a run also pays for longer proofs of deadlocks.
const PROBING_START: u64 = 15_000;

struct Run<'k, const W: usize> {
    domain: MacroMoves<'k, W>,
    features: PlanFeatures<'k, W>,
    /// Its states are not packed: each is taken up again for every move, and its moves take more room anyway.
    search: BestFirst<MacroMoves<'k, W>, FeatureOpenList<MacroMove, FeatureCell>>,
    probes: Probes,
    spent: u64,
}

pub(super) struct FessRuns<'k, const W: usize> {
    index: usize,
    strategy: FessStrategy,
    is_fixed: bool,
    restarts: u32,
    run: Option<Run<'k, W>>,
}

impl<'k, const W: usize> FessRuns<'k, W> {
    pub(super) fn new(index: usize, fixed: Option<FessStrategy>) -> Self {
        let strategy = fixed.unwrap_or_else(|| FessStrategy::drawn(index as u64));
        Self { index, strategy, is_fixed: fixed.is_some(), restarts: 0, run: None }
    }

    fn run_length(&self) -> Option<u64> {
        (!self.is_fixed).then(|| SHORTEST_RUN.saturating_mul(luby(self.restarts)))
    }

    fn wants_a_whole_plan(&self) -> bool {
        let lacks_one =
            |run: &Run<W>| run.spent >= PLANNING_NODES[0] && !run.features.plan().is_whole();
        (self.index, self.restarts) == (0, 0) && self.run.as_ref().is_some_and(lacks_one)
    }

    fn plan(
        &self,
        domain: &MacroMoves<'k, W>,
        shared: &Shared<'k, W>,
        meter: &mut Meter,
    ) -> Result<PackingPlan<W>, StopReason> {
        let FessStrategy { source, foresight, seed, .. } = self.strategy;
        let nodes = self
            .run_length()
            .map_or(PLANNING_NODES[usize::from(self.restarts > 0)], |run| run.saturating_mul(2));
        match source {
            _ if !shared.knowledge.uses(Technique::PackingPlan) => {
                Ok(PackingPlan::unordered(domain))
            }
            PlanSource::Unordered => Ok(PackingPlan::unordered(domain)),
            PlanSource::Unpacking(exits) => {
                PackingPlan::search(domain, exits, foresight, seed, nodes, meter)
            }
            PlanSource::OppositeSearch => {
                let path = &shared.best_paths[domain.mode().opposite() as usize];
                let stages = path.as_ref().map_or(&[][..], |(_, stages)| stages);
                PackingPlan::from_stages(domain, stages, Foresight::None, meter)
            }
        }
    }

    fn begin(&self, shared: &Shared<'k, W>, meter: &mut Meter) -> Result<Run<'k, W>, StopReason> {
        let (&Shared { knowledge, extensions, .. }, mode) =
            (shared, shared.mode(self.strategy.mode));
        let domain = MacroMoves::new(knowledge, mode);
        let plan = self.plan(&domain, shared, meter)?;
        let mut features = PlanFeatures::new(knowledge, mode, plan, self.strategy.config, meter)?;
        if mode == Mode::Push && !extensions.features.is_empty() {
            features = features.with_feature(|exact| extensions.feature(knowledge, exact));
        }
        let search = BestFirst::new(FeatureOpenList::new(), domain.starts());
        Ok(Run { domain, features, search, probes: Probes::default(), spent: 0 })
    }
}

impl<'k, const W: usize> Runs<'k, W> for FessRuns<'k, W> {
    fn advance(
        &mut self,
        shared: &mut Shared<'k, W>,
        meter: &mut Meter,
    ) -> Result<Progress, StopReason> {
        let (length, nodes) = (self.run_length(), if self.index == 0 { 2 * TURN } else { TURN });
        let run = self.run.take().map_or_else(|| self.begin(shared, meter), Ok)?;
        let Run { domain, features, search, probes, spent } = self.run.insert(run);
        let probes = Some(probes).filter(|_| *spent >= PROBING_START);
        let tests = Then(
            DeadlockTests::default(),
            Then(OwnTests(shared.extensions), Then(Tangles, probes)),
        );
        let turn =
            search.advance(domain, &mut Screened { tests, evaluator: features }, nodes, meter)?;
        *spent += nodes;

        // The first search in each mode speaks for it.
        let best_path = &mut shared.best_paths[domain.mode() as usize];
        if let Some((end, _)) = search.open_list().best()
            && best_path.as_ref().is_none_or(|&(index, _)| index >= self.index)
        {
            let earlier = search.tree().way_back(end).map(|(position, _)| position.boxes());
            let stages = std::iter::once(search.tree().state(end).boxes()).chain(earlier);
            *best_path = Some((self.index, stages.collect()));
        }
        Ok(match turn {
            Turn::Found(end) => Progress::Found(end),
            Turn::Exhausted if search.confirm_exhausted().is_ok() => Progress::Unsolvable,
            Turn::Exhausted => Progress::Over,
            Turn::Paused if length.is_some_and(|length| *spent >= length) => Progress::Over,
            Turn::Paused if self.wants_a_whole_plan() => Progress::Over,
            Turn::Paused => Progress::Paused,
        })
    }

    fn tree(&self) -> Option<(Mode, &Tree<W>)> {
        self.run.as_ref().map(|run| (run.domain.mode(), run.search.tree()))
    }

    fn end_run(&mut self) {
        let keeps_strategy = self.is_fixed && self.wants_a_whole_plan();
        (self.restarts, self.run) = (self.restarts.saturating_add(1), None);
        if !keeps_strategy {
            self.is_fixed = false;
            self.strategy = FessStrategy::drawn(
                u64::from(self.restarts) * FESS_SLOTS as u64 + self.index as u64,
            );
        }
    }
}

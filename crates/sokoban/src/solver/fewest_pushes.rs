//! The searches that prove the fewest pushes from one end.

use puzzlekit_search::portfolio::{Strategy, luby};
use puzzlekit_search::{
    BestFirst, Cost, Evaluation, Evaluator, LazyOpenList, Meter, Node, Pruned, StopReason, Then,
    Turn,
};

use super::extensions::OwnTests;
use super::paths::pushes_to;
use super::shares::{Allowance, Method, Shares};
use super::standing::{End, Standing, Track};
use crate::bound::{ConflictBound, MatchingBound};
use crate::deadlock::{Corrals, Freezes, Patterns};
use crate::domain::{BoxDomain, MacroMove, Mode, SingleMoves};
use crate::features::PlanGuided;
use crate::packing::{Exits, Foresight, PackingPlan};
use crate::pruning::{PiCorrals, Tunnels};
use crate::storage::CompactPacking;
use crate::technique::Technique;

// These were tuned on XSokoban and Microban I.

/// The nodes of the shortest run with one plan, and those for the plan, which only has to break ties.
const SHORTEST_RUN: u64 = 3_000;
const PLANNING_NODES: u64 = 500;
/// Corrals are searched only after so many nodes, since small levels are done sooner without.
const NODES_WITHOUT_CORRALS: u64 = 500;

const TRACK: Track = Track::FewestPushes;

type Pushes<'k, const W: usize> = Pruned<SingleMoves<'k, W>, (PiCorrals, Tunnels)>;
type LazyAStar<'k, const W: usize> =
    BestFirst<Pushes<'k, W>, LazyOpenList<MacroMove>, CompactPacking<'k, W>>;

/// Lazy A* in one direction of time. With a plan, it starts again and again with another.
pub(super) struct OneWay<'k, const W: usize> {
    method: Method,
    shares: Shares,
    run: Option<(LazyAStar<'k, W>, Option<PackingPlan<W>>)>,
    restarts: u32,
    /// The nodes of the present run.
    spent: u64,
    matching: MatchingBound<W>,
}

impl<const W: usize> OneWay<'_, W> {
    pub(super) fn new(method: Method, shares: Shares) -> Self {
        Self { method, shares, run: None, restarts: 0, spent: 0, matching: MatchingBound::new() }
    }
}

impl<'k, const W: usize> Strategy<&Standing<'k, W>, End> for OneWay<'k, W> {
    fn take_turn(
        &mut self,
        standing: &mut &Standing<'k, W>,
        meter: &mut Meter,
    ) -> Result<Turn<End>, StopReason> {
        let (knowledge, is_informed) = (standing.knowledge, self.method == Method::Informed);
        let mode = if self.method == Method::Backward { Mode::Pull } else { Mode::Push };
        let (domain, packing) = (
            Pruned::new(SingleMoves::new(knowledge, mode), (PiCorrals, Tunnels)),
            CompactPacking::new(knowledge),
        );
        let (mut search, plan) = match self.run.take() {
            Some(run) => run,
            None => {
                let plan = || {
                    PackingPlan::search(
                        &domain,
                        Exits::EachStart,
                        Foresight::None,
                        self.restarts.into(),
                        PLANNING_NODES,
                        meter,
                    )
                };
                let plan = (is_informed && knowledge.uses(Technique::PackingPlan))
                    .then(plan)
                    .transpose()?;
                (
                    BestFirst::with_packing(LazyOpenList::new(), domain.starts(), packing.clone()),
                    plan,
                )
            }
        };

        let own_bound = if is_informed { standing.informed_bound() } else { search.lower_bound() };
        let nodes = self.shares.nodes(standing, self.method, TRACK, own_bound);
        let corrals = (is_informed || self.spent + nodes > NODES_WITHOUT_CORRALS)
            .then_some(Corrals::Everywhere);
        let tests = Then(Then(Freezes, Patterns), Then(OwnTests(standing.extensions), corrals));
        let mut bound = Then(&mut self.matching, Then(tests, is_informed.then(ConflictBound::new)));
        let proved = standing.lower_bound(TRACK);
        let mut guided;
        let mut evaluator: &mut dyn Evaluator<_, Value = Cost> = match &plan {
            Some(plan) => {
                guided =
                    PlanGuided::new(&domain, plan.clone(), &mut bound).with_lower_bound(proved);
                &mut guided
            }
            None => &mut bound,
        };
        let turn = search.advance(&domain, &mut evaluator, nodes, meter);
        match is_informed && search.lower_bound() > proved {
            true => standing.raise_informed(search.lower_bound(), meter),
            false => standing.raise(TRACK, search.lower_bound(), meter),
        }
        match turn? {
            Turn::Found(end) => {
                standing.offer_moves(packing.unfold(&pushes_to(search.tree(), mode, end)))?
            }
            Turn::Exhausted => {
                return search.confirm_exhausted().map(|()| Turn::Found(End::Unsolvable));
            }
            Turn::Paused => self.spent += nodes,
        }
        if plan.is_some() && self.spent >= SHORTEST_RUN.saturating_mul(luby(self.restarts)) {
            search.release(meter);
            (self.restarts, self.spent) = (self.restarts.saturating_add(1), 0);
        } else {
            self.run = Some((search, plan));
        }
        Ok(standing.turn(TRACK))
    }
}

/// Raises the bound by the conflicts of the start, first with the goal room and then without, until neither rises.
pub(super) struct StartConflicts<const W: usize> {
    shares: Shares,
    allowance: Allowance,
    bounds: Vec<ConflictBound<W>>,
    proved: Cost,
}

impl<const W: usize> StartConflicts<W> {
    pub(super) fn new(standing: &Standing<'_, W>, shares: Shares, seed: u64) -> Self {
        let bounds = [ConflictBound::new(), ConflictBound::with_goal_room()]
            .map(|bound| bound.with_seed(seed));
        Self {
            shares,
            allowance: shares.late_allowance(standing),
            bounds: bounds.into(),
            proved: Cost::ZERO,
        }
    }
}

impl<const W: usize> Strategy<&Standing<'_, W>, End> for StartConflicts<W> {
    fn take_turn(
        &mut self,
        standing: &mut &Standing<'_, W>,
        meter: &mut Meter,
    ) -> Result<Turn<End>, StopReason> {
        let (pushes, start) = (SingleMoves::pushes(standing.knowledge), standing.knowledge.start());
        let own_bound =
            if self.proved == Cost::ZERO { standing.lower_bound(TRACK) } else { self.proved };
        let nodes = self.shares.nodes(standing, Method::Conflicts, TRACK, own_bound);
        let deepen = |meter: &mut Meter| {
            while let Some(bound) = self.bounds.last_mut().filter(|_| !standing.is_settled(TRACK)) {
                let mut node = Node::new(&start);
                node.estimate = self.proved;
                match bound.evaluate(&pushes, node, meter)? {
                    Evaluation::Live(more) if more > self.proved => self.proved = more,
                    Evaluation::Live(_) => _ = self.bounds.pop(),
                    Evaluation::Dead => return Ok(Turn::Found(End::Unsolvable)),
                    Evaluation::Unfinished => break,
                }
                standing.raise_informed(self.proved, meter);
            }
            Ok(if self.bounds.is_empty() { Turn::Exhausted } else { standing.turn(TRACK) })
        };
        self.allowance
            .spend(nodes, meter, |nodes, meter| meter.turn(nodes, deepen))
            .unwrap_or(Ok(Turn::Paused))
    }
}

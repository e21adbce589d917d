//! The guide to solutions that waste few pushes.

use puzzlekit_search::{Candidate, Cost, Evaluation, Evaluator, Meter, Node, StopReason};

use crate::board::{BoxStep, Connectivity, MacroGenerator, MacroMove, Mode, Position};
use crate::bound::{Interruption, MOST_WASTE, MatchingBound, WasteSearch, goal_room};
use crate::deadlock::{DeadlockTest, DeadlockTests};
use crate::domain::MacroMoves;
use crate::knowledge::{Directed, ENDLESS, Knowledge, Potentials, ReducedCosts};

use crate::packing::{ParkingPlan, Remainder, rank};
use crate::pruning::{Boxes, needed_steps};
use crate::technique::Technique;

/// The nodes for a plan. XSokoban's need a fifth of them at most.
const PLANNING_NODES: u64 = 5_000;
/// The nodes for the conflicts of one position, unless it is [told otherwise](WasteGuided::with_effort).
const USUAL_EFFORT: u64 = 200;

/// Positions with more regions of free floor than this share a contour.
const MOST_REGIONS: u16 = 4;

/// What the last node has left to do.
#[derive(Clone, Copy, Debug)]
struct Prospect<const W: usize> {
    /// Its pushes with no waste, and the waste that its estimate leaves for outside the goal room.
    base: i64,
    allowed: i64,
    remainder: Remainder<W>,
    /// The step that the search for conflicts would make.
    step: Option<BoxStep>,
}

/// A move, with what it leads to.
struct Rated {
    candidate: Candidate<MacroMove>,
    /// Among the moves of its position.
    order: u64,
    work: u16,
    connectivity: Connectivity,
}

/// An evaluator of pushes by [`MacroMoves`], for a [`CyclicOpenList`](puzzlekit_search::CyclicOpenList). Its estimate is that of
/// [`ConflictBound`](crate::bound::ConflictBound), with the waste of one plan for parking and packing, so it may be too high. It
/// prefers the moves that advance that plan or resolve the conflicts, and often comes straight to a solution with the fewest pushes.
///
/// ```
/// use puzzlekit_search::{BestFirst, Budget, CyclicOpenList, Turn};
/// use puzzlekit_sokoban::domain::{MacroMoves, Mode};
/// use puzzlekit_sokoban::{Knowledge, features::WasteGuided};
///
/// let knowledge = Knowledge::<1>::new(&"########\n#      #\n# $$ ..#\n#      #\n#@     #\n########".parse()?)?;
/// let (moves, meter) = (MacroMoves::new(&knowledge, Mode::Push), &mut Budget::unlimited().start());
/// let mut guide = WasteGuided::new(&knowledge, 0, meter)?.unwrap();
///
/// let mut search = BestFirst::new(CyclicOpenList::new(), [knowledge.start()]);
/// let Turn::Found(goal) = search.advance(&moves, &mut guide, 1_000, meter)? else { unreachable!() };
/// assert_eq!(search.tree().path_to(&moves, goal).cost.get(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct WasteGuided<'k, const W: usize> {
    tables: &'k Directed<W>,
    potentials: &'k Potentials<W>,
    /// Those outside the goal room.
    costs: &'k ReducedCosts<W>,
    plan: ParkingPlan<W>,
    seed: u64,
    effort: u64,
    lower_bound: Cost,
    makes_room: bool,
    matching: MatchingBound<W>,
    generator: MacroGenerator<W>,
    now: Option<Prospect<W>>,
}

impl<'k, const W: usize> WasteGuided<'k, W> {
    /// The guide with the plan that `seed` picks; `None` if the boxes cannot all be matched to targets.
    ///
    /// # Errors
    /// The limit of `meter` that was reached.
    pub fn new(
        knowledge: &'k Knowledge<W>,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Option<Self>, StopReason> {
        let (tables, opposite) = (knowledge.tables(Mode::Push), knowledge.tables(Mode::Pull));
        let Some(potentials) = tables.potentials() else { return Ok(None) };
        let mut costs = &potentials.costs;
        let plan = meter
            .turn(PLANNING_NODES, |meter| ParkingPlan::search(costs, opposite, seed, meter))?;
        if tables.uses(Technique::GoalRoom) {
            let room = goal_room(tables, costs, meter)?;
            costs = if room.waste > 0 { &room.outside } else { costs };
        }
        Ok(Some(Self {
            tables,
            potentials,
            costs,
            plan,
            seed,
            effort: USUAL_EFFORT,
            lower_bound: Cost::ZERO,
            makes_room: false,
            matching: MatchingBound::new(),
            generator: MacroGenerator::new(&tables.board),
            now: None,
        }))
    }

    /// Spends about so many `nodes` on the conflicts of a position, and then takes its estimate on trust. With none, it looks for none.
    #[must_use]
    pub fn with_effort(self, nodes: u64) -> Self {
        Self { effort: nodes, ..self }
    }

    /// Also works towards few closed regions, as FESS does.
    #[must_use]
    pub fn making_room(self) -> Self {
        Self { makes_room: true, ..self }
    }

    /// Takes it that no solution has fewer `pushes`.
    #[must_use]
    pub fn with_lower_bound(self, pushes: Cost) -> Self {
        Self { lower_bound: pushes, ..self }
    }

    /// `None` if `action` is plainly fatal.
    #[inline]
    fn rate_move(
        &mut self,
        position: &Position<W>,
        now: &Prospect<W>,
        action: MacroMove,
        connectivity: Connectivity,
    ) -> Option<Rated> {
        let matching =
            Some(self.matching.matching.at_least_after(action)).filter(|cost| cost.is_finite())?;
        if DeadlockTests::default().rules_out(self.tables, position.boxes, action) {
            return None;
        }
        let change = self.potentials.of(action.to, action.robot)?
            - self.potentials.of(action.from, position.robot())?;
        let squares = self.plan.squares();
        let remainder = match now.remainder.settled.contains(action.from) {
            false if squares.contains(action.from) || squares.contains(action.to) => {
                self.plan.remainder(action.moved(position.boxes).boxes)
            }
            _ => now.remainder,
        };
        let unplanned = i64::from(action.pushes()) + change
            - i64::from(now.remainder.waste.saturating_sub(remainder.waste));
        let estimate = now.base
            + change
            + i64::from(remainder.waste)
            + (now.allowed - unplanned.max(0)).max(0);
        let (work, Connectivity { regions, closed_loops }) = (remainder.work, connectivity);
        let closed = if self.makes_room { regions.clamp(1, MOST_REGIONS) - 1 } else { 0 };
        let contour = u64::from(work) * u64::from(MOST_REGIONS) + u64::from(closed);
        let mut candidate = Candidate::new(action)
            .with_estimate(matching.max(Cost::new(estimate.max(0) as u64)))
            .with_rank(contour);
        candidate.is_preferred = remainder.work < now.remainder.work
            || (action.pushes() == 1 && now.step == Some(action.first_step()));
        let order = rank(
            [work, unplanned.clamp(0, u16::MAX.into()) as u16, regions, closed_loops],
            action.noise(self.seed),
        );
        Some(Rated { candidate, order, work, connectivity })
    }
}

impl<'k, const W: usize> Evaluator<MacroMoves<'k, W>> for WasteGuided<'_, W> {
    type Value = Cost;

    fn evaluate(
        &mut self,
        domain: &MacroMoves<'k, W>,
        node: Node<'_, MacroMoves<'k, W>>,
        meter: &mut Meter,
    ) -> Result<Evaluation<Cost>, StopReason> {
        let (tables, position) = (self.tables, node.state);
        let least = match self.matching.evaluate(domain, node, meter)? {
            Evaluation::Live(matching) => matching.max(self.lower_bound.saturating_sub(node.cost)),
            other => return Ok(other),
        };
        if least > node.estimate {
            return Ok(Evaluation::Live(least));
        }
        let is_live = |_: &i64| {
            DeadlockTests::default()
                .find(tables, position, node.last_action.map(MacroMove::to))
                .is_none()
        };
        let Some(base) = self.potentials.base(position).filter(is_live) else {
            return Ok(Evaluation::Dead);
        };
        let remainder = self.plan.remainder(position.boxes);
        let planned = base + i64::from(remainder.waste);
        let allowed =
            (node.estimate.get().min(ENDLESS.into()) as i64 - planned).clamp(0, MOST_WASTE.into());
        let search = |meter: &mut Meter| {
            WasteSearch::new(self.costs, &tables.wastes, Some(tables), 0, meter)
                .run(position, allowed as u32)
        };
        let (waste, step) = match (self.effort > 0).then(|| meter.turn(self.effort, search)) {
            Some(Ok(known)) if known.conflict.waste >= ENDLESS => return Ok(Evaluation::Dead),
            Some(Ok(known)) => (known.conflict.waste, known.step),
            Some(Err(Interruption::Limit(reason))) => return Err(reason),
            Some(Err(Interruption::TurnOver)) | None => (0, None),
        };
        self.now = Some(Prospect { base, allowed, remainder, step });
        let estimate =
            tables.board.with_parity((planned + i64::from(waste)).max(0) as u32, position.boxes);
        Ok(Evaluation::Live(least.max(estimate.into())))
    }

    fn list_actions(
        &mut self,
        _: &MacroMoves<'k, W>,
        node: Node<'_, MacroMoves<'k, W>>,
        candidates: &mut Vec<Candidate<MacroMove>>,
        _: &Meter,
    ) {
        let position = node.state;
        let Some((now, distances)) = self.now.zip(self.tables.distances(position)) else { return };
        let mut moves = Vec::new();
        let clutter = self.generator.survey(position);
        let boxes = needed_steps(self.tables, position, Boxes::All).boxes();
        for from in
            self.generator.queue(boxes, |square| now.remainder.settled.contains(square).into())
        {
            moves.extend(
                self.generator
                    .moves(position, from, distances.live)
                    .0
                    .iter()
                    .map(|next| (next.action, next.connectivity)),
            );
        }
        let mut rated = Vec::from_iter(moves.into_iter().filter_map(|(action, connectivity)| {
            self.rate_move(position, &now, action, connectivity)
        }));
        rated.sort_unstable_by_key(|rated| rated.order);

        // The best move that merges regions, and the best that opens a way round a wall.
        let advisors = [
            |then: Connectivity, now: Connectivity| then.regions < now.regions,
            |then: Connectivity, now: Connectivity| {
                then.regions <= now.regions && then.closed_loops < now.closed_loops
            },
        ];
        for likes in advisors
            .into_iter()
            .filter(|_| self.makes_room && self.tables.uses(Technique::Advisors))
        {
            let liked = rated.iter_mut().find(|rated| {
                rated.work <= now.remainder.work && likes(rated.connectivity, clutter)
            });
            liked.into_iter().for_each(|rated| rated.candidate.is_preferred = true);
        }
        candidates.extend(rated.iter().map(|rated| rated.candidate));
    }
}

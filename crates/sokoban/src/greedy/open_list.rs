//! The open list of the greedy searches, which rates every move and makes a child only when its turn has come.

use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::{
    Arrival, Cost, Domain, Evaluator, Expansion, Meter, Node, OpenList, Origin, Packing, Selection,
    StateId, StopReason,
};

use super::config::{GreedyConfig, Novelty, Order};
use super::nodes::{Expanded, Nodes};
use super::novelty::NoveltyTable;
use super::queues::{Entry, Queues};
use crate::board::{MacroGenerator, MacroMove, Mode, Position};
use crate::deadlock::{DeadlockTest, Freezes};
use crate::domain::MacroMoves;
use crate::knowledge::{Directed, Knowledge};
use crate::packing::{Outlook, PackingPlan};
use crate::pruning::{Boxes, needed_steps};
use crate::technique::Technique;

/// Keeps estimates positive, since the Euler number is counted from that of the start.
const BASE_ESTIMATE: i32 = 500;

/// The [`OpenList`] of a greedy search with novelty. Its evaluator only tells the dead positions; dead squares, freezes,
/// matchings and PI-corrals are seen to here. A search that it exhausts has proved nothing.
///
/// ```
/// use puzzlekit_search::{BestFirst, Budget, Turn};
/// use puzzlekit_sokoban::domain::{MacroMoves, Mode};
/// use puzzlekit_sokoban::greedy::{GreedyConfig, GreedyOpenList};
/// use puzzlekit_sokoban::{Knowledge, deadlock::Probes};
///
/// let knowledge = Knowledge::<1>::new(&"########\n#      #\n# $$ ..#\n#      #\n#@     #\n########".parse()?)?;
/// let (moves, meter) = (MacroMoves::new(&knowledge, Mode::Push), &mut Budget::unlimited().start());
/// let open = GreedyOpenList::new(&knowledge, Mode::Push, GreedyConfig::default());
///
/// let mut search = BestFirst::new(open, [knowledge.start()]);
/// let Turn::Found(goal) = search.advance(&moves, &mut Probes::default(), 1_000, meter)? else { unreachable!() };
/// assert!(knowledge.plan(&search.tree().path_to(&moves, goal).actions).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct GreedyOpenList<'k, const W: usize> {
    tables: &'k Directed<W>,
    config: GreedyConfig,
    plan: Option<(PackingPlan<W>, Outlook<W>)>,
    queues: Queues,
    novelty: NoveltyTable<W>,
    nodes: Nodes<'k, W>,
    generator: MacroGenerator<W>,
    /// The moves of the last node, each with the regions that it leaves if those count.
    moves: Vec<(MacroMove, u16)>,
    /// The states that are stored and still to be evaluated, each with the move that led to it.
    unevaluated: Vec<(StateId, Option<Entry>)>,
    /// The move that led to the selected state.
    played: Option<Entry>,
    best: Option<(u16, StateId)>,
    /// The moves to play before any other, last first, and the one that is due with its heap.
    opening: Vec<MacroMove>,
    due: Option<(usize, Entry)>,
}

impl<'k, const W: usize> GreedyOpenList<'k, W> {
    /// An empty list, for the [`MacroMoves`] of this `knowledge` and `mode`.
    pub fn new(knowledge: &'k Knowledge<W>, mode: Mode, config: GreedyConfig) -> Self {
        Self::with_tables(knowledge.tables(mode), config)
    }

    fn with_tables(tables: &'k Directed<W>, mut config: GreedyConfig) -> Self {
        if !tables.uses(Technique::Novelty) {
            config.novelty = Novelty::Ignored;
        }
        if config.novelty == Novelty::Ignored || !tables.uses(Technique::LocalNovelty) {
            config.novelty_radius = None;
        }
        Self {
            tables,
            config,
            plan: None,
            queues: Queues::new(config.order),
            novelty: NoveltyTable::new(&tables.board.grid, config.novelty_radius),
            nodes: Nodes::new(tables, tables.board.goals),
            generator: MacroGenerator::new(&tables.board),
            moves: Vec::new(),
            unevaluated: Vec::new(),
            played: None,
            best: None,
            opening: Vec::new(),
            due: None,
        }
    }

    /// Also counts the stages that are left of `plan`, and the boxes that it cuts off.
    #[must_use]
    pub fn with_plan(self, plan: PackingPlan<W>) -> Self {
        Self { plan: Some((plan, Outlook::new())), ..self }
    }

    /// Aims at these `boxes` in place of the goals: at a position that a search from the other end has reached, say.
    /// It must not have been used yet. A set of another size than the level's boxes is ignored.
    #[must_use]
    pub fn with_target(self, boxes: Bitboard<W>) -> Self {
        let fits = boxes.len() == self.nodes.target.len();
        if fits { Self { nodes: Nodes::new(self.tables, boxes), ..self } } else { self }
    }

    /// Plays these `moves` from the start before any other, as far as it lists them. The search then goes on from
    /// the best position along them, and can still fall back on an earlier one.
    #[must_use]
    pub fn with_opening(self, moves: &[MacroMove]) -> Self {
        Self { opening: moves.iter().rev().copied().collect(), ..self }
    }

    /// The first state that had the least estimate so far, starts aside.
    pub fn best(&self) -> Option<StateId> {
        self.best.map(|(_, id)| id)
    }

    /// `entry` with the priority that its novelty gives it now, as a move among `boxes`.
    #[inline]
    fn prioritised(&self, entry: Entry, boxes: Bitboard<W>) -> Entry {
        let steps = match self.config.novelty {
            Novelty::Ignored => 0,
            _ => self.novelty.staleness(entry.class, entry.action, entry.action.moved(boxes).boxes),
        };
        let priority = entry.estimate.saturating_add(steps.saturating_mul(self.config.staleness));
        Entry { priority, ..entry }
    }

    /// `entry` with the true cost of its matching; `None` if there is none.
    fn corrected(&mut self, entry: Entry) -> Option<Entry> {
        let rise = self.nodes.shortfall(self.queues.tie(entry.tie), entry.action)?;
        let rise = narrowed(rise * i32::from(self.config.weights.matching));
        Some(Entry {
            priority: entry.priority.saturating_add(rise),
            estimate: entry.estimate.saturating_add(rise),
            is_optimistic: false,
            ..entry
        })
    }

    fn list_moves(&mut self, position: &Position<W>, live: Bitboard<W>) {
        let (board, grid) = (&self.tables.board, &self.tables.board.grid);
        let steps = needed_steps(self.tables, position, Boxes::All);
        self.moves.clear();
        if self.config.uses_macro_moves {
            self.generator.survey(position);
            for from in steps.boxes() {
                let destinations = self.generator.moves(position, from, live).0.iter();
                self.moves
                    .extend(destinations.map(|next| (next.action, next.connectivity.regions)));
            }
            return;
        }
        let actions = steps.iter().map(|step| board.macro_move(step));
        self.moves
            .extend(actions.filter(|action| live.contains(action.to)).map(|action| (action, 0)));
        if self.config.weights.regions > 0 || self.config.order == Order::Cells {
            let (count, free) =
                (|set| grid.regions(set).count() as u16, grid.squares() - position.boxes);
            let now = 1 + count(free - position.reach);
            for (action, regions) in &mut self.moves {
                let both = free.with(action.from);
                let is_same =
                    [action.from, action.to].iter().all(|&at| grid.is_bypassed(at, &both));
                *regions = if is_same { now } else { count(both.without(action.to)) };
            }
        }
    }

    /// Queues the moves of the last node.
    fn rate_moves(
        &mut self,
        node: &Expanded,
        position: &Position<W>,
        last: Option<MacroMove>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let (board, weights) = (&self.tables.board, self.config.weights);
        let (grid, distances) = (&board.grid, self.nodes.distances(node));
        let near = match last.filter(|_| weights.jump > 0) {
            Some(last) => grid.ring(grid.ring(Bitboard::of(last.to))),
            None => position.boxes,
        };
        let tie = self.queues.tie(self.nodes.list.len() as u32 - 1);
        for moves in self.moves.chunk_by(|a, b| a.0.from == b.0.from) {
            let from = moves[0].0.from;
            let Some(goal) = self.nodes.goal_of(node, from) else { continue };
            let free = (grid.squares() - position.boxes).with(from);
            let lifted = node.crowding + board.euler_share(from, &free);
            if let Some((plan, outlook)) = &mut self.plan {
                plan.look(position.boxes, from, outlook);
            }
            for &(action, regions) in moves {
                if Freezes.rules_out(self.tables, position.boxes, action) {
                    continue;
                }
                let Some((pushes, is_exact)) =
                    self.nodes.matching.at_least_after(distances, goal, action)
                else {
                    continue;
                };
                let misplaced = self.nodes.misplaced_after(node, action);
                let planned =
                    self.plan.as_ref().map(|(plan, outlook)| outlook.with(plan, action.to));
                let (stages, out_of_plan) = planned.unwrap_or_default();
                let terms = [
                    (weights.matching, pushes),
                    (weights.misplaced, misplaced.into()),
                    (weights.crowding, lifted - board.euler_share(action.to, &free)),
                    (weights.regions, regions.into()),
                    (weights.jump, (!near.contains(from)).into()),
                    (weights.stage, stages.into()),
                    (weights.out_of_plan, out_of_plan.into()),
                ];
                let sum: i32 = terms.iter().map(|&(weight, count)| i32::from(weight) * count).sum();
                let left = if planned.is_some() { stages } else { misplaced };
                let class = match self.config.novelty {
                    Novelty::Ignored | Novelty::Overall => 0,
                    Novelty::ByMisplaced => left,
                    Novelty::ByDepth => node.depth as u16,
                };
                let (estimate, is_optimistic) = (narrowed(BASE_ESTIMATE + sum), !is_exact);
                let entry =
                    Entry { priority: estimate, estimate, tie, action, class, is_optimistic };
                let heap = self.queues.heap_for(node.depth, left, regions);
                if self.opening.last() == Some(&action) {
                    self.due = Some((heap, Entry { priority: u16::MAX, ..entry }));
                }
                self.queues.push(heap, self.prioritised(entry, position.boxes), meter)?;
            }
        }
        Ok(())
    }
}

fn narrowed(estimate: i32) -> u16 {
    estimate.clamp(0, u16::MAX.into()) as u16
}

impl<'k, const W: usize> OpenList<MacroMoves<'k, W>> for GreedyOpenList<'_, W> {
    type Value = Cost;

    fn add_start(
        &mut self,
        _: &MacroMoves<'k, W>,
        id: StateId,
        _: &Position<W>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        meter.push(&mut self.unevaluated, (id, None))
    }

    fn select<P: Packing<Position<W>>, E: Evaluator<MacroMoves<'k, W>, Value = Cost>>(
        &mut self,
        work: &mut Expansion<'_, MacroMoves<'k, W>, P, E>,
        state: &mut Position<W>,
    ) -> Result<Option<Selection>, StopReason> {
        let selection = |id| Ok(Some(Selection { id, cost: Cost::ZERO, estimate: Cost::INFINITE }));
        if let Some((id, played)) = self.unevaluated.pop() {
            (self.played, *state) = (played, *work.tree.state(id));
            return selection(id);
        }
        // An opening ends with the first move that is not listed, or leads to a dead position.
        let kept = if self.due.is_some() { self.opening.len().saturating_sub(1) } else { 0 };
        self.opening.truncate(kept);
        while let Some((heap, listed)) =
            self.due.take().or_else(|| self.queues.pop(self.nodes.list.len()))
        {
            let parent = self.nodes.list[self.queues.tie(listed.tie) as usize].id;
            *state = *work.tree.state(parent);
            // Only moves that have been played use up novelty, so it may have gone since this one was listed.
            let mut entry = self.prioritised(listed, state.boxes);
            if entry.priority <= listed.priority && entry.is_optimistic {
                let Some(corrected) = self.corrected(entry) else { continue };
                entry = corrected;
            }
            if entry.priority > listed.priority {
                self.queues.push(heap, entry, work.meter)?;
                continue;
            }
            work.domain.apply(state, entry.action);
            work.meter.generate(1);
            let origin = Origin::Step(parent, entry.action);
            if let Arrival::New(id) = work.tree.add(work.domain, state, origin, work.meter)? {
                self.queues.note_played(heap, entry.estimate);
                self.played = Some(entry);
                return selection(id);
            }
        }
        Ok(None)
    }

    fn expand<P: Packing<Position<W>>, E: Evaluator<MacroMoves<'k, W>, Value = Cost>>(
        &mut self,
        work: &mut Expansion<'_, MacroMoves<'k, W>, P, E>,
        id: StateId,
        Node { state: position, last_action, .. }: Node<'_, MacroMoves<'k, W>>,
        _: Cost,
    ) -> Result<(), StopReason> {
        work.meter.expand()?;
        let step = self.played.map(|entry| (self.queues.tie(entry.tie), entry.action));
        let Some(node) = self.nodes.add(id, position, step, work.meter)? else { return Ok(()) };
        if let Some(Entry { class, action, estimate, .. }) = self.played {
            self.best = self.best.filter(|&(least, _)| least <= estimate).or(Some((estimate, id)));
            if self.config.novelty != Novelty::Ignored {
                self.novelty.record(class, action, position.boxes, work.meter)?;
            }
        }
        self.list_moves(position, self.nodes.distances(&node).live);
        self.rate_moves(&node, position, last_action, work.meter)
    }

    fn put_back(&mut self, id: StateId, meter: &mut Meter) -> Result<(), StopReason> {
        meter.push(&mut self.unevaluated, (id, self.played))
    }

    fn confirm_exhausted(&self) -> Result<(), StopReason> {
        Err(StopReason::Incomplete)
    }

    fn clear(&mut self) {
        let (nodes, plan) = (Nodes::new(self.tables, self.nodes.target), self.plan.take());
        *self = Self { nodes, plan, ..Self::with_tables(self.tables, self.config) };
    }
}

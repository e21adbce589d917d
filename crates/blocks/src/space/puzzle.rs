//! A board and its rules, prepared for searching.

use puzzlekit_grid::{Cell, CellSet, Direction, DirectionSet, Floor};
use puzzlekit_search::{Meter, Piece, Shift, StopReason};
use smallvec::SmallVec;

use super::encoding::{Changes, Content, Encoding};
use super::{Move, Position};
use crate::distances::{box_kinds, ignores_handles};
use crate::polling::unlimited;
use crate::rules::{pulls_to_try, reverse};
use crate::walk::free_walk;
use crate::{BoxDistances, Effect, Layout, Level, Plan, RuleSet, Rules, Scene, Step, Walking};

/// A board and its rules, prepared for searching. It makes and reads [`Position`]s.
///
/// A [`PushSpace`](crate::PushSpace), [`WalkPushSpace`](crate::WalkPushSpace) or
/// [`StepSpace`](crate::StepSpace) over it is a domain for the search algorithms.
///
/// ```
/// use puzzlekit_blocks::{Level, Puzzle, Scene};
///
/// let level: Level = "######\n#@$ .#\n######".parse()?;
/// let puzzle = Puzzle::new(&level);
/// assert!(puzzle.scene(&puzzle.start()).has_box(level.boxes()[0]));
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle<R = Rules> {
    layout: Layout,
    level: Option<Level>,
    rules: R,
    kinds: Vec<DirectionSet>,
    pub(super) encoding: Encoding,
    start: Position,
    empty_targets: usize,
    /// For each kind of box, the cells to keep it off; or nothing.
    dead: Vec<CellSet>,
}

impl Puzzle {
    /// Prepares `level` under its own rules.
    pub fn new(level: &Level) -> Self {
        Self::with_rules(level, level.rules())
    }

    /// About the most bytes that a puzzle on `layout`, its spaces and their flood fills take, for
    /// a solver to claim of its memory limit before it makes them.
    pub fn table_bytes(layout: &Layout) -> usize {
        const FOR_A_CELL: usize = 32;
        // On a large board, each box is a patch with borders of its own.
        let for_a_box = 64 * layout.shape().directions().len();
        (layout.shape().cell_count() * FOR_A_CELL)
            .saturating_add(layout.boxes().len().saturating_mul(for_a_box))
    }

    /// Takes `action` back, which leaves the robot on its origin.
    pub(super) fn revert(&self, position: &mut Position, action: Move) {
        let undo = action.cause().and_then(|cause| reverse::undoing(&self.scene(position), cause));
        self.carry_out(position, &undo.unwrap_or(Effect::new(action.origin())));
    }
}

impl<R: RuleSet> Puzzle<R> {
    /// Prepares `level` under `rules`, whatever rules it names.
    pub fn with_rules(level: &Level, rules: R) -> Self {
        let puzzle = Self::from_layout(level.layout(), rules, level.robot());
        Self { level: Some(level.clone()), empty_targets: level.empty_targets(), ..puzzle }
    }

    /// Prepares a layout, with the robot starting on `robot`. No position is a goal.
    pub fn from_layout(layout: &Layout, rules: R, robot: Cell) -> Self {
        let kinds = box_kinds(layout, &rules);
        let boxes =
            contents(layout, &rules, &kinds, layout.boxes_with_handles()).unwrap_or_default();
        let seeds = layout.boxes().iter().copied().chain([robot]);
        let encoding = Encoding::new(layout.floor(), seeds, &boxes);
        let start = encoding.start(robot, &boxes);
        let (layout, dead) = (layout.clone(), Vec::new());
        Self { layout, level: None, rules, kinds, encoding, start, empty_targets: 0, dead }
    }

    /// Leaves out the actions that put a box where it can never reach a target. No solution is
    /// lost, but the spaces no longer hold every reachable position.
    #[must_use]
    pub fn without_dead_cells(mut self) -> Self {
        let level = self.level.as_ref().filter(|level| !level.targets().is_empty());
        if let Some(distances) = level.and_then(|level| BoxDistances::new(level, &self.rules).ok())
        {
            self.dead = distances.pieces().map(|piece| distances.dead_cells(piece)).collect();
        }
        self
    }

    /// The rules in force.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The floor, and the boxes at the start.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The level, unless the puzzle was made from a layout.
    pub fn level(&self) -> Option<&Level> {
        self.level.as_ref()
    }

    /// The position at the start.
    pub fn start(&self) -> Position {
        self.start.clone()
    }

    /// Any position. `None` unless all the cells are different floor cells, each box has handles
    /// that some box of the layout has, and its cell is linked to the robot's or a box's start.
    pub fn position(
        &self,
        robot: Cell,
        boxes: impl IntoIterator<Item = (Cell, DirectionSet)>,
    ) -> Option<Position> {
        let boxes = contents(&self.layout, &self.rules, &self.kinds, boxes.into_iter())?;
        let fits = |&(cell, _): &(Cell, Content)| cell != robot && self.floor().contains(cell);
        (self.floor().contains(robot) && boxes.iter().all(fits))
            .then(|| self.encoding.encode(robot, &boxes))?
    }

    /// The boxes of `position` with their handles, in no particular order.
    pub fn boxes(&self, position: &Position) -> impl Iterator<Item = (Cell, DirectionSet)> {
        self.pieces(position)
            .filter_map(|(kind, cell)| Some((cell, *self.kinds.get(kind.index())?)))
    }

    /// `position` as a level of its own, unless the puzzle was made from a layout.
    pub fn to_level(&self, position: &Position) -> Option<Level> {
        let mut boxes = Vec::from_iter(self.boxes(position));
        boxes.sort_unstable();
        Some(self.level.as_ref()?.rearranged(position.robot(), boxes.into_iter()))
    }

    /// `position` as the rules see it.
    #[inline]
    pub fn scene(&self, position: &Position) -> impl Scene {
        View { puzzle: self, position }
    }

    /// The steps that `actions` stand for when played from `start`, with a shortest walk before
    /// each, and to the exit if that is all that remains. `None` if they cannot be played.
    pub fn plan(&self, start: &Position, actions: &[Move]) -> Option<Plan> {
        unlimited(|meter| self.plan_within(start, actions, meter))
    }

    /// What [`plan`](Self::plan) gives, unless `meter` stops it.
    ///
    /// # Errors
    /// The limit that has been reached.
    pub fn plan_within(
        &self,
        start: &Position,
        actions: &[Move],
        meter: &Meter,
    ) -> Result<Option<Plan>, StopReason> {
        let mut position = start.clone();
        let mut plan = Plan::default();
        let walk = |position: &Position, goal| match self.rules.walking() {
            _ if goal == position.robot() => Ok(Some(Vec::new())),
            Walking::Free => free_walk(&self.scene(position), position.robot(), goal, meter),
            Walking::Restricted => Ok(None),
        };
        for &action in actions {
            let steps = walk(&position, action.origin())?;
            let Some((steps, effect)) = steps.zip(self.effect(&position, action)) else {
                return Ok(None);
            };
            plan.extend(steps.into_iter().chain(action.step()));
            self.carry_out(&mut position, &effect);
        }
        if let Some(exit) = self.exit().filter(|_| self.is_stored(&position)) {
            plan.extend(walk(&position, exit)?.unwrap_or_default());
        }
        Ok(Some(plan))
    }

    #[inline]
    pub(super) fn floor(&self) -> &Floor {
        self.layout.floor()
    }

    #[inline]
    pub(super) fn exit(&self) -> Option<Cell> {
        self.level.as_ref()?.exit()
    }

    #[inline]
    pub(super) fn is_goal(&self, position: &Position) -> bool {
        self.exit().is_none_or(|exit| exit == position.robot()) && self.is_stored(position)
    }

    /// Whether there is a goal, and every target holds a box.
    #[inline]
    pub(super) fn is_stored(&self, position: &Position) -> bool {
        let Some(level) = &self.level else { return false };
        match &self.encoding {
            Encoding::Packed(packed) => {
                level.targets().iter().all(|&t| packed.get(position, t) != 0)
            }
            Encoding::Changes(changes) => {
                let gains = Changes::changed(position)
                    .filter(|&(cell, _)| level.is_target(cell))
                    .map(|(cell, now)| {
                        isize::from(now != 0) - isize::from(changes.at_start(cell) != 0)
                    });
                gains.sum::<isize>() == self.empty_targets as isize
            }
        }
    }

    #[inline]
    pub(super) fn pieces(&self, position: &Position) -> impl Iterator<Item = (Piece, Cell)> {
        self.encoding.boxes(position).map(|(cell, content)| (piece_of(content), cell))
    }

    #[inline]
    pub(super) fn piece_at(&self, position: &Position, cell: Cell) -> Option<Piece> {
        Some(self.encoding.get(position, cell)).filter(|&content| content != 0).map(piece_of)
    }

    #[inline]
    pub(super) fn shifts(
        &self,
        position: &Position,
        action: Move,
    ) -> impl Iterator<Item = Shift<Cell>> {
        let effect = self.effect(position, action).unwrap_or(Effect::new(action.origin()));
        (0..effect.boxes().len()).filter_map(move |index| {
            let (from, to) = effect.boxes()[index];
            Some(Shift { piece: self.piece_at(position, from)?, from, to })
        })
    }

    #[inline]
    pub(super) fn effect(&self, position: &Position, action: Move) -> Option<Effect> {
        let Some(step) = action.step() else { return Some(Effect::new(action.origin())) };
        self.rules.effect(&self.scene(position), action.origin(), step).ok()
    }

    #[inline]
    pub(super) fn apply(&self, position: &mut Position, action: Move) {
        if let Some(effect) = self.effect(position, action) {
            self.carry_out(position, &effect);
        }
    }

    #[inline]
    pub(super) fn carry_out(&self, position: &mut Position, effect: &Effect) {
        position.set_robot(effect.robot());
        let mut lift = |cell| {
            let content = self.encoding.get(position, cell);
            self.encoding.set(position, cell, 0);
            content
        };
        if let &[(from, to)] = effect.boxes() {
            let content = lift(from);
            return self.encoding.set(position, to, content);
        }
        let lifted: SmallVec<[Content; 16]> = effect.boxes().iter().map(|b| lift(b.0)).collect();
        for (&(_, to), content) in effect.boxes().iter().zip(lifted) {
            self.encoding.set(position, to, content);
        }
    }

    /// The action for a legal step, unless it leads to a dead cell.
    #[inline]
    pub(super) fn admit(
        &self,
        position: &Position,
        from: Cell,
        step: Step,
        effect: &Effect,
    ) -> Option<Move> {
        let dies = |&(from, to): &(Cell, Cell)| {
            let dead = self.piece_at(position, from).and_then(|kind| self.dead.get(kind.index()));
            dead.is_some_and(|dead| dead.contains(to))
        };
        let boxes = effect.boxes();
        (!boxes.iter().any(dies)).then(|| Move::new(from, step, boxes.len() as u32))
    }

    /// Shows `found` the pushes and pulls of a robot on `from` that has a box on that `side`.
    #[inline]
    pub(super) fn box_moves(
        &self,
        position: &Position,
        (from, side): (Cell, Direction),
        mut found: impl FnMut(Move),
    ) {
        let scene = self.scene(position);
        let mut attempt = |step| {
            if let Ok(effect) = self.rules.effect(&scene, from, step) {
                self.admit(position, from, step, &effect).map(&mut found);
            }
        };
        attempt(Step::Push(side));
        pulls_to_try(&self.rules, &scene, from, side.opposite()).for_each(attempt);
    }
}

#[inline]
fn piece_of(content: Content) -> Piece {
    Piece::new(u32::from(content) - 1)
}

/// Each box with its content, if all are of known kinds.
fn contents(
    layout: &Layout,
    rules: &impl RuleSet,
    kinds: &[DirectionSet],
    boxes: impl Iterator<Item = (Cell, DirectionSet)>,
) -> Option<Vec<(Cell, Content)>> {
    let (all, ignored) = (layout.all_handles(), ignores_handles(rules));
    let kind_of = |own| kinds.binary_search(&if ignored { all } else { own & all }).ok();
    boxes.map(|(cell, handles)| Some((cell, kind_of(handles)? as Content + 1))).collect()
}

struct View<'a, 'b, R> {
    puzzle: &'a Puzzle<R>,
    position: &'b Position,
}

impl<R> Scene for View<'_, '_, R> {
    #[inline]
    fn floor(&self) -> &Floor {
        self.puzzle.layout.floor()
    }

    #[inline]
    fn box_at(&self, cell: Cell) -> Option<DirectionSet> {
        let content = self.puzzle.encoding.get(self.position, cell);
        self.puzzle.kinds.get(usize::from(content).wrapping_sub(1)).copied()
    }

    #[inline]
    fn has_box(&self, cell: Cell) -> bool {
        self.puzzle.encoding.get(self.position, cell) != 0
    }

    #[inline]
    fn is_target(&self, cell: Cell) -> bool {
        self.puzzle.level.as_ref().is_some_and(|level| level.is_target(cell))
    }
}

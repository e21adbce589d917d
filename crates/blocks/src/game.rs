//! A level in play.

use puzzlekit_grid::{Cell, Direction, DirectionSet, Floor};
use smallvec::SmallVec;

use crate::rules::legal_steps;
use crate::{Action, Effect, Illegal, Level, Limit, Plan, RuleSet, Rules, Scene, Step};

/// A level in play, with undo. A step takes the same time on a board of any size.
///
/// ```
/// use puzzlekit_blocks::{Game, Level, Step};
/// use puzzlekit_grid::{Direction, Point};
///
/// let level: Level = "#####\n#@  #\n#.$ #\n#####".parse()?;
/// let mut game = Game::new(&level);
/// assert_eq!(game.legal_steps().count(), 2);
///
/// game.walk_to(level.shape().cell(Point::new(3, 2)).unwrap()).unwrap();
/// game.play(Step::Push(Direction::Left))?;
/// assert!(game.is_solved());
/// assert_eq!(game.plan().to_string(), "rrdL");
///
/// game.undo();
/// assert!(!game.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game<R = Rules> {
    level: Level,
    rules: R,
    robot: Cell,
    /// For each cell, zero or one more than the kind of its box. The system hands out zeros for
    /// nothing, so a game on a large board starts at once.
    cells: Vec<u8>,
    /// The handles of each kind of box.
    kinds: Vec<DirectionSet>,
    empty_targets: usize,
    steps: Vec<Step>,
    /// For each step, where the robot stood and how many boxes moved.
    undo: Vec<(Cell, u32)>,
    /// Every move of a box so far.
    shifts: Vec<(Cell, Cell)>,
}

impl Game {
    /// Starts `level` under its own rules.
    pub fn new(level: &Level) -> Self {
        Self::with_rules(level, level.rules())
    }
}

impl<R: RuleSet> Game<R> {
    /// Starts `level` under `rules`, whatever rules it names.
    pub fn with_rules(level: &Level, rules: R) -> Self {
        let (mut cells, kinds) = (vec![0; level.shape().cell_count()], level.layout().box_kinds());
        for (cell, handles) in level.layout().boxes_with_handles() {
            cells[cell.index()] = kinds.partition_point(|&kind| kind <= handles) as u8;
        }
        Self {
            level: level.clone(),
            rules,
            robot: level.robot(),
            cells,
            kinds,
            empty_targets: level.empty_targets(),
            steps: Vec::new(),
            undo: Vec::new(),
            shifts: Vec::new(),
        }
    }

    /// The level, as it started.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The rules in force.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// Where the robot is.
    pub fn robot(&self) -> Cell {
        self.robot
    }

    /// Where the boxes are, lowest first, with their handles. For one cell, see [`Scene::box_at`].
    pub fn boxes(&self) -> impl Iterator<Item = (Cell, DirectionSet)> {
        self.level.shape().cells().filter_map(|cell| Some((cell, self.box_at(cell)?)))
    }

    /// Whether every target holds a box, and the robot is on the exit if there is one.
    pub fn is_solved(&self) -> bool {
        self.empty_targets == 0 && self.level.exit().is_none_or(|exit| exit == self.robot)
    }

    /// The number of targets without a box.
    pub fn empty_targets(&self) -> usize {
        self.empty_targets
    }

    /// The steps played and not undone.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The steps played and not undone, as a plan.
    pub fn plan(&self) -> Plan {
        self.steps.clone().into()
    }

    /// The present position as a level of its own, to draw it or to solve from here.
    ///
    /// It has the rules in force if they have a [name](RuleSet::named). A level cannot hold other
    /// rules, so hand those to the solver too.
    pub fn to_level(&self) -> Level {
        let rules = self.rules.named().unwrap_or(self.level.rules());
        self.level.rearranged(self.robot, self.boxes()).with_rules(rules)
    }

    /// The steps that can be played now.
    pub fn legal_steps(&self) -> impl Iterator<Item = Step> {
        legal_steps(&self.rules, self, self.robot).map(|(step, _)| step)
    }

    /// Plays `step`.
    ///
    /// # Errors
    /// Why it is not allowed. The game is then unchanged.
    pub fn play(&mut self, step: Step) -> Result<(), Illegal> {
        let (robot, effect) = (self.robot, self.advance(step)?);
        self.steps.push(step);
        self.undo.push((robot, effect.boxes().len() as u32));
        self.shifts.extend(effect.boxes());
        Ok(())
    }

    /// Plays what an arrow key means: a walk or a push, or a pull where that is forced.
    ///
    /// ```
    /// use puzzlekit_blocks::{Game, Illegal, Step};
    /// use puzzlekit_grid::Direction::Right;
    ///
    /// let mut game = Game::new(&"######\n#@ $.#\n######".parse()?);
    /// let steps = [(); 3].map(|()| game.go(Right));
    /// assert_eq!(steps, [Ok(Step::Walk(Right)), Ok(Step::Push(Right)), Err(Illegal::RowBlocked)]);
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// Why the robot cannot go that way. The game is then unchanged.
    pub fn go(&mut self, direction: Direction) -> Result<Step, Illegal> {
        self.go_dragging(direction, 0)
    }

    /// As [`go`](Self::go), but pulls as many boxes as it can, up to `limit`.
    ///
    /// # Errors
    /// Why the robot cannot go that way. The game is then unchanged.
    pub fn go_pulling(&mut self, direction: Direction, limit: Limit) -> Result<Step, Illegal> {
        self.go_dragging(direction, limit.get())
    }

    fn go_dragging(&mut self, way: Direction, wanted: u32) -> Result<Step, Illegal> {
        let step = self.step_towards(way, wanted);
        self.play(step).map(|()| step)
    }

    /// The step in `way` that pulls as nearly as it can the `wanted` number of boxes.
    pub(crate) fn step_towards(&self, way: Direction, wanted: u32) -> Step {
        let among_legal = |action: Action| action.step_among(self.legal_steps());
        let step = (wanted > 0)
            .then(|| among_legal(Action::Pull(way, wanted)))
            .flatten()
            .or_else(|| among_legal(Action::Go(way)));
        // If none is legal, the rules say what is wrong with the one that was plainly meant.
        step.unwrap_or_else(|| self.walk_or_push(way))
    }

    pub(crate) fn walk_or_push(&self, way: Direction) -> Step {
        if self.row(self.robot, way).next().is_some() { Step::Push(way) } else { Step::Walk(way) }
    }

    /// Takes back the last step, if any, and returns it.
    pub fn undo(&mut self) -> Option<Step> {
        let (robot, boxes) = self.undo.pop()?;
        let last = self.shifts.drain(self.shifts.len() - boxes as usize..);
        let back: SmallVec<[_; 4]> = last.map(|(from, to)| (to, from)).collect();
        self.robot = robot;
        self.move_boxes(&back);
        self.steps.pop()
    }

    /// Takes back every step.
    pub fn restart(&mut self) {
        while self.undo().is_some() {}
    }

    /// Plays `step`, but does not keep it to be undone.
    pub(crate) fn advance(&mut self, step: Step) -> Result<Effect, Illegal> {
        let effect = self.rules.effect(self, self.robot, step)?;
        if self.rules.named().is_none() && !effect.is_possible(self, self.level.interior(), step) {
            return Err(Illegal::FaultyRules);
        }
        self.robot = effect.robot();
        self.move_boxes(effect.boxes());
        Ok(effect)
    }

    fn move_boxes(&mut self, shifts: &[(Cell, Cell)]) {
        let lifted: SmallVec<[_; 4]> = shifts.iter().map(|&(from, _)| self.put(from, 0)).collect();
        for (&(_, to), content) in shifts.iter().zip(lifted) {
            self.put(to, content);
        }
    }

    fn put(&mut self, cell: Cell, new: u8) -> u8 {
        let Some(slot) = self.cells.get_mut(cell.index()) else { return 0 };
        let old = std::mem::replace(slot, new);
        if self.level.is_target(cell) {
            self.empty_targets += usize::from(old != 0);
            self.empty_targets -= usize::from(new != 0);
        }
        old
    }
}

impl<R> Scene for Game<R> {
    #[inline]
    fn floor(&self) -> &Floor {
        self.level.floor()
    }

    #[inline]
    fn box_at(&self, cell: Cell) -> Option<DirectionSet> {
        self.kinds.get(usize::from(*self.cells.get(cell.index())?).wrapping_sub(1)).copied()
    }

    #[inline]
    fn is_target(&self, cell: Cell) -> bool {
        self.level.is_target(cell)
    }
}

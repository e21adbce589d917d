//! The cells that a solution can leave alone: a box that stays there, or floor that stays empty.

use puzzlekit_blocks::{
    Game, Level, LevelBuilder, Metric, Move, Optimize, Plan, Position, Puzzle, RuleSet, Rules,
    Scene, Step, StepSpace, Walking,
};
use puzzlekit_grid::{Cell, CellSet};
use puzzlekit_search::{Bfs, Domain, Meter, Search, StopReason, Verdict};

use crate::blocks::solver::BlockSolver;

/// The cells of a level that count as one node when a search is set up.
const CELLS_PER_NODE: usize = 8;

/// The cells that `step` takes the robot or a box out of, over or into.
fn touched(rules: Rules, scene: &impl Scene, robot: Cell, step: Step) -> Vec<Cell> {
    let Ok(effect) = rules.effect(scene, robot, step) else { return Vec::new() };
    let way = |(from, to): (Cell, Cell)| {
        std::iter::successors(Some(from), move |&cell| {
            scene.floor().step(cell, step.direction()).filter(|_| cell != to)
        })
    };
    effect.boxes().iter().copied().chain([(robot, effect.robot())]).flat_map(way).collect()
}

fn touched_by(level: &Level, solution: &Plan) -> CellSet {
    let (mut game, mut cells) =
        (Game::new(level), CellSet::from_cells(level.shape(), [level.robot()]));
    for &step in solution {
        cells.extend(touched(level.rules(), &game, game.robot(), step));
        let _ = game.play(step);
    }
    cells
}

/// The steps that leave one cell alone.
struct Avoiding<'a>(StepSpace<'a>, Cell);

impl Domain for Avoiding<'_> {
    type State = Position;
    type Action = Move;

    fn actions(&self, position: &Position) -> impl Iterator<Item = Move> {
        let (Self(steps, cell), puzzle) = (self, self.0.puzzle());
        let touches = move |step| {
            touched(*puzzle.rules(), &puzzle.scene(position), position.robot(), step).contains(cell)
        };
        steps.actions(position).filter(move |action| !action.step().is_some_and(touches))
    }

    fn apply(&self, position: &mut Position, action: Move) {
        self.0.apply(position, action);
    }

    fn is_goal(&self, position: &Position) -> bool {
        self.0.is_goal(position)
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        self.0.heap_bytes(position)
    }
}

/// A solution of `level` that leaves `cell` alone, if there is one.
fn solution_without(
    level: &Level,
    cell: Cell,
    meter: &mut Meter,
) -> Result<Option<Plan>, StopReason> {
    (0..=level.shape().cell_count() / CELLS_PER_NODE).try_for_each(|_| meter.expand())?;
    let rules = level.rules();
    // A wall would stop what slides, and is not dragged as a box would be.
    let is_like_wall = rules.walking() == Walking::Free
        && rules.mobility().is_some_and(|mobility| !mobility.slides());
    let verdict = match LevelBuilder::walling_up(level, cell).build().ok().filter(|_| is_like_wall)
    {
        Some(walled) => meter
            .conclude(
                BlockSolver::new(&walled).with_optimize(Optimize::Any).solve(&meter.remaining()),
            )?
            .map(Plan::from),
        None => {
            let puzzle = Puzzle::new(level).without_dead_cells();
            let report = Bfs::new(&Avoiding(StepSpace::new(&puzzle, Metric::Moves), cell))
                .solve(&puzzle.start(), &meter.remaining());
            meter
                .conclude(report)?
                .map(|found| found.actions.iter().filter_map(|action| action.step()).collect())
        }
    };
    Ok(if let Verdict::Solved(plan) = verdict { Some(plan) } else { None })
}

/// Those of `cells` that some solution leaves alone, each by itself. `solution` is one to begin with.
pub(super) fn among(
    level: &Level,
    cells: impl Iterator<Item = Cell>,
    solution: &Plan,
    meter: &mut Meter,
) -> Result<Vec<Cell>, StopReason> {
    let (mut always_touched, mut needless) = (touched_by(level, solution), Vec::new());
    let must_change =
        |cell| !level.targets().is_empty() && level.layout().has_box(cell) != level.is_target(cell);
    for cell in cells
        .filter(|&cell| cell != level.robot() && Some(cell) != level.exit() && !must_change(cell))
    {
        if always_touched.contains(cell) {
            let Some(other) = solution_without(level, cell, meter)? else { continue };
            always_touched.intersect_with(&touched_by(level, &other));
        }
        needless.push(cell);
    }
    Ok(needless)
}

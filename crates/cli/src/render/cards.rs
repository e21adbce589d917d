//! From a board of a file to a card: its caption, and a solution from wherever there is one.

use puzzlekit::blocks::{Entry, Level, Plan, ReadOptions, Rules};
use puzzlekit::col;
use puzzlekit::grid::Direction;
use puzzlekit::render::Card;
use puzzlekit::search::{Outcome, Report, Solution};
use puzzlekit::solvers::blocks::BlockSolver;
use puzzlekit::solvers::tiles::{Optimize, TileSolver};
use puzzlekit::tiles::{self, NamedGoal, Size};

use super::kind::Board;
use crate::common::{Failure, Job, Status};

/// Larger tile boards get a quick solution instead of a shortest one.
const LARGEST_OPTIMAL_TILES: usize = 12;

#[derive(Debug, clap::Args)]
pub(super) struct CardArgs {
    /// Solve the boards that come without a solution; --show and --playback do so anyway
    #[arg(long)]
    pub(super) solve: bool,
    /// The solution of a single board: LURD, or the way that the blank goes
    #[arg(long, value_name = "TEXT")]
    solution: Option<String>,
    /// Rules instead of each level's own
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    /// Drop the boxes and targets that the robot could never reach
    #[arg(long)]
    ignore_unreachable: bool,
    /// The size of tile boards that stand on one line and are not square
    #[arg(long, value_name = "WxH")]
    pub(super) size: Option<Size>,
    /// The goal of tile boards: last, first or snail
    #[arg(long, default_value = "last", value_parser = named_goal)]
    goal: NamedGoal,
}

fn named_goal(text: &str) -> Result<NamedGoal, &'static str> {
    let mut goals = NamedGoal::ALL.iter().copied();
    goals
        .find(|goal| text.eq_ignore_ascii_case(&goal.to_string()))
        .ok_or("expected last, first or snail")
}

/// What became of a board. It has no card only if it is invalid.
pub(super) struct Drawn {
    pub(super) card: Option<Card>,
    pub(super) status: Status,
    pub(super) problem: Option<String>,
}

/// Why a board is drawn without a solution.
struct Unsolved(Status, String);

impl Unsolved {
    fn wrong(error: impl std::fmt::Display) -> Self {
        Self(Status::Negative, format!("its solution is wrong: {error}"))
    }
}

impl Drawn {
    fn new(bare: Card, solved: Result<Option<Card>, Unsolved>) -> Self {
        match solved {
            Ok(card) => Self { card: card.or(Some(bare)), status: Status::Success, problem: None },
            Err(Unsolved(status, why)) => {
                Self { card: Some(bare), status, problem: Some(format!("drawn unsolved; {why}")) }
            }
        }
    }
}

impl CardArgs {
    pub(super) fn check(&self, boards: usize) -> Result<(), Failure> {
        if self.solution.is_some() && boards != 1 {
            return Err(Failure::new("--solution is for one board; pick it with --level"));
        }
        Ok(())
    }

    pub(super) fn draw(&self, board: &Board, job: &Job, solves: bool) -> Drawn {
        let mut drawn = self.untitled(board, job, solves).unwrap_or_else(|failure| Drawn {
            card: None,
            status: Status::Invalid,
            problem: Some(failure.to_string()),
        });
        let numbered = format!("Board {}", job.index);
        let title = match board.title() {
            Some(title) if title != numbered && title != job.index.to_string() => {
                format!("{}. {title}", job.index)
            }
            _ => numbered,
        };
        drawn.card = drawn.card.map(|card| card.with_title(&title));
        drawn
    }

    fn untitled(&self, board: &Board, job: &Job, solves: bool) -> Result<Drawn, Failure> {
        Ok(match board {
            Board::Blocks(entry) if entry.note("Ports").is_some() => {
                let card = Card::from_layout(&entry.layout()?, entry.ports()?);
                Drawn::new(
                    card.with_note(&self.rules.unwrap_or(entry.rules()?).to_string()),
                    Ok(None),
                )
            }
            Board::Blocks(entry) => {
                let options =
                    self.rules.into_iter().fold(ReadOptions::new(), ReadOptions::with_rules);
                let options =
                    if self.ignore_unreachable { options.without_unreachable() } else { options };
                let level = entry.level_with(options)?;
                let bare = Card::from_level(&level).with_note(&with_rules(&level, ""));
                Drawn::new(bare, self.solved_level(entry, &level, job, solves))
            }
            Board::Tiles(entry) => {
                let board = entry.board.as_ref()?;
                Drawn::new(Card::from_tiles(board), self.solved_tiles(board, job, solves))
            }
            Board::Col(entry) => {
                let board = entry.board.as_ref()?;
                let solved = self.solve.then(|| valued(board, job)).transpose();
                Drawn::new(Card::from_col(board), solved)
            }
        })
    }

    fn solved_level(
        &self,
        entry: &Entry,
        level: &Level,
        job: &Job,
        solves: bool,
    ) -> Result<Option<Card>, Unsolved> {
        let replay = |plan: Result<Plan, _>| {
            level.verify(&plan.map_err(Unsolved::wrong)?).map_err(Unsolved::wrong)
        };
        let saved = entry.saved_games().iter().filter(|game| game.is_solution());
        let saved = saved.map(|game| replay(game.plan())).reduce(Result::or);
        let counts =
            |label, plan: &Plan| format!("{label}: {}. Steps: {}.", plan.pushes(), plan.moves());
        let (plan, note) = match (&self.solution, saved) {
            (Some(text), _) => (replay(text.parse())?, None),
            // A generated level's counts hold for its own rules, and its own solution.
            (None, Some(Ok(plan))) => {
                let is_own = |note: &&str| note.starts_with(&counts("Fewest pushes", &plan));
                let note = entry.note("Counts").filter(is_own).filter(|_| self.rules.is_none());
                (plan, note.map(str::to_owned))
            }
            (None, _) if solves => {
                let solution = solution(BlockSolver::new(level).solve(&job.budget))?;
                let (is_optimal, plan) = (solution.is_optimal(), Plan::from(solution.actions));
                let note = is_optimal.then(|| counts("Fewest pushes", &plan));
                (plan, note)
            }
            (None, saved) => return saved.transpose().map(|_| None),
        };
        let note = with_rules(level, &note.unwrap_or_else(|| counts("Pushes", &plan)));
        Ok(Some(Card::from_solved_level(level, &plan).map_err(Unsolved::wrong)?.with_note(&note)))
    }

    fn solved_tiles(
        &self,
        board: &tiles::Board,
        job: &Job,
        solves: bool,
    ) -> Result<Option<Card>, Unsolved> {
        let goal = self.goal.board(board.size());
        let (moves, label) = match &self.solution {
            Some(text) => (tile_moves(text, board, &goal)?, "Moves"),
            None if solves => {
                let is_small = board.size().cell_count() <= LARGEST_OPTIMAL_TILES;
                let optimize = if is_small { Optimize::Moves } else { Optimize::Any };
                let solver =
                    TileSolver::new(&goal).with_optimize(optimize).with_threads(job.threads);
                let report = solver.solve(board, &job.budget);
                let solution =
                    solution(report.map_err(|e| Unsolved(Status::Undecided, e.to_string()))?)?;
                let label = if solution.is_optimal() { "Fewest moves" } else { "Moves" };
                (solution.actions, label)
            }
            None => return Ok(None),
        };
        let card = Card::from_solved_tiles(board, &moves).map_err(Unsolved::wrong)?;
        Ok(Some(card.with_note(&format!("{label}: {}. Goal: {}.", moves.len(), self.goal))))
    }
}

fn with_rules(level: &Level, note: &str) -> String {
    match level.rules() {
        Rules::SOKOBAN => note.to_owned(),
        rules => format!("{note} Rules: {rules}.").trim_start().to_owned(),
    }
}

fn solution<A>(report: Report<A>) -> Result<Solution<A>, Unsolved> {
    match report.outcome {
        Outcome::Solved(solution) => Ok(solution),
        Outcome::Unsolvable => Err(Unsolved(Status::Negative, "it has no solution".to_owned())),
        Outcome::Stopped(stopped) => Err(Unsolved(Status::Undecided, stopped.to_string())),
    }
}

/// The blank's moves are written as the steps of a robot are, in either case.
fn tile_moves(
    text: &str,
    board: &tiles::Board,
    goal: &tiles::Board,
) -> Result<Vec<Direction>, Unsolved> {
    let plan: Plan = text.parse().map_err(Unsolved::wrong)?;
    let moves: Vec<_> = plan.steps().iter().map(|step| step.direction()).collect();
    let mut end = board.clone();
    end.play(&moves).map_err(Unsolved::wrong)?;
    if end == *goal { Ok(moves) } else { Err(Unsolved::wrong("it does not end at the --goal")) }
}

fn valued(board: &col::Board, job: &Job) -> Result<Card, Unsolved> {
    let value = col::Solver::new(board.position()).value(&job.budget).result;
    let value = value.map_err(|why| Unsolved(Status::Undecided, why.to_string()))?;
    let note = format!("Value {value}: {}.", crate::col::who_wins(value.outcome()));
    Ok(Card::from_col(board).with_note(&note))
}

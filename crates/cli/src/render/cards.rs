//! The card of a board, with the solution that the user gives or has searched for.

use puzzlekit::blocks::{self, Level, Plan};
use puzzlekit::col;
use puzzlekit::grid::Direction;
use puzzlekit::render::{Card, Entry};
use puzzlekit::search::{Outcome, Report, Solution};
use puzzlekit::solvers::blocks::BlockSolver;
use puzzlekit::solvers::tiles::{Optimize, TileSolver};
use puzzlekit::tiles::{self, NamedGoal, Size};

use crate::blocks::ReadArgs;
use crate::common::{Failure, Job, Status};
use crate::tiles::{NotationArgs, verify_solution};

/// Larger tile boards get a quick solution instead of a shortest one.
const LARGEST_OPTIMAL_TILES: usize = 12;

#[derive(Debug, clap::Args)]
pub(super) struct CardArgs {
    /// Solve the boards that come without a solution; --show and --playback do so anyway
    #[arg(long)]
    pub(super) solve: bool,
    /// The solution of a single board: LURD, or tile moves in --notation
    #[arg(long, value_name = "TEXT")]
    solution: Option<String>,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    pub(super) reading: ReadArgs,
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

impl CardArgs {
    pub(super) fn check(&self, boards: usize) -> Result<(), Failure> {
        if self.solution.is_some() && boards != 1 {
            return Err(Failure::new("--solution is for one board; pick it with --level"));
        }
        Ok(())
    }

    pub(super) fn draw(&self, entry: &Entry, job: &Job, solves: bool) -> Drawn {
        let card = match entry.to_card(self.reading.options()) {
            Ok(card) => card.with_number(job.index),
            Err(error) => {
                return Drawn {
                    card: None,
                    status: Status::Invalid,
                    problem: Some(error.to_string()),
                };
            }
        };
        let solved = match (entry, card.level()) {
            (Entry::Blocks(_), _) if card.has_solution() && self.solution.is_none() => Ok(None),
            (Entry::Blocks(entry), Some(level)) => self.solved_level(entry, level, job, solves),
            (Entry::Tiles(entry @ tiles::Entry { board: Ok(board), .. }), _) => {
                self.solved_tiles(entry, board, job, solves)
            }
            (Entry::Col(col::Entry { board: Ok(board), .. }), _) => {
                self.solve.then(|| card_with_value(board, job)).transpose()
            }
            _ => Ok(None),
        };
        match solved {
            Ok(solved) => {
                let card = solved.map(|solved| solved.with_title(card.title())).or(Some(card));
                Drawn { card, status: Status::Success, problem: None }
            }
            Err(Unsolved(status, why)) => {
                let bare = card.level().map(|level| Card::from_level(level).with_counts());
                let card = bare.map(|bare| bare.with_title(card.title())).or(Some(card));
                Drawn { card, status, problem: Some(format!("drawn unsolved; {why}")) }
            }
        }
    }

    /// For a level that is given a solution, or has none that replays.
    fn solved_level(
        &self,
        entry: &blocks::Entry,
        level: &Level,
        job: &Job,
        solves: bool,
    ) -> Result<Option<Card>, Unsolved> {
        let card = |plan: Plan| Card::from_solved_level(level, &plan).map_err(Unsolved::wrong);
        if let Some(text) = &self.solution {
            Ok(Some(card(text.parse().map_err(Unsolved::wrong)?)?.with_counts()))
        } else if solves {
            let solution = solution(BlockSolver::new(level).solve(&job.budget))?;
            Ok(Some(with_counts_of(card(Plan::from(&solution))?, &solution)))
        } else {
            let saved = entry.saved_games().iter().find(|game| game.is_solution());
            saved.map(|game| game.verify(level)).transpose().map(|_| None).map_err(Unsolved::wrong)
        }
    }

    fn solved_tiles(
        &self,
        entry: &tiles::Entry,
        board: &tiles::Board,
        job: &Job,
        solves: bool,
    ) -> Result<Option<Card>, Unsolved> {
        let goal = self.goal.board(board.size());
        let card =
            |moves: &[Direction]| Card::from_solved_tiles(board, moves).map_err(Unsolved::wrong);
        let given = self.solution.as_deref();
        let card = match verify_solution(self.notation.reader(), given, entry, [board, &goal]) {
            Some(Ok(replay)) => card(&replay.moves)?.with_counts(),
            Some(Err(error)) if given.is_some() || !solves => return Err(Unsolved::wrong(error)),
            _ if solves => {
                let is_small = board.size().cell_count() <= LARGEST_OPTIMAL_TILES;
                let optimize = if is_small { Optimize::Moves } else { Optimize::Any };
                let solver =
                    TileSolver::new(&goal).with_optimize(optimize).with_threads(job.threads);
                let report = solver.solve(board, &job.budget);
                let solution =
                    solution(report.map_err(|e| Unsolved(Status::Undecided, e.to_string()))?)?;
                with_counts_of(card(&solution.actions)?, &solution)
            }
            _ => return Ok(None),
        };
        let note = format!("{} Goal: {}.", card.note(), self.goal);
        Ok(Some(card.with_note(&note)))
    }
}

fn with_counts_of<A>(card: Card, solution: &Solution<A>) -> Card {
    if solution.is_optimal() { card.with_optimal_counts() } else { card.with_counts() }
}

fn solution<A>(report: Report<A>) -> Result<Solution<A>, Unsolved> {
    match report.outcome {
        Outcome::Solved(solution) => Ok(solution),
        Outcome::Unsolvable => Err(Unsolved(Status::Negative, "it has no solution".to_owned())),
        Outcome::Stopped(stopped) => Err(Unsolved(Status::Undecided, stopped.to_string())),
    }
}

fn card_with_value(board: &col::Board, job: &Job) -> Result<Card, Unsolved> {
    let value = col::Solver::new(board.position()).value(&job.budget).result;
    let value = value.map_err(|why| Unsolved(Status::Undecided, why.to_string()))?;
    let note = format!("Value {value}: {}.", crate::col::who_wins(value.outcome()));
    Ok(Card::from_col(board).with_note(&note))
}

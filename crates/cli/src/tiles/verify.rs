//! `tiles verify`.

use std::path::PathBuf;

use puzzlekit::solvers::TableCache;
use puzzlekit::solvers::tiles::TileSolver;
use puzzlekit::tiles::{Board, Replay, ReplayError, SavedSolution};

use super::boards::{Boards, GoalArgs};
use super::moves::{NO_SOLUTION, NotationArgs};
use super::tables;
use crate::common::{Context, Failure, FieldArgs, Job, Parallelism, Record, Status, counted};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A file of boards, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    goal: GoalArgs,
    /// The moves to replay [default: the field `solution` of each JSON line]
    #[arg(long, value_name = "TEXT")]
    solution: Option<String>,
    #[command(flatten)]
    notation: NotationArgs,
    /// Also read words, arrows and JSON lists, and let an illegal move do nothing
    #[arg(long)]
    lenient: bool,
    #[command(flatten)]
    fields: FieldArgs,
    /// Also solve each board, and say how many moves an answer has to spare
    #[arg(long)]
    optimum: bool,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let Boards { entries, solvers } =
        args.goal.read_fields(&args.file, &args.fields, context, |goal| {
            TileSolver::new(goal).with_tables(tables::cache(TableCache::default_folder(), context))
        })?;
    let reader = args.notation.reader();
    let reader = if args.lenient { reader.lenient() } else { reader };
    let given = args.solution.as_deref().map(SavedSolution::new);
    context.batch(entries.iter(), Parallelism::OverInputs, |job, entry| {
        let (index, title) = (job.index, entry.title.as_deref());
        let invalid = |message| Record::invalid(index, title, message).with("valid", false);
        let board = match &entry.board {
            Ok(board) => board,
            Err(error) => return invalid(error.to_string()),
        };
        let solver = &solvers[&board.size()];
        let goal = solver.goal();
        if let Err(error) = board.size().check_against(goal.size()) {
            return invalid(error.to_string());
        }
        let answer = given.as_ref().or(entry.solution.as_ref());
        let (replay, verdict) =
            reader.attempt(board, goal, answer.unwrap_or(&SavedSolution::new("")));
        let record = match &verdict {
            _ if answer.is_none() => not_valid(index, title, NO_SOLUTION),
            Ok(()) => valid(index, title, &replay),
            Err(error) if error.is_unreadable() => {
                return context.with_input(invalid(error.to_string()), "board", board);
            }
            Err(error) => naming_move(not_valid(index, title, &error.to_string()), error),
        };
        let record = record
            .with("legal_steps", replay.moves.len())
            .with("tiles_in_place", replay.tiles_in_place(goal))
            .with("solved", replay.end == *goal)
            .with("lost", !board.can_reach(goal));
        let length = verdict.ok().and(answer).map(|_| replay.moves.len());
        context.with_input(
            if args.optimum { with_optimum(record, solver, board, length, job) } else { record },
            "board",
            board,
        )
    })
}

/// `length` is that of the answer, if it is a solution.
fn with_optimum(
    record: Record,
    solver: &TileSolver,
    board: &Board,
    length: Option<usize>,
    job: &Job,
) -> Record {
    let best = solver.solve(board, &job.budget).ok().and_then(|report| report.into_solution().ok());
    let fewest = best.filter(|best| best.is_optimal()).map(|best| best.actions.len());
    let excess = length.zip(fewest).map(|(length, fewest)| length - fewest);
    let spare = excess.map(|excess| format!(", and this has {excess} more")).unwrap_or_default();
    let line =
        fewest.map(|fewest| format!("  the fewest moves are {fewest}{spare}")).unwrap_or_default();
    record.with_line(&line).with("fewest_moves", fewest).with("excess_moves", excess)
}

fn valid(index: usize, title: Option<&str>, replay: &Replay) -> Record {
    let (moves, multi_tile) = (replay.moves.len(), replay.multi_tile_moves());
    let text = format!("valid: {}, {multi_tile} in the multi-tile metric", counted(moves, "move"));
    let record = Record::of_input(index, title, Status::Success, &text).with("valid", true);
    let record = record.with("moves", moves).with("multi_tile_moves", multi_tile);
    let Some(skipped) = &replay.skipped else { return record };
    let message = format!("illegal moves did nothing, and the first is {skipped}");
    naming_move(record.with_line(&message).with("message", message), skipped)
}

fn not_valid(index: usize, title: Option<&str>, message: &str) -> Record {
    Record::of_input(index, title, Status::Negative, &format!("not valid: {message}"))
        .with("valid", false)
        .with("message", message)
}

fn naming_move(record: Record, error: &ReplayError) -> Record {
    let index = error.illegal_move();
    index.into_iter().fold(record, |record, index| record.with("illegal_move", index + 1))
}

//! `tiles improve`.

use std::path::PathBuf;

use puzzlekit::search::{Cost, Solution};
use puzzlekit::solvers::TableCache;
use puzzlekit::solvers::tiles::TileSolver;
use puzzlekit::tiles::{Board, Entry};

use super::boards::{Boards, GoalArgs};
use super::moves::{NO_SOLUTION, NotationArgs, verify_solution};
use super::search::MetricArgs;
use super::solve::{length, with_solution};
use super::tables;
use crate::common::{Context, Failure, Job, Parallelism, Record, Status};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A file of boards, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    goal: GoalArgs,
    /// The solution to shorten [default: the field `solution` of each JSON line]
    #[arg(long, value_name = "TEXT")]
    solution: Option<String>,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    metric: MetricArgs,
    /// How hard to try: more gives fewer moves, and takes longer
    #[arg(long, value_name = "NODES", default_value_t = TileSolver::DEFAULT_EFFORT)]
    effort: u64,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let Boards { entries, solvers } = args.goal.read(&args.file, context, |goal| {
        let tables = tables::cache(TableCache::default_folder(), context);
        TileSolver::new(goal)
            .with_metric(args.metric.get())
            .with_effort(args.effort)
            .with_tables(tables)
    })?;
    context.batch(entries.iter(), Parallelism::OverInputs, |job, entry| {
        let invalid = |failure| Record::invalid(job.index, entry.title.as_deref(), failure);
        match &entry.board {
            Ok(board) => {
                let record = improve(&solvers[&board.size()], board, entry, args, job);
                context.with_input(record.unwrap_or_else(invalid), "board", board)
            }
            Err(error) => invalid(Failure::new(error)),
        }
    })
}

fn improve(
    solver: &TileSolver,
    board: &Board,
    entry: &Entry,
    args: &Args,
    job: &Job,
) -> Result<Record, Failure> {
    let goal = solver.goal();
    board.size().check_against(goal.size())?;
    let given =
        verify_solution(args.notation.reader(), args.solution.as_deref(), entry, [board, goal])
            .ok_or_else(|| Failure::new(NO_SOLUTION))?
            .map_err(|error| Failure::new(format!("the solution is not valid: {error}")))?
            .moves;
    let (report, time) =
        solver.clone().with_threads(job.threads).improve_timed(board, &given, &job.budget)?;
    let solution = report.solution().ok_or_else(|| Failure::new("the solution was lost"))?;
    let metric = solver.metric();
    let cost =
        metric.cost(board, &given).ok_or_else(|| Failure::new("the solution is not valid"))?;
    let (before, detail) = (Solution::new(given, cost, Cost::ZERO), length(solution, metric));
    let record = Record::search(job.index, entry.title.as_deref(), &report, time, &detail);
    Ok(with_solution(record, board, solution, args.notation.for_writing())?
        .with_line(&format!("before: {}", length(&before, metric)))
        .with("moves_before", before.actions.len())
        .with("cost_before", cost.get()))
}

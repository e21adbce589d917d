//! `blocks improve`.

use std::time::Instant;

use puzzlekit::blocks::{Entry, Level, Plan, SavedGameError};
use puzzlekit::solvers::blocks::{BlockSolver, Optimize};

use super::answers::{Answer, OutputArgs, answer_levels};
use super::input::{Input, length};
use crate::common::{Context, Failure, Job, Record, Status};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// The solution to shorten [default: the best one in the file]
    #[arg(long, value_name = "TEXT")]
    solution: Option<Plan>,
    /// What to have fewer of: pushes, moves, pushes-moves or moves-pushes
    #[arg(long, value_name = "COST", default_value_t = Optimize::Pushes)]
    optimize: Optimize,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let collection = args.input.read(context)?;
    let (metric, file) = (args.optimize.metric(), args.output.open(&args.input, context)?);
    answer_levels(&args.input, &collection, metric, file.as_ref(), context, |job, entry, level| {
        improve(args, job, entry, level)
            .unwrap_or_else(|message| Record::invalid(job.index, entry.title(), message).into())
    })
}

fn improve(args: &Args, job: &Job, entry: &Entry, level: &Level) -> Result<Answer, String> {
    let start = Instant::now();
    let not_valid = |error| format!("the solution is not valid: {error}");
    let plan = level.verify(&starting_plan(args, entry, level)?).map_err(not_valid)?;
    let solver = BlockSolver::new(level).with_optimize(args.optimize).with_threads(job.threads);
    let report = solver.improve(&plan, &job.budget).map_err(not_valid)?;
    let Answer { record, solution } = Answer::new(job, entry, level, &report, start.elapsed());
    let record = record.with_line(&format!("before: {}", length(&plan)));
    Ok(Answer {
        record: record.with("moves_before", plan.moves()).with("pushes_before", plan.pushes()),
        solution,
    })
}

/// The solution to start from. If the file has none that is valid, the first shows why.
fn starting_plan(args: &Args, entry: &Entry, level: &Level) -> Result<Plan, String> {
    let saved = || entry.best_solution(level, args.optimize.metric()).map(|best| best.plan);
    if let Some(plan) = args.solution.clone().or_else(saved) {
        return Ok(plan);
    }
    let game = entry
        .saved_games()
        .first()
        .ok_or("the file has no solution for this level; give one with --solution")?;
    game.plan().map_err(|error| SavedGameError::from(error).to_string())
}

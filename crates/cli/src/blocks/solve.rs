//! `blocks solve`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use puzzlekit::blocks::{Collection, Entry, Level};
use puzzlekit::search::{Cost, Outcome, Report, Solution, Stats};
use puzzlekit::solvers::blocks::{BlockSolver, Optimize};

use super::input::Input;
use super::solutions::{Answer, answer_levels, best_saved};
use crate::common::{Context, Failure, Job, Status, read_as};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// What to have fewest of: auto, any, pushes, moves, pushes-moves or moves-pushes
    #[arg(long, value_name = "COST", default_value_t)]
    optimize: Optimize,
    /// Also write the levels with their solutions to this SOK file, as the solutions come
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep what the output file holds, and skip the levels that it has solved as asked
    #[arg(long, requires = "output")]
    resume: bool,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let mut collection = args.input.read()?;
    if let Some(path) = args.output.as_ref().filter(|path| args.resume && path.exists()) {
        let earlier = read_as(path, Collection::from_bytes)?;
        if levels(&args.input, &earlier) != levels(&args.input, &collection) {
            let path = path.display();
            return Err(Failure::new(format!(
                "cannot resume from {path}: its levels are not those of the input"
            )));
        }
        collection = earlier;
    }
    answer_levels(&args.input, &collection, args.output.as_deref(), context, |job, entry, level| {
        resumed(args, job, entry, level).unwrap_or_else(|| solve(args, job, entry, level))
    })
}

/// The levels as this run reads them.
fn levels(input: &Input, collection: &Collection) -> Vec<Option<Level>> {
    (1..).zip(collection.entries()).map(|(index, entry)| input.level(index, entry).ok()).collect()
}

fn solve(args: &Args, job: &Job, entry: &Entry, level: &Level) -> Answer {
    let start = Instant::now();
    let solver = BlockSolver::new(level).with_optimize(args.optimize).with_threads(job.threads);
    let report = solver.solve(&job.budget);
    Answer::new(job, entry, level, args.optimize, &report, start.elapsed())
}

/// The answer from an earlier run, if that is all that is asked for.
fn resumed(args: &Args, job: &Job, entry: &Entry, level: &Level) -> Option<Answer> {
    let (plan, is_proved) = args.resume.then(|| best_saved(entry, level, args.optimize))??;
    if !is_proved && !matches!(args.optimize, Optimize::Auto | Optimize::Any) {
        return None;
    }
    let metric = args.optimize.metric();
    let cost = metric.first_count(metric.cost_of(&plan));
    let solution =
        Solution::new(plan.into_steps(), cost, if is_proved { cost } else { Cost::ZERO });
    let report = Report::new(Outcome::Solved(solution), Stats::default());
    let answer = Answer::new(job, entry, level, args.optimize, &report, Duration::ZERO);
    Some(answer.record.with("resumed", true).into())
}

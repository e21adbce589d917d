//! `blocks solve`.

use std::time::{Duration, Instant};

use puzzlekit::blocks::{Collection, Step};
use puzzlekit::search::{CancelToken, Report};
use puzzlekit::solvers::blocks::{BlockSolver, Optimize};

use super::answers::{Answer, OutputArgs, answer_levels};
use super::input::Input;
use super::level_file::{LevelFile, Saved};
use crate::common::{Context, Failure, Job, Status};

/// An interrupted search of up to so many nodes is run again to its end, for up to so long.
const SHORT_SEARCH: (u64, Duration) = (50_000, Duration::from_secs(2));

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// What to have fewest of: auto, any, pushes, moves, pushes-moves or moves-pushes
    #[arg(long, value_name = "COST", default_value_t)]
    optimize: Optimize,
    #[command(flatten)]
    output: OutputArgs,
    /// Skip the levels that the output file has solved as asked
    #[arg(long, requires = "output", conflicts_with = "overwrite")]
    resume: bool,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let mut collection = args.input.read(context)?;
    let (metric, file) = (args.optimize.metric(), args.output.open(&args.input, context)?);
    if let Some(file) = file.as_ref().filter(|_| args.resume) {
        add_saved_solutions(&mut collection, file, &args.input)?;
    }
    answer_levels(&args.input, &collection, metric, file.as_ref(), context, |job, entry, level| {
        let start = Instant::now();
        let solver = BlockSolver::new(level).with_optimize(args.optimize).with_threads(job.threads);
        if let Some(report) = args.resume.then(|| solver.resume(entry)).flatten() {
            let answer = Answer::new(job, entry, level, &report, Duration::ZERO);
            return answer.record.with("resumed", true).into();
        }
        let saved = entry.best_solution(level, metric).filter(|_| !args.optimize.takes_any());
        let with_saved = saved.and_then(|saved| solver.solve_with(&saved.plan, &job.budget).ok());
        let mut report = with_saved.unwrap_or_else(|| solver.solve(&job.budget));
        if args.optimize == Optimize::Auto && file.is_some() && context.is_cancelled() {
            report = finish_if_short(&solver, report, job);
        }
        if args.resume {
            report = entry.best_report(level, metric, report);
        }
        Answer::new(job, entry, level, &report, start.elapsed())
    })
}

fn add_saved_solutions(
    collection: &mut Collection,
    file: &LevelFile<'_>,
    input: &Input,
) -> Result<(), Failure> {
    let cause = match file.parse(&file.output.contents()?) {
        Saved::Nothing => return Ok(()),
        Saved::Levels(saved) => match collection.merge_saved_games(&saved, input.reading.options())
        {
            Ok(_) => return Ok(()),
            Err(_) => "its levels are not those of the input".to_owned(),
        },
        Saved::Foreign => "it is not a file of levels".to_owned(),
        Saved::Unreadable(cause) => cause,
    };
    Err(Failure::new(format!("cannot resume from {}: {cause}", file.output)))
}

/// A signal can stop `auto` between its first solution and its best. `--resume` would take the
/// first for good, and so end with other solutions than an unbroken run.
fn finish_if_short(solver: &BlockSolver, report: Report<Step>, job: &Job) -> Report<Step> {
    let (most_nodes, most_time) = SHORT_SEARCH;
    let Some(first) = report.solution() else { return report };
    if first.is_optimal() || report.stats.expanded > most_nodes {
        return report;
    }
    let time = job.budget.time().map_or(most_time, |limit| limit.min(most_time));
    let again = solver.solve(&job.budget.clone().with_cancel(CancelToken::new()).with_time(time));
    if again.solution().is_some_and(|last| last.cost <= first.cost) { again } else { report }
}

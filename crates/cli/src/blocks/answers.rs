//! What `solve` and `improve` share: each level's answer is printed, and its solution saved.

use std::path::PathBuf;
use std::time::Duration;

use puzzlekit::blocks::{Collection, Entry, Level, Metric, Plan, Step};
use puzzlekit::search::{Outcome, Report, Solution};
use puzzlekit::solvers::blocks::Unsolvability;

use super::input::{Input, length, why_unsolvable};
use super::level_file::{LevelFile, OverwriteArgs};
use super::solution_file::{Keep, SolutionFile, Solved};
use crate::common::{Context, Failure, Job, Parallelism, Record, Status};

#[derive(Debug, clap::Args)]
pub(super) struct OutputArgs {
    /// Also write the levels to this SOK, XSB or SLC file, and add the solutions as they come; - is
    /// standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteArgs,
}

impl OutputArgs {
    pub(super) fn open<'a>(
        &'a self,
        input: &Input,
        context: &'a Context,
    ) -> Result<Option<LevelFile<'a>>, Failure> {
        let Some(path) = &self.output else { return Ok(None) };
        let file = LevelFile::open(Some(path), None, &self.overwrite, &input.file, context)?;
        input.reading.source.keep_from(&file.output, &input.file)?;
        file.output.refuse_to_mix_with_json().map(|()| Some(file))
    }
}

/// What became of one level, and the solution to save, if any.
pub(super) struct Answer {
    pub(super) record: Record,
    pub(super) solution: Option<Solution<Step>>,
}

impl Answer {
    pub(super) fn new(
        job: &Job,
        entry: &Entry,
        level: &Level,
        report: &Report<Step>,
        time: Duration,
    ) -> Self {
        let record = |detail: &str| Record::search(job.index, entry.title(), report, time, detail);
        let solution = match &report.outcome {
            Outcome::Solved(solution) => solution,
            Outcome::Stopped(_) => return record("").into(),
            Outcome::Unsolvable => {
                let reason = why_unsolvable(
                    entry,
                    level,
                    &Unsolvability::explain(level, report.stats, &job.budget),
                );
                return record(&reason).with("reason", reason).into();
            }
        };
        let plan = Plan::from(solution);
        let text = plan.to_string();
        let record = record(&length(&plan)).with_line(&text).with("solution", text);
        let record = record.with("moves", plan.moves()).with("pushes", plan.pushes());
        Self { record, solution: Some(solution.clone()) }
    }
}

impl From<Record> for Answer {
    fn from(record: Record) -> Self {
        Self { record, solution: None }
    }
}

/// Prints what `work` makes of each valid level of `collection`. With a `file`, writes the whole
/// collection there, and again whenever there are new solutions.
pub(super) fn answer_levels(
    input: &Input,
    collection: &Collection,
    metric: Metric,
    file: Option<&LevelFile<'_>>,
    context: &Context,
    work: impl Fn(&Job, &Entry, &Level) -> Answer + Sync,
) -> Result<Status, Failure> {
    let answer = |job: &Job, entry: &Entry| match input.level(job.index, entry) {
        Ok(level) => {
            let Answer { record, solution } = work(job, entry, &level);
            let record = context.with_input(record, "level", &level);
            (record, solution.map(|solution| Solved { index: job.index, level, solution }))
        }
        Err(fault) => (fault, None),
    };
    let entries = collection.entries().iter();
    let Some(file) = file else {
        return context.batch(entries, Parallelism::OverInputs, |job, entry| answer(job, entry).0);
    };
    // Wrong usage must show before the file is touched.
    context.count_selected(entries.len())?;
    let solutions =
        SolutionFile::new(file, collection.clone(), input.reading.options(), Keep::Better(metric));
    let status = file.output.keep_up_to_date(&solutions, |between_levels| {
        let answer_and_save = |job: &Job, entry| {
            let (record, solved) = answer(job, entry);
            solved.into_iter().for_each(|solved| solutions.add(solved));
            between_levels();
            record
        };
        let print = |record| file.output.print_beside(record);
        context.batch_with(entries, Parallelism::OverInputs, answer_and_save, print)
    })?;
    solutions.warn_of_losses(context);
    Ok(status)
}

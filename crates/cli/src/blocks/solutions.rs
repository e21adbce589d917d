//! Solutions as records, and in a SOK file that is kept up to date.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use puzzlekit::blocks::{Collection, Entry, Format, Level, Metric, Plan, Step};
use puzzlekit::search::{Report, Solution};

use super::input::{Input, length, obstacle};
use crate::common::{Context, Failure, Job, Record, Spread, Status, write_file};

/// The longest that a solution waits before it is written.
const SAVE_DELAY: Duration = Duration::from_secs(1);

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
        let Some(solution) = report.solution() else {
            return record(&obstacle(entry, level).unwrap_or_default()).into();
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

/// A solution on its way to the file.
struct Solved {
    /// From 1.
    index: usize,
    level: Level,
    solution: Solution<Step>,
}

/// Prints what `work` makes of each valid level of `collection`. With an `output`, writes the whole
/// collection there, and again whenever there are new solutions.
pub(super) fn answer_levels(
    input: &Input,
    collection: &Collection,
    metric: Metric,
    output: Option<&Path>,
    context: &Context,
    work: impl Fn(&Job, &Entry, &Level) -> Answer + Sync,
) -> Result<Status, Failure> {
    // A file that cannot be written is better found before the search than after.
    output.map(|path| write(path, collection)).transpose()?;
    let (sender, solutions) = mpsc::channel();
    std::thread::scope(|scope| {
        let saver = output.map(|path| {
            scope.spawn(move || keep_saving(path, collection.clone(), metric, &solutions))
        });
        let status =
            context.batch(collection.entries().iter(), Spread::OverInputs, move |job, entry| {
                let level = match input.level(job.index, entry) {
                    Ok(level) => level,
                    Err(fault) => return fault,
                };
                let Answer { record, solution } = work(job, entry, &level);
                if let Some(solution) = solution.filter(|_| output.is_some()) {
                    // Nobody listens if writing the output has failed.
                    let _ = sender.send(Solved { index: job.index, level, solution });
                }
                record
            });
        let saved = saver
            .map(|saver| saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        saved.transpose().and(status)
    })
}

fn keep_saving(
    path: &Path,
    mut collection: Collection,
    metric: Metric,
    solutions: &mpsc::Receiver<Solved>,
) -> Result<(), Failure> {
    while let Ok(first) = solutions.recv() {
        let deadline = Instant::now() + SAVE_DELAY;
        let next = || -> Result<_, RecvTimeoutError> {
            solutions.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        };
        for solved in std::iter::once(first).chain(std::iter::from_fn(|| next().ok())) {
            let entry = &mut collection.entries_mut()[solved.index - 1];
            entry.save_solution(&solved.level, metric, &solved.solution);
        }
        write(path, &collection)?;
    }
    Ok(())
}

fn write(path: &Path, collection: &Collection) -> Result<(), Failure> {
    write_file(path, collection.write(Format::Sok).text.as_bytes())
}

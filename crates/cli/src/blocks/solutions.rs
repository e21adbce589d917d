//! Solutions as records, and in a SOK file that is kept up to date.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use puzzlekit::blocks::{Collection, Entry, Format, Level, Plan, SavedGame, Step};
use puzzlekit::search::{Report, Rng};
use puzzlekit::solvers::blocks::Optimize;

use super::input::{Input, length, obstacle};
use crate::common::{Context, Failure, Job, Record, Spread, Status, write_file};

/// The longest that a solution waits before it is written.
const SAVE_DELAY: Duration = Duration::from_secs(1);

/// What became of one level, and the solution to save, if there is a new one.
pub(super) struct Answer {
    pub(super) record: Record,
    pub(super) game: Option<SavedGame>,
}

impl Answer {
    pub(super) fn new(
        job: &Job,
        entry: &Entry,
        level: &Level,
        optimize: Optimize,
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
        let proof = solution.is_optimal().then_some(optimize);
        Self {
            record,
            game: Some(saved_game(entry, level, &plan, proof)).filter(|_| plan.moves() > 0),
        }
    }
}

impl From<Record> for Answer {
    fn from(record: Record) -> Self {
        Self { record, game: None }
    }
}

fn saved_game(entry: &Entry, level: &Level, plan: &Plan, proof: Option<Optimize>) -> SavedGame {
    let mut game = SavedGame::new(plan);
    if entry.rules().is_ok_and(|own| own != level.rules()) {
        game = game.with_note(&format!("Solved under {}", level.rules()));
    }
    proof
        .into_iter()
        .fold(game, |game, optimize| game.with_note(&proof_note(level, plan, optimize)))
}

/// The note on a solution that is proved best. Its checksum ties it to the level and the steps, so
/// that it is not believed once either has been edited.
fn proof_note(level: &Level, plan: &Plan, optimize: Optimize) -> String {
    let cost = if matches!(optimize, Optimize::Auto | Optimize::Any) {
        Optimize::Pushes
    } else {
        optimize
    };
    let checksum = Rng::new(&format!("{level}{plan}{cost}"), 0).next_u64() >> 32;
    format!("Optimal: {cost} ({checksum:08x})")
}

/// The best saved game of `entry` that solves `level`, and whether it is proved best.
pub(super) fn best_saved(entry: &Entry, level: &Level, optimize: Optimize) -> Option<(Plan, bool)> {
    let replayed = |game: &SavedGame| {
        let plan = level.verify(&game.plan().ok()?).ok()?;
        let note = proof_note(level, &plan, optimize);
        Some((plan, game.notes().any(|line| line == note)))
    };
    entry.saved_games().iter().filter_map(replayed).min_by_key(|(plan, is_proved)| {
        (optimize.metric().cost_of(&plan), !is_proved, plan.moves())
    })
}

/// Prints what `work` makes of each valid level of `collection`. With an `output`, writes the whole
/// collection there, and again whenever there are new solutions.
pub(super) fn answer_levels(
    input: &Input,
    collection: &Collection,
    output: Option<&Path>,
    context: &Context,
    work: impl Fn(&Job, &Entry, &Level) -> Answer + Sync,
) -> Result<Status, Failure> {
    // A file that cannot be written is better found before the search than after.
    output.map(|path| write(path, collection)).transpose()?;
    let (sender, games) = mpsc::channel();
    std::thread::scope(|scope| {
        let saver =
            output.map(|path| scope.spawn(move || keep_saving(path, collection.clone(), &games)));
        let status =
            context.batch(collection.entries().iter(), Spread::OverInputs, move |job, entry| {
                let answer = input
                    .level(job.index, entry)
                    .map_or_else(Answer::from, |level| work(job, entry, &level));
                // Nobody listens if there is no output, or if writing it has failed.
                let _ = answer.game.map(|game| sender.send((job.index, game)));
                answer.record
            });
        let saved = saver
            .map(|saver| saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        saved.transpose().and(status)
    })
}

fn keep_saving(
    path: &Path,
    mut collection: Collection,
    games: &mpsc::Receiver<(usize, SavedGame)>,
) -> Result<(), Failure> {
    while let Ok(first) = games.recv() {
        let deadline = Instant::now() + SAVE_DELAY;
        let next = || -> Result<_, RecvTimeoutError> {
            games.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        };
        for (index, game) in std::iter::once(first).chain(std::iter::from_fn(|| next().ok())) {
            let entry = &mut collection.entries_mut()[index - 1];
            let is_same = |old: &SavedGame| {
                old.text() == game.text()
                    && game.notes().all(|note| old.notes().any(|line| line == note))
            };
            if !entry.saved_games().iter().any(is_same) {
                *entry = entry.clone().with_saved_game(game);
            }
        }
        write(path, &collection)?;
    }
    Ok(())
}

fn write(path: &Path, collection: &Collection) -> Result<(), Failure> {
    write_file(path, collection.write(Format::Sok).text.as_bytes())
}

//! `blocks verify`.

use puzzlekit::blocks::{
    AnswerReader, Attempt, Entry, Level, Plan, PlanError, ReplayError, SavedGameError,
};
use puzzlekit::solvers::blocks::Grade;
use serde_json::{Value, json};

use super::input::{Input, length};
use crate::common::{Context, Failure, Job, Parallelism, Record, Status, counted};

const NO_SOLUTION: &str =
    "the file has no solution for this level; give one with --solution or --answer-field";
const NOT_SOLVED: &str = "the level is not solved at the end";
const IN_WORDS: &str =
    "the file has no solution for this level, but some words; --lenient reads those";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// The steps to replay [default: the solutions in the file]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    solution: Option<String>,
    /// Also read words, arrows and JSON lists, and let an illegal step do nothing
    #[arg(long)]
    lenient: bool,
    /// Settle by a full search whether each answer ends in a lost position
    #[arg(long)]
    settle: bool,
    /// As --settle; also solve each level, and say how many moves and pushes an answer has to spare
    #[arg(long)]
    optimum: bool,
}

/// What became of one answer.
struct Verdict {
    title: Option<String>,
    status: Status,
    /// `None` if it cannot be read.
    attempt: Option<Attempt>,
    /// The solution as it should be spelt, or its fault.
    result: Result<Plan, String>,
}

impl Args {
    fn verdicts(&self, entry: &Entry, level: &Level) -> Vec<Verdict> {
        let reader = if self.lenient { AnswerReader::new().lenient() } else { AnswerReader::new() };
        let reader =
            self.input.reading.source.legend.iter().fold(reader, AnswerReader::with_actions_of);
        if let Some(text) = &self.solution {
            return vec![Verdict::new(None, reader.play(level, text))];
        }
        let in_words = (self.lenient && entry.saved_games().is_empty())
            .then(|| entry.answer_in_words())
            .flatten();
        entry
            .solutions()
            .chain(&in_words)
            .map(|game| Verdict::new(game.title(), reader.play_saved(level, game)))
            .collect()
    }

    /// A level passes if all of its solutions do. The first faulty one speaks for it, or else the best.
    fn record(&self, job: &Job, entry: &Entry, level: &Level) -> Record {
        let verdicts = self.verdicts(entry, level);
        let missing = verdicts.is_empty().then(|| Verdict::missing(entry, level));
        let rank = |verdict: &&Verdict| {
            verdict.result.as_ref().ok().map(|plan| (plan.pushes(), plan.moves()))
        };
        let speaker = verdicts
            .iter()
            .chain(&missing)
            .min_by_key(rank)
            .expect("one stands in if there is none");
        let status =
            verdicts.iter().map(|verdict| verdict.status).fold(speaker.status, Status::max);

        let mut record = Record::of_input(job.index, entry.title(), status, &speaker.text())
            .with("valid", speaker.result.is_ok());
        if status == Status::Invalid {
            record = record.with("status", "invalid");
        }
        record = match &speaker.result {
            Ok(plan) => record.with("pushes", plan.pushes()).with("moves", plan.moves()),
            Err(message) => record.with("message", message.as_str()),
        };
        if verdicts.len() > 1 {
            for (number, verdict) in (1..).zip(&verdicts) {
                record = record.with_line(&format!("  solution {number}: {}", verdict.text()));
            }
        }
        if let Some(attempt) = &speaker.attempt {
            record = self.with_grade(record, attempt, job);
        }
        record.with("solutions", Vec::from_iter(verdicts.iter().map(Verdict::json)))
    }

    fn with_grade(&self, record: Record, attempt: &Attempt, job: &Job) -> Record {
        let grade = match (self.optimum, self.settle) {
            (true, _) => Grade::with_optimum(attempt, &job.budget),
            (false, true) => Grade::with_search(attempt, &job.budget),
            (false, false) => Grade::quick(attempt, &job.budget),
        };
        let (legal_steps, stored) = (attempt.legal_steps().len(), attempt.boxes_on_targets());
        let illegal_step = attempt.first_illegal().and_then(ReplayError::illegal_step);
        let mut record = record
            .with("legal_steps", legal_steps)
            .with("illegal_step", illegal_step.map(|index| index + 1))
            .with("boxes_on_targets", stored)
            .with("solved", attempt.ends_solved())
            .with("solved_at", attempt.solved_at())
            .with("lost", grade.lost);
        if let Some(illegal) = attempt.first_illegal().filter(|_| self.lenient) {
            record =
                record.with_line(&format!("  illegal steps did nothing; the first: {illegal}"));
        }
        if (self.lenient || self.settle || self.optimum) && !attempt.ends_solved() {
            let outlook = grade.lost.map_or("", |lost| {
                if lost { "; the position is lost" } else { "; it can still be solved" }
            });
            record = record.with_line(&format!(
                "  {}, {} on targets{outlook}",
                counted(legal_steps, "legal step"),
                counted(stored, "box")
            ));
        }
        if !self.optimum {
            return record;
        }
        for (noun, fewest, excess) in [
            ("moves", grade.fewest_moves, grade.excess_moves),
            ("pushes", grade.fewest_pushes, grade.excess_pushes),
        ] {
            let spare =
                excess.map(|excess| format!(", and this has {excess} more")).unwrap_or_default();
            let line = fewest
                .map(|fewest| format!("  the fewest {noun} are {fewest}{spare}"))
                .unwrap_or_default();
            record = record
                .with_line(&line)
                .with(&format!("fewest_{noun}"), fewest)
                .with(&format!("excess_{noun}"), excess);
        }
        record
    }
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    context.batch(
        args.input.read(context)?.entries().iter(),
        Parallelism::OverInputs,
        |job, entry| match args.input.level(job.index, entry) {
            Ok(level) => context.with_input(args.record(job, entry, &level), "level", &level),
            Err(fault) => fault.with("valid", false),
        },
    )
}

impl Verdict {
    fn new(title: Option<&str>, attempt: Result<Attempt, PlanError>) -> Self {
        let has_skipped = attempt.as_ref().is_ok_and(|attempt| attempt.first_illegal().is_some());
        let (status, result) = match attempt.as_ref().map(Attempt::solution) {
            Ok(Ok(plan)) => (Status::Success, Ok(plan)),
            Ok(Err(ReplayError::TargetsEmpty(_) | ReplayError::NotAtExit(_))) if has_skipped => {
                (Status::Negative, Err(NOT_SOLVED.to_owned()))
            }
            Ok(Err(wrong)) => (Status::Negative, Err(wrong.to_string())),
            Err(unreadable) => {
                (Status::Invalid, Err(SavedGameError::from(unreadable.clone()).to_string()))
            }
        };
        Self { title: title.map(str::to_owned), status, attempt: attempt.ok(), result }
    }

    /// No answer gets as far as an empty one.
    fn missing(entry: &Entry, level: &Level) -> Self {
        let message = if entry.answer_in_words().is_some() { IN_WORDS } else { NO_SOLUTION };
        let attempt = AnswerReader::new().play(level, "").ok();
        Self { title: None, status: Status::Negative, attempt, result: Err(message.to_owned()) }
    }

    fn text(&self) -> String {
        match &self.result {
            Ok(plan) => format!("valid: {}", length(plan)),
            Err(message) => format!("not valid: {message}"),
        }
    }

    fn json(&self) -> Value {
        match &self.result {
            Ok(plan) => {
                json!({ "title": self.title, "valid": true, "pushes": plan.pushes(), "moves": plan.moves() })
            }
            Err(message) => json!({ "title": self.title, "valid": false, "message": message }),
        }
    }
}

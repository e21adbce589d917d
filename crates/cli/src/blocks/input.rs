//! The level file of a command, and what is said about its faults.

use std::path::{Path, PathBuf};

use puzzlekit::blocks::{
    Collection, Entry, Legend, Level, LevelErrorKind, ParseOptions, Plan, ReadError, ReadErrorKind,
    ReadOptions, Rules,
};
use puzzlekit::solvers::blocks::{Cause, Unsolvability};

use crate::common::{
    Context, Failure, FieldArgs, Job, Parallelism, Record, Status, counted, read_as,
};
use crate::output::Output;

const IGNORE_HINT: &str = "--ignore-unreachable drops them";

/// How the boards of a file are found.
#[derive(Debug, clap::Args)]
pub(crate) struct SourceArgs {
    /// The symbols of the boards: gym-sokoban, ragen, jumanji, reasoning-gym, or seven of your own, for
    /// wall, floor, target, box, box on a target, robot, and robot on a target [default: XSB]
    #[arg(long, value_name = "NAME|SYMBOLS", allow_hyphen_values = true)]
    pub(super) legend: Option<Legend>,
    #[command(flatten)]
    fields: FieldArgs,
}

impl SourceArgs {
    fn options(&self) -> ParseOptions {
        let options =
            self.legend.iter().cloned().fold(ParseOptions::new(), ParseOptions::with_legend);
        let options =
            self.fields.field.as_deref().into_iter().fold(options, ParseOptions::with_level_field);
        self.fields
            .answer_field
            .as_deref()
            .into_iter()
            .fold(options, ParseOptions::with_solution_field)
    }

    /// Whether any of these was given.
    pub(crate) fn is_given(&self) -> bool {
        self.options() != ParseOptions::new()
    }

    /// A file in a legend cannot be its own output, which would be in XSB.
    pub(super) fn keep_from(&self, output: &Output<'_>, file: &Path) -> Result<(), Failure> {
        if self.legend.is_some() { output.refuse_input(file) } else { Ok(()) }
    }

    pub(crate) fn read(&self, file: &Path, context: &Context) -> Result<Collection, Failure> {
        read_as(file, context.encoding(), |text| {
            Collection::parse_with(text, &self.options()).map_err(|error| explain(&error))
        })
    }
}

/// How the levels of a file are read.
#[derive(Debug, clap::Args)]
pub(crate) struct ReadArgs {
    /// Rules instead of each level's own: sokoban, push-K, pushpush-K, pull-K, forced-pull-K,
    /// pullpull-K, push-K-pull-L or push-pull, where K and L are numbers or star
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    /// Drop the boxes and targets that the robot could never reach
    #[arg(long)]
    ignore_unreachable: bool,
    #[command(flatten)]
    pub(crate) source: SourceArgs,
}

impl ReadArgs {
    pub(crate) fn options(&self) -> ReadOptions {
        let options = self.rules.into_iter().fold(ReadOptions::new(), ReadOptions::with_rules);
        if self.ignore_unreachable { options.without_unreachable() } else { options }
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct Input {
    /// An XSB, SOK or SLC file, or JSON lines; - for standard input
    pub(super) file: PathBuf,
    #[command(flatten)]
    pub(super) reading: ReadArgs,
}

impl Input {
    pub(super) fn read(&self, context: &Context) -> Result<Collection, Failure> {
        self.reading.source.read(&self.file, context)
    }

    /// The level of `entry`, or the record that says why there is none.
    pub(super) fn level(&self, index: usize, entry: &Entry) -> Result<Level, Record> {
        entry
            .level_with(self.reading.options())
            .map_err(|error| Record::invalid(index, entry.title(), explain(&error)))
    }

    /// Prints the record that `work` makes of each valid level, and the fault of each other one.
    pub(super) fn for_each_level(
        &self,
        context: &Context,
        work: impl Fn(&Job, &Entry, &Level) -> Record + Sync,
    ) -> Result<Status, Failure> {
        context.batch(
            self.read(context)?.entries().iter(),
            Parallelism::OverInputs,
            |job, entry| {
                self.level(job.index, entry).map_or_else(
                    |fault| fault,
                    |level| context.with_input(work(job, entry, &level), "level", &level),
                )
            },
        )
    }
}

pub(super) fn explain(error: &ReadError) -> String {
    match error.kind {
        ReadErrorKind::Level(LevelErrorKind::UnreachableSurplus { .. }) => {
            format!("{error}; {IGNORE_HINT}")
        }
        ReadErrorKind::NeedsLegend(name) => format!("{error}; give --legend {name}"),
        ReadErrorKind::ForeignAlphabet(_) => format!("{error}; --legend takes its seven symbols"),
        ReadErrorKind::NoField(_) => format!("{error}; --field names another"),
        _ => error.to_string(),
    }
}

/// `reason` in words. A cell that the robot cannot get to is named by its place in the file.
pub(super) fn why_unsolvable(entry: &Entry, level: &Level, reason: &Unsolvability) -> String {
    let (Cause::Stranded, &[cell]) = (reason.cause(), reason.cells()) else {
        return reason.to_string();
    };
    let cause = match level.exit() == Some(cell) {
        true => "the exit is unreachable for the robot".to_owned(),
        false => format!(
            "boxes or targets are unreachable for the robot, as on {}; {IGNORE_HINT}",
            level.shape().point(cell)
        ),
    };
    entry.place_of(level, cell).map(|place| format!("{place}: ")).unwrap_or_default() + &cause
}

/// Such as "3 pushes, 1 move".
pub(super) fn length(plan: &Plan) -> String {
    format!("{}, {}", counted(plan.pushes(), "push"), counted(plan.moves(), "move"))
}

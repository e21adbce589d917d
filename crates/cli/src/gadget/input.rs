//! The file of layouts of a command, and what is said about their faults.

use std::path::PathBuf;

use puzzlekit::blocks::{Collection, Plan, Rules};
use puzzlekit::gadgets::{Drawing, Escape, Fault, Gadget, GadgetError, Visit};
use puzzlekit::search::Budget;
use serde_json::{Value, json};

use crate::common::{Context, Failure, Parallelism, Record, Status, read_as};

#[derive(Debug, clap::Args)]
pub(super) struct Input {
    /// A file of layouts, each with a Ports: line, or - for standard input
    file: PathBuf,
    /// Rules instead of each layout's own, such as pull-2, pullpull-1 or push-2-pull-2
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
}

/// A layout, and its place in its file.
pub(super) struct InputGadget<'a> {
    pub(super) index: usize,
    pub(super) title: Option<&'a str>,
    pub(super) gadget: Gadget,
    pub(super) budget: &'a Budget,
}

impl Input {
    /// Prints the record that `work` makes of each sound layout, and the fault of each other one.
    pub(super) fn for_each_gadget(
        &self,
        context: &Context,
        work: impl Fn(&InputGadget<'_>) -> Result<Record, GadgetError> + Sync,
    ) -> Result<Status, Failure> {
        let collection = read_as(&self.file, context.encoding(), str::parse::<Collection>)?;
        context.batch(collection.entries().iter(), Parallelism::OverInputs, |job, entry| {
            let (index, title) = (job.index, entry.title());
            let invalid = |error: GadgetError| match error {
                GadgetError::Read(_) => Record::invalid(index, title, error),
                _ => Record::invalid(
                    index,
                    title,
                    without_controls(&format!("{}: {error}", entry.place())),
                ),
            };
            let (layout, subject) = match Drawing::from_entry(entry, self.rules) {
                Ok(drawing) => (
                    context.wants_json().then(|| drawing.to_entry().to_string()),
                    InputGadget { index, title, gadget: drawing.into(), budget: &job.budget },
                ),
                Err(error) => return invalid(error),
            };
            work(&subject)
                .unwrap_or_else(|error| match &error {
                    GadgetError::Escape(escape) => subject.escape(&error.to_string(), escape),
                    GadgetError::Stopped(_) => {
                        subject.failure(Status::Undecided, "undecided", &error.to_string())
                    }
                    _ => invalid(error),
                })
                .with("layout", layout)
        })
    }
}

impl InputGadget<'_> {
    pub(super) fn failure(&self, status: Status, word: &str, message: &str) -> Record {
        Record::of_input(
            self.index,
            self.title,
            status,
            &without_controls(&format!("{word}: {message}")),
        )
        .with("status", word)
        .with("message", message)
    }

    /// Adds `visits`, and the `moves` of those that can be made, to `record`.
    pub(super) fn with_visits(&self, record: Record, visits: &[Visit], moves: &[Plan]) -> Record {
        let ports = self.gadget.ports();
        let record = visits.iter().enumerate().fold(record, |record, (index, visit)| {
            let moves = moves.get(index).map_or("(impossible)".to_owned(), Plan::to_string);
            record.with_line(
                without_controls(&format!("  {}  {moves}", visit.describe(ports))).trim_end(),
            )
        });
        let ends = |it: &Visit| json!([ports[it.entry.index()], ports[it.exit.index()]]);
        record
            .with("visits", Value::from_iter(visits.iter().map(ends)))
            .with("moves", Value::from_iter(moves.iter().map(Plan::to_string)))
    }

    fn escape(&self, message: &str, escape: &Escape) -> Record {
        let [entry, port] = [escape.entry, escape.port].map(|it| &self.gadget.ports()[it.index()]);
        let last = escape.moves.last().map(Plan::to_string).unwrap_or_default();
        let record = self.failure(Status::Negative, "faulty", message);
        let record = match escape.fault {
            Fault::WallMoves(point) => {
                record.with("fault", "wall_moves").with("cell", [point.x, point.y])
            }
            Fault::PlugIsPassed => record.with("fault", "plug_is_passed"),
            _ => record.with("fault", "box_on_port"),
        };
        self.with_visits(record, &escape.visits, &escape.moves)
            .with_line(&without_controls(&format!("  from {entry}  {last}")))
            .with("entry", entry.as_str())
            .with("port", port.as_str())
    }
}

/// Names from a file must not drive the terminal.
pub(super) fn without_controls(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}

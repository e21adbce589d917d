//! `gadget check`.

use std::path::{Path, PathBuf};

use puzzlekit::gadgets::{Automaton, Counterexample, Design, Side};

use super::input::Input;
use crate::common::{Context, Failure, Record, Status, read_as};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// The name of a gadget of the library, or a specification file
    #[arg(long, value_name = "NAME|FILE")]
    spec: PathBuf,
    /// The least that it must allow, if that is less than --spec; where walls are boxes, with no box dragged through a port
    #[arg(long, value_name = "NAME|FILE")]
    intended: Option<PathBuf>,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let (spec, least) = specification(&args.spec, context)?;
    let intended = args
        .intended
        .as_deref()
        .map_or(Ok(least), |name| specification(name, context).map(|(_, least)| least))?;
    args.input.for_each_gadget(context, |subject| {
        let found = subject.gadget.check_between(&intended, &spec, &mut subject.budget.start())?;
        let Some(Counterexample { difference, moves, .. }) = found else {
            let text = "matches the specification";
            return Ok(Record::of_input(subject.index, subject.title, Status::Success, text)
                .with("status", "matches"));
        };
        let (side, other) = match difference.allowed_by {
            Side::Gadget => ("layout", "specification"),
            Side::Spec => ("specification", "layout"),
        };
        let visits = difference.visits.iter().map(|visit| visit.describe(subject.gadget.ports()));
        let visits = Vec::from_iter(visits).join(", then ");
        let message = format!("the {side} allows {visits}; the {other} does not");
        let record = subject.failure(Status::Negative, "differs", &message);
        Ok(subject.with_visits(record, &difference.visits, &moves).with("allowed_by", side))
    })
}

/// The most that it allows, and the least. A name of the library comes first; `./NAME` is the file.
fn specification(name: &Path, context: &Context) -> Result<(Automaton, Automaton), Failure> {
    match name.to_string_lossy().parse::<Design>() {
        Ok(design) => Ok((design.spec(), design.intended())),
        Err(unknown) if !name.exists() && name != Path::new("-") => {
            Err(Failure::new(format!("there is no file {}, and {unknown}", name.display())))
        }
        Err(_) => read_as(name, context.encoding(), str::parse)
            .map(|spec: Automaton| (spec.clone(), spec)),
    }
}

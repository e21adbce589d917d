//! `blocks analyze`.

use std::path::PathBuf;
use std::time::Instant;

use puzzlekit::blocks::{Entry, Level};
use puzzlekit::grid::Cell;
use puzzlekit::overview::Overview;
use puzzlekit::render::{Card, Sheet};
use puzzlekit::solvers::blocks::{Analysis, first_copies};
use serde_json::{Value, json};

use super::input::{Input, why_unsolvable};
use crate::common::{Context, Failure, Job, Parallelism, Record, Status};
use crate::output::Output;
use crate::pictures::{ColorChoice, Document, DocumentArgs};

/// For each level, unless the user gives a limit. Few large levels would ever be done without one.
const DEFAULT_NODES: u64 = 1_000_000;
const KEY: &str =
    "x dead cell, ~ floor that is not needed, = box that need not move, ! why there is no solution";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// Also draw the findings on the boards: X.svg, X.html or X.pdf, or - for the terminal
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to draw [default: by the name of the output]
    #[arg(long, value_name = "FORMAT", ignore_case = true, requires = "output")]
    format: Option<Document>,
    #[command(flatten)]
    document: DocumentArgs,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let document = args.document.choose(args.format, args.output.as_deref())?;
    let output =
        args.output.as_deref().map(|path| Output::of_option(Some(path), context)).transpose()?;
    if let Some(output) = &output {
        output.refuse_input(&args.input.file)?;
        output.refuse_to_mix_with_json()?;
    }
    let collection = args.input.read(context)?;
    let entries = collection.entries();
    if document.is_some() {
        Sheet::check_count(context.count_selected(entries.len())?)?;
    }
    let copies = first_copies(
        entries.iter().map(|entry| entry.level_with(args.input.reading.options()).ok()),
    );
    let analyze = |job: &Job, entry| match args.input.level(job.index, entry) {
        Ok(level) => {
            let (record, card) =
                analyze(job, entry, &level, copies[job.index - 1].map(|first| first + 1), context);
            (context.with_input(record, "level", &level), output.is_some().then_some(card))
        }
        Err(fault) => (fault, None),
    };
    let mut cards = Vec::new();
    let status = context.batch_with(
        entries.iter(),
        Parallelism::OverInputs,
        analyze,
        |(record, card)| match (&output, card) {
            (Some(_), Some(card)) if document.is_none() => {
                let board = card.with_title("").with_note("").to_text(ColorChoice::Auto.colors());
                context.print(record.with_line(&format!("{board}{KEY}\n")))
            }
            (Some(output), card) => {
                cards.extend(card);
                output.print_beside(record)
            }
            (None, _) => context.print(record),
        },
    )?;
    if let Some((document, output)) = document.zip(output) {
        args.document.write_with_captions(
            document,
            cards,
            (collection.title(), ""),
            &output,
            context,
        )?;
    }
    Ok(status)
}

fn analyze(
    job: &Job,
    entry: &Entry,
    level: &Level,
    duplicate_of: Option<usize>,
    context: &Context,
) -> (Record, Card) {
    let (start, budget) = (Instant::now(), job.budget.clone());
    let analysis = Analysis::of(
        level,
        &if context.has_limit() { budget } else { budget.with_nodes(DEFAULT_NODES) },
    );
    let overview = Overview::new(level, &analysis);
    let mut sentences = overview.sentences().to_vec();
    sentences.extend(duplicate_of.map(|first| format!("It repeats level {first}.")));
    let card = overview
        .card()
        .with_title(entry.title().unwrap_or_default())
        .with_number(job.index)
        .with_note(&sentences.join(" "));

    let reason = analysis.reason.as_ref().map(|reason| why_unsolvable(entry, level, reason));
    let message = analysis
        .stopped
        .map(|limit| format!("{limit}; --node-limit or --time-limit gives it more"));
    let (word, status) = match (&analysis.solution, &reason) {
        (_, Some(_)) => ("unsolvable", Status::Negative),
        (Some(_), _) if message.is_none() => ("solved", Status::Success),
        (solution, _) => {
            (if solution.is_some() { "solved" } else { "undecided" }, Status::Undecided)
        }
    };
    let heading = message
        .as_ref()
        .map_or(word.to_owned(), |message| format!("{word}, but not all is known: {message}"));
    let record = Record::of_input(job.index, entry.title(), status, &heading)
        .with("status", word)
        .with("message", message);
    let record = sentences
        .iter()
        .fold(record, |record, sentence| record.with_line(&format!("  {sentence}")));
    let record = with_figures(record, level, &analysis)
        .with("duplicate_of", duplicate_of)
        .with("reason", reason);
    (record.with("seconds", start.elapsed().as_secs_f64()), card)
}

fn with_figures(record: Record, level: &Level, analysis: &Analysis) -> Record {
    let shape = level.shape();
    let coordinates = |&cell: &Cell| match shape.point(cell) {
        point if shape.layers() > 1 => json!([point.x, point.y, point.z]),
        point => json!([point.x, point.y]),
    };
    let lists = [
        ("dead_cells", Some(&analysis.dead_cells[..])),
        ("idle_boxes", analysis.idle_boxes.as_deref()),
        ("unneeded_floor", analysis.unneeded_floor.as_deref()),
    ];
    let at_fault = ("at_fault", analysis.reason.as_ref().map(|reason| reason.cells()));
    let cells = lists.into_iter().chain([at_fault]).map(|(key, cells)| {
        (key, cells.map(|cells| Value::from_iter(cells.iter().map(coordinates))))
    });
    // Few readers of JSON could hold a larger number exactly.
    let count =
        |count: u128| u64::try_from(count).map_or_else(|_| count.to_string().into(), Value::from);
    let record = record
        .with("width", shape.width())
        .with("height", shape.height())
        .with("layers", shape.layers())
        .with("floor", level.interior().len())
        .with("boxes", level.boxes().len())
        .with("fewest_pushes", analysis.fewest_pushes)
        .with("fewest_moves", analysis.fewest_moves)
        .with("optimal_solutions", analysis.optimal_solutions.map(count));
    lists
        .into_iter()
        .fold(record, |record, (key, cells)| record.with(key, cells.map(<[Cell]>::len)))
        .with("cells", Value::from_iter(cells))
        .with("positions", analysis.positions.map(|census| census.reachable))
        .with("lost_share", analysis.lost_share())
        .with("solution", analysis.solution.as_ref().map(ToString::to_string))
}

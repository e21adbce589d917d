//! `blocks convert`.

use std::collections::HashSet;
use std::path::PathBuf;

use puzzlekit::blocks::{Collection, Entry, Format, Legend, SavedGame};
use puzzlekit::grid::text;

use super::input::{SourceArgs, explain};
use super::level_file::{LevelFile, OverwriteArgs};
use crate::common::{Context, Failure, Record, Status};
use crate::output::{FileType, Output, choose_format};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// An XSB, SOK or SLC file, or JSON lines; - for standard input
    file: PathBuf,
    #[command(flatten)]
    source: SourceArgs,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// The symbols to draw the boards of JSON lines with, as for --legend [default: XSB]
    #[arg(long, value_name = "NAME|SYMBOLS", allow_hyphen_values = true)]
    to_legend: Option<Legend>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Target {
    Xsb,
    Sok,
    Slc,
    Jsonl,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct JsonLines;

impl FileType for JsonLines {
    const EXTENSIONS: &[(&str, Self)] = &[("jsonl", Self), ("ndjson", Self), ("json", Self)];
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let format = match args.to {
        Target::Jsonl => return to_json_lines(args, context),
        _ if args.to_legend.is_some() => return Err(Failure::new("--to-legend needs --to jsonl")),
        Target::Xsb => Format::Xsb,
        Target::Sok => Format::Sok,
        Target::Slc => Format::Slc,
    };
    let file = LevelFile::open(
        args.output.as_deref(),
        Some(format),
        &args.overwrite,
        &args.file,
        context,
    )?;
    args.source.keep_from(&file.output, &args.file)?;
    let (indices, collection) = read_selected(args, context)?;
    let status = report(&indices, &collection, format, context, context.wants_json())?;
    let written = match file.output.is_dash() && context.wants_json() {
        true => collection.write(format),
        false => file.replace(collection, |_| false)?,
    };
    for loss in &written.losses {
        context.note(format_args!("warning: level {}: {loss}", indices[loss.index()]));
    }
    Ok(status)
}

fn to_json_lines(args: &Args, context: &Context) -> Result<Status, Failure> {
    choose_format(args.output.as_deref(), Some(JsonLines))?;
    let output = Output::of_option(args.output.as_deref(), context)?;
    output.refuse_input(&args.file)?;
    let (indices, collection) = read_selected(args, context)?;
    let (mut lines, mut status) = (String::new(), Status::Success);
    for (&index, entry) in indices.iter().zip(collection.entries()) {
        match alone(entry).write_json_lines(args.to_legend.as_ref()) {
            Ok(line) => lines.push_str(&line),
            Err(error) => {
                context
                    .note(format_args!("warning: level {index} is left out: {}", explain(&error)));
                status = Status::Invalid;
            }
        }
    }
    if args.to_legend.is_none() {
        status = report(
            &indices,
            &collection,
            Format::Xsb,
            context,
            context.wants_json() && !output.is_dash(),
        )?;
    }
    output.update(|saved| {
        if !args.overwrite.overwrite && !keeps_solutions(&text::decode(saved), &lines) {
            return Err(Failure::new(format!("will not write to {output}: it holds other solutions; name another file, or give --overwrite")));
        }
        Ok(lines.into_bytes())
    })?;
    Ok(status)
}

/// Whether each solution of the file `old` is in `new` too.
fn keeps_solutions(old: &str, new: &str) -> bool {
    let solutions = |text: &str| {
        let entries = text.parse().map(Collection::into_entries).unwrap_or_default();
        HashSet::<String>::from_iter(
            entries.iter().flat_map(Entry::saved_games).map(SavedGame::text),
        )
    };
    let old = solutions(old);
    old.is_empty() || old.is_subset(&solutions(new))
}

/// The levels that are asked for, and their indices in the file.
fn read_selected(args: &Args, context: &Context) -> Result<(Vec<usize>, Collection), Failure> {
    let mut collection = args.source.read(&args.file, context)?;
    let entries = std::mem::take(collection.entries_mut());
    let (indices, selected) = context.select(entries.into_iter())?.unzip();
    *collection.entries_mut() = selected;
    Ok((indices, collection))
}

fn alone(entry: &Entry) -> Collection {
    Collection::from_iter([entry.clone()])
}

/// Warns of each invalid level, and if it `prints_records`, prints each level's.
fn report(
    indices: &[usize],
    collection: &Collection,
    format: Format,
    context: &Context,
    prints_records: bool,
) -> Result<Status, Failure> {
    let mut status = Status::Success;
    for (&index, entry) in indices.iter().zip(collection.entries()) {
        let fault = entry.validate().err().map(|error| explain(&error));
        if let Some(message) = &fault {
            context.note(format_args!(
                "warning: level {index} is invalid, and is written as it is: {message}"
            ));
            status = Status::Invalid;
        }
        if prints_records {
            let record = match fault {
                Some(message) => Record::invalid(index, entry.title(), message),
                None => Record::of_input(index, entry.title(), Status::Success, "")
                    .with("status", "converted"),
            };
            context.print(record.with("level", alone(entry).write(format).text))?;
        }
    }
    Ok(status)
}

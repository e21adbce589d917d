//! `blocks generate`.

mod kind;

use std::num::NonZeroU64;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;

use puzzlekit::blocks::{Collection, Format, ReadOptions};
use puzzlekit::generator::{Batch, Distinct, GenerateError, Generated, Generator, Method, Style};
use puzzlekit::render::{Card, Sheet};
use puzzlekit::search::StopReason;

use super::input::{SourceArgs, explain};
use crate::common::{Context, Failure, Parallelism, Record, Status, seed_or_random};
use crate::output::Output;
use crate::pictures::{ColorChoice, Document, DocumentArgs, show};
use kind::KindArgs;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    kind: KindArgs,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Any text; the same one always gives the same boards [default: a random one, which is shown]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Let the boards rise evenly from the minimum to the maximum
    #[arg(long)]
    ramp: bool,
    /// Drop boards that repeat an earlier one, even turned or mirrored, and make more instead
    #[arg(long)]
    distinct: bool,
    /// As --distinct, and drop the levels of this file too; may be given again
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    #[command(flatten)]
    excluded: SourceArgs,
    /// What to write: levels as text, or a sheet [default: by the name of the output, or else xsb]
    #[arg(long, ignore_case = true)]
    format: Option<FormatName>,
    /// Write a sheet instead: X.pdf, X.html or X.svg
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Step through each solution in the terminal
    #[arg(long, conflicts_with_all = ["output", "format", "json"])]
    show: bool,
    #[command(flatten)]
    document: DocumentArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum FormatName {
    Xsb,
    Sok,
    Boxoban,
    Svg,
    Html,
    Pdf,
}

impl Args {
    /// The sheet to write, if the levels are not just printed.
    fn document(&self) -> Result<Option<Document>, Failure> {
        let output = self.output.as_deref().filter(|path| path.as_os_str() != "-");
        let named = match self.format {
            Some(FormatName::Xsb | FormatName::Sok | FormatName::Boxoban) if output.is_some() => {
                return Err(Failure::new(
                    "--output is for a sheet; xsb, sok and boxoban go to standard output",
                ));
            }
            Some(FormatName::Xsb | FormatName::Sok | FormatName::Boxoban) | None => None,
            Some(FormatName::Svg) => Some(Document::Svg),
            Some(FormatName::Html) => Some(Document::Html),
            Some(FormatName::Pdf) => Some(Document::Pdf),
        };
        self.document.choose(named, output)
    }

    /// The levels that no board may repeat; `None` if any may.
    fn seen(&self, output: &Output<'_>, context: &Context) -> Result<Option<Distinct>, Failure> {
        let mut seen = Distinct::new();
        for file in &self.exclude {
            output.refuse_input(file)?;
            for entry in self.excluded.read(file, context)?.entries() {
                match entry.level_with(ReadOptions::new().without_unreachable()) {
                    Ok(level) => _ = seen.insert(&level),
                    // It might be one of ours with a slip in it, and would then leak.
                    Err(error) => {
                        return Err(Failure::new(format!(
                            "{}: {}",
                            file.display(),
                            explain(&error)
                        )));
                    }
                }
            }
        }
        Ok((self.distinct || !self.exclude.is_empty()).then_some(seen))
    }
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let (generator, document) = (args.kind.settings()?.build()?, args.document()?);
    let output = Output::of_option(args.output.as_deref(), context)?;
    let count =
        NonZeroU64::new(args.count as u64).ok_or(Failure::new("--count must be at least 1"))?;
    if matches!(args.format, Some(FormatName::Boxoban))
        && generator.settings().style() != Style::Boxoban
    {
        return Err(Failure::new("--format boxoban needs --style boxoban"));
    }
    let selected = context.select(0..args.count)?;
    if document.is_some() {
        output.refuse_to_mix_with_json()?;
        Sheet::check_count(selected.take(Sheet::MAX_CARDS + 1).count())?;
    }
    let batch = args
        .seen(&output, context)?
        .into_iter()
        .fold(Batch::new(count.get()), Batch::with_distinct);
    let generator = if args.ramp { generator.ramp(count, &context.budget())? } else { generator };
    let seed = seed_or_random(args.seed.as_deref(), context)?;
    let printer =
        Printer { args, context, generator, seed: &seed, makes_sheet: document.is_some() };
    let end = usize::try_from(batch.last_index()).unwrap_or(usize::MAX);
    let mut collector = Collector { printer: &printer, batch, cards: Vec::new() };

    let mut has_stopped = false;
    let mut status = context.batch_until(
        0..end,
        Parallelism::OverInputs,
        |job, _| {
            let board = generator.generate(&seed, job.index as u64, &job.budget);
            (job.index, board.map(|board| (printer.record(&board), board)))
        },
        |(index, made)| collector.take(index, made).inspect(|flow| has_stopped = flow.is_break()),
    )?;
    let Collector { batch, cards, .. } = collector;
    if !has_stopped && !context.is_cancelled() && batch.owed() > 0 {
        context.note(format_args!(
            "warning: {} missing: no more distinct ones came",
            match batch.owed() {
                1 => "1 board is".to_owned(),
                owed => format!("{owed} boards are"),
            }
        ));
        status = status.max(Status::Undecided);
    }
    if let Some(document) = document {
        args.document.write(document, cards, (None, &generator.origin(&seed)), &output, context)?;
    }
    Ok(status)
}

struct Printer<'a> {
    args: &'a Args,
    context: &'a Context,
    generator: Generator,
    seed: &'a str,
    makes_sheet: bool,
}

impl Printer<'_> {
    /// Made by the workers, so that printing does not hold them up.
    fn record(&self, board: &Generated) -> Record {
        if self.context.wants_json() {
            let record = Record::new(Status::Success, "")
                .with("index", board.index())
                .with("seed", self.seed)
                .with("level", board.level().to_string())
                .with("pushes", board.pushes())
                .with("moves", board.moves())
                .with("box_changes", board.box_changes())
                .with("positions", board.positions())
                .with("solution", board.solution().to_string());
            // The lines of the first method stay as they were.
            return match self.generator.method() {
                Method::V1 => record,
                _ => record
                    .with("optimize", board.figure().to_string())
                    .with("optimal", board.is_optimal())
                    .with("lower_bound", board.lower_bound()),
            };
        }
        let format = match self.args.format {
            _ if self.args.show || self.makes_sheet => {
                return Record::new(Status::Success, "");
            }
            Some(FormatName::Boxoban) => {
                // Printing ends the last line.
                return Record::new(
                    Status::Success,
                    board.to_boxoban().strip_suffix('\n').unwrap_or_default(),
                );
            }
            Some(FormatName::Sok) => Format::Sok,
            _ => Format::Xsb,
        };
        Record::new(Status::Success, Collection::from_iter([board.to_entry()]).write(format).text)
    }
}

/// The boards as they come, in order.
struct Collector<'a> {
    printer: &'a Printer<'a>,
    batch: Batch,
    cards: Vec<Card>,
}

impl Collector<'_> {
    fn take(
        &mut self,
        index: usize,
        made: Result<(Record, Generated), GenerateError>,
    ) -> Result<ControlFlow<Status, Status>, Failure> {
        let context = self.printer.context;
        if !self.batch.wants(index as u64) {
            return Ok(Break(Status::Success));
        }
        let status = match made.and_then(|(record, board)| self.keep(record, board)) {
            Ok(Some((record, board))) => {
                context.print(record)?;
                self.draw(&board)?;
                Status::Success
            }
            Ok(None) => Status::Success,
            Err(GenerateError::Stopped(StopReason::Cancelled)) => {
                return Ok(Break(Status::Undecided));
            }
            Err(
                error @ (GenerateError::NotFound { .. }
                | GenerateError::OnlyRepeats
                | GenerateError::Stopped(_)),
            ) => {
                self.batch.count_failure();
                context.note(format_args!("warning: board {index}: {error}"));
                let record = Record::new(Status::Undecided, "").with("index", index);
                let record = record.with("seed", self.printer.seed).with("status", "undecided");
                context.print(record.with("message", error.to_string()))?
            }
            Err(error) => return Err(error.into()),
        };
        if let Some(why) = self.batch.gave_up() {
            context.note(format_args!("warning: giving up at board {index}, after {why}"));
            return Ok(Break(Status::Undecided));
        }
        Ok(Continue(status))
    }

    fn keep(
        &mut self,
        record: Record,
        board: Generated,
    ) -> Result<Option<(Record, Generated)>, GenerateError> {
        let Printer { args, context, generator, seed, .. } = self.printer;
        let kept = self.batch.keep(board, generator, seed, &context.budget())?;
        // In a ramp it may be another board.
        Ok(kept.map(|board| (if args.ramp { self.printer.record(&board) } else { record }, board)))
    }

    fn draw(&mut self, board: &Generated) -> Result<(), Failure> {
        let Printer { args, context, makes_sheet, .. } = *self.printer;
        if args.show || makes_sheet {
            let card = Card::from_solved_level(board.level(), board.solution())?;
            let card = card.with_title(&board.title()).with_note(&board.summary());
            if args.show { show(&card, ColorChoice::Auto, context)? } else { self.cards.push(card) }
        }
        Ok(())
    }
}

//! `blocks generate`.

use std::path::PathBuf;

use puzzlekit::blocks::{Collection, Format, Rules};
use puzzlekit::generator::{Distinct, FloorSize, GenerateError, Generated, Generator, Settings};
use puzzlekit::render::Card;
use puzzlekit::search::StopReason;

use crate::common::{Context, Failure, Record, Spread, Status, seed_or_random};
use crate::render::{ColorChoice, Document, DocumentArgs, show};

/// After so many boards in a row that could not be made, the others are not tried.
const MOST_FAILURES: usize = 10;
/// After so many repeats in a row, `--distinct` takes the supply to be used up.
const MOST_REPEATS: usize = 1000;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The floor inside the outer wall, from 3x3 to 10x10
    #[arg(long, value_name = "N|WxH", default_value = "7")]
    size: FloorSize,
    /// How many boxes, from 1 to 6
    #[arg(long, value_name = "N", default_value_t = 3)]
    boxes: u32,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Any text; the same one always gives the same boards [default: a random one, which is shown]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// sokoban, push-K, pushpush-K, pull-K, forced-pull-K, pullpull-K, push-K-pull-L or push-pull
    #[arg(long, value_name = "NAME", default_value = "sokoban")]
    rules: Rules,
    /// How long to improve each room, up to 1000; at 0, random rooms are taken as they are
    #[arg(long, value_name = "N", default_value_t = 1)]
    effort: u32,
    /// Only boards that need at least so many pushes
    #[arg(long, value_name = "N")]
    min_pushes: Option<u32>,
    /// Only boards that need at most so many pushes
    #[arg(long, value_name = "N")]
    max_pushes: Option<u32>,
    /// Let no box start on a target
    #[arg(long)]
    targets_empty: bool,
    /// Drop boards that repeat an earlier one, even turned or mirrored, and make more instead
    #[arg(long)]
    distinct: bool,
    /// The text to print
    #[arg(long, ignore_case = true, default_value = "xsb")]
    format: TextFormat,
    /// Write a sheet instead: X.pdf, X.html or X.svg
    #[arg(long, short, value_name = "FILE", conflicts_with = "format")]
    output: Option<PathBuf>,
    /// Step through each solution in the terminal
    #[arg(long, conflicts_with_all = ["output", "format", "json"])]
    show: bool,
    #[command(flatten)]
    document: DocumentArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum TextFormat {
    Xsb,
    Sok,
}

impl Args {
    fn generator(&self) -> Result<Generator, Failure> {
        let settings = Settings::new(self.size, self.boxes).with_rules(self.rules);
        let settings = self.min_pushes.into_iter().fold(settings, Settings::with_min_pushes);
        let settings = self.max_pushes.into_iter().fold(settings, Settings::with_max_pushes);
        let settings = if self.targets_empty { settings.with_targets_empty() } else { settings };
        Ok(settings.with_effort(self.effort).build()?)
    }
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let (generator, output) = (args.generator()?, args.output.as_deref());
    let document = args.document.choose(None, output)?;
    if args.count == 0 {
        return Err(Failure::new("--count must be at least 1"));
    }
    let selected = context.select(0..args.count)?;
    if document.is_some() {
        Document::check_count(selected.take(Document::MOST_BOARDS + 1).count())?;
    }
    let seed = seed_or_random(args.seed.as_deref(), context)?;
    let printer = Printer { args, context, origin: generator.origin(&seed), seed: &seed };
    let mut run = Run { printer: &printer, tally: Tally::default(), cards: Vec::new() };

    // Repeats are made up for by boards with numbers beyond the count.
    let end = if args.distinct { args.count.saturating_mul(MOST_REPEATS) } else { args.count };
    let ended = context.batch_with(
        0..end,
        Spread::OverInputs,
        |job, _| {
            let board = generator.generate(&seed, job.index as u64, &job.budget);
            (job.index, board.map(|board| (printer.record(job.index, &board), board)))
        },
        |(index, made)| run.take(index, made),
    );
    let Run { tally, cards, .. } = run;
    let mut status = if tally.is_over { tally.status } else { ended? };
    if tally.owed > 0 {
        context.note(format_args!(
            "warning: {} boards are missing: no more distinct ones came",
            tally.owed
        ));
        status = status.max(Status::Undecided);
    }
    if let Some(document) = document {
        args.document.write(document, cards, (None, &printer.origin), output, context)?;
    }
    Ok(status)
}

struct Printer<'a> {
    args: &'a Args,
    context: &'a Context,
    seed: &'a str,
    origin: String,
}

impl Printer<'_> {
    /// Made by the workers, so that printing does not hold them up.
    fn record(&self, index: usize, board: &Generated) -> Record {
        if self.context.wants_json() {
            return Record::new(Status::Success, "")
                .with("index", index)
                .with("seed", self.seed)
                .with("level", board.level().to_string())
                .with("pushes", board.pushes())
                .with("moves", board.moves())
                .with("box_changes", board.box_changes())
                .with("positions", board.positions())
                .with("solution", board.solution().to_string());
        }
        let format = match self.args.format {
            _ if self.args.show || self.args.output.is_some() => {
                return Record::new(Status::Success, "");
            }
            TextFormat::Xsb => Format::Xsb,
            TextFormat::Sok => Format::Sok,
        };
        let entry = board.to_entry(&self.origin).with_title(&title(index));
        Record::new(Status::Success, Collection::from_iter([entry]).write(format).text)
    }
}

fn title(index: usize) -> String {
    format!("Board {index}")
}

/// The boards as they come, in order.
struct Run<'a> {
    printer: &'a Printer<'a>,
    tally: Tally,
    cards: Vec<Card>,
}

struct Tally {
    seen: Distinct,
    status: Status,
    failures_in_a_row: usize,
    repeats_in_a_row: usize,
    /// Repeats within the count that no later board has made up for.
    owed: usize,
    is_over: bool,
}

impl Default for Tally {
    fn default() -> Self {
        let (seen, status) = (Distinct::new(), Status::Success);
        Self { seen, status, failures_in_a_row: 0, repeats_in_a_row: 0, owed: 0, is_over: false }
    }
}

impl Run<'_> {
    fn take(
        &mut self,
        index: usize,
        made: Result<(Record, Generated), GenerateError>,
    ) -> Result<Status, Failure> {
        let Printer { args, context, .. } = *self.printer;
        let is_extra = index > args.count;
        if is_extra && self.tally.owed == 0 {
            return self.stop();
        }
        let tally = &mut self.tally;
        match made {
            Ok((_, board)) if args.distinct && !tally.seen.insert(&board) => {
                tally.repeats_in_a_row += 1;
                tally.owed += usize::from(!is_extra);
            }
            Ok((record, board)) => {
                (tally.failures_in_a_row, tally.repeats_in_a_row) = (0, 0);
                tally.owed -= usize::from(is_extra);
                context.print(record)?;
                self.draw(index, &board)?;
            }
            Err(GenerateError::Stopped(StopReason::Cancelled)) => {
                (tally.status, tally.owed) = (Status::Undecided, 0);
                return self.stop();
            }
            Err(error @ (GenerateError::NotFound { .. } | GenerateError::Stopped(_))) => {
                tally.failures_in_a_row += 1;
                tally.status = Status::Undecided;
                context.note(format_args!("warning: board {index}: {error}"));
                let record = Record::new(Status::Undecided, "").with("index", index);
                let record = record.with("seed", self.printer.seed).with("status", "undecided");
                context.print(record.with("message", error.to_string()))?;
            }
            Err(error) => return Err(error.into()),
        }
        let tally = &mut self.tally;
        if tally.failures_in_a_row == MOST_FAILURES || tally.repeats_in_a_row == MOST_REPEATS {
            let why = if tally.failures_in_a_row == MOST_FAILURES { "failures" } else { "repeats" };
            context.note(format_args!(
                "warning: giving up at board {index}, after too many {why} in a row"
            ));
            (tally.status, tally.owed) = (Status::Undecided, 0);
            return self.stop();
        }
        Ok(tally.status)
    }

    fn draw(&mut self, index: usize, board: &Generated) -> Result<(), Failure> {
        let Printer { args, context, .. } = *self.printer;
        if args.show || args.output.is_some() {
            let card = Card::from_solved_level(board.level(), board.solution())?;
            let card = card.with_title(&title(index)).with_note(&board.summary());
            if args.show { show(&card, ColorChoice::Auto, context)? } else { self.cards.push(card) }
        }
        Ok(())
    }

    /// Ends the batch early, as a reader does that wants no more.
    fn stop(&mut self) -> Result<Status, Failure> {
        self.tally.is_over = true;
        Err(Failure::ClosedPipe)
    }
}

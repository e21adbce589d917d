//! The `render` command.

mod cards;

use std::path::PathBuf;

use puzzlekit::render::{Boards, Card, Entry, Kind, ReadOptions, Sheet};
use puzzlekit::{col, tiles};

use crate::common::{Context, Failure, Parallelism, Record, Status, read_as};
use crate::output::Output;
use crate::pictures::{ColorChoice, Document, DocumentArgs, show};
use cards::{CardArgs, Drawn};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A file of block levels, gadgets, tile boards or Col boards, or - for standard input
    file: PathBuf,
    /// The file to write: X.svg, X.html or X.pdf [default: standard output, which is also -]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to write [default: by the name of the output, or else text for a terminal]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    format: Option<Document>,
    /// Step through each solution in the terminal
    #[arg(long, conflicts_with_all = ["output", "format", "json"])]
    show: bool,
    /// What the file holds [default: what it looks like]
    #[arg(long, ignore_case = true)]
    kind: Option<KindName>,
    /// Whether text has colours
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    #[command(flatten)]
    cards: CardArgs,
    #[command(flatten)]
    document: DocumentArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum KindName {
    Blocks,
    Tiles,
    Col,
}

impl Args {
    fn read_options(&self) -> ReadOptions {
        let kind = self.kind.map(|name| match name {
            KindName::Blocks => Kind::Blocks,
            KindName::Tiles => Kind::Tiles,
            KindName::Col => Kind::Col,
        });
        let options = kind.into_iter().fold(ReadOptions::new(), ReadOptions::with_kind);
        self.cards.size.into_iter().fold(options, ReadOptions::with_tile_size)
    }
}

pub(crate) fn run(args: Args, context: &Context) -> Result<Status, Failure> {
    let document = args.document.choose(args.format, args.output.as_deref())?;
    let output = Output::of_option(args.output.as_deref(), context)?;
    output.refuse_input(&args.file)?;
    if document.is_some() {
        output.refuse_to_mix_with_json()?;
    }
    let file = match &args.cards.reading.source {
        source if source.is_given() => source.read(&args.file, context)?.into(),
        _ => read_as(&args.file, context.encoding(), |text| {
            Boards::parse(text, args.read_options())
        })?,
    };
    let boards = file.entries();
    let count = context.count_selected(boards.len())?;
    args.cards.check(count)?;
    if document.is_some() {
        Sheet::check_count(count)?;
    }
    let solves = args.cards.solve || args.show || args.document.playback;

    let (mut cards, mut origins) = (Vec::<Card>::new(), Vec::new());
    let status = context.batch_with(
        boards.iter(),
        Parallelism::OverInputs,
        |job, board| (job.index, board, args.cards.draw(board, job, solves)),
        |(index, board, drawn)| {
            let Drawn { card, status, problem } = drawn;
            if let Some(problem) = &problem {
                context.note(format_args!("warning: board {index}: {problem}"));
            }
            let Some(card) = card else {
                let record = Record::invalid(index, board.title(), problem.unwrap_or_default());
                return if context.wants_json() { context.print(record) } else { Ok(status) };
            };
            let text = || card.to_text(args.color.colors());
            if context.wants_json() {
                let record = Record::of_input(index, board.title(), status, "");
                let record = record.with("status", "drawn").with("message", problem);
                let record = with_board(record, board, context);
                context
                    .print(record.with("has_solution", card.has_solution()).with("text", text()))?;
            } else if args.show {
                show(&card, args.color, context)?;
            } else if document.is_none() {
                context.write((text() + "\n").as_bytes())?;
            }
            if document.is_some() {
                origins.push(board.origin());
                cards.push(card);
            }
            Ok(status)
        },
    )?;
    if let Some(document) = document {
        origins.dedup();
        let origin = if let [Some(shared)] = origins[..] { shared } else { "" };
        args.document.write(document, cards, (file.title(), origin), &output, context)?;
    }
    Ok(status)
}

fn with_board(record: Record, entry: &Entry, context: &Context) -> Record {
    match entry {
        Entry::Blocks(entry) => context.with_input(record, "level", entry),
        Entry::Tiles(tiles::Entry { board: Ok(board), .. }) => {
            context.with_input(record, "board", board)
        }
        Entry::Col(col::Entry { board: Ok(board), .. }) => {
            context.with_input(record, "board", board)
        }
        _ => record,
    }
}

//! Making boards, and sheets of them.

use std::num::NonZeroU64;

use puzzlekit::blocks::{Collection, Format};
use puzzlekit::generator::{Batch, Distinct, Generated, Settings};
use puzzlekit::render::{Card, Paper, Picture, Sheet};
use puzzlekit::search::Budget;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::board;
use crate::fault::Fault;

#[derive(Deserialize)]
pub(crate) struct Generate {
    size: String,
    boxes: u32,
    rules: String,
    effort: u32,
    min_pushes: Option<u32>,
    max_pushes: Option<u32>,
    ramp: bool,
    seed: String,
    count: NonZeroU64,
}

impl Generate {
    /// Tells `progress` of each board, and answers why there are fewer than were asked for, if there are.
    pub(crate) fn run(self, progress: fn(Value)) -> Result<Value, Fault> {
        let settings = Settings::new(self.size.parse()?, self.boxes).with_effort(self.effort);
        let settings = self.min_pushes.into_iter().fold(settings, Settings::with_min_pushes);
        let settings = self.max_pushes.into_iter().fold(settings, Settings::with_max_pushes);
        let (generator, budget) =
            (settings.with_rules(self.rules.parse()?).build()?, &Budget::unlimited());
        let generator = if self.ramp { generator.ramp(self.count, budget)? } else { generator };
        let mut batch = Batch::new(self.count.get()).with_distinct(Distinct::new());
        for made in batch.generate(&generator, &self.seed, budget) {
            progress(json!({ "made": describe(&made?) }));
        }
        match batch.owed() {
            0 => Ok(json!({})),
            _ => Err(Fault::new("these settings have no more boards that differ")),
        }
    }
}

fn describe(made: &Generated) -> Value {
    let (title, entry) = (made.title(), made.to_entry());
    json!({
        "svg": Picture::from_level(made.level()).with_title(&title).to_svg(),
        "sok": Collection::from_iter([entry]).write(Format::Sok).text,
        "title": title,
        "origin": made.origin(),
        "summary": made.summary(),
        "board": made.level().to_string(),
        "solution": board::letters(made.solution()),
    })
}

/// What [`describe`] gave.
#[derive(Deserialize)]
struct Made {
    title: String,
    origin: String,
    summary: String,
    board: String,
    solution: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum PaperName {
    A4,
    Letter,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum SheetFormat {
    Html,
    Pdf,
}

#[derive(Deserialize)]
pub(crate) struct Print {
    boards: Vec<Made>,
    paper: PaperName,
    format: SheetFormat,
}

impl Print {
    pub(crate) fn run(self) -> Result<Value, Fault> {
        let cards = self.boards.iter().map(|made| {
            let card =
                Card::from_solved_level(&made.board.parse()?, &made.solution.concat().parse()?)?;
            Ok(card.with_title(&made.title).with_note(&made.summary))
        });
        let sheet = Sheet::new(cards.collect::<Result<Vec<_>, Fault>>()?)
            .with_note(self.boards.first().map_or("", |made| &made.origin))
            .with_paper(match self.paper {
                PaperName::A4 => Paper::A4,
                PaperName::Letter => Paper::Letter,
            });
        Ok(match self.format {
            SheetFormat::Html => json!({ "html": sheet.to_html() }),
            SheetFormat::Pdf => json!({ "bytes": sheet.to_pdf() }),
        })
    }
}

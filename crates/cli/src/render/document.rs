//! Writing cards as a picture, a sheet or a playback page.

use std::path::Path;

use clap::ValueEnum;
use puzzlekit::render::{Card, Paper, Sheet};

use crate::common::{Context, Failure, write_file};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Document {
    Svg,
    #[value(alias = "htm")]
    Html,
    Pdf,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

#[derive(Debug, clap::Args)]
pub(crate) struct DocumentArgs {
    /// Make HTML a page that plays the solutions back, as it is for a single solved board
    #[arg(long)]
    pub(super) playback: bool,
    /// Make HTML a sheet to print, as it is for several boards
    #[arg(long, conflicts_with = "playback")]
    sheet: bool,
    /// The paper of a sheet
    #[arg(long, ignore_case = true, default_value = "a4")]
    paper: PaperName,
    /// The heading of a sheet
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
}

impl DocumentArgs {
    /// The document that is `named`, or that `output` stands for; none without either.
    pub(crate) fn choose(
        &self,
        named: Option<Document>,
        output: Option<&Path>,
    ) -> Result<Option<Document>, Failure> {
        let by_extension = |path: &Path| {
            let extension = path.extension().unwrap_or_default().to_string_lossy();
            Document::from_str(&extension, true).map_err(|_| {
                Failure::new(format!("{} does not end in .svg, .html or .pdf", path.display()))
            })
        };
        let document = named.map(Ok).or_else(|| output.map(by_extension)).transpose()?;
        if self.playback && document != Some(Document::Html) {
            return Err(Failure::new("--playback needs --output X.html"));
        }
        Ok(document)
    }

    /// Writes to `output`, or else to standard output, under a default title and a note.
    pub(crate) fn write(
        &self,
        document: Document,
        cards: Vec<Card>,
        (title, note): (Option<&str>, &str),
        output: Option<&Path>,
        context: &Context,
    ) -> Result<(), Failure> {
        let single = match &cards[..] {
            [] => {
                context.note("warning: there is no board, so nothing is written");
                return Ok(());
            }
            [card] => Some(card.clone()),
            _ => None,
        };
        let plays = self.playback || !self.sheet && single.as_ref().is_some_and(Card::has_solution);
        let sheet = Sheet::new(cards).with_note(note).with_paper(match self.paper {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
        });
        let sheet = self.title.as_deref().or(title).into_iter().fold(sheet, Sheet::with_title);
        sheet.check_size()?;
        let bytes = match document {
            Document::Svg => {
                single.map_or_else(|| sheet.to_picture(), |card| card.to_picture()).to_svg().into()
            }
            Document::Html if plays => sheet.to_playback_html().into(),
            Document::Html => sheet.to_html().into(),
            Document::Pdf => {
                let missing: String = sheet.missing_glyphs().into_iter().take(20).collect();
                if !missing.is_empty() {
                    context.note(format_args!(
                        "warning: the PDF's typeface lacks {missing}; HTML shows them"
                    ));
                }
                sheet.to_pdf()
            }
        };
        match output {
            Some(path) => write_file(path, &bytes),
            None => context.write(&bytes),
        }
    }
}

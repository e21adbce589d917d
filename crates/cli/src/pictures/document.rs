//! Writing cards as a picture, a sheet or a playback page.

use std::path::Path;

use clap::ValueEnum;
use puzzlekit::render::{Card, Paper, Sheet};

use crate::common::{Context, Failure};
use crate::output::{FileType, Output, choose_format};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Document {
    Svg,
    #[value(alias = "htm")]
    Html,
    Pdf,
}

impl FileType for Document {
    const EXTENSIONS: &[(&str, Self)] =
        &[("svg", Self::Svg), ("html", Self::Html), ("htm", Self::Html), ("pdf", Self::Pdf)];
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
    pub(crate) playback: bool,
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
    /// The document that is `named`, or that `output` stands for. Standard output may do without.
    pub(crate) fn choose(
        &self,
        named: Option<Document>,
        output: Option<&Path>,
    ) -> Result<Option<Document>, Failure> {
        let document = choose_format(output, named)?;
        if let Some(path) = output.filter(|path| document.is_none() && path.as_os_str() != "-") {
            let path = path.display();
            return Err(Failure::new(format!(
                "{path} does not end in .svg, .html or .pdf; name one of them with --format"
            )));
        }
        if self.playback && document != Some(Document::Html) {
            return Err(Failure::new("--playback needs --output X.html"));
        }
        Ok(document)
    }

    /// Writes `cards` under a default title and a note. A single one in SVG is its bare picture.
    pub(crate) fn write(
        &self,
        document: Document,
        cards: Vec<Card>,
        heading: (Option<&str>, &str),
        output: &Output<'_>,
        context: &Context,
    ) -> Result<(), Failure> {
        match (document, &cards[..]) {
            (Document::Svg, [card]) => {
                Sheet::new([card.clone()]).check_size()?;
                output.write(card.to_picture().to_svg().as_bytes())
            }
            _ => self.write_with_captions(document, cards, heading, output, context),
        }
    }

    /// The same, but a single one keeps its caption too.
    pub(crate) fn write_with_captions(
        &self,
        document: Document,
        cards: Vec<Card>,
        (title, note): (Option<&str>, &str),
        output: &Output<'_>,
        context: &Context,
    ) -> Result<(), Failure> {
        if cards.is_empty() {
            context.note("warning: there is no board, so nothing is written");
            return Ok(());
        }
        let plays =
            self.playback || !self.sheet && matches!(&cards[..], [card] if card.has_solution());
        let sheet = Sheet::new(cards).with_note(note).with_paper(match self.paper {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
        });
        let sheet = self.title.as_deref().or(title).into_iter().fold(sheet, Sheet::with_title);
        sheet.check_size()?;
        let bytes = match document {
            Document::Svg => sheet.to_picture().to_svg().into(),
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
        output.write(&bytes)
    }
}

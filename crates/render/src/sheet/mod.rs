//! Sheets of boards, to print or to play back.

mod export;
mod html;
mod origin;
mod size;
mod typeset;

use crate::Card;
pub use size::TooLarge;

/// Two to a row.
const CARDS_ON_A_PAGE: usize = 6;

/// A size of paper, upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// The blank border, in points.
    const MARGIN: f64 = 42.0;

    /// Width and height in points.
    fn size(self) -> (f64, f64) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// Some boards under one heading. In print they stand two to a row, with a legend, and their
/// solutions follow on pages of their own. [`check_size`](Self::check_size) tells whether it is too
/// large to be drawn in seconds.
///
/// ```
/// use puzzlekit_render::{Card, Paper, Sheet};
///
/// let card = Card::from_solved_level(&"######\n#@$ .#\n######".parse()?, &"RR".parse()?)?;
/// let sheet = Sheet::new([card]).with_title("Club night").with_paper(Paper::Letter);
/// assert!(sheet.to_pdf().starts_with(b"%PDF"));
/// assert!(sheet.to_html().contains("Solutions"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sheet {
    pub(crate) cards: Vec<Card>,
    pub(crate) title: String,
    pub(crate) note: String,
    paper: Paper,
}

impl Sheet {
    /// A sheet called "Puzzles", for A4.
    pub fn new(cards: impl IntoIterator<Item = Card>) -> Self {
        let numbered = (1..).zip(cards).map(|(number, card): (usize, Card)| {
            if card.title.is_empty() { card.with_number(number) } else { card }
        });
        let title = "Puzzles".to_owned();
        Self { cards: numbered.collect(), title, note: String::new(), paper: Paper::A4 }
    }

    /// Sets the heading of every page.
    pub fn with_title(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Sets the line under the heading, such as the seed of the boards.
    pub fn with_note(self, note: &str) -> Self {
        Self { note: note.to_owned(), ..self }
    }

    /// Sets the size of the pages.
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Even a sheet without cards has one page.
    fn card_pages(&self) -> impl Iterator<Item = &[Card]> {
        self.cards.chunks(CARDS_ON_A_PAGE).chain(self.cards.is_empty().then_some(&[][..]))
    }
}

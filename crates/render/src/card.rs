//! A board with its caption and its solution.

use puzzlekit_blocks::{Layout, Level, Plan, ReplayError, Rules};
use puzzlekit_grid::{Cell, Direction};
use puzzlekit_tiles::{Board, IllegalMove, Notation};

use crate::{Highlight, Picture};

/// A board with its caption and, if it has one, its solution: what a [`Sheet`](crate::Sheet) or
/// a [`Stepper`](crate::Stepper) shows.
///
/// ```
/// use puzzlekit_render::Card;
///
/// let level = "#####\n#@$.#\n#####".parse()?;
/// let card = Card::from_solved_level(&level, &"R".parse()?)?.with_title("Warm-up").with_note("easy");
/// assert!(card.has_solution());
/// assert!(Card::from_solved_level(&level, &"L".parse()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Card {
    pub(crate) subject: Subject,
    pub(crate) title: String,
    pub(crate) note: String,
    pub(crate) highlights: Vec<(Cell, Highlight)>,
}

/// Any moves in here have been replayed.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Level(Level, Option<Plan>),
    Layout(Layout, Vec<(String, Cell)>),
    Tiles(Board, Option<Vec<Direction>>),
    Col(puzzlekit_col::Board),
}

/// What a caption says of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Nothing,
    Fewest,
}

impl Card {
    /// A block level.
    pub fn from_level(level: &Level) -> Self {
        Self::new(Subject::Level(level.clone(), None))
    }

    /// A block level and its solution.
    ///
    /// # Errors
    /// `plan` does not solve `level`.
    pub fn from_solved_level(level: &Level, plan: &Plan) -> Result<Self, ReplayError> {
        Ok(Self::new(Subject::Level(level.clone(), Some(level.verify(plan)?))))
    }

    /// A gadget, or any floor with boxes and labelled cells.
    pub fn from_layout(
        layout: &Layout,
        labels: impl IntoIterator<Item = (impl AsRef<str>, Cell)>,
    ) -> Self {
        let labels = labels.into_iter().map(|(label, cell)| (label.as_ref().to_owned(), cell));
        Self::new(Subject::Layout(layout.clone(), labels.collect()))
    }

    /// A sliding-tile board.
    pub fn from_tiles(board: &Board) -> Self {
        Self::new(Subject::Tiles(board.clone(), None))
    }

    /// A sliding-tile board, and the moves of its blank to whichever goal is meant.
    ///
    /// # Errors
    /// A move leaves the board.
    pub fn from_solved_tiles(board: &Board, moves: &[Direction]) -> Result<Self, IllegalMove> {
        board.clone().play(moves)?;
        Ok(Self::new(Subject::Tiles(board.clone(), Some(moves.to_vec()))))
    }

    /// A Col board.
    pub fn from_col(board: &puzzlekit_col::Board) -> Self {
        Self::new(Subject::Col(board.clone()))
    }

    fn new(subject: Subject) -> Self {
        Self { subject, title: String::new(), note: String::new(), highlights: Vec::new() }
    }

    /// Sets the first line of the caption. A sheet numbers the cards that have none.
    pub fn with_title(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Sets the second line of the caption, such as the board's counts.
    pub fn with_note(self, note: &str) -> Self {
        Self { note: note.to_owned(), ..self }
    }

    /// Marks cells of a block level. A cell that the board lacks is left out, and so is all on any other board.
    ///
    /// ```
    /// use puzzlekit_blocks::Level;
    /// use puzzlekit_render::{Card, Colors, Highlight};
    ///
    /// let level: Level = "#####\n#@$.#\n#####".parse()?;
    /// let card = Card::from_level(&level).with_highlights([(level.robot(), Highlight::DeadCell)]);
    /// assert!(card.to_text(Colors::Off).contains("##@x$ . ##"));
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    pub fn with_highlights(
        mut self,
        highlights: impl IntoIterator<Item = (Cell, Highlight)>,
    ) -> Self {
        let cells = self.level().map_or(0, |level| level.shape().cell_count());
        self.highlights.extend(highlights.into_iter().filter(|(cell, _)| cell.index() < cells));
        self
    }

    /// Puts `number` before the title, unless that says no more, as in "3. Warm-up" or "Board 3".
    pub fn with_number(self, number: usize) -> Self {
        let plain = format!("Board {number}");
        let says_more = !["", &plain, &number.to_string()].contains(&self.title.as_str());
        Self { title: if says_more { format!("{number}. {}", self.title) } else { plain }, ..self }
    }

    /// Makes the note the counts of the solution, and the rules of a level that is not Sokoban.
    pub fn with_counts(self) -> Self {
        let counts = self.counts(Claim::Nothing);
        self.with_note_and_rules(&counts)
    }

    /// As [`with_counts`](Self::with_counts), for a solution that is proved to have the fewest
    /// pushes, or for tiles the fewest moves.
    pub fn with_optimal_counts(self) -> Self {
        let counts = self.counts(Claim::Fewest);
        self.with_note_and_rules(&counts)
    }

    pub(crate) fn counts(&self, claim: Claim) -> String {
        let [pushes, moves] = match claim {
            Claim::Nothing => ["Pushes", "Moves"],
            Claim::Fewest => ["Fewest pushes", "Fewest moves"],
        };
        match &self.subject {
            Subject::Level(_, Some(plan)) => {
                format!("{pushes}: {}. Steps: {}.", plan.pushes(), plan.moves())
            }
            Subject::Tiles(_, Some(ways)) => format!("{moves}: {}.", ways.len()),
            _ => String::new(),
        }
    }

    pub(crate) fn with_note_and_rules(self, note: &str) -> Self {
        match self.level().map(Level::rules).filter(|&rules| rules != Rules::SOKOBAN) {
            Some(rules) => self.with_note(format!("{note} Rules: {rules}.").trim_start()),
            None => self.with_note(note),
        }
    }

    /// The first line of the caption.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The second line of the caption.
    pub fn note(&self) -> &str {
        &self.note
    }

    /// The block level, if that is what the card shows.
    pub fn level(&self) -> Option<&Level> {
        if let Subject::Level(level, _) = &self.subject { Some(level) } else { None }
    }

    /// Whether there are moves to print or play back.
    pub fn has_solution(&self) -> bool {
        matches!(self.subject, Subject::Level(_, Some(_)) | Subject::Tiles(_, Some(_)))
    }

    /// The board as it starts, without its caption.
    pub fn to_picture(&self) -> Picture {
        let picture = match &self.subject {
            Subject::Level(level, _) => Picture::with_highlights(level, &self.highlights),
            Subject::Layout(layout, labels) => Picture::from_layout(layout, labels.iter().cloned()),
            Subject::Tiles(board, _) => Picture::from_tiles(board),
            Subject::Col(board) => Picture::from_col(board),
        };
        picture.with_title(&self.title)
    }

    /// Each step of the solution as it is written.
    pub(crate) fn letters(&self) -> Option<Vec<String>> {
        match &self.subject {
            Subject::Level(_, Some(plan)) => {
                Some(plan.steps().iter().map(ToString::to_string).collect())
            }
            Subject::Tiles(board, Some(moves)) => {
                Some(Notation::Blank.write(board, moves).ok()?.chars().map(String::from).collect())
            }
            _ => None,
        }
    }

    /// The solution in groups of five steps.
    pub(crate) fn solution_text(&self) -> Option<String> {
        let groups: Vec<_> = self.letters()?.chunks(5).map(<[String]>::concat).collect();
        Some(if groups.is_empty() { "(solved as it stands)".to_owned() } else { groups.join(" ") })
    }
}

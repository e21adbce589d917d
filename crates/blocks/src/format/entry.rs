//! One level of a file, as it was written.

use puzzlekit_grid::Cell;

use super::drawing::Drawing;
use super::line::Line;
use super::picture::Picture;
use super::saved_game::SavedGame;
use super::{keys, notes};
use crate::{Layout, Level, Place, Plan};

/// What a file holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Contents {
    pub(super) notes: Vec<Line>,
    pub(super) entries: Vec<Entry>,
}

/// One level of a file with its title, notes and saved games. It need not be valid:
/// [`level`](Self::level) tells. It prints as XSB.
///
/// ```
/// use puzzlekit_blocks::{Entry, Level};
///
/// let level: Level = "#####\n#@$.#\n#####".parse()?;
/// let entry = Entry::new(&level).with_title("First").with_solution(&"R".parse()?);
/// assert_eq!(entry.to_string(), "; First\n\n#####\n#@$.#\n#####\nTitle: First\n\nSolution:\nR\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) title: Option<String>,
    pub(super) drawing: Drawing,
    pub(super) notes: Vec<Line>,
    pub(super) games: Vec<SavedGame>,
}

impl Entry {
    /// An entry for `level`.
    pub fn new(level: &Level) -> Self {
        Self::drawn(level.layout(), Some(level))
    }

    /// An entry for `layout`, with no robot and no goal.
    pub fn from_layout(layout: &Layout) -> Self {
        Self::drawn(layout, None)
    }

    fn drawn(layout: &Layout, level: Option<&Level>) -> Self {
        let notes = keys::lines_of(layout, level).iter().map(|text| Line::made(text)).collect();
        let drawing = Drawing::of(&Picture::of(layout, level));
        Self { title: None, drawing, notes, games: Vec::new() }
    }

    /// The same title, notes and saved games for `level`: the entry's own under other rules, say.
    ///
    /// ```
    /// use puzzlekit_blocks::{Entry, Rules};
    ///
    /// let entry: Entry = "#####\n#@$.#\n#####\nAuthor: Me".parse()?;
    /// let entry = entry.clone().with_level(&entry.level()?.with_rules(Rules::PUKOBAN));
    /// assert_eq!((entry.level()?.rules(), entry.author()), (Rules::PUKOBAN, Some("Me")));
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    #[must_use]
    pub fn with_level(self, level: &Level) -> Self {
        let mut entry = Self { title: self.title, games: self.games, ..Self::new(level) };
        entry.notes.extend(
            self.notes
                .into_iter()
                .filter(|line| !keys::has_key(&line.text, keys::Key::defines_puzzle)),
        );
        entry
    }

    /// Sets the title, as one line.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self {
            title: Some(Line::made(title).trimmed().text).filter(|title| !title.is_empty()),
            ..self
        }
    }

    /// Adds free text or `Key: value` lines to the notes.
    #[must_use]
    pub fn with_note(mut self, text: &str) -> Self {
        notes::append(&mut self.notes, text);
        self
    }

    /// Adds `plan` as a saved solution.
    #[must_use]
    pub fn with_solution(self, plan: &Plan) -> Self {
        self.with_saved_game(SavedGame::new(plan))
    }

    /// Adds a saved game.
    #[must_use]
    pub fn with_saved_game(mut self, game: SavedGame) -> Self {
        self.games.push(game);
        self
    }

    /// The title, from a `Title:` line or else from the line before the board.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The value of the `Author:` line.
    pub fn author(&self) -> Option<&str> {
        self.note("Author")
    }

    /// The lines of the notes, our extra keys among them. An empty one parts paragraphs.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(|line| line.text.as_str())
    }

    /// The value of the first note with this key, in any case.
    pub fn note(&self, key: &str) -> Option<&str> {
        notes::value(&self.notes, key)
    }

    /// The solutions and the unfinished games that the file holds for this level.
    pub fn saved_games(&self) -> &[SavedGame] {
        &self.games
    }

    /// Where the board starts in its file.
    pub fn place(&self) -> Place {
        self.drawing.place()
    }

    /// Where `cell` of the entry's `level` is drawn in its file.
    pub fn place_of(&self, level: &Level, cell: Cell) -> Option<Place> {
        self.drawing.place_of(level.shape().point(cell))
    }
}

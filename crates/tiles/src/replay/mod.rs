//! Playing moves that are written down: scrambles, and solutions to be checked.

mod error;
mod words;

pub use error::{ReplayError, ReplayErrorKind};
use puzzlekit_grid::Direction;
use puzzlekit_grid::text::{Place, bare_answer};

use self::ReplayErrorKind as Kind;
use self::words::{Move, words};
use crate::{
    Board, IllegalMove, LineSlide, NamedGoal, Notation, ReadError, ReadErrorKind, SavedSolution,
};

/// Counts may add so many moves to the length of a text. On a long board, a few megabytes of them
/// could otherwise fill the memory.
const MOST_COUNTED_MOVES: usize = 1 << 26;

/// Reads moves, and plays them on a board.
///
/// Letters may be in either case and have a count after them, and spaces, commas and line breaks may
/// stand between moves. Unless a notation is set, letters alone are [`Notation::Blank`], letters with
/// counts [`Notation::Compact`], and numbers [`Notation::Numbers`].
///
/// ```
/// use puzzlekit_tiles::{MoveReader, NamedGoal};
///
/// let goal = NamedGoal::Last.board("4x4".parse()?);
/// let board = MoveReader::new().play(&goal, "R2D3")?.end;
///
/// let replay = MoveReader::new().verify(&board, &goal, "U3L2")?;
/// assert_eq!((replay.moves.len(), replay.multi_tile_moves()), (5, 2));
/// assert_eq!(MoveReader::new().verify(&board, &goal, "U4").unwrap_err().illegal_move(), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct MoveReader {
    notation: Option<Notation>,
    is_lenient: bool,
}

/// The moves of a text, and where they lead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The blank's steps. Their number is the length in the single-tile metric.
    pub moves: Vec<Direction>,
    /// The board after them.
    pub end: Board,
    /// The first illegal move, which a [lenient](MoveReader::lenient) reader passed over.
    pub skipped: Option<ReplayError>,
}

impl Replay {
    fn at(start: &Board) -> Self {
        Self { moves: Vec::new(), end: start.clone(), skipped: None }
    }

    /// The tiles that end where `goal` has them.
    pub fn tiles_in_place(&self, goal: &Board) -> usize {
        self.end
            .numbers()
            .zip(goal.numbers())
            .filter(|&(own, wanted)| own == wanted && own != 0)
            .count()
    }

    /// The length in the multi-tile metric, where steps in one direction are one move together.
    pub fn multi_tile_moves(&self) -> usize {
        LineSlide::count_in(&self.moves)
    }

    /// Makes as much of `written` as can be made.
    fn make(&mut self, written: Move, most_moves: usize) -> Result<(), Kind> {
        let (direction, count) = match written {
            Move::Steps(direction, count) => (direction, count),
            Move::Tile(number) => {
                let has_it =
                    |cell| self.end.tile(cell).is_some_and(|tile| tile.get() as usize == number);
                let way =
                    self.end.size().shape().neighbors(self.end.blank()).find(|it| has_it(it.1));
                (way.ok_or(Kind::NotAdjacent(self.moves.len()))?.0, 1)
            }
        };
        for _ in 0..count {
            let index = self.moves.len();
            if index == most_moves {
                return Err(Kind::TooManyMoves);
            }
            self.end.slide(direction).ok_or(Kind::OffBoard(IllegalMove { index, direction }))?;
            self.moves.push(direction);
        }
        Ok(())
    }
}

impl MoveReader {
    /// A strict reader that tells the notation from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes texts to be in `notation`.
    pub fn with_notation(self, notation: Notation) -> Self {
        Self { notation: Some(notation), ..self }
    }

    /// Also reads words such as `up`, arrows and JSON lists, and lets an illegal move do nothing.
    pub fn lenient(self) -> Self {
        Self { is_lenient: true, ..self }
    }

    /// Plays `text` from `start`. From a goal, that makes the board of a scramble.
    ///
    /// # Errors
    /// The first word that is no move on the board as it then is.
    pub fn play(self, start: &Board, text: &str) -> Result<Replay, ReplayError> {
        self.replay(start, None, text)
    }

    /// Checks that `text` leads from `start` to `goal`.
    ///
    /// # Errors
    /// As for [`play`](Self::play), or the moves end elsewhere.
    pub fn verify(self, start: &Board, goal: &Board, text: &str) -> Result<Replay, ReplayError> {
        self.replay(start, Some(goal), text)
    }

    /// As [`verify`](Self::verify), for a solution from a file. A notation that it names comes before
    /// the reader's.
    ///
    /// # Errors
    /// As for `verify`, or its notation is unknown.
    pub fn verify_saved(
        self,
        start: &Board,
        goal: &Board,
        saved: &SavedSolution,
    ) -> Result<Replay, ReplayError> {
        let (replay, verdict) = self.attempt(start, goal, saved);
        verdict.map(|()| replay)
    }

    fn replay(
        self,
        start: &Board,
        goal: Option<&Board>,
        text: &str,
    ) -> Result<Replay, ReplayError> {
        let (replay, verdict) = self.read(start, goal, text);
        verdict.map(|()| replay)
    }

    /// As [`verify_saved`](Self::verify_saved), but tells how far the moves got in any case.
    ///
    /// ```
    /// use puzzlekit_tiles::{MoveReader, NamedGoal, SavedSolution};
    ///
    /// let (start, answer) = ("1 2 / 0 3".parse()?, SavedSolution::new("up, up"));
    /// let (replay, verdict) = MoveReader::new().lenient().attempt(&start, &NamedGoal::Last.board(start.size()), &answer);
    /// assert_eq!((replay.moves.len(), verdict.unwrap_err().illegal_move()), (1, Some(1)));
    /// # Ok::<(), puzzlekit_tiles::ReadError>(())
    /// ```
    pub fn attempt(
        self,
        start: &Board,
        goal: &Board,
        saved: &SavedSolution,
    ) -> (Replay, Result<(), ReplayError>) {
        match saved.notation.as_deref().map(str::parse).transpose() {
            Ok(named) => Self { notation: named.or(self.notation), ..self }.read(
                start,
                Some(goal),
                &saved.text,
            ),
            Err(unknown) => (Replay::at(start), Err(Kind::UnknownNotation(unknown).into())),
        }
    }

    fn read(
        self,
        start: &Board,
        goal: Option<&Board>,
        text: &str,
    ) -> (Replay, Result<(), ReplayError>) {
        let bare = self.is_lenient.then(|| bare_answer(text));
        let text = bare.as_deref().unwrap_or(text);
        let (notation, mut replay) =
            (self.notation.unwrap_or_else(|| Notation::of_text(text)), Replay::at(start));
        let verdict = self.replay_as(notation, &mut replay, goal, text).map_err(|error| {
            let works = |&other: &Notation| {
                self.replay_as(other, &mut Replay::at(start), goal, text).is_ok()
            };
            ReplayError { works_as: notation.opposite().filter(works), ..error }
        });
        (replay, verdict)
    }

    fn replay_as(
        self,
        notation: Notation,
        replay: &mut Replay,
        goal: Option<&Board>,
        text: &str,
    ) -> Result<(), ReplayError> {
        let most_moves = text.len().saturating_add(MOST_COUNTED_MOVES);
        for (word, written) in words(text, notation, self.is_lenient) {
            let written = written.ok_or(Kind::NotAMove(notation));
            let Err(kind) = written.and_then(|it| replay.make(it, most_moves)) else { continue };
            // Finding a place takes as long as its line, so it is done only for a fault that is kept.
            let placed = || {
                let shown = word.as_str().chars().take(20).collect();
                ReplayError { word: Some((shown, word.place())), ..kind.into() }
            };
            if !self.is_lenient || ReplayError::from(kind).is_unreadable() {
                return Err(placed());
            }
            replay.skipped.get_or_insert_with(placed);
        }
        if goal.is_none_or(|goal| *goal == replay.end) {
            return Ok(());
        }
        let is_reached = |goal: &NamedGoal| goal.board(replay.end.size()) == replay.end;
        let kind = Kind::NotSolved(NamedGoal::ALL.iter().copied().find(is_reached));
        Err(ReplayError { skipped: replay.skipped.clone().map(Box::new), ..kind.into() })
    }
}

impl Notation {
    /// Reads the blank's moves from `start`, as a [`MoveReader`] for this notation does.
    ///
    /// # Errors
    /// The first letter or number that is no move on the board as it then is.
    pub fn read(self, start: &Board, text: &str) -> Result<Vec<Direction>, ReadError> {
        MoveReader::new().with_notation(self).play(start, text).map(|replay| replay.moves).map_err(
            |error| {
                let (word, place) = error.word.unwrap_or((String::new(), Place::START));
                ReadErrorKind::NotAMove(word).at(place)
            },
        )
    }
}

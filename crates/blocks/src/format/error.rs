//! Why a level file, or one of its levels, is refused.

use puzzlekit_grid::text::JsonError;

use crate::expansion::FILE_LIMIT;
use crate::{LevelErrorKind, Place, RunLengthError, UnknownRules};

/// Why a level or a whole file is refused, and where the fault is.
///
/// ```
/// use puzzlekit_blocks::{Level, LevelErrorKind, ReadErrorKind};
///
/// let error = "######\n#@$.@#\n######".parse::<Level>().unwrap_err();
/// assert_eq!(error.kind, ReadErrorKind::Level(LevelErrorKind::SecondRobot));
/// assert!(error.to_string().starts_with("line 2, column 5: a second robot"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {kind}")]
#[non_exhaustive]
pub struct ReadError {
    /// Where the fault is, or else where the board or the file starts.
    pub place: Place,
    /// What it is.
    pub kind: ReadErrorKind,
}

impl ReadError {
    pub(super) fn new(kind: impl Into<ReadErrorKind>, place: Place) -> Self {
        Self { place, kind: kind.into() }
    }
}

/// The faults that a level file can have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// What is drawn is not a valid level.
    #[error(transparent)]
    Level(#[from] LevelErrorKind),
    /// The level is for another game, such as Hexoban.
    #[error("the level is for {0}, which is not supported")]
    Unsupported(&'static str),
    /// A row holds a character that means nothing.
    #[error("{0:?} is not in the XSB alphabet (# @ + $ * . and space, - or _ for floor)")]
    UnknownCharacter(char),
    /// A row holds a tab, whose width is anyone's guess.
    #[error("a tab inside a row has no certain width; use spaces")]
    Tab,
    /// The walls are drawn with this character.
    #[error("the board is in a foreign alphabet, with {0:?} for walls; XSB has # @ + $ * and .")]
    ForeignAlphabet(char),
    /// The board is no valid level as it was read, and would be one in the [preset](crate::Legend::PRESETS) of this name.
    #[error("the board fits the legend `{0}`, which has to be named")]
    NeedsLegend(&'static str),
    /// A row holds a character that is not in the legend that was given.
    #[error("{character:?} is not in the legend `{legend}`")]
    #[non_exhaustive]
    NotInLegend {
        /// The character.
        character: char,
        /// The legend, as it prints.
        legend: String,
    },
    /// The level is to be written in a legend, and has more than seven symbols can draw.
    #[error("a legend has no symbols for layers, thin walls, handles or an exit")]
    BeyondLegend,
    /// A count or a group in a row is faulty.
    #[error(transparent)]
    RunLength(RunLengthError),
    /// The `Rules:` line names no rule set.
    #[error(transparent)]
    UnknownRules(UnknownRules),
    /// The value of a key cannot be read.
    #[error("expected {0}")]
    Expected(&'static str),
    /// Two values contradict each other.
    #[error("{0} is given twice, differently")]
    Contradiction(&'static str),
    /// A `Layer:` line has no rows after it, or no board before it.
    #[error("a Layer: line must stand between the rows of two layers")]
    StrayLayer,
    /// The board is refused for the sake of [`Collection::MAX_EXPANSION`](crate::Collection::MAX_EXPANSION).
    #[error(
        "with this board, the file expands beyond the limit of {FILE_LIMIT} cells and steps; split it"
    )]
    FileTooLarge,
    /// The text holds no board.
    #[error("no level was found; a board is drawn with # for walls, @, $ and .")]
    NoLevel,
    /// The text holds no board in this legend.
    #[error("no board in the legend `{0}` was found")]
    NoLevelInLegend(String),
    /// One level was expected, and the text holds this many.
    #[error("expected one level, but found {0}")]
    SeveralLevels(usize),
    /// The file is not text.
    #[error("this is not a text file")]
    NotText,
    /// An SLC file is not well-formed XML.
    #[error("the SLC file is not valid XML: {0}")]
    Xml(String),
    /// A record is not JSON.
    #[error(transparent)]
    Json(JsonError),
    /// A JSON object lacks this field, which should hold the level.
    #[error("this record has no field `{0}`")]
    NoField(String),
}

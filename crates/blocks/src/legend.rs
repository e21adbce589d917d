//! The symbols that another program draws its boards with.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use puzzlekit_grid::Direction::{self, Down, Left, Right, Up};

use crate::Action;

/// The XSB characters, in the order of a legend's symbols.
const TILES: &[u8; 7] = b"# .$*@+";
const ROBOT: usize = 5;
const ROBOT_ON_TARGET: usize = 6;

/// The symbols for wall, floor, target, box, box on a target, robot, and robot on a target.
///
/// Parse the name of a preset, or seven symbols in that order. Symbols of several characters are parted by commas or spaces.
///
/// ```
/// use puzzlekit_blocks::{Collection, Legend, ParseOptions};
///
/// let options = ParseOptions::new().with_legend("ragen".parse()?);
/// let collection = Collection::parse_with("######\n#PX_O#\n######", &options)?;
/// assert_eq!(collection.entries()[0].level()?.to_string(), "######\n#@$ .#\n######\n");
///
/// let lines = collection.write_json_lines(Some(&Legend::GYM_SOKOBAN))?;
/// assert_eq!(lines, "{\"level\":[[0,0,0,0,0,0],[0,5,4,1,2,0],[0,0,0,0,0,0]]}\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Legend {
    name: Option<&'static str>,
    symbols: [Cow<'static, str>; 7],
    /// Whether the robot on a target is drawn as the robot. Its own symbol is still read.
    hides_target: bool,
    arrangement: Arrangement,
    /// By number.
    actions: &'static [Option<Action>],
}

/// How a program sets out the cells of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Arrangement {
    /// Lines of text, with this between the cells.
    Text(&'static str),
    /// A list of rows of numbers.
    Numbers,
    /// The same, with a pair for each cell: what moves, and what is fixed.
    Planes,
}

macro_rules! symbols {
    ($($symbol:literal)*) => { [$(Cow::Borrowed($symbol)),*] };
}

const fn go(direction: Direction) -> Option<Action> {
    Some(Action::Go(direction))
}

const fn walk(direction: Direction) -> Option<Action> {
    Some(Action::Walk(direction))
}

impl Legend {
    /// The numbers of gym-sokoban and EnvPool. If a target is missing, it is under the robot.
    pub const GYM_SOKOBAN: Self = Self {
        name: Some("gym-sokoban"),
        symbols: symbols!["0" "1" "2" "4" "3" "5" "6"],
        hides_target: true,
        arrangement: Arrangement::Numbers,
        actions: &[
            Some(Action::Wait),
            go(Up),
            go(Down),
            go(Left),
            go(Right),
            walk(Up),
            walk(Down),
            walk(Left),
            walk(Right),
        ],
    };
    /// The text of RAGEN.
    pub const RAGEN: Self = Self {
        name: Some("ragen"),
        symbols: symbols!["#" "_" "O" "X" "√" "P" "S"],
        hides_target: false,
        arrangement: Arrangement::Text(""),
        actions: &[None, go(Up), go(Down), go(Left), go(Right)],
    };
    /// The numbers of Jumanji, in two planes or in one.
    pub const JUMANJI: Self = Self {
        name: Some("jumanji"),
        symbols: symbols!["1" "0" "2" "4" "6" "3" "5"],
        hides_target: false,
        arrangement: Arrangement::Planes,
        actions: &[go(Up), go(Right), go(Down), go(Left)],
    };
    /// The text of Reasoning Gym.
    pub const REASONING_GYM: Self = Self {
        name: Some("reasoning-gym"),
        symbols: symbols!["+" "-" "X" "@" "$" "*" "%"],
        hides_target: false,
        arrangement: Arrangement::Text(" "),
        actions: &[],
    };
    /// The legends that have a name.
    pub const PRESETS: &'static [Self] =
        &[Self::GYM_SOKOBAN, Self::RAGEN, Self::JUMANJI, Self::REASONING_GYM];

    /// The name of a preset.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// The XSB character of the longest symbol that `text` starts with, and the bytes of that.
    pub(crate) fn leading_tile(&self, text: &str) -> Option<(u8, usize)> {
        let matches =
            TILES.iter().zip(&self.symbols).filter(|(_, symbol)| text.starts_with(&***symbol));
        // Of equals this takes the first, which is the robot off its target.
        matches
            .map(|(&tile, symbol)| (tile, symbol.len()))
            .min_by_key(|&(_, length)| usize::MAX - length)
    }

    pub(crate) fn has_symbol(&self, text: &str) -> bool {
        self.symbols.iter().any(|symbol| symbol == text)
    }

    /// The symbol for the XSB character `tile`.
    pub(crate) fn symbol(&self, tile: u8) -> &str {
        let index = TILES.iter().position(|&known| known == tile).unwrap_or(0);
        &self.symbols[if self.hides_target { index.min(ROBOT) } else { index }]
    }

    pub(crate) fn hides_target(&self) -> bool {
        self.hides_target
    }

    pub(crate) fn arrangement(&self) -> Arrangement {
        self.arrangement
    }

    pub(crate) fn actions(&self) -> &'static [Option<Action>] {
        self.actions
    }

    fn of_symbols(symbols: [String; 7]) -> Result<Self, LegendError> {
        let hides_target = symbols[ROBOT] == symbols[ROBOT_ON_TARGET];
        let different = &symbols[..symbols.len() - usize::from(hides_target)];
        if let Some(index) =
            (0..different.len()).find(|&index| different[..index].contains(&different[index]))
        {
            return Err(LegendError::Repeated(different[index].clone()));
        }
        let is_number = |symbol: &String| {
            symbol.parse::<u32>().is_ok_and(|number| number.to_string() == *symbol)
        };
        let arrangement = match symbols.iter().all(|symbol| symbol.chars().count() == 1) {
            _ if symbols.iter().all(is_number) => Arrangement::Numbers,
            true => Arrangement::Text(""),
            false => Arrangement::Text(" "),
        };
        Ok(Self {
            name: None,
            symbols: symbols.map(Cow::Owned),
            hides_target,
            arrangement,
            actions: &[],
        })
    }
}

impl FromStr for Legend {
    type Err = LegendError;

    fn from_str(text: &str) -> Result<Self, LegendError> {
        let name = text.replace('_', "-");
        if let Some(preset) =
            Self::PRESETS.iter().find(|preset| preset.to_string().eq_ignore_ascii_case(&name))
        {
            return Ok(preset.clone());
        }
        // The mark that makes a character an emoji is no symbol.
        let text = text.replace('\u{fe0f}', "");
        let by_commas = text.split(',').map(|part| if part == " " { part } else { part.trim() });
        let readings: [Vec<String>; 3] = [
            text.chars().map(String::from).collect(),
            by_commas.filter(|part| !part.is_empty()).map(String::from).collect(),
            text.split_whitespace().map(String::from).collect(),
        ];
        let symbols = readings.into_iter().find_map(|symbols| symbols.try_into().ok());
        Self::of_symbols(symbols.ok_or(LegendError::NotSeven)?)
    }
}

/// As it is parsed.
impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let are_single = self.symbols.iter().all(|symbol| symbol.chars().count() == 1);
        f.pad(self.name.unwrap_or(&self.symbols.join(if are_single { "" } else { "," })))
    }
}

/// Why a text is no [`Legend`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LegendError {
    /// It is neither a name nor seven symbols.
    #[error(
        "expected gym-sokoban, ragen, jumanji, reasoning-gym, or seven symbols: wall, floor, target, box, \
         box on a target, robot, robot on a target"
    )]
    NotSeven,
    /// This symbol stands for two things.
    #[error(
        "{0:?} stands for two things; only the last two symbols, those of the robot, may be the same"
    )]
    Repeated(String),
}

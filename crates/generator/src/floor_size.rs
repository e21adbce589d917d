//! The size of a floor.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::SettingsError;

/// The width and height of the floor inside the outer wall, each from 3 to 16.
///
/// ```
/// use puzzlekit_generator::FloorSize;
///
/// assert_eq!("7".parse(), FloorSize::new(7, 7));
/// assert_eq!("8x5".parse::<FloorSize>()?.height(), 5);
/// assert!("17".parse::<FloorSize>().is_err());
/// # Ok::<(), puzzlekit_generator::SettingsError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloorSize {
    width: u32,
    height: u32,
}

impl FloorSize {
    /// The lengths that a side can have.
    pub const SIDES: RangeInclusive<u32> = 3..=16;

    /// That of Boxoban, whose levels are 10x10 with their outer wall.
    pub const BOXOBAN: Self = Self { width: 8, height: 8 };

    /// A floor of `width` by `height` cells.
    ///
    /// # Errors
    /// A side is outside [`SIDES`](Self::SIDES).
    pub fn new(width: u32, height: u32) -> Result<Self, SettingsError> {
        let fits = Self::SIDES.contains(&width) && Self::SIDES.contains(&height);
        fits.then_some(Self { width, height }).ok_or(SettingsError::Size)
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.height
    }

    pub(crate) fn area(self) -> u32 {
        self.width * self.height
    }
}

impl FromStr for FloorSize {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().map_err(|_| SettingsError::Size);
        Self::new(side(width)?, side(height)?)
    }
}

impl fmt::Display for FloorSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

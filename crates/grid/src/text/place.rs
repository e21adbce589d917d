//! A place in a text.

use std::fmt;

/// A place in a text, for error messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
}

impl Place {
    /// The first character of a text.
    pub const START: Self = Self::new(1, 1);

    /// The place at `line` and `column`, both from 1.
    pub const fn new(line: usize, column: usize) -> Self {
        Self { line, column }
    }

    /// The place `characters` further along the line.
    #[must_use]
    pub const fn after(self, characters: usize) -> Self {
        Self::new(self.line, self.column + characters)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

//! The two names of a place: its number and its coordinates.

use std::fmt;

/// The number of a cell in a [`Shape`](crate::Shape): row by row, layer by layer, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Cell(u32);

impl Cell {
    /// The cell with this number.
    #[inline]
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// The cell's number.
    #[inline]
    pub const fn get(self) -> u32 {
        self.0
    }

    /// The cell's number as an index into a table.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Coordinates, from 0 at the top left of the first layer.
///
/// A point prints as `x,y`, or as `x,y,z` off the first layer. The flag `#` always prints `z`.
///
/// ```
/// use puzzlekit_grid::Point;
///
/// assert_eq!(Point::new(3, 1).to_string(), "3,1");
/// assert_eq!(format!("{:#}", Point::new(3, 1)), "3,1,0");
/// assert_eq!(Point::new(3, 1).on_layer(2).to_string(), "3,1,2");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
    /// The layer.
    pub z: u32,
}

impl Point {
    /// A point on the first layer.
    #[inline]
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y, z: 0 }
    }

    /// The same column and row on layer `z`.
    #[inline]
    #[must_use]
    pub const fn on_layer(self, z: u32) -> Self {
        Self { z, ..self }
    }

    /// The sum of the differences in column, row and layer.
    #[inline]
    pub const fn manhattan_distance(self, other: Self) -> u64 {
        self.x.abs_diff(other.x) as u64
            + self.y.abs_diff(other.y) as u64
            + self.z.abs_diff(other.z) as u64
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)?;
        if self.z > 0 || f.alternate() { write!(f, ",{}", self.z) } else { Ok(()) }
    }
}

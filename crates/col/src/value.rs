//! What a position is worth.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;
use std::str::FromStr;

use crate::{Outcome, Player};

/// A dyadic number, or a number plus star: how many moves Blue is ahead.
///
/// It is exact. The number lies strictly between ±2<sup>28</sup>, and its denominator is at most
/// [`MAX_DENOMINATOR`](Self::MAX_DENOMINATOR). `x` and `x*` are neither equal nor ordered.
///
/// ```
/// use puzzlekit_col::{Outcome, Value};
///
/// let sum = "-3/4".parse::<Value>()?.checked_add("5/4*".parse()?).unwrap();
/// assert_eq!(sum.to_string(), "1/2*");
/// assert_eq!((sum.numerator(), sum.denominator(), sum.has_star()), (1, 2, true));
/// assert_eq!(Value::STAR.outcome(), Outcome::First);
/// assert_eq!(Value::STAR.partial_cmp(&Value::ZERO), None);
/// # Ok::<(), puzzlekit_col::ParseValueError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Value {
    /// In units of the least fraction.
    units: i64,
    star: bool,
}

/// The units in the number one.
const ONE: i64 = 1 << 32;
const UNITS_LIMIT: i64 = ONE << 28;

impl Value {
    /// The value of a position that the second player wins.
    pub const ZERO: Self = Self::from_units(0);
    /// The value of a position that the first player wins, such as a lone empty vertex.
    pub const STAR: Self = Self { units: 0, star: true };
    /// The greatest denominator: 2<sup>32</sup>.
    pub const MAX_DENOMINATOR: u64 = ONE as u64;

    pub(crate) const ONE: Self = Self::from_units(ONE);
    pub(crate) const HALF: Self = Self::from_units(ONE / 2);

    /// The number `numerator / denominator`, if it is dyadic and within the limits.
    pub fn number(numerator: i64, denominator: u64) -> Option<Self> {
        let (scaled, denominator) = (i128::from(numerator) << 32, i128::from(denominator));
        let units = i64::try_from(scaled.checked_div(denominator)?).ok()?;
        Self::from_units(units).checked().filter(|_| scaled % denominator == 0)
    }

    /// The numerator of the number, in lowest terms.
    pub const fn numerator(self) -> i64 {
        self.units / self.grain()
    }

    /// The denominator of the number, in lowest terms.
    pub const fn denominator(self) -> u64 {
        (ONE / self.grain()) as u64
    }

    /// Whether star is added to the number.
    #[inline]
    pub const fn has_star(self) -> bool {
        self.star
    }

    /// The value of two positions played side by side, if it is within the limits.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.plus(other).checked()
    }

    /// Who wins a position of this value.
    pub const fn outcome(self) -> Outcome {
        match (self.units, self.star) {
            (1.., _) => Outcome::Blue,
            (..0, _) => Outcome::Red,
            (0, true) => Outcome::First,
            (0, false) => Outcome::Second,
        }
    }

    fn checked(self) -> Option<Self> {
        (self.units.unsigned_abs() < UNITS_LIMIT as u64).then_some(self)
    }

    /// The units in one over the denominator.
    #[inline]
    const fn grain(self) -> i64 {
        1 << (self.units | ONE).trailing_zeros()
    }

    #[inline]
    pub(crate) const fn from_units(units: i64) -> Self {
        Self { units, star: false }
    }

    /// So many free moves, which are never more than the vertices of a graph.
    #[inline]
    pub(crate) const fn moves(count: usize) -> Self {
        Self::from_units(count as i64 * ONE)
    }

    #[inline]
    pub(crate) const fn units(self) -> i64 {
        self.units
    }

    /// A sum of parts of one position. No part is worth more than its vertices, so it fits.
    #[inline]
    pub(crate) const fn plus(self, other: Self) -> Self {
        Self { units: self.units + other.units, star: self.star ^ other.star }
    }

    /// Turns a value for Blue into one for `player`, and back.
    #[inline]
    pub(crate) fn seen_by(self, player: Player) -> Self {
        if player == Player::Blue { self } else { -self }
    }

    /// Whether the side that positive values favour wins by moving first.
    #[inline]
    pub(crate) const fn is_won_moving_first(self) -> bool {
        self.units > 0 || self.units == 0 && self.star
    }

    /// What that side leaves by moving in this number, if it has a move there.
    #[inline]
    pub(crate) fn after_move(self) -> Option<Self> {
        (self.units > 0 || self.grain() < ONE).then(|| Self::from_units(self.units - self.grain()))
    }
}

/// The value with the colours exchanged.
impl Neg for Value {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { units: -self.units, ..self }
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.units.cmp(&other.units)).filter(|order| order.is_ne() || self.star == other.star)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let star = if self.star { "*" } else { "" };
        f.pad(&match (self.numerator(), self.denominator()) {
            (0, _) if self.star => star.to_owned(),
            (whole, 1) => format!("{whole}{star}"),
            (numerator, denominator) => format!("{numerator}/{denominator}{star}"),
        })
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A text that is no [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a value such as 0, *, -3/4 or 1/2*, below 2^28 and in steps of 2^-32")]
#[non_exhaustive]
pub struct ParseValueError;

impl FromStr for Value {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, ParseValueError> {
        let (number, star) = match text.trim() {
            "*" => return Ok(Self::STAR),
            text => text.strip_suffix('*').map_or((text, false), |number| (number, true)),
        };
        let (numerator, denominator) = number.split_once('/').unwrap_or((number, "1"));
        let parts = numerator.parse().ok().zip(denominator.parse().ok());
        let number =
            parts.and_then(|(numerator, denominator)| Self::number(numerator, denominator));
        number.map(|number| Self { star, ..number }).ok_or(ParseValueError)
    }
}

//! The numbers that a fit gives.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::tuples::{self, Class, Feature, OFFSETS, SQUARES, View};

/// How much more each tuple of one view weighs with a tile of some class than with the blank in its place.
#[derive(PartialEq, Eq)]
struct Tables {
    /// By the tile's class, the offset, and the class there.
    pairs: Box<[[[i16; Class::SLOTS]; OFFSETS.len()]; Class::SLOTS]>,
    /// By the square, the index of the other three, and the tile's signs.
    squares: [Vec<[i16; Class::SIGNS.next_power_of_two()]>; SQUARES.len()],
}

impl Tables {
    fn new(view: View, values: &[i16]) -> Self {
        let mut pairs = Box::new([[[0; Class::SLOTS]; OFFSETS.len()]; Class::SLOTS]);
        for (offset, other) in
            (0..OFFSETS.len()).flat_map(|offset| Class::all().map(move |other| (offset, other)))
        {
            let weight = |own| {
                tuples::of_pair(view, offset, own, other).map(|at| values[at]).iter().sum::<i16>()
            };
            let of_blank = weight(Class::BLANK);
            Class::all()
                .for_each(|own| pairs[own.index()][offset][other.index()] = weight(own) - of_blank);
        }
        let squares = std::array::from_fn(|square| {
            let mut table = vec![[0; Class::SIGNS.next_power_of_two()]; Class::SIGNS.pow(3)];
            for others in tuples::all_coarse() {
                let weight = |own| values[tuples::of_square(view, square, own, others)];
                let (row, of_blank) = (&mut table[tuples::index_of(others)], weight(Class::BLANK));
                Class::coarse().for_each(|own| row[own.signs()] = weight(own) - of_blank);
            }
            table
        });
        Self { pairs, squares }
    }
}

/// The weights of an [`NTupleNetwork`](crate::NTupleNetwork). They suit every size and goal. Clones
/// share them.
///
/// They print as whole numbers, and parse from those. An [`NTupleFitter`](crate::NTupleFitter) makes
/// others.
///
/// ```
/// use puzzlekit_heuristics::NTupleWeights;
///
/// let weights = NTupleWeights::single_tile();
/// assert_eq!(weights.to_string().parse(), Ok(weights));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct NTupleWeights {
    values: Arc<[i16]>,
    /// By view.
    tables: Arc<[Tables; 2]>,
}

/// Text that is not [`NTupleWeights`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The first line is not that of this format.
    #[error("line 1: expected `{HEADING}`")]
    Heading,
    /// On this line, counting from 1, is something else than a weight.
    #[error("line {0}: expected whole numbers from -{LARGEST} to {LARGEST}")]
    Number(usize),
    /// There are this many weights, which is too few or too many.
    #[error("expected {} weights, but found {_0}", tuples::count())]
    Count(usize),
}

const HEADING: &str = "puzzlekit n-tuple weights 1";
/// Four of them fit an entry of a table.
pub(super) const LARGEST: i16 = i16::MAX / 4;
const WEIGHTS_PER_LINE: usize = 20;

impl NTupleWeights {
    /// Those that we have fitted for the fewest moves of single tiles.
    pub fn single_tile() -> Self {
        static WEIGHTS: LazyLock<NTupleWeights> =
            LazyLock::new(|| built_in(include_str!("single-tile.txt")));
        WEIGHTS.clone()
    }

    /// Those that we have fitted for the multi-tile metric.
    pub fn multi_tile() -> Self {
        static WEIGHTS: LazyLock<NTupleWeights> =
            LazyLock::new(|| built_in(include_str!("multi-tile.txt")));
        WEIGHTS.clone()
    }

    /// All zero, which leaves a ranking by the tiles' distances to the power of 1.5.
    pub fn unfitted() -> Self {
        Self::new(vec![0; tuples::count()])
    }

    pub(super) fn new(values: Vec<i16>) -> Self {
        let tables = Arc::new([View::Primal, View::Dual].map(|view| Tables::new(view, &values)));
        Self { values: values.into(), tables }
    }

    /// How much more the tuples round a cell with these `neighbors` weigh with each of `classes` on it than
    /// with the blank.
    #[inline(always)]
    pub(super) fn around<const N: usize>(
        &self,
        view: View,
        classes: [Class; N],
        neighbors: [Class; OFFSETS.len()],
    ) -> [i32; N] {
        let (Tables { pairs, squares }, mut sums) = (&self.tables[view as usize], [0; N]);
        for (offset, other) in neighbors.into_iter().enumerate() {
            for (sum, own) in sums.iter_mut().zip(classes) {
                *sum += i32::from(pairs[own.index()][offset][other.index()]);
            }
        }
        for (table, [beside, above, across]) in squares.iter().zip(SQUARES) {
            let row =
                &table[tuples::index_of([neighbors[beside], neighbors[above], neighbors[across]])];
            for (sum, own) in sums.iter_mut().zip(classes) {
                *sum += i32::from(row[own.signs() % row.len()]);
            }
        }
        sums
    }

    pub(super) fn get(&self, feature: Feature) -> i64 {
        self.values[feature].into()
    }
}

fn built_in(text: &str) -> NTupleWeights {
    text.parse().expect("the built-in weights are well formed")
}

impl FromStr for NTupleWeights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        lines.next().filter(|(_, line)| line.trim() == HEADING).ok_or(WeightsError::Heading)?;
        let words = lines
            .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)));
        let values = words.map(|(line, word)| {
            let value = word.parse().ok().filter(|value| (-LARGEST..=LARGEST).contains(value));
            value.ok_or(WeightsError::Number(line))
        });
        match values.collect::<Result<Vec<i16>, _>>()? {
            values if values.len() == tuples::count() => Ok(Self::new(values)),
            values => Err(WeightsError::Count(values.len())),
        }
    }
}

impl fmt::Display for NTupleWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING}")?;
        self.values.chunks(WEIGHTS_PER_LINE).try_for_each(|line| {
            writeln!(f, "{}", line.iter().map(i16::to_string).collect::<Vec<_>>().join(" "))
        })
    }
}

impl fmt::Debug for NTupleWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NTupleWeights").finish_non_exhaustive()
    }
}

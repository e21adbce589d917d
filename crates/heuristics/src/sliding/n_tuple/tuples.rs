//! What the network looks at, and which weights it has for that.
//!
//! A tile is known by its displacement alone: the way from where it is to its home. So one set of
//! weights serves every size and goal, and what a turn or a reflection makes alike shares a weight.

use std::sync::LazyLock;

/// A way across the board, in columns and rows.
pub(super) type Vector = [i32; 2];

/// Where the other of a pair lies. Each is followed by its opposite, and the first four are the steps
/// of a tile.
pub(super) const OFFSETS: [Vector; 8] =
    [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]];

/// The four squares of two by two cells that a cell is in. Each is the offsets of the cell in its row, of
/// that in its column, and of the one across.
pub(super) const SQUARES: [[usize; 3]; 4] = [[0, 2, 4], [1, 2, 7], [0, 3, 6], [1, 3, 5]];

/// A pair tells displacements apart up to this far on each axis.
const FINE: i32 = 3;
/// A single tile does so up to this far.
const SINGLE: usize = 7;
/// The distances from the blank's home that are told apart.
const REACH: usize = 15;
/// With those, a tile's own distances that are told apart.
const NEAR: usize = 4;

/// What a pair sees on a cell: a clamped displacement, the blank, or the outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Class(u8);

impl Class {
    const SIDE: i32 = 2 * FINE + 1;
    pub(super) const BLANK: Self = Self((Self::SIDE * Self::SIDE) as u8);
    pub(super) const OUTSIDE: Self = Self(Self::BLANK.0 + 1);
    /// A power of two above every class, so that indexing needs no check.
    pub(super) const SLOTS: usize = (Self::OUTSIDE.0 as usize + 1).next_power_of_two();

    /// How many numbers [`signs`](Self::signs) has.
    pub(super) const SIGNS: usize = 11;

    pub(super) fn of(displacement: Vector) -> Self {
        let [x, y] = displacement.map(|length| length.clamp(-FINE, FINE) + FINE);
        Self((x * Self::SIDE + y) as u8)
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..=Self::OUTSIDE.0).map(Self)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::SLOTS
    }

    /// The number of its signs, which is all that a square sees.
    #[inline(always)]
    pub(super) fn signs(self) -> usize {
        const NUMBERS: [u8; Class::SLOTS] = {
            let (mut numbers, mut class) = ([0; Class::SLOTS], 0);
            while class <= Class::OUTSIDE.0 as i32 {
                let [x, y] = [class / Class::SIDE - FINE, class % Class::SIDE - FINE];
                let beyond = class - Class::BLANK.0 as i32;
                numbers[class as usize] =
                    if beyond < 0 { 3 * x.signum() + y.signum() + 4 } else { 9 + beyond } as u8;
                class += 1;
            }
            numbers
        };
        NUMBERS[self.index()].into()
    }

    /// One class for each number of [`signs`](Self::signs).
    pub(super) fn coarse() -> impl Iterator<Item = Self> + Clone {
        let ways = (-1..=1).flat_map(|x| (-1..=1).map(move |y| Self::of([x, y])));
        ways.chain([Self::BLANK, Self::OUTSIDE])
    }

    fn map(self, change: impl Fn(Vector) -> Vector) -> Self {
        let number = i32::from(self.0);
        let displacement = [number / Self::SIDE - FINE, number % Self::SIDE - FINE];
        if self.0 < Self::BLANK.0 { Self::of(change(displacement)) } else { self }
    }
}

/// Which tiles are looked at together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum View {
    /// Those that stand side by side.
    Primal,
    /// Those whose homes are side by side.
    Dual,
}

/// The number of a weight.
pub(super) type Feature = usize;

const TILES: Feature = 0;
const REACHES: Feature = TILES + (SINGLE + 1) * (SINGLE + 2) / 2;
const BLANKS: Feature = REACHES + (REACH + 1) * (NEAR + 1);
const TUPLES: Feature = BLANKS + REACH + 1;

/// The weight of a tile with this `displacement`.
pub(super) fn of_tile(displacement: Vector) -> Feature {
    let [x, y] = displacement.map(|length| (length.unsigned_abs() as usize).min(SINGLE));
    TILES + x.max(y) * (x.max(y) + 1) / 2 + x.min(y)
}

/// The weight of a tile that is `distance` from its home, which is `reach` from the blank's.
pub(super) fn of_reach(reach: usize, distance: usize) -> Feature {
    REACHES + reach.min(REACH) * (NEAR + 1) + distance.min(NEAR)
}

/// The weight of the blank when it is `distance` from its home.
pub(super) fn of_blank(distance: usize) -> Feature {
    BLANKS + distance.min(REACH)
}

/// The weights of `own` with `other` at an offset: one for their exact classes, and one that is shared by
/// all that go the same ways, and so is learnt sooner.
pub(super) fn of_pair(view: View, offset: usize, own: Class, other: Class) -> [Feature; 2] {
    NUMBERING.pairs[Pair { offset, own, other }.index()]
        .map(|number| NUMBERING.feature(view, number))
}

/// The weight of the `square` of `own` with the `others`, as [`SQUARES`] lists them.
pub(super) fn of_square(
    view: View,
    square: usize,
    own: Class,
    [beside, above, across]: [Class; 3],
) -> Feature {
    let mut corners = [own; 4];
    (corners[square ^ 1], corners[square ^ 2], corners[square ^ 3]) = (beside, above, across);
    NUMBERING.feature(view, NUMBERING.squares[index_of(corners)])
}

/// A number below [`Class::SIGNS`] to the power of `N`.
#[inline(always)]
pub(super) fn index_of<const N: usize>(classes: [Class; N]) -> usize {
    classes.into_iter().fold(0, |index, class| index * Class::SIGNS + class.signs())
}

/// Every `N` classes that a square can tell apart.
pub(super) fn all_coarse<const N: usize>() -> impl Iterator<Item = [Class; N]> {
    let classes: Vec<Class> = Class::coarse().collect();
    (0..Class::SIGNS.pow(N as u32)).map(move |index| {
        std::array::from_fn(|digit| classes[index / Class::SIGNS.pow(digit as u32) % Class::SIGNS])
    })
}

/// How many weights there are.
pub(super) fn count() -> usize {
    TUPLES + 2 * usize::from(NUMBERING.count)
}

/// The eight turns and reflections.
fn symmetries() -> impl Iterator<Item = impl Fn(Vector) -> Vector + Copy> {
    (0..8).map(|symmetry| {
        move |[x, y]: Vector| {
            let [x, y] = if symmetry & 4 == 0 { [x, y] } else { [y, x] };
            [if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y }]
        }
    })
}

#[derive(Clone, Copy)]
struct Pair {
    offset: usize,
    own: Class,
    other: Class,
}

impl Pair {
    const SLOTS: usize = OFFSETS.len() * Class::SLOTS * Class::SLOTS;

    fn index(self) -> usize {
        (self.offset * Class::SLOTS + self.own.index()) * Class::SLOTS + self.other.index()
    }

    fn map(self, change: impl Fn(Vector) -> Vector + Copy) -> Self {
        Self { own: self.own.map(change), other: self.other.map(change), ..self }
    }

    /// The indices of the same pair on each turned and reflected board, as either of the two sees it.
    fn images(self) -> impl Iterator<Item = usize> {
        symmetries().flat_map(move |turn| {
            let turned = turn(OFFSETS[self.offset]);
            let offset = OFFSETS.iter().position(|&offset| offset == turned).unwrap_or(self.offset);
            let Self { own, other, .. } = self.map(turn);
            [Self { offset, own, other }, Self { offset: offset ^ 1, own: other, other: own }]
                .map(Self::index)
        })
    }
}

/// The indices of the square with these `corners`, row by row, on each turned and reflected board.
fn square_images(corners: [Class; 4]) -> impl Iterator<Item = usize> {
    symmetries().map(move |turn| {
        let mut image = corners;
        for (class, corner) in corners.into_iter().zip([[-1, -1], [1, -1], [-1, 1], [1, 1]]) {
            let [x, y] = turn(corner);
            image[usize::from(x > 0) + 2 * usize::from(y > 0)] = class.map(turn);
        }
        index_of(image)
    })
}

/// The weights of one view.
struct Numbering {
    pairs: Vec<[u16; 2]>,
    squares: Vec<u16>,
    count: u16,
}

impl Numbering {
    const UNSET: u16 = u16::MAX;

    fn feature(&self, view: View, number: u16) -> Feature {
        TUPLES + view as usize * usize::from(self.count) + usize::from(number)
    }
}

static NUMBERING: LazyLock<Numbering> = LazyLock::new(|| {
    let mut count = 0;
    let mut number =
        |numbers: &mut [u16], index: usize, images: &mut dyn Iterator<Item = usize>| {
            if numbers[index] == Numbering::UNSET {
                images.for_each(|image| numbers[image] = count);
                count += 1;
            }
            numbers[index]
        };
    let (mut pairs, mut levels) =
        (vec![[0; 2]; Pair::SLOTS], [(); 2].map(|()| vec![Numbering::UNSET; Pair::SLOTS]));
    for (offset, own) in
        (0..OFFSETS.len()).flat_map(|offset| Class::all().map(move |own| (offset, own)))
    {
        for exact in Class::all().map(|other| Pair { offset, own, other }) {
            let coarse = exact.map(|displacement| displacement.map(i32::signum));
            for (level, pair) in [exact, coarse].into_iter().enumerate() {
                pairs[exact.index()][level] =
                    number(&mut levels[level], pair.index(), &mut pair.images());
            }
        }
    }
    let mut squares = vec![Numbering::UNSET; Class::SIGNS.pow(4)];
    for corners in all_coarse() {
        number(&mut squares, index_of(corners), &mut square_images(corners));
    }
    Numbering { pairs, squares, count }
});

//! Positions end to end in one list of bytes.

use std::borrow::Cow;

use puzzlekit_grid::bitboard::{Bitboard, Square};
use puzzlekit_search::{Meter, StateId, StateList, StopReason};

use crate::board::{Board, ExactPosition};

const NO_NUMBER: u16 = u16::MAX;

/// The [`StateList`] of a [`CompactPacking`](super::CompactPacking). A position is the robot's square, and then a
/// bit for each square that a box can use, or the number of each box's square among those if that is shorter.
#[derive(Clone, Debug)]
pub struct CompactList {
    /// The squares that a box can use, and by square its number among them.
    squares: Vec<Square>,
    numbers: Vec<u16>,
    boxes: usize,
    robot_bits: usize,
    /// Those of one box's number; `None` where there is a bit for each square.
    number_bits: Option<usize>,
    stride: usize,
    count: usize,
    bytes: Vec<u8>,
}

fn bits_for(values: usize) -> usize {
    values.next_power_of_two().ilog2() as usize
}

/// Sets the bits of `value` from bit `offset` of `record` on.
#[inline]
fn write(record: &mut [u8], offset: usize, value: usize) {
    let mut rest = value << (offset % 8);
    for byte in record[offset / 8..].iter_mut().take(3) {
        *byte |= rest as u8;
        rest >>= 8;
    }
}

/// Up to 16 `bits` from bit `offset` of `record` on.
#[inline]
fn read(record: &[u8], offset: usize, bits: usize) -> usize {
    let word =
        record[offset / 8..].iter().take(3).rfold(0, |word, &byte| word << 8 | usize::from(byte));
    word >> (offset % 8) & ((1 << bits) - 1)
}

impl CompactList {
    pub(super) fn new<const W: usize>(board: &Board<W>) -> Self {
        let (squares, boxes) = (Vec::from_iter(board.live | board.starts), board.starts.len());
        let mut numbers = vec![NO_NUMBER; 64 * board.grid.words()];
        (0..).zip(&squares).for_each(|(number, square)| numbers[square.index()] = number);
        let number_bits =
            Some(bits_for(squares.len()).max(1)).filter(|bits| bits * boxes < squares.len());
        let robot_bits = bits_for(numbers.len());
        let stride =
            (robot_bits + number_bits.map_or(squares.len(), |bits| bits * boxes)).div_ceil(8);
        Self {
            squares,
            numbers,
            boxes,
            robot_bits,
            number_bits,
            stride,
            count: 0,
            bytes: Vec::new(),
        }
    }

    /// The bytes of one position.
    pub fn bytes_each(&self) -> usize {
        self.stride
    }
}

impl<const W: usize> StateList<ExactPosition<W>> for CompactList {
    #[inline]
    fn count(&self) -> usize {
        self.count
    }

    #[inline]
    fn state(&self, id: StateId) -> Cow<'_, ExactPosition<W>> {
        let record = &self.bytes[id.index() * self.stride..][..self.stride];
        let mut words = [0; W];
        let mut add = |number: usize| {
            let index = self.squares[number].index();
            words[index / 64] |= 1 << (index % 64);
        };
        match self.number_bits {
            Some(bits) => (0..self.boxes)
                .for_each(|place| add(read(record, self.robot_bits + place * bits, bits))),
            None => {
                for first in (0..self.squares.len()).step_by(16) {
                    let mut bits = read(record, self.robot_bits + first, 16);
                    while bits != 0 {
                        add(first + bits.trailing_zeros() as usize);
                        bits &= bits - 1;
                    }
                }
            }
        }
        let robot = Square::new(read(record, 0, self.robot_bits));
        Cow::Owned(ExactPosition { boxes: Bitboard::from_words(words), robot })
    }

    #[inline]
    fn add(&mut self, exact: &ExactPosition<W>, meter: &mut Meter) -> Result<(), StopReason> {
        meter.make_room(&mut self.bytes, self.stride)?;
        let start = self.count * self.stride;
        self.bytes.truncate(start);
        self.bytes.resize(start + self.stride, 0);
        let (record, mut boxes) = (&mut self.bytes[start..], 0);
        for square in exact.boxes {
            let number = self
                .numbers
                .get(square.index())
                .filter(|&&number| number != NO_NUMBER && boxes < self.boxes);
            let number = usize::from(*number.ok_or(StopReason::BrokenContract)?);
            match self.number_bits {
                Some(bits) => write(record, self.robot_bits + boxes * bits, number),
                None => {
                    record[(self.robot_bits + number) / 8] |= 1 << ((self.robot_bits + number) % 8)
                }
            }
            boxes += 1;
        }
        if boxes != self.boxes || exact.robot.index() >= self.numbers.len() {
            return Err(StopReason::BrokenContract);
        }
        write(record, 0, exact.robot.index());
        self.count += 1;
        Ok(())
    }

    fn clear(&mut self) {
        self.bytes.clear();
        self.count = 0;
    }
}

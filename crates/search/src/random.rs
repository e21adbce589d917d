//! Seeded randomness that is the same on every platform and in every release.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// A stream of random numbers, fixed for all time by a text seed and a stream number.
///
/// The generator is xoshiro256++, and not fit for secrets.
///
/// ```
/// use puzzlekit_search::Rng;
///
/// let mut cards = [1, 2, 3, 4, 5];
/// Rng::new("friday club", 0).shuffle(&mut cards);
///
/// let mut again = [1, 2, 3, 4, 5];
/// Rng::new("friday club", 0).shuffle(&mut again);
/// assert_eq!(cards, again);
/// ```
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// Stream number `stream` of `seed`. Streams are independent, however alike their seeds.
    pub fn new(seed: &str, stream: u64) -> Self {
        let words = seed.bytes().map(u64::from).chain([seed.len() as u64, stream]);
        let mut state = [0; 32];
        // Four digests with different starts, so that seeds do not collide after 2^32 of them.
        for (start, part) in (1..).zip(state.chunks_exact_mut(8)) {
            let digest = words.clone().fold(mix(start), |digest, word| mix(digest ^ word));
            part.copy_from_slice(&digest.to_le_bytes());
        }
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    /// The next 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, each equally likely; zero if `bound` is zero.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound.max(1) as u64;
        // Values in the last, partial run of `bound` numbers would favour small results.
        let fair_end = u64::MAX - u64::MAX % bound;
        loop {
            let bits = self.next_u64();
            if bits < fair_end {
                return (bits % bound) as usize;
            }
        }
    }

    /// Puts `items` in a random order, each order equally likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// One step of SplitMix64: a bijection in which every input bit affects every output bit.
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

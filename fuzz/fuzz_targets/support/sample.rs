//! Keeping slow checks from starving a reader of inputs.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Whether this input is the one in `count` that gets the slow checks. The choice is a hash of the
/// input, so that a fault repeats.
pub(crate) fn is_sampled(data: &[u8], count: u64) -> bool {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(data).is_multiple_of(count)
}

//! Storing less of a state than a search works with.

use std::borrow::Cow;
use std::hash::Hash;

use super::list::StateList;

/// A smaller form of a state, for storing: without what can be worked out again.
///
/// ```
/// use std::borrow::Cow;
/// use puzzlekit_search::Packing;
///
/// /// The last of three pancakes follows from the other two.
/// struct TopTwo;
///
/// impl Packing<[u8; 3]> for TopTwo {
///     type Packed = [u8; 2];
///     type List = Vec<[u8; 2]>;
///
///     fn list(&self) -> Self::List {
///         Vec::new()
///     }
///     fn pack<'a>(&self, &[a, b, _]: &'a [u8; 3]) -> Cow<'a, [u8; 2]> {
///         Cow::Owned([a, b])
///     }
///     fn unpack<'a>(&self, &[a, b]: &'a [u8; 2]) -> Cow<'a, [u8; 3]> {
///         Cow::Owned([a, b, 3 - a - b])
///     }
/// }
///
/// assert_eq!(*TopTwo.unpack(&TopTwo.pack(&[2, 0, 1])), [2, 0, 1]);
/// ```
pub trait Packing<S: Clone> {
    /// What is stored. Two are equal only if their states are, or are alike in all that a search can tell.
    type Packed: Clone + Eq + Hash;

    /// Where those are kept.
    type List: StateList<Self::Packed>;

    /// An empty list.
    fn list(&self) -> Self::List;

    /// The stored form of `state`.
    fn pack<'a>(&self, state: &'a S) -> Cow<'a, Self::Packed>;

    /// The state that was packed.
    fn unpack<'a>(&self, packed: &'a Self::Packed) -> Cow<'a, S>;
}

/// The [`Packing`] that stores states as they are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unpacked;

impl<S: Clone + Eq + Hash> Packing<S> for Unpacked {
    type Packed = S;
    type List = Vec<S>;

    fn list(&self) -> Vec<S> {
        Vec::new()
    }

    #[inline(always)]
    fn pack<'a>(&self, state: &'a S) -> Cow<'a, S> {
        Cow::Borrowed(state)
    }

    #[inline(always)]
    fn unpack<'a>(&self, packed: &'a S) -> Cow<'a, S> {
        Cow::Borrowed(packed)
    }
}

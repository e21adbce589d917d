//! A fitted ranking of tile boards, for beam search.

mod fit;
mod layout;
mod network;
mod tuples;
mod weights;

pub use fit::NTupleFitter;
pub use network::{NTupleMemo, NTupleNetwork};
pub use weights::{NTupleWeights, WeightsError};

//! Several heuristics as one.

mod list;
mod pair;

pub use list::{MaxOf, SumOf};
pub use pair::{Max, Sum};

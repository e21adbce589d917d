//! How searches store positions: in as few bytes as their boxes need, and once for all their mirror images.

mod compact;
mod list;
mod symmetry;

pub use compact::CompactPacking;
pub use list::CompactList;

//! The searches from both ends.

mod bae;
mod bfs;
mod checks;
mod corrected;
mod half;
mod meeting;
mod rendezvous;

pub use bae::BaeStar;
pub use bfs::BidirectionalBfs;
pub use corrected::{End, EstimateFromStart};
pub use half::HalfSearch;
pub use meeting::Bidirectional;
pub use rendezvous::{Meeting, Rendezvous};

//! Where searches keep their states.

mod id;
mod id_table;
mod least_costs;
mod list;
mod packing;
mod states;
mod tree;

pub use id::StateId;
pub(crate) use least_costs::LeastCosts;
pub use list::StateList;
pub use packing::{Packing, Unpacked};
pub use states::{Arrival, StateStore};
pub use tree::{Origin, SearchTree};

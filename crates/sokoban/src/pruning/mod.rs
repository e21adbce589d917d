//! Pushes that need not be tried, each rule an [`ActionPruner`](puzzlekit_search::ActionPruner). They
//! leave pulls as they are. [`WalkDominance`] drops whole states, where moves count.
//!
//! ```
//! use puzzlekit_search::{Domain, Pruned};
//! use puzzlekit_sokoban::Knowledge;
//! use puzzlekit_sokoban::domain::SingleMoves;
//! use puzzlekit_sokoban::pruning::{PiCorrals, Tunnels};
//!
//! let knowledge = Knowledge::<1>::new(&"#######\n#@$  .#\n#######".parse()?)?;
//! let pushes = Pruned::new(SingleMoves::pushes(&knowledge), (PiCorrals, Tunnels));
//! assert!(pushes.actions(&knowledge.start()).map(|action| action.pushes()).eq([3]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod pi_corral;
mod tunnel;
mod walk_dominance;

pub use pi_corral::PiCorrals;
pub(crate) use pi_corral::{Boxes, needed_steps};
pub use tunnel::Tunnels;
pub use walk_dominance::WalkDominance;

//! Formulas and graphs compiled into playable puzzle boards.
//!
//! | From | To | Use |
//! |---|---|---|
//! | A [`Cnf`] | Push-pull in two or three dimensions | [`SatReduction`] |
//! | A [`Qbf`] | Push-pull in three dimensions | [`QbfReduction`] |
//! | A planar [`Graph`] to colour | Pull-k or PullPull-k | [`ColoringReduction`] |
//! | Any network of gadgets | A level, or one larger layout | [`Board`], [`draw_flat`], [`draw_layered`], [`draw_design`] |
//! | A [`Circuit`] of constraint logic, or a positive [`Cnf`] | Col | [`ColReduction`] |
//!
//! Each level is solvable exactly when its instance is a yes. It is cut into gadgets and corridors
//! again before it is handed out, and compared with the network that it should be.
//!
//! ```
//! use puzzlekit_blocks::Rules;
//! use puzzlekit_reductions::{Cnf, Dimensions, Reduction, SatReduction};
//! use puzzlekit_search::Budget;
//!
//! let (formula, budget) = ("1 2 0  -1 0".parse::<Cnf>()?, Budget::unlimited());
//! let reduction = SatReduction::new(&formula, Dimensions::Two, Rules::PUKOBAN, &budget)?;
//! let assignment = formula.solve(&budget)?.expect("it can be satisfied");
//!
//! let solution = reduction.witness(&assignment, &budget)?;
//! assert!(reduction.board().level().verify(&solution).is_ok());
//! assert_eq!(reduction.decode(&solution, &budget)?.to_string(), "-1 2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod col;
mod coloring;
mod error;
mod instance;
mod planar;
mod qbf;
mod read;
mod reduction;
mod route;
mod sat;

pub use col::ColReduction;
pub use coloring::ColoringReduction;
pub use error::ReductionError;
pub use instance::{
    Assignment, Circuit, Cnf, Color, Coloring, Graph, Literal, Qbf, Strategy, Variable, Vertex,
};
pub use puzzlekit_gadgets::Quantifier;
pub use puzzlekit_grid::text::Place;
pub use qbf::QbfReduction;
pub use read::{ReadError, ReadErrorKind};
pub use reduction::Reduction;
pub use route::{Board, Dimensions, draw_design, draw_flat, draw_layered};
pub use sat::SatReduction;

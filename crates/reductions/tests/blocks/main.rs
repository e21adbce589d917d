//! The reductions to block puzzles, through their public interface.

mod drawing;
#[path = "../instances/mod.rs"]
mod instances;
mod matrix;
mod no_walls;
mod reading;
mod reducing;
mod whole_grids;

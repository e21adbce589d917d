//! The native part of the Python package. What users call is in `python/puzzlekit_rs`, which also has the stubs of this module.
#![cfg(feature = "extension")]

mod analysis;
mod arrays;
mod block_solver;
mod board;
mod environments;
mod error;
mod files;
mod generator;
mod guide;
mod keys;
mod level;
mod limits;
mod oracle;
mod own_puzzle;
mod tile_solver;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        analysis::{analyze, first_copies},
        arrays::{board_codes, level_codes},
        block_solver::{improve_level, solve_level, solve_level_guided, verify_level},
        board::{PyBoard, scramble},
        environments::{BlockEnvironments, TileEnvironments, action_count},
        files::{parse_boards, parse_levels, write_levels},
        generator::{PyBatch, PyGenerator},
        guide::Guide,
        level::PyLevel,
        limits::{Limits, PyCancelToken, default_memory_limit},
        oracle::{PyOracle, label},
        own_puzzle::search,
        tile_solver::PyTileSolver,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

//! Runs the corpus in a folder, checks every answer, and prints each figure in Y.
//!
//! `cargo run --release -p puzzlekit-benches -- FOLDER [GROUP...]`; `docs/benchmarks.md` describes
//! the folder.

mod algorithms;
mod bench;
mod blocks;
mod col;
mod generator;
mod grading;
mod multi_tile;
mod proofs;
mod scaling_blocks;
mod scaling_proofs;
mod scaling_tiles;
mod short;
mod sokoban;
mod tiles;

use bench::{Bench, Result};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

type Group = (&'static str, fn(&Bench) -> Result<()>);

fn main() -> Result<()> {
    let groups = [
        tiles::GROUPS,
        algorithms::GROUPS,
        multi_tile::GROUPS,
        short::GROUPS,
        scaling_tiles::GROUPS,
        blocks::GROUPS,
        sokoban::GROUPS,
        generator::GROUPS,
        grading::GROUPS,
        scaling_blocks::GROUPS,
        proofs::GROUPS,
        col::GROUPS,
        scaling_proofs::GROUPS,
    ]
    .concat();
    let names: Vec<_> = groups.iter().map(|(name, _)| *name).collect();
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let is_known = |wanted: &[String]| wanted.iter().all(|name| names.contains(&name.as_str()));
    let Some((folder, wanted)) = arguments.split_first().filter(|(_, wanted)| is_known(wanted))
    else {
        return Err(format!(
            "usage: corpus FOLDER [GROUP...], where the groups are {}",
            names.join(", ")
        )
        .into());
    };
    let bench = Bench::new(folder.into())?;
    let mut chosen = groups
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name));
    chosen.try_for_each(|(_, run)| run(&bench))
}

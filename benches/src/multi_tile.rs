//! The figures of the tile solver under the multi-tile metric.

use puzzlekit::heuristics::table::TableBuilder;
use puzzlekit::search::{Budget, Rng, Threads};
use puzzlekit::solvers::TableCache;
use puzzlekit::solvers::tiles::{Metric, TileSolver};
use puzzlekit::tiles::{Board, NamedGoal, Size};

use crate::Group;
use crate::bench::{Bench, Result, ensure, timed};

pub(crate) const GROUPS: &[Group] = &[("multi-tile", multi_tile)];

/// The fewest moves for each board, as the crate `slidy` finds them too.
const OPTIMA: [u64; 100] = [
    33, 34, 33, 35, 34, 32, 31, 36, 30, 33, 30, 33, 32, 32, 36, 35, 33, 33, 33, 28, 32, 32, 36, 32,
    31, 33, 34, 35, 33, 32, 33, 35, 33, 31, 29, 30, 33, 35, 33, 32, 36, 36, 33, 26, 30, 33, 31, 31,
    32, 29, 32, 32, 33, 33, 33, 30, 30, 29, 33, 32, 35, 36, 31, 27, 27, 34, 31, 30, 32, 33, 32, 31,
    27, 29, 27, 33, 30, 30, 32, 31, 27, 33, 33, 34, 36, 34, 32, 36, 28, 33, 35, 37, 33, 33, 30, 30,
    28, 31, 30, 32,
];

fn multi_tile(bench: &Bench) -> Result<()> {
    let goal = NamedGoal::Last.board(Size::new(4, 4)?);
    let scramble = |stream| Board::scramble(&goal, &mut Rng::new("benchmarks", stream));
    let boards: Vec<_> = (0..).map(scramble).zip(OPTIMA).collect();
    let budget = Budget::unlimited().with_memory(4 << 30);
    let solver = |folder: &tempfile::TempDir| {
        let builder = TableBuilder::new().with_threads(Threads::ONE);
        let solver =
            TileSolver::new(&goal).with_metric(Metric::MultiTile).with_threads(Threads::ONE);
        solver.with_tables(TableCache::new(folder.path()).with_builder(builder))
    };
    // Each run has a new solver, so opening the tables is part of its time.
    let run = |work: &str, folder, boards: &[(Board, u64)]| -> Result<()> {
        let solver = solver(folder);
        let solve = |(board, optimum): &(Board, u64)| -> Result<u64> {
            let report = solver.solve(board, &budget)?;
            let is_right = report
                .solution()
                .is_some_and(|found| found.is_optimal() && found.cost.get() == *optimum);
            ensure(is_right, board).map(|()| report.stats.expanded)
        };
        let (expanded, time) = timed(|| boards.iter().map(solve).sum::<Result<u64>>());
        bench.print(work, time, format_args!("{} optimal, {} expanded", boards.len(), expanded?));
        Ok(())
    };
    let [first, all, ahead] = [tempfile::tempdir()?, tempfile::tempdir()?, tempfile::tempdir()?];
    run("Multi-tile: one random 4x4 board, empty cache", &first, &boards[..1])?;
    run("Multi-tile: 100 random 4x4 boards, empty cache", &all, &boards)?;
    let (bytes, time) = timed(|| solver(&ahead).prepare(&budget));
    bench.print("Multi-tile: building all tables", time, format_args!("{} MiB", bytes? >> 20));
    run("Multi-tile: 100 random 4x4 boards, tables at hand", &ahead, &boards)
}

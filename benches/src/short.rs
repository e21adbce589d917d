//! The lengths of short solutions of tile boards.

use puzzlekit::search::{Budget, Rng, Threads};
use puzzlekit::solvers::tiles::{Metric, Optimize, TileSolver};
use puzzlekit::tiles::{Board, NamedGoal, Size};

use crate::Group;
use crate::bench::{Bench, Result, timed};

pub(crate) const GROUPS: &[Group] = &[
    ("short", |bench| all_sizes(bench, &Budget::unlimited(), [50, 5])),
    ("short-timed", |bench| {
        all_sizes(bench, &Budget::unlimited().with_time(bench.y(1.0)), [20, 2])
    }),
];

/// Takes so many of DeepCubeA's boards of each size, and so many random ones.
fn all_sizes(bench: &Bench, budget: &Budget, [published, random]: [usize; 2]) -> Result<()> {
    for tiles in [24, 35, 48] {
        let name = format!("tiles/deepcubea{tiles}.tsv");
        let (mut boards, mut theirs) = (Vec::new(), 0);
        for (board, moves) in bench
            .column(&name, "tiles")?
            .iter()
            .zip(bench.column(&name, "deepcubea")?)
            .take(published)
        {
            boards.push(board.parse()?);
            theirs += moves.parse::<u64>()?;
        }
        let remark = format!("; DeepCubeA {:.2}", theirs as f64 / boards.len() as f64);
        solve_all(bench, &boards, Metric::SingleTile, budget, &remark)?;
    }
    for (side, metric) in [
        (10, Metric::SingleTile),
        (30, Metric::SingleTile),
        (5, Metric::MultiTile),
        (10, Metric::MultiTile),
    ] {
        let goal = NamedGoal::Last.board(Size::new(side, side)?);
        let scramble = |stream| Board::scramble(&goal, &mut Rng::new("benchmarks", stream as u64));
        solve_all(bench, &Vec::from_iter((0..random).map(scramble)), metric, budget, "")?;
    }
    Ok(())
}

fn solve_all(
    bench: &Bench,
    boards: &[Board],
    metric: Metric,
    budget: &Budget,
    remark: &str,
) -> Result<()> {
    let size = boards.first().ok_or("there are no boards")?.size();
    let solver = TileSolver::new(&NamedGoal::Last.board(size)).with_metric(metric);
    let solver = solver.with_optimize(Optimize::Short).with_threads(Threads::ONE);
    let cost = |board| Ok(solver.solve(board, budget)?.into_solution()?.cost.get());
    let (total, time) = timed(|| boards.iter().map(cost).sum::<Result<u64>>());
    let mean = total? as f64 / boards.len() as f64;
    let work = format!("The mean of {} boards of {size}, {metric}", boards.len());
    bench.print(&work, time / boards.len() as u32, format_args!("{mean:.2} moves{remark}"));
    Ok(())
}

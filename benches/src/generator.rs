//! The figures of the generator.

use std::sync::Mutex;

use puzzlekit::generator::{Generated, Generator, Settings};
use puzzlekit::search::{Budget, Threads};

use crate::bench::{Bench, Result, ensure, timed};

pub(crate) const GROUPS: &[crate::Group] = &[("generator", depth), ("generator-stream", stream)];

fn board(generator: &Generator, index: u64) -> Result<Generated> {
    Ok(generator.generate("benchmark", index, &Budget::unlimited())?)
}

/// Boards a Y on one thread, proofs included, and how many pushes they need.
fn depth(bench: &Bench) -> Result<()> {
    for (size, boxes, effort, count) in
        [("7", 4, 1, 350), ("7", 4, 12, 50), ("7", 4, 0, 100), ("8", 4, 1, 50), ("10", 6, 1, 10)]
    {
        let generator = Settings::new(size.parse()?, boxes).with_effort(effort).build()?;
        let pushes = (1..=count).map(|index| Ok(board(&generator, index)?.pushes()));
        let (pushes, time) = timed(|| pushes.collect::<Result<Vec<_>>>());
        let mut pushes = pushes?;
        pushes.sort_unstable();
        let each = time.div_duration_f64(bench.y(1.0)) / count as f64;
        bench.print(
            &format!("Generate {count} of {size}x{size}, {boxes} boxes, effort {effort}"),
            time,
            format_args!(
                "{:.0} boards a Y, {each:.4} Y each, median {} pushes",
                each.recip(),
                pushes[pushes.len() / 2]
            ),
        );
    }
    Ok(())
}

/// Many small boards, and the memory that they take. Counting it makes threads wait for each other,
/// so what a second thread gains is measured on the command line.
fn stream(bench: &Bench) -> Result<()> {
    const COUNT: u64 = 100_000;
    let generator = Settings::new("4".parse()?, 2).build()?;
    let mut runs = Vec::new();
    for threads in 1..=2 {
        let (digest, held) = (Mutex::new(0_u64), crate::HEAP.current_usage());
        crate::HEAP.reset_peak_usage();
        let ((), time) = timed(|| {
            Threads::at_most(threads).for_each(1..=COUNT, |index| {
                let moves = board(&generator, index).map_or(0, |board| board.moves() as u64);
                digest.lock().into_iter().for_each(|mut digest| *digest += moves * index);
            });
        });
        let peak = crate::HEAP.peak_usage().saturating_sub(held);
        runs.push(digest.into_inner()?);
        bench.print(
            &format!("Generate {COUNT} of 4x4, 2 boxes, threads: {threads}"),
            time,
            format_args!("{} kB", peak / 1000),
        );
    }
    ensure(runs[0] == runs[1], "two threads make the same boards as one")
}

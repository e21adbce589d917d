//! The figures of the generator.

use std::sync::Mutex;

use puzzlekit::generator::{Figure, Generated, Generator, Settings};
use puzzlekit::search::{Budget, Threads};

use crate::bench::{Bench, Result, ensure, timed};

pub(crate) const GROUPS: &[crate::Group] =
    &[("generator", depth), ("generator-kinds", kinds), ("generator-stream", stream)];

fn board(generator: &Generator, index: u64) -> Result<Generated> {
    Ok(generator.generate("benchmark", index, &Budget::unlimited())?)
}

/// Boards a Y on one thread, proofs included, and how many pushes they need.
fn depth(bench: &Bench) -> Result<()> {
    for (size, boxes, effort, count) in
        [("7", 4, 1, 350), ("7", 4, 12, 50), ("7", 4, 0, 100), ("8", 4, 1, 50), ("10", 6, 1, 10)]
    {
        let settings = Settings::new(size.parse()?, boxes).with_effort(effort);
        measure(bench, &format!("{size}x{size}, {boxes} boxes, effort {effort}"), settings, count)?;
    }
    Ok(())
}

/// The same for the settings of the second method.
fn kinds(bench: &Bench) -> Result<()> {
    let (boxoban, seven) = (Settings::boxoban(4), Settings::new("7".parse()?, 4));
    [
        ("Boxoban", boxoban, 2_000),
        ("Boxoban, by moves", boxoban.with_figure(Figure::Moves), 500),
        ("7x7, 4 boxes, by moves", seven.with_figure(Figure::Moves), 100),
        ("7x7, 4 boxes, unique", seven.with_unique_solution(), 100),
        ("16x16, 10 boxes", Settings::new("16".parse()?, 10), 20),
    ]
    .into_iter()
    .try_for_each(|(name, settings, count)| measure(bench, name, settings, count))
}

fn measure(bench: &Bench, name: &str, settings: Settings, count: u64) -> Result<()> {
    let generator = settings.build()?;
    let (boards, time) =
        timed(|| (1..=count).map(|index| board(&generator, index)).collect::<Result<Vec<_>>>());
    let boards = boards?;
    let median = |figure: fn(&Generated) -> usize| {
        let mut figures = Vec::from_iter(boards.iter().map(figure));
        *figures.select_nth_unstable(boards.len() / 2).1
    };
    let [pushes, moves, bound, floor] =
        [Generated::pushes, Generated::moves, Generated::lower_bound, |board: &Generated| {
            board.level().interior().len()
        }]
        .map(median);
    let (rate, optimal) = (
        count as f64 / time.div_duration_f64(bench.y(1.0)),
        boards.iter().filter(|board| board.is_optimal()).count(),
    );
    let remark = format!(
        "{rate:.0} boards a Y, {optimal} optimal; medians: {pushes} pushes, {moves} moves, bound {bound}, floor {floor}"
    );
    bench.print(&format!("Generate {count} of {name}"), time, remark);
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

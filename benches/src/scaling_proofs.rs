//! What ten times the input costs in the readers of gadgets, formulas and Col, and in the reductions.

use std::hint::black_box;
use std::time::Duration;

use puzzlekit::blocks::Rules;
use puzzlekit::col::{Board, Player, Solver, read_boards};
use puzzlekit::gadgets::Automaton;
use puzzlekit::reductions::{
    Circuit, Cnf, ColReduction, ColoringReduction, Dimensions, Graph, Qbf, QbfReduction, Reduction,
    SatReduction,
};
use puzzlekit::search::Budget;

use crate::bench::{Bench, Result, ensure, timed};

pub(crate) const GROUPS: &[crate::Group] = &[("scaling-proofs", all)];

/// Quick work is repeated for so long.
const LEAST_TIME: Duration = Duration::from_millis(200);

fn all(bench: &Bench) -> Result<()> {
    readers(bench)?;
    reductions(bench)
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|index| line(index) + "\n").collect()
}

/// Each variable implies the next, and every other one is written negated.
fn implications(count: usize) -> String {
    lines(count, |x| format!("{0}{x} {0}{1} 0", if x % 2 == 0 { "-" } else { "" }, x + 1))
}

fn path(count: usize) -> String {
    lines(count, |x| format!("e {x} {}", x + 1))
}

/// Times `work` on the texts of `size` and of ten times that. It gives the amount that its cost
/// should follow, in `unit`.
fn compare(
    bench: &Bench,
    (name, unit): (&str, &str),
    size: usize,
    text: impl Fn(usize) -> String,
    work: impl Fn(&str) -> Result<usize>,
) -> Result<()> {
    let measure = |size| -> Result<(usize, Duration)> {
        let (text, mut runs, mut total) = (text(size), 0, Duration::ZERO);
        loop {
            let (amount, time) = timed(|| work(black_box(&text)));
            (runs, total) = (runs + 1, total + time);
            if amount.is_err() || total >= LEAST_TIME {
                return Ok((amount?, total / runs));
            }
        }
    };
    let ((little, quick), (much, slow)) = (measure(size)?, measure(10 * size)?);
    let (amounts, times) = (much as f64 / little as f64, slow.div_duration_f64(quick));
    let remark = format!("{much} {unit}: {times:.1} times the time for {amounts:.1} times as many");
    bench.print(name, slow, remark);
    Ok(())
}

fn readers(bench: &Bench) -> Result<()> {
    let read = |name, size, text: &dyn Fn(usize) -> String, reads: fn(&[u8]) -> bool| {
        compare(bench, (name, "bytes"), size, text, |text| {
            ensure(reads(text.as_bytes()), name).map(|()| text.len())
        })
    };
    let cnf = |bytes: &[u8]| Cnf::from_bytes(bytes).is_ok();
    read("Read a formula", 40_000, &implications, cnf)?;
    read("Read a formula on one line", 40_000, &|size| implications(size).replace('\n', " "), cnf)?;
    let quantifier = |x| format!("{} {x} 0", ["a", "e"][x % 2]);
    let quantified = |size| lines(size, quantifier) + &implications(size);
    read("Read a quantified formula", 40_000, &quantified, |it| Qbf::from_bytes(it).is_ok())?;
    read("Read a graph", 90_000, &path, |it| Graph::from_bytes(it).is_ok())?;

    let gates = |size| lines(size, |x| format!("x{x} = or x{0} x{0}", x - 1));
    let circuit = |size| format!("variables x0\n{}goal x{size}", gates(size));
    read("Read a circuit", 100, &circuit, |it| Circuit::from_bytes(it).is_ok())?;
    let steps = |size| lines(size, |x| format!("{} {} {x}", x - 1, ["A>B", "C>D"][x % 2]));
    let spec = |size| format!("Gadget-Spec: 1\nPorts: A B C D\nStart: 0\n{}", steps(size));
    read("Read a specification", 400, &spec, |it| Automaton::from_bytes(it).is_ok())?;

    let boards = |bytes: &[u8]| read_boards(bytes).iter().all(|entry| entry.board.is_ok());
    let rows = |size| lines(size, |y| ["B..R", "...."][y % 2].repeat(250)) + "Grid: square";
    read("Read a Col board", 1_000, &rows, boards)?;
    read(
        "Read many Col boards",
        10_000,
        &|size| "B..\n.R.\nGrid: square\n\n".repeat(size),
        boards,
    )?;
    let dominoes = |size| lines(size, |y| ["..#", "###"][y % 2].repeat(300)) + "Grid: square";
    compare(bench, ("Read and solve Col dominoes", "cells"), 400, dominoes, |text| {
        let board: Board = text.parse()?;
        let winner = Solver::new(board.position()).winner(Player::Blue, &Budget::unlimited());
        ensure(winner.result? == Player::Red, "dominoes are worth zero")?;
        Ok(board.shape().cell_count())
    })
}

/// The cells of the level, once it is printed with a witness.
fn cells(reduction: impl Reduction) -> Result<usize> {
    let (_, witness) = reduction.solve(&Budget::unlimited())?.ok_or("a yes has no witness")?;
    let level = reduction.board().level();
    black_box((level.to_string(), witness.to_string()));
    Ok(level.shape().cell_count())
}

fn reductions(bench: &Bench) -> Result<()> {
    let (rules, budget) = (Rules::PUKOBAN, &Budget::unlimited());
    for (name, dimensions, size) in [
        ("Reduce a formula, 2D", Dimensions::Two, 8),
        ("Reduce a formula, 3D", Dimensions::Three, 40),
    ] {
        compare(bench, (name, "cells"), size, implications, |text| {
            cells(SatReduction::new(&text.parse()?, dimensions, rules, budget)?)
        })?;
    }
    compare(bench, ("Reduce a quantified formula", "cells"), 25, implications, |text| {
        cells(QbfReduction::new(&text.parse()?, rules, budget)?)
    })?;
    compare(bench, ("Reduce a graph", "cells"), 20, path, |text| {
        cells(ColoringReduction::new(&text.parse()?, "pull-1".parse()?, budget)?)
    })?;
    let pairs = |size| lines(size, |x| format!("{x} {} 0", x + 1));
    compare(bench, ("Reduce a formula to Col", "cells"), 30, pairs, |text| {
        let board = ColReduction::new(&text.parse()?, budget)?.into_board();
        black_box(board.to_string());
        Ok(board.shape().cell_count())
    })
}

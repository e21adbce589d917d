//! The figures of Col: the corpus, the empty boards, and the reduction.

use puzzlekit::col::{Board, Detail, Player, Solver, Value, read_boards};
use puzzlekit::grid::Shape;
use puzzlekit::reductions::{Circuit, ColReduction};
use puzzlekit::search::Budget;

use crate::bench::{Bench, Result, ensure, timed};

pub(crate) const GROUPS: &[crate::Group] = &[
    ("col", corpus),
    ("col-empty", empty_boards),
    ("col-record", record),
    ("col-reduction", reduction),
];

fn corpus(bench: &Bench) -> Result<()> {
    let entries = read_boards(&bench.read("col.txt")?);
    let boards = entries.into_iter().map(|entry| Ok(entry.board?)).collect::<Result<Vec<_>>>()?;
    let analyze =
        |board: &Board| Solver::new(board.position()).analyze(Detail::Moves, &Budget::unlimited());
    let (found, time) = timed(|| boards.iter().map(analyze).collect::<Vec<_>>());
    let outcomes = found.iter().filter_map(|found| Some(found.outcome()?.to_string()));
    let values = found.iter().filter_map(|found| Some(found.value()?.to_string()));
    ensure(outcomes.eq(bench.column("col.tsv", "outcome")?), "the outcomes of col.txt")?;
    ensure(values.eq(bench.column("col.tsv", "value")?), "the values of col.txt")?;
    bench.print("Col corpus, with best moves", time, format_args!("{} boards", boards.len()));
    Ok(())
}

fn empty_board(bench: &Bench, name: &str, shape: Option<Shape>) -> Result<()> {
    let shape = shape.ok_or("no such shape")?;
    let (board, budget) = (Board::empty(shape)?, Budget::unlimited().with_memory(8 << 30));
    let (answer, time) = timed(|| Solver::new(board.position()).value(&budget));
    let work = format!("Col, empty {name} {}x{}", shape.height(), shape.width());
    ensure(answer.result == Ok(Value::ZERO), &work)?;
    let (nodes, megabytes) = (answer.stats.expanded, answer.stats.peak_memory / 1_000_000);
    bench.print(&work, time, format_args!("value 0, {nodes} nodes, {megabytes} MB"));
    Ok(())
}

fn empty_boards(bench: &Bench) -> Result<()> {
    for (rows, columns) in [(5, 5), (3, 9), (3, 11), (3, 13), (3, 15), (5, 7)] {
        empty_board(bench, "square", Shape::square(columns, rows))?;
    }
    for (rows, columns) in [(5, 5), (6, 6), (5, 7), (7, 7)] {
        empty_board(bench, "triangular", Shape::triangular(columns, rows))?;
    }
    Ok(())
}

fn record(bench: &Bench) -> Result<()> {
    empty_board(bench, "square", Shape::square(7, 7))
}

/// Games whose winners are known, drawn as boards and solved there.
fn reduction(bench: &Bench) -> Result<()> {
    let ring: String = (1..=12).map(|index| format!("{index} {} 0 ", index % 12 + 1)).collect();
    let lines = "1 2 3 0 4 5 6 0 7 8 9 0 1 4 7 0 2 5 8 0 3 6 9 0 1 5 9 0 3 5 7 0";
    // Red takes a variable far from Blue's and threatens two clauses. In tic-tac-toe Blue
    // takes the centre, and then answers within each outer line.
    let games = [("a ring of 12 pairs", &*ring, Player::Red), ("tic-tac-toe", lines, Player::Blue)];
    for (name, text, winner) in games {
        let (circuit, budget) = (Circuit::from_bytes(text.as_bytes())?, Budget::unlimited());
        let (reduction, time) = timed(|| ColReduction::new(&circuit, &budget));
        let reduction = reduction?;
        let (shape, crossovers) = (reduction.board().shape(), reduction.crossover_count());
        let size = format!("{}x{}, {crossovers} crossovers", shape.width(), shape.height());
        bench.print(&format!("Col, draw {name}"), time, size);
        let mut solver = Solver::new(reduction.board().position());
        let (answer, time) = timed(|| solver.winner(Player::Blue, &budget));
        ensure(answer.result == Ok(winner), name)?;
        let remark = format!("{winner} wins, {} nodes", answer.stats.expanded);
        bench.print(&format!("Col, solve {name}"), time, remark);
    }
    Ok(())
}

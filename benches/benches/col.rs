//! Col: the winner, the value and the best moves of some boards, and the reduction.

#![allow(missing_docs, reason = "criterion's macros write public functions")]

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use puzzlekit::col::{Board, Detail, Player, Solver};
use puzzlekit::reductions::{Circuit, ColReduction};
use puzzlekit::search::Budget;

const BOARDS: [(&str, &str); 3] = [
    ("empty-3x7", ".......\n.......\n.......\nGrid: square"),
    ("opened-5x5", "B....\n.....\n...R.\n.....\n.....\nGrid: square"),
    ("triangular-3x5", ".....\n.....\n.....\nGrid: triangular"),
];
const FORMULAS: [(&str, &str); 2] =
    [("planar", "1 2 0 2 3 0 3 4 0"), ("crossed", "1 2 3 0 1 2 4 0 1 3 4 0 2 3 4 0")];

fn solver(criterion: &mut Criterion) {
    let (mut group, budget) = (criterion.benchmark_group("col-solver"), Budget::unlimited());
    let details = [
        ("winner", Detail::Winner(Player::Blue)),
        ("value", Detail::Value),
        ("moves", Detail::Moves),
    ];
    for (name, text) in BOARDS {
        let board: Board = text.parse().expect("a board");
        for (question, detail) in details {
            group.bench_function(BenchmarkId::new(name, question), |bencher| {
                bencher.iter(|| Solver::new(board.position()).analyze(detail, &budget));
            });
        }
    }
}

fn reduction(criterion: &mut Criterion) {
    let (mut group, budget) = (criterion.benchmark_group("col-reduction"), Budget::unlimited());
    for (name, text) in FORMULAS {
        let circuit = Circuit::from_bytes(text.as_bytes()).expect("a formula");
        let draw = || ColReduction::new(&circuit, &budget).expect("a small circuit").into_board();
        group.bench_function(BenchmarkId::new(name, "draw"), |bencher| bencher.iter(draw));
        let board = draw();
        group.bench_function(BenchmarkId::new(name, "solve"), |bencher| {
            bencher.iter(|| Solver::new(board.position()).winner(Player::Blue, &budget));
        });
    }
}

criterion_group!(benches, solver, reduction);
criterion_main!(benches);

//! Every tile heuristic: what one evaluation costs, and what a whole solve does.

#![allow(missing_docs, reason = "criterion's macros write public functions")]

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use puzzlekit::heuristics::table::TableBuilder;
use puzzlekit::heuristics::{
    Gaschnig, LinearConflict, Manhattan, Max, Misplaced, Partition, TileGoal, TilePatterns,
    WalkingDistance,
};
use puzzlekit::search::{Budget, Domain, Heuristic, IdaStar, Search};
use puzzlekit::tiles::{NamedGoal, Size, SlidingTiles, TileState, UpTo16};
use puzzlekit_benches::random_walk;

type Puzzle = SlidingTiles<UpTo16>;

/// Adds `heuristic` to the three groups. Call this with your own to compare it.
fn compare<H: Heuristic<Puzzle>>(
    criterion: &mut Criterion,
    name: &str,
    puzzle: &Puzzle,
    states: &[TileState<UpTo16>],
    heuristic: &H,
) {
    criterion.benchmark_group("evaluate").bench_function(name, |bencher| {
        let mut states = states.iter().cycle();
        bencher.iter(|| states.next().map(|state| heuristic.estimate(puzzle, black_box(state))));
    });
    criterion.benchmark_group("update").bench_function(name, |bencher| {
        let steps =
            states.iter().flat_map(|state| puzzle.actions(state).map(move |slide| (state, slide)));
        let steps = steps.map(|(state, slide)| {
            (heuristic.init(puzzle, state), state, slide, puzzle.successor(state, slide))
        });
        let steps: Vec<_> = steps.collect();
        let (mut memo, mut steps) = (steps[0].0.clone(), steps.iter().cycle());
        bencher.iter(|| {
            let (start, parent, slide, child) = black_box(steps.next()?);
            memo.clone_from(start);
            heuristic.update(puzzle, &mut memo, parent, *slide, child);
            Some(heuristic.value(&memo))
        });
    });
    criterion.benchmark_group("solve").sample_size(10).bench_function(name, |bencher| {
        let search = IdaStar::new(puzzle, heuristic);
        bencher.iter(|| {
            states
                .iter()
                .map(|state| search.solve(state, &Budget::unlimited()).stats.generated)
                .sum::<u64>()
        });
    });
}

fn heuristics(criterion: &mut Criterion) {
    let board = NamedGoal::First.board(Size::new(4, 3).unwrap());
    let puzzle = Puzzle::packed(&board).unwrap();
    let states: Vec<_> =
        (0..16).map(|stream| puzzle.state(&random_walk(&board, 26, stream)).unwrap()).collect();
    let goal = TileGoal::from_puzzle(&puzzle).unwrap();
    let (tables, budget) = (TableBuilder::new(), Budget::unlimited());
    let walking = WalkingDistance::new(&goal, &tables, &budget).unwrap();
    let fringe = TilePatterns::fringe(&goal, &budget).unwrap().load(&tables, &budget).unwrap();
    let halves = Partition::from_sizes(&goal, &[6, 5]).unwrap();
    let additive =
        TilePatterns::additive(&goal, &[halves], &budget).unwrap().load(&tables, &budget).unwrap();

    compare(criterion, "misplaced", &puzzle, &states, &Misplaced::new(&goal));
    compare(criterion, "gaschnig", &puzzle, &states, &Gaschnig::new(&goal));
    compare(criterion, "manhattan", &puzzle, &states, &Manhattan::new(&goal));
    compare(criterion, "linear-conflict", &puzzle, &states, &LinearConflict::new(&goal));
    compare(criterion, "walking-distance", &puzzle, &states, &walking);
    compare(criterion, "fringe", &puzzle, &states, &Max::new(Manhattan::new(&goal), fringe));
    compare(criterion, "additive 6-5", &puzzle, &states, &additive);
}

criterion_group!(benches, heuristics);
criterion_main!(benches);

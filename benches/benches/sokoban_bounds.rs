//! Every Sokoban lower bound: what it costs from a cold start, with its value in the name; and under
//! each algorithm, with the nodes in the name.

#![allow(missing_docs, reason = "criterion's macros write public functions")]

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use puzzlekit::blocks::{Level, Metric};
use puzzlekit::heuristics::Max;
use puzzlekit::search::{
    AStar, Budget, Heuristic, IdaStar, LazyAStar, Pruned, Repeats, Search, Then,
};
use puzzlekit::sokoban::bound::{
    ConflictBound, MatchingBound, NearestBound, ReturnTripBound, WalkBound,
};
use puzzlekit::sokoban::deadlock::DeadlockTests;
use puzzlekit::sokoban::domain::{SingleMoves, Walks};
use puzzlekit::sokoban::pruning::{PiCorrals, Tunnels, WalkDominance};
use puzzlekit::sokoban::{Bound, Knowledge, Solver};

type Pushes<'k> = Pruned<SingleMoves<'k, 1>, (PiCorrals, Tunnels)>;

/// Small enough for the weakest bound under IDA*.
const THREE_BOXES: &str = "#########\n#   #...#\n# $$    #\n# # $## #\n#@      #\n#########";

const LEVELS: [(&str, &str); 2] = [
    ("row", "########\n#      #\n# $$ ..#\n#      #\n#@     #\n########"),
    (
        "depot",
        "\
##############
#    #   #...#
#  $ $ $ #...#
#  # $$   .. #
## $  # ##   #
#  #$ $ ######
# @     #
#########",
    ),
];

fn bounds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("sokoban-bounds");
    let budget = Budget::unlimited();
    for (name, text) in LEVELS {
        let level: Level = text.parse().expect("a level");
        let solver = Solver::new(&level).expect("classic Sokoban");
        for &bound in Bound::ALL {
            let value = solver.lower_bound(bound, &budget);
            let id = BenchmarkId::new(name, format!("{bound}={value}"));
            group.bench_function(id, |bencher| bencher.iter(|| solver.lower_bound(bound, &budget)));
        }
    }
}

/// Each run has fresh knowledge, so that none profits from what the last has learnt.
fn under_algorithms(
    criterion: &mut Criterion,
    name: &str,
    bound: impl for<'k> Heuristic<Pushes<'k>>,
) {
    let mut group = criterion.benchmark_group("sokoban-algorithms");
    let (level, heuristic): (Level, _) =
        (THREE_BOXES.parse().expect("a level"), Max::new(bound, DeadlockTests::default()));
    for (number, algorithm) in ["IDA*", "A*", "lazy A*"].into_iter().enumerate() {
        let nodes = || {
            let knowledge = Knowledge::new(&level).expect("classic Sokoban");
            let pushes = Pruned::new(SingleMoves::pushes(&knowledge), (PiCorrals, Tunnels));
            let searches: [&dyn Search<_>; 3] = [
                &IdaStar::new(&pushes, &heuristic).with_repeats(Repeats::All),
                &AStar::new(&pushes, &heuristic),
                &LazyAStar::new(&pushes, &heuristic),
            ];
            searches[number].solve(&knowledge.start(), &Budget::unlimited()).stats.expanded
        };
        group.bench_function(
            BenchmarkId::new(algorithm, format!("{name}={}", nodes())),
            |bencher| bencher.iter(nodes),
        );
    }
}

fn algorithms(criterion: &mut Criterion) {
    under_algorithms(criterion, "nearest", NearestBound);
    under_algorithms(criterion, "matching", MatchingBound::new());
    under_algorithms(criterion, "conflicts", ConflictBound::new());
    under_algorithms(criterion, "goal-room", ConflictBound::with_goal_room());
}

/// The parts for the fewest moves, each added to those before, under lazy A*.
fn walks(criterion: &mut Criterion) {
    let (mut group, level) =
        (criterion.benchmark_group("sokoban-moves"), THREE_BOXES.parse().expect("a level"));
    for (parts, name) in ["matching", "return-trips", "walk-dominance"].into_iter().enumerate() {
        let nodes = || {
            let knowledge = Knowledge::<1>::new(&level).expect("classic Sokoban");
            let (walks, trips) = (
                Pruned::new(Walks::new(&knowledge, Metric::Moves), Tunnels),
                ReturnTripBound::new(&knowledge),
            );
            let matching = WalkBound::new(MatchingBound::new());
            let bound = if parts > 0 { matching.with_return_trips(&trips) } else { matching };
            let search =
                LazyAStar::new(&walks, Then((parts > 1).then(WalkDominance::default), bound));
            search.solve(&knowledge.exact_start(), &Budget::unlimited()).stats.expanded
        };
        group.bench_function(format!("{name}={}", nodes()), |bencher| bencher.iter(nodes));
    }
}

criterion_group!(benches, bounds, algorithms, walks);
criterion_main!(benches);

//! Whole search spaces against the plain rules.

use std::collections::BTreeSet;

use puzzlekit_blocks::{
    BoxDistances, Layout, Level, Metric, Move, Position, PushSpace, Puzzle, StepSpace,
    WalkPushSpace,
};
use puzzlekit_grid::Point;
use puzzlekit_search::{
    Bfs, BidirectionalBfs, Budget, Distances, Domain, IdaStar, Placement, Reversible, Search,
    UniformCost, Zero,
};

use crate::support::invariants::plain_of;
use crate::support::{plain, seeded_levels};

fn optimum(level: &Level, metric: Metric) -> Option<u64> {
    let costs = plain::costs(level, |step| metric.cost(step.moves_boxes().into(), 1).get());
    costs.into_iter().filter(|(position, _)| position.is_solved(level)).map(|(_, cost)| cost).min()
}

/// The cost of the solution that `search` finds, counted on its replay.
fn replayed<D: Domain<State = Position, Action = Move>>(
    search: impl Search<D>,
    (puzzle, start): (&Puzzle, Position),
    metric: Metric,
) -> Option<u64> {
    let report = search.solve(&start, &Budget::unlimited());
    let solution = report.solution()?;
    let plan = puzzle.plan(&puzzle.start(), &solution.actions).unwrap();
    assert_eq!(puzzle.level().unwrap().verify(&plan).as_ref(), Ok(&plan));
    assert_eq!(metric.cost(plan.pushes() as u64, plan.moves() as u64), solution.cost);
    Some(solution.cost.get())
}

#[test]
fn every_space_gives_the_plain_optimum() {
    let metrics = [Metric::Pushes, Metric::Moves, Metric::PushesThenMoves, Metric::MovesThenPushes];
    let mut solvable = 0;
    for (index, level) in seeded_levels("optima", 240).enumerate() {
        let metric = metrics[index / 6 % 4];
        let expected = optimum(&level, metric);
        solvable += usize::from(expected.is_some_and(|cost| cost > 0));
        for puzzle in [Puzzle::new(&level), Puzzle::new(&level).without_dead_cells()] {
            let exact = || (&puzzle, puzzle.start());
            let steps = StepSpace::new(&puzzle, metric);
            assert_eq!(replayed(UniformCost::new(&steps), exact(), metric), expected, "{level}");
            if let Ok(space) = WalkPushSpace::new(&puzzle, metric) {
                assert_eq!(
                    replayed(UniformCost::new(&space), exact(), metric),
                    expected,
                    "{level}"
                );
            }
            if metric == Metric::Moves {
                assert_eq!(
                    replayed(BidirectionalBfs::new(&steps), exact(), metric),
                    expected,
                    "{level}"
                );
            }
            if let Some(space) = PushSpace::new(&puzzle).ok().filter(|_| metric == Metric::Pushes) {
                let start = || (&puzzle, space.start());
                assert_eq!(replayed(Bfs::new(&space), start(), metric), expected, "{level}");
                assert_eq!(
                    replayed(BidirectionalBfs::new(&space), start(), metric),
                    expected,
                    "{level}"
                );
                if expected.is_some_and(|pushes| pushes < 6) {
                    assert_eq!(replayed(IdaStar::new(&space, &Zero), start(), metric), expected);
                }
            }
        }
    }
    assert!((80..200).contains(&solvable), "{solvable} levels need a search");
}

#[test]
fn regions_hold_every_position_once() {
    for level in seeded_levels("positions", 90) {
        let puzzle = Puzzle::new(&level);
        let Ok(space) = PushSpace::new(&puzzle) else { continue };
        let mut found = Vec::new();
        let _ =
            Bfs::new(&space).explore_with(&[space.start()], &Budget::unlimited(), |_, states| {
                for state in states {
                    let region = space.region(state).into_iter();
                    found.extend(
                        region.map(|cell| plain_of(&puzzle, &state.clone().with_robot(cell))),
                    );
                }
            });
        found.sort();
        assert!(found.into_iter().eq(plain::costs(&level, |_| 1).into_keys()), "{level}");
    }
}

#[test]
fn no_box_is_nearer_to_a_target_than_its_distance_says() {
    for level in seeded_levels("distances", 120).filter(|level| !level.targets().is_empty()) {
        let puzzle = Puzzle::new(&level);
        let space = StepSpace::new(&puzzle, Metric::Pushes);
        let distances = BoxDistances::new(&level, &level.rules()).unwrap();
        let tables: Vec<_> =
            distances.pieces().map(|kind| distances.to_nearest(kind, level.targets())).collect();
        let goals: Vec<_> = space.goal_states().collect();
        assert!(goals.iter().all(|goal| space.is_goal(goal)));
        assert_eq!(
            BTreeSet::from_iter(goals.iter().map(|goal| plain_of(&puzzle, goal))).len(),
            goals.len()
        );
        for (position, pushes) in Distances::to_goals(&space, &Budget::unlimited()).unwrap().iter()
        {
            let each = space
                .pieces(position)
                .map(|(kind, cell)| u64::from(tables[kind.index()][cell.index()].unwrap()));
            let each: Vec<u64> = each.collect();
            assert!(each.iter().all(|&distance| distance <= pushes.get()), "{level}");
            assert!(
                each.iter().sum::<u64>()
                    <= pushes.get() * u64::from(distances.boxes_per_step().get())
            );
        }
    }
}

#[test]
fn a_layout_is_searched_from_any_position() {
    let layout: Layout = "#######\n#  $  #\n#######".parse().unwrap();
    let cell = |x| layout.shape().cell(Point::new(x, 1)).unwrap();
    let puzzle =
        Puzzle::from_layout(&layout, "pull-1".parse::<puzzlekit_blocks::Rules>().unwrap(), cell(1));
    let space = StepSpace::new(&puzzle, Metric::Moves);
    let count = |start| Bfs::new(&space).explore(&[start], &Budget::unlimited()).states();
    let handles = layout.handles()[0];
    assert_eq!(count(puzzle.start()), 3);
    assert_eq!(count(puzzle.position(cell(5), [(cell(2), handles)]).unwrap()), 6);
    assert_eq!(puzzle.position(cell(2), [(cell(2), handles)]), None);
    assert_eq!(puzzle.position(cell(1), [(cell(0), handles)]), None);
    assert_eq!(puzzle.position(cell(1), [(cell(2), handles); 2]), None);
}

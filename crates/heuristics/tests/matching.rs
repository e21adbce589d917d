//! The matching bounds against brute force, and on whole spaces of block puzzles.

#[path = "../../blocks/tests/support/mod.rs"]
mod support;

use puzzlekit_blocks::{BoxDistances, Level, PushSpace, Puzzle};
use puzzlekit_grid::{Cell, CellSet};
use puzzlekit_heuristics::audit;
use puzzlekit_heuristics::matching::{
    Assignment, Matching, NearestTarget, SparseMatching, TargetDistances,
};
use puzzlekit_search::{Budget, Cost, Guarantee, Heuristic, Rng};

fn brute_force(rows: &[Vec<u32>], taken: u32) -> Cost {
    let Some((row, rest)) = rows.split_first() else { return Cost::ZERO };
    let open = row
        .iter()
        .enumerate()
        .filter(|&(column, &cost)| taken >> column & 1 == 0 && cost != Assignment::FORBIDDEN);
    open.map(|(column, &cost)| Cost::from(cost) + brute_force(rest, taken | 1 << column))
        .min()
        .unwrap_or(Cost::INFINITE)
}

#[test]
fn repaired_assignments_are_optimal() {
    let mut rng = Rng::new("assignments", 0);
    let mut impossible = 0;
    for trial in 0..400 {
        let (size, range) = (trial % 7, [3, 50, u32::MAX as usize][trial % 3]);
        let row = |rng: &mut Rng| -> Vec<u32> {
            (0..size)
                .map(|_| {
                    if rng.below(4) == 0 { Assignment::FORBIDDEN } else { rng.below(range) as u32 }
                })
                .collect()
        };
        let mut rows: Vec<_> = (0..size).map(|_| row(&mut rng)).collect();
        let mut assignment = Assignment::new(size, |index| &rows[index]);
        for _ in 0..20 {
            assert_eq!(assignment.cost(), brute_force(&rows, 0), "{rows:?}");
            impossible += usize::from(!assignment.cost().is_finite());
            for (index, costs) in rows.iter().enumerate().filter(|_| assignment.cost().is_finite())
            {
                let reduced =
                    |column: usize| i64::from(costs[column]) - assignment.price(column).unwrap();
                let own = assignment.column_of(index).unwrap();
                assert_eq!(assignment.row_of(own), Some(index));
                assert!((0..size).all(|column| costs[column] == Assignment::FORBIDDEN
                    || reduced(own) <= reduced(column)));
            }
            let changed: Vec<_> =
                (0..size.min(1 + rng.below(3))).map(|_| rng.below(size)).collect();
            changed.iter().for_each(|&index| rows[index] = row(&mut rng));
            assignment.repair(changed, |index| &rows[index]);
        }
    }
    assert!(impossible > 100);
}

fn matching(level: &Level, distances: &BoxDistances, targets: &[Cell]) -> Matching {
    let mut table =
        TargetDistances::new(distances.pieces().len(), level.shape().cell_count(), targets.len());
    for piece in distances.pieces() {
        for (number, &target) in targets.iter().enumerate() {
            table.set(piece, number, distances.to_nearest(piece, &[target]));
        }
    }
    Matching::new(table).with_pieces_per_action(distances.boxes_per_step().into())
}

fn assert_consistent<'a>(space: &PushSpace<'a>, heuristic: impl Heuristic<PushSpace<'a>>) {
    let audit = audit(space, &heuristic, &[space.start()], &Budget::unlimited());
    assert_eq!(audit.found, Guarantee::Consistent, "{}{audit:?}", space.puzzle().level().unwrap());
}

#[test]
fn the_bounds_are_consistent_under_every_rule_set() {
    for level in support::seeded_levels("bounds", 300).filter(|level| !level.targets().is_empty()) {
        let puzzle = Puzzle::new(&level);
        let Ok(space) = PushSpace::new(&puzzle) else { continue };
        let (distances, targets) =
            (BoxDistances::new(&level, &level.rules()).unwrap(), level.targets());
        let at_once = distances.boxes_per_step().into();
        let tables = distances.pieces().map(|piece| distances.to_nearest(piece, targets));
        let nearest = NearestTarget::new(tables.collect()).with_pieces_per_action(at_once);
        let full = matching(&level, &distances, targets);
        assert!(full.estimate(&space, &space.start()) >= nearest.estimate(&space, &space.start()));
        assert_consistent(&space, full);
        assert_consistent(&space, matching(&level, &distances, &targets[1..]));
        assert_consistent(&space, nearest);

        let bound = distances
            .estimator(&level.boxes()[..1], &targets[..1], &Budget::unlimited().start())
            .unwrap();
        let sparse =
            SparseMatching::new(CellSet::from_cells(level.shape(), targets.iter().copied()), bound);
        assert_consistent(&space, sparse.with_pieces_per_action(at_once));
    }
}

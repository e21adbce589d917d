//! The lattices against their definitions in coordinates.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzlekit_grid::{Cell, CellSet, Direction, FloodFill, Floor, Point, Shape};

fn shapes() -> impl Strategy<Value = Shape> {
    prop_oneof![
        (1..24u32, 1..24u32).prop_map(|(w, h)| Shape::square(w, h).unwrap()),
        (1..7u32, 1..7u32).prop_map(|(w, h)| Shape::triangular(w, h).unwrap()),
        (1..5u32, 1..5u32, 1..5u32).prop_map(|(w, h, d)| Shape::cubic(w, h, d).unwrap()),
    ]
}

fn cell_of(shape: Shape, number: u32) -> Cell {
    Cell::new(number % shape.cell_count() as u32)
}

#[test]
fn empty_and_huge_shapes_are_refused() {
    assert_eq!(Shape::square(0, 5), None);
    assert_eq!(Shape::square(999_999, 999_999), None);
    assert_eq!(Shape::cubic(u32::MAX, u32::MAX, 0), None);
    assert!(Shape::square(1 << 15, 1 << 15).is_some());
}

#[test]
fn symmetries_are_counted_right() {
    let count = |shape: Option<Shape>| shape.unwrap().symmetries().count();
    assert_eq!([count(Shape::square(3, 3)), count(Shape::square(3, 2))], [8, 4]);
    assert_eq!([count(Shape::cubic(2, 2, 2)), count(Shape::cubic(2, 2, 3))], [48, 16]);
    assert_eq!([count(Shape::triangular(3, 3)), count(Shape::triangular(3, 2))], [4, 2]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn neighbours_differ_by_the_delta(shape in shapes()) {
        let floor = Floor::new(shape, |_| true);
        for cell in shape.cells() {
            let Point { x, y, z } = shape.point(cell);
            prop_assert_eq!(shape.cell(Point { x, y, z }), Some(cell));
            for way in Direction::ALL {
                let [dx, dy, dz] = way.delta();
                let [x, y, z] = [x as i32 + dx, y as i32 + dy, z as i32 + dz].map(|n| n as u32);
                let next = shape.cell(Point { x, y, z }).filter(|_| shape.directions().contains(&way));
                prop_assert_eq!(shape.neighbor(cell, way), next);
                prop_assert_eq!(floor.step(cell, way), next);
                prop_assert!(next.is_none_or(|next| floor.step(next, way.opposite()) == Some(cell)));
            }
        }
    }

    #[test]
    fn orientations_keep_neighbours_together(shape in shapes()) {
        prop_assert!(shape.orientations().next().unwrap().is_identity());
        for turn in shape.orientations() {
            let map = turn.cell_map();
            prop_assert!(BTreeSet::from_iter(map.clone()).into_iter().eq(shape.cells()));
            for cell in shape.cells() {
                for (way, next) in shape.neighbors(cell) {
                    let image = turn.image().neighbor(map[cell.index()], turn.direction(way));
                    prop_assert_eq!(image, Some(map[next.index()]));
                }
            }
        }
    }

    #[test]
    fn cell_sets_agree_with_tree_sets(shape in shapes(), edits: Vec<(bool, u32)>, others: Vec<u32>) {
        let (mut set, mut plain) = (CellSet::new(shape), BTreeSet::new());
        for (add, number) in edits {
            let cell = cell_of(shape, number);
            if add {
                prop_assert_eq!(set.insert(cell), plain.insert(cell));
            } else {
                prop_assert_eq!(set.remove(cell), plain.remove(&cell));
            }
        }
        prop_assert!(!set.insert(Cell::new(shape.cell_count() as u32)));
        prop_assert_eq!((set.len(), set.is_empty()), (plain.len(), plain.is_empty()));
        let others: BTreeSet<_> = others.iter().map(|&number| cell_of(shape, number)).collect();
        let combined = |operation: fn(&mut CellSet, &CellSet)| {
            let mut result = set.clone();
            operation(&mut result, &CellSet::from_cells(shape, others.clone()));
            result.iter().collect::<BTreeSet<_>>()
        };
        prop_assert_eq!(combined(CellSet::union_with), &plain | &others);
        prop_assert_eq!(combined(CellSet::intersect_with), &plain & &others);
        prop_assert_eq!(combined(CellSet::subtract), &plain - &others);
    }

    #[test]
    fn flood_fill_agrees_with_relaxation(shape in shapes(), walls: Vec<(u32, u8)>, starts: [u32; 2]) {
        let solid = CellSet::from_cells(shape, walls.iter().step_by(8).map(|wall| cell_of(shape, wall.0)));
        let mut floor = Floor::new(shape, |cell| !solid.contains(cell));
        let added = walls.iter().filter(|&&(number, way)| {
            floor.add_thin_wall(cell_of(shape, number), Direction::ALL[usize::from(way % 8)])
        });
        prop_assert_eq!(added.count(), floor.thin_walls().count());

        let mut fill = FloodFill::new();
        for start in starts.map(|number| cell_of(shape, number)) {
            fill.run(&floor, [start], |_| true);
            for cell in shape.cells() {
                let around = floor.steps(cell).filter_map(|(_, next)| fill.distance(next)).min();
                let expected = if cell == start && floor.contains(cell) { Some(0) } else { around.map(|d| d + 1) };
                prop_assert_eq!(fill.distance(cell), expected);
                if let Some(path) = fill.path_to(&floor, cell) {
                    prop_assert_eq!(Some(path.len() as u32), expected);
                    prop_assert_eq!(path.iter().try_fold(start, |at, &way| floor.step(at, way)), Some(cell));
                }
            }
        }
    }
}

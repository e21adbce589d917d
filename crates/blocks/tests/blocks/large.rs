//! Boards on which a position lists only what has changed.

use puzzlekit_blocks::{BoxDistances, Game, Level, LevelBuilder, PushSpace, Puzzle, Rules};
use puzzlekit_grid::{Point, Shape};
use puzzlekit_search::{Bfs, Budget, CancelToken, Domain, Piece, Rng, Search, StopReason};

use crate::support::invariants::check_game;
use crate::support::levels;

fn hall(side: u32, layers: u32) -> (LevelBuilder, Vec<Point>) {
    let shape = Shape::cubic(side + 2, side + 2, layers).unwrap();
    let is_inside = |at: &Point| (1..=side).contains(&at.x) && (1..=side).contains(&at.y);
    (
        LevelBuilder::new(shape),
        shape.cells().map(|cell| shape.point(cell)).filter(is_inside).collect(),
    )
}

/// Dense enough for moves to split regions and to join them.
fn maze(index: usize, rng: &mut Rng) -> Level {
    let (mut builder, mut points) = if index.is_multiple_of(5) { hall(20, 2) } else { hall(29, 1) };
    rng.shuffle(&mut points);
    builder.rules(levels::rules(index, &mut |bound| rng.below(bound))).robot(points[0]);
    for (number, &point) in points[1..points.len() * 3 / 4].iter().enumerate() {
        match number % 12 {
            0 => builder.add_box(point),
            1 if !index.is_multiple_of(4) => builder.target(point),
            _ => builder.floor(point),
        };
    }
    if index % 4 < 2 {
        builder.exit(points[5]);
    }
    builder.build().unwrap()
}

#[test]
fn games_on_large_boards_agree_with_the_plain_rules() {
    let mut rng = Rng::new("mazes", 0);
    for index in 0..18 {
        let level = maze(index, &mut rng);
        check_game(&level, 3, &mut |bound| rng.below(bound));
    }
}

#[test]
fn patches_and_local_checks_agree_with_a_flood_fill() {
    let mut rng = Rng::new("patches", 0);
    for index in 0..36 {
        let level = maze(index, &mut rng);
        let puzzle = Puzzle::new(&level);
        let Ok(space) = PushSpace::new(&puzzle) else { continue };
        let (mut state, mut actions) = (space.start(), Vec::new());
        for _ in 0..150 {
            let region = space.region(&state);
            assert_eq!(space.region_size(&state), region.len());
            assert_eq!(space.state(state.clone().with_robot(region[region.len() - 1])), state);
            assert!(level.exit().is_some() || region.iter().min() == Some(&state.robot()));
            let choices: Vec<_> = space.actions(&state).collect();
            let Some(&action) = choices.get(rng.below(choices.len().max(1))) else { break };
            space.apply(&mut state, action);
            actions.push(action);
        }
        let mut game = Game::new(&level);
        game.replay(&puzzle.plan(&puzzle.start(), &actions).unwrap()).unwrap();
        assert_eq!(space.state(puzzle.position(game.robot(), game.boxes()).unwrap()), state);
    }
}

#[test]
fn a_state_of_a_million_cells_owns_no_heap_memory() {
    let (mut builder, points) = hall(1000, 1);
    for &point in &points {
        builder.floor(point);
        if point.x % 16 == 0 && point.y % 16 == 0 {
            builder.add_box(point).target(point);
        }
    }
    builder.robot(Point::new(1, 1)).add_box(Point::new(900, 900)).target(Point::new(901, 900));
    let level = builder.rules(Rules::PUKOBAN).build().unwrap();
    assert!(level.boxes().len() > 3000);
    let puzzle = Puzzle::new(&level);
    let space = PushSpace::new(&puzzle).unwrap();
    let report = Bfs::new(&space).solve(&space.start(), &Budget::unlimited().with_memory(8 << 20));
    let actions = &report.solution().unwrap().actions;
    assert_eq!(space.heap_bytes(&space.successor(&space.start(), actions[0])), 0);
    assert_eq!(level.verify(&puzzle.plan(&puzzle.start(), actions).unwrap()).unwrap().pushes(), 1);
}

#[test]
fn every_pass_over_a_board_can_be_cancelled() {
    let (mut builder, points) = hall(100, 1);
    points.iter().for_each(|&point| _ = builder.floor(point));
    builder.robot(Point::new(1, 1)).add_box(Point::new(98, 99)).target(Point::new(99, 99));
    let level = builder.build().unwrap();
    let puzzle = Puzzle::new(&level);
    let space = PushSpace::new(&puzzle).unwrap();
    let actions = Vec::from_iter(space.actions(&space.start()).take(1));
    let distances = BoxDistances::new(&level, &level.rules()).unwrap();

    let cancel = CancelToken::new();
    cancel.cancel();
    let meter = &Budget::unlimited().with_cancel(cancel).start();
    let stops = [
        builder.build_within(meter).err(),
        level.verify_within(&"9999(rl)".parse().unwrap(), meter).err(),
        PushSpace::new_within(&puzzle, meter).err(),
        puzzle.plan_within(&puzzle.start(), &actions, meter).err(),
        distances.to_nearest_within(Piece::new(0), level.targets(), meter).err(),
    ];
    assert_eq!(stops, [Some(StopReason::Cancelled); 5]);
}

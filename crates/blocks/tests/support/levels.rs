//! Small levels made from a stream of choices, for property tests and for fuzzing.

use puzzlekit_blocks::{Game, Level, LevelBuilder, Limit, Rules};
use puzzlekit_grid::{Point, Shape};

/// Picks a number below its argument.
pub(crate) type Choose<'a> = &'a mut dyn FnMut(usize) -> usize;

/// The number of families that [`rules`] knows.
pub(crate) const FAMILIES: usize = 6;

/// A rule set of one of the families, with any limits.
pub(crate) fn rules(family: usize, choose: Choose<'_>) -> Rules {
    let mut limit =
        || [Limit::ONE, Limit::ONE, Limit::new(2).unwrap(), Limit::UNLIMITED][choose(4)];
    match family % FAMILIES {
        0 => Rules::Push(limit()),
        1 => Rules::PushPush(limit()),
        2 => Rules::Pull(limit()),
        3 => Rules::ForcedPull(limit()),
        4 => Rules::PullPull(limit()),
        _ => Rules::PushPull(limit(), limit()),
    }
}

/// A level of up to 24 floor cells and three boxes, with any of the features that levels have.
/// Most of them can be solved, since the goal is where a random game ended.
pub(crate) fn level(rules: Rules, choose: Choose<'_>) -> Level {
    let sizes = [[5, 3, 1], [4, 4, 1], [7, 2, 1], [5, 4, 1], [4, 2, 2], [2, 2, 5]];
    let [width, height, layers] = sizes[choose(sizes.len())];
    let shape = Shape::cubic(width + 2, height + 2, layers).unwrap();
    let is_inside = |at: &Point| (1..=width).contains(&at.x) && (1..=height).contains(&at.y);
    let mut free: Vec<Point> =
        shape.cells().map(|cell| shape.point(cell)).filter(is_inside).collect();
    let mut builder = LevelBuilder::new(shape);
    for _ in 0..choose(4) {
        free.swap_remove(choose(free.len()));
    }
    for &point in &free {
        builder.floor(point);
    }
    for _ in 0..choose(3) {
        builder.thin_wall(free[choose(free.len())], shape.directions()[choose(6)]);
    }
    let floor = free.clone();
    builder.rules(rules).robot(free.swap_remove(choose(free.len())));
    for _ in 0..=choose(3) {
        let point = free.swap_remove(choose(free.len()));
        builder.add_box(point);
        if choose(5) == 1 {
            builder.handles(
                point,
                shape.directions().iter().copied().filter(|_| choose(3) > 0).collect(),
            );
        }
    }

    let mut game = Game::new(&builder.clone().exit(floor[0]).build().unwrap());
    for _ in 0..60 {
        let steps: Vec<_> = game.legal_steps().collect();
        if !steps.is_empty() {
            game.play(steps[choose(steps.len())]).unwrap();
        }
    }
    let mut ends: Vec<Point> = game.boxes().map(|(cell, _)| shape.point(cell)).collect();
    let elsewhere = floor[choose(floor.len())];
    let is_spoilt = choose(4) == 1 && !ends.contains(&elsewhere);
    if is_spoilt {
        ends[0] = elsewhere;
    }
    let goal = choose(4);
    for &end in ends.iter().filter(|_| goal != 3) {
        builder.target(end);
    }
    if goal >= 2 {
        builder.exit(if is_spoilt { elsewhere } else { shape.point(game.robot()) });
    }
    builder.build().unwrap()
}

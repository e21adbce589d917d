//! The bound with the goal room, on levels that are made to have one.

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;

use puzzlekit_blocks::{Collection, Level};
use puzzlekit_search::{Budget, Cost, Evaluation, Evaluator, Node, Rng};

use super::model::drawn;
use super::waste::uniform_cost;
use crate::board::{Board, Mode, Position};
use crate::bound::{ConflictBound, MOST_WASTE, goal_room};
use crate::domain::SingleMoves;
use crate::knowledge::{ENDLESS, Knowledge};

const WIDTH: usize = 11;

fn cells(columns: Range<usize>, rows: Range<usize>) -> Vec<usize> {
    rows.flat_map(|y| columns.clone().map(move |x| y * WIDTH + x)).collect()
}

/// A room of 4 by 4 cells with a few walls and the targets close together, and beyond a door or two a yard with the boxes.
fn room_and_yard(seed: u64) -> Option<Level> {
    let rng = &mut Rng::new("goal rooms", seed);
    let (mut floor, mut boxes, count) = (cells(1..5, 1..5), cells(6..9, 2..4), 2 + rng.below(3));
    rng.shuffle(&mut floor);
    rng.shuffle(&mut boxes);
    floor.truncate(10 + rng.below(6));
    let centre = floor[0];
    floor.sort_by_key(|cell| {
        (cell % WIDTH).abs_diff(centre % WIDTH) + (cell / WIDTH).abs_diff(centre / WIDTH)
    });
    floor.extend(
        [2, 1 + rng.below(4)].map(|row| row * WIDTH + 5).into_iter().chain(cells(6..10, 1..5)),
    );
    drawn([WIDTH, 6], &floor, &boxes[..count], &floor[..count], WIDTH + 9)
}

/// Every position that can be solved, with its fewest pushes. Some cannot be reached from the start.
fn solvable_positions(knowledge: &Knowledge<2>) -> Vec<(Position<2>, u64)> {
    let board = Board { live: knowledge.floor().squares(), ..knowledge.tables(Mode::Pull).board };
    let mut found = Vec::from_iter(board.start_positions().into_iter().map(|end| (end, 0)));
    let mut seen = HashSet::<_>::from_iter(found.iter().map(|&(end, _)| end));
    for done in 0.. {
        let Some(&(position, pushes)) = found.get(done) else { break };
        for step in board.steps(&position).iter() {
            let before = board.flooded(&board.macro_move(step).moved(position.boxes));
            found.extend(seen.insert(before).then_some((before, pushes + 1)));
        }
    }
    found
}

/// In how many positions the goal room adds to the bound; `None` if it wastes nothing.
fn check(seed: u64) -> Option<usize> {
    let level = room_and_yard(seed)?;
    let (knowledge, meter) = (&Knowledge::<2>::new(&level).ok()?, &mut Budget::unlimited().start());
    let waste = confirmed_waste(knowledge)?;
    let adds = |&(position, pushes): &(Position<2>, u64)| {
        let [plain, with_room] =
            [ConflictBound::new(), ConflictBound::with_goal_room()].map(|mut bound| {
                let value =
                    bound.evaluate(&SingleMoves::pushes(knowledge), Node::new(&position), meter);
                let Ok(Evaluation::Live(value)) = value else { panic!("level {seed}:\n{level}") };
                value
            });
        assert!(plain.max(with_room) <= Cost::new(pushes), "level {seed}:\n{level}");
        with_room > plain
    };
    (1..ENDLESS)
        .contains(&waste)
        .then(|| solvable_positions(knowledge).into_iter().filter(adds).count())
}

/// The waste of the goal room, which a uniform-cost search must confirm: it has no groups, no conflicts and no table.
fn confirmed_waste<const W: usize>(knowledge: &Knowledge<W>) -> Option<u32> {
    let tables = knowledge.tables(Mode::Push);
    let costs = &tables.potentials()?.costs;
    let room = goal_room(tables, costs, &mut Budget::unlimited().start()).unwrap();
    let board = Board { live: tables.board.live, ..tables.board.reversed() };
    let pulls = costs.reversed(board).ending_on(board.grid.squares() - room.squares);
    for end in board.start_positions().iter().filter(|_| room.waste < MOST_WASTE) {
        let plain = uniform_cost(&pulls, end, room.waste, |all| pulls.stuck_boxes(all));
        assert_eq!(plain, room.waste, "\n{}", knowledge.level());
    }
    Some(room.waste)
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn plain_search_confirms_the_goal_rooms_of_the_newly_settled_levels() {
    let folder = PathBuf::from(std::env::var_os("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA is set"));
    let file = std::fs::read(folder.join("sokoban/xsokoban90.xsb")).unwrap();
    let levels = Collection::from_bytes(&file).unwrap();
    let wastes = [13, 14, 22, 71].map(|number| {
        confirmed_waste(
            &Knowledge::<8>::new(&levels.entries()[number - 1].level().unwrap()).unwrap(),
        )
    });
    assert_eq!(wastes, [12, 4, 2, 2].map(Some));
}

pub(super) fn check_levels(seeds: Range<u64>) {
    let helped = seeds.clone().filter_map(check).filter(|&count| count > 0).count();
    assert!(helped * 200 >= seeds.count(), "the goal room helped in only {helped} levels");
}

#[test]
fn the_goal_room_never_adds_too_much() {
    check_levels(0..3_000);
}

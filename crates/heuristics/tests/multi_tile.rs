//! The multi-tile puzzles and their heuristics, against the audits and a plain search.

use std::collections::{HashMap, VecDeque};

use puzzlekit_grid::Direction::{Down, Left, Right, Up};
use puzzlekit_heuristics::table::{TableBuilder, TableError};
use puzzlekit_heuristics::*;
use puzzlekit_search::*;
use puzzlekit_tiles::*;

const SMALL_GOALS: [&str; 9] = [
    "0",
    "4x1: 1 0 2 3",
    "1x4: 1 2 3 0",
    "12/30",
    "01/23",
    "123/450",
    "102/345",
    "12/03/45",
    "01/23/45",
];

fn parts(goal: &str) -> (Board, AlternatingMultiTile<UpTo16>, TileGoal) {
    let board: Board = goal.parse().unwrap();
    let puzzle = MultiTile::new(SlidingTiles::packed(&board).unwrap());
    let goal = TileGoal::from_puzzle(&puzzle).unwrap();
    (board, AlternatingMultiTile::new(puzzle), goal)
}

fn load(goal: &TileGoal, partitions: &[Partition], threads: Threads) -> TileClasses {
    let plan = TileClassesPlan::new(goal, partitions).unwrap();
    plan.load(&TableBuilder::new().with_threads(threads), &Budget::unlimited()).unwrap()
}

/// A class for each tile, and the partition into those.
fn random_classes(board: &Board, goal: &TileGoal, seed: u64) -> (Vec<usize>, Partition) {
    let (mut rng, cells) = (Rng::new("classes", seed), board.size().cell_count());
    let classes: Vec<usize> = (0..cells).map(|_| rng.below(4)).collect();
    let group = |class| {
        (1..cells)
            .filter(|&tile| classes[tile] == class)
            .map(|tile| Piece::new(tile as u32))
            .collect::<Vec<_>>()
    };
    let partition = Partition::new(goal, (0..3).map(group)).unwrap();
    (classes, partition)
}

#[test]
fn both_heuristics_keep_their_promises_on_every_small_board() {
    audit_every_board(&SMALL_GOALS);
}

#[test]
#[ignore = "takes half a minute"]
fn long_both_heuristics_keep_their_promises_on_eight_and_nine_cells() {
    audit_every_board(&["1230/4567", "12/30/45/67", "123/456/780", "123/405/678"]);
}

fn audit_every_board(goals: &[&str]) {
    let budget = Budget::unlimited();
    for (seed, goal) in (0..).zip(goals) {
        let (board, puzzle, goal) = parts(goal);
        let partitions = [seed, seed + 100].map(|seed| random_classes(&board, &goal, seed).1);
        let (classes, crossings) = (load(&goal, &partitions, Threads::ONE), Crossings::new(&goal));
        let (plain, starts) = (puzzle.unrestricted(), [puzzle.state(&board).unwrap()]);
        let plain_starts = [plain.single_tile().state(&board).unwrap()];
        let found = [
            audit(&puzzle, &classes, &starts, &budget).found,
            audit(&puzzle, &crossings, &starts, &budget).found,
            audit(plain, &classes, &plain_starts, &budget).found,
        ];
        assert_eq!(found, [Guarantee::Consistent; 3], "{board}");
        let loose = audit(plain, &crossings, &plain_starts, &budget);
        assert!(loose.passed() && loose.declared == Guarantee::Admissible, "{board}");
    }
}

#[test]
fn the_rules_and_updates_hold_at_any_size_and_in_every_mirror() {
    let budget = Budget::unlimited();
    for goal in [
        "123/405/678",
        "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0",
        "8x2: 1 2 3 4 5 6 7 8 9 10 11 0 12 13 14 15",
    ] {
        let (board, puzzle, goal) = parts(goal);
        let groups = [[1, 2].map(Piece::new), [3, 7].map(Piece::new)];
        let classes = load(&goal, &[Partition::new(&goal, groups).unwrap()], Threads::ONE);
        let (crossings, plain) = (Crossings::new(&goal), puzzle.unrestricted());
        let audit = DomainAudit::new(&puzzle).placement().heuristic(&classes).heuristic(&crossings);
        let report = audit
            .with_samples(200)
            .with_search_nodes(100)
            .run(&[puzzle.state(&board).unwrap()], &budget);
        assert!(report.passed(), "{report:?}");
        let audit = DomainAudit::new(plain).placement().reversible().ranked().heuristic(&classes);
        let start = plain.single_tile().state(&board).unwrap();
        let report = audit.with_samples(200).with_search_nodes(100).run(&[start], &budget);
        assert!(report.passed(), "{report:?}");
    }
}

#[test]
fn a_move_is_its_steps_in_every_storage() {
    fn walk<S: Storage>(size: &str) {
        let mut board = NamedGoal::Snail.board(size.parse().unwrap());
        let puzzle = MultiTile::new(SlidingTiles::<S>::packed(&board).unwrap());
        let (mut state, mut rng) = (puzzle.single_tile().state(&board).unwrap(), Rng::new(size, 0));
        for _ in 0..200 {
            let slides: Vec<_> = puzzle.actions(&state).collect();
            assert_eq!(slides.len(), board.size().width() + board.size().height() - 2);
            let slide = slides[rng.below(slides.len())];
            puzzle.apply(&mut state, slide);
            board.play(&slide.steps().collect::<Vec<_>>()).unwrap();
            assert_eq!(puzzle.single_tile().state(&board).unwrap(), state);
        }
    }
    ["4x4", "8x2", "2x8", "16x1", "1x16", "5x3"].into_iter().for_each(walk::<UpTo16>);
    walk::<UpTo30>("6x5");
    walk::<AnySize>("7x9");
}

/// The multi-tile moves from each board to `goal` if tiles are known only by their `classes`.
fn class_distances(goal: &Board, classes: &[usize]) -> HashMap<Vec<usize>, (Board, u64)> {
    let seen_as = |board: &Board| {
        board
            .numbers()
            .map(|tile| if tile == 0 { 4 } else { classes[tile as usize] })
            .collect::<Vec<_>>()
    };
    let mut distances = HashMap::from([(seen_as(goal), (goal.clone(), 0))]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, moves)) = queue.pop_front() {
        for direction in [Up, Left, Right, Down] {
            let mut next = board.clone();
            while next.slide(direction).is_some() {
                distances.entry(seen_as(&next)).or_insert_with(|| {
                    queue.push_back((next.clone(), moves + 1));
                    (next.clone(), moves + 1)
                });
            }
        }
    }
    distances
}

#[test]
fn a_table_has_the_true_distances_of_its_classes() {
    // No mirror keeps the blank of these in place. Beyond nine cells, an order has two halves.
    let goals = ["1230/4567", "5x2: 1 2 3 4 5 6 7 8 0 9"];
    for (seed, goal) in (0..).zip(goals) {
        let (board, puzzle, goal) = parts(goal);
        let (classes, partition) = random_classes(&board, &goal, seed);
        let tables = load(&goal, &[partition], Threads::at_most(seed as usize + 1));
        for (board, moves) in class_distances(&board, &classes).into_values() {
            assert_eq!(
                tables.estimate(&puzzle, &puzzle.state(&board).unwrap()),
                Cost::new(moves),
                "{board}"
            );
        }
    }
}

#[test]
fn explanations_add_up_and_single_step_heuristics_promise_nothing() {
    let (board, puzzle, goal) = parts("123/456/780");
    let partitions = TileClassesPlan::partitions(&goal, &[3, 3, 2]).unwrap();
    assert_eq!(TileClassesPlan::new(&goal, &partitions[..2]).unwrap().specs().len(), 1);
    let (classes, crossings) = (load(&goal, &partitions, Threads::ONE), Crossings::new(&goal));
    for stream in 0..50 {
        let state =
            puzzle.state(&Board::scramble(&board, &mut Rng::new("explain", stream))).unwrap();
        assert_eq!(classes.explain(&puzzle, &state).estimate(), classes.estimate(&puzzle, &state));
        assert_eq!(
            crossings.explain(&puzzle, &state).estimate(),
            crossings.estimate(&puzzle, &state)
        );
    }
    assert_eq!(Heuristic::<MultiTile>::guarantee(&LinearConflict::new(&goal)), Guarantee::None);
    assert_eq!(
        Heuristic::<AlternatingMultiTile>::guarantee(&Manhattan::new(&goal)),
        Guarantee::None
    );
    assert_eq!(
        Heuristic::<WeightedTiles>::guarantee(&Max::new(classes, crossings)),
        Guarantee::None
    );
}

#[test]
fn tables_that_cannot_be_made_are_refused() {
    let refusal = |size: &str, partitions: &[&[&[u32]]]| {
        let goal = TileGoal::from_puzzle(&SlidingTiles::new(
            &NamedGoal::Last.board(size.parse().unwrap()),
        ))
        .unwrap();
        let partition = |groups: &&[&[u32]]| {
            Partition::new(&goal, groups.iter().map(|group| group.iter().copied().map(Piece::new)))
                .unwrap()
        };
        match TileClassesPlan::new(&goal, &partitions.iter().map(partition).collect::<Vec<_>>()) {
            Err(TableError::Unsupported(why)) => why,
            other => panic!("{other:?}"),
        }
    };
    assert!(refusal("6x3", &[&[&[1]]]).contains("16 cells"));
    assert!(refusal("3x3", &[&[&[1], &[2], &[3], &[4]]]).contains("4 classes"));
    assert!(refusal("4x2", &[&[&[1]], &[&[2]], &[&[3]], &[&[4]], &[&[5]]]).contains("4 tables"));
}

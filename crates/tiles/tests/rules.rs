//! The rules, the parity test, scrambles and the automaton, each on whole small spaces.

use std::collections::{HashMap, HashSet};

use puzzlekit_search::*;
use puzzlekit_tiles::*;

const SMALL_SIZES: [&str; 9] = ["1x1", "4x1", "1x5", "2x2", "3x2", "2x3", "4x2", "2x4", "3x3"];

fn goals(sizes: &[&str]) -> Vec<Board> {
    sizes
        .iter()
        .flat_map(|size| NamedGoal::ALL.iter().map(|goal| goal.board(size.parse().unwrap())))
        .collect()
}

#[test]
fn parity_agrees_with_reachability_on_every_board() {
    for goal in goals(&SMALL_SIZES) {
        let puzzle = SlidingTiles::<UpTo16>::packed(&goal).unwrap();
        let distances = Distances::to_goals(&puzzle, &Budget::unlimited()).unwrap();
        for rank in 0..puzzle.rank_count().unwrap() {
            let state = puzzle.unrank(rank);
            assert_eq!(puzzle.rank(&state), rank);
            assert_eq!(puzzle.board(&state).can_reach(&goal), distances.get(&state).is_finite());
        }
    }
}

fn assert_plays_like_a_board<S: Storage>(size: &str) {
    let goal = NamedGoal::Snail.board(size.parse().unwrap());
    let puzzle = SlidingTiles::<S>::packed(&goal).unwrap();
    let (mut board, mut state, mut rng) =
        (goal.clone(), puzzle.state(&goal).unwrap(), Rng::new(size, 0));
    for _ in 0..2000 {
        let slides: Vec<_> = puzzle.actions(&state).collect();
        assert!(
            slides.iter().map(|slide| slide.direction()).eq(board
                .size()
                .shape()
                .neighbors(board.blank())
                .map(|(way, _)| way))
        );
        let (slide, before, blank) =
            (slides[rng.below(slides.len())], state.clone(), board.blank());
        let piece = board.slide(slide.direction()).unwrap();
        assert!(puzzle.shifts(&state, slide).eq([Shift { piece, from: board.blank(), to: blank }]));

        puzzle.apply(&mut state, slide);
        assert_eq!((puzzle.board(&state), puzzle.is_goal(&state)), (board.clone(), board == goal));
        let onward =
            puzzle.actions(&state).filter(|&next| puzzle.successor(&state, next) != before);
        assert!(puzzle.actions_after(&state, slide).eq(onward));
        assert!(puzzle.actions_into(&state).any(|way_in| way_in == slide));
        assert_eq!(Backward::new(&puzzle).successor(&state, slide), before);
    }
}

#[test]
fn every_packing_plays_like_a_board() {
    ["2x2", "4x4", "8x2"].into_iter().for_each(assert_plays_like_a_board::<UpTo16>);
    ["5x5", "5x6"].into_iter().for_each(assert_plays_like_a_board::<UpTo30>);
    ["3x1", "17x19"].into_iter().for_each(assert_plays_like_a_board::<AnySize>);
    assert!(SlidingTiles::<UpTo16>::packed(&goals(&["6x3"])[0]).is_err());
}

#[test]
fn scrambles_are_uniform_solvable_and_fixed_for_ever() {
    for (size, boards) in [("3x2", 360), ("2x2", 12), ("1x4", 4)] {
        let goal = NamedGoal::Snail.board(size.parse().unwrap());
        let mut counts = HashMap::new();
        for stream in 0..boards * 200 {
            *counts.entry(Board::scramble(&goal, &mut Rng::new("uniform", stream))).or_insert(0) +=
                1;
        }
        assert_eq!(counts.len() as u64, boards);
        assert!(
            counts
                .iter()
                .all(|(board, count)| board.can_reach(&goal) && (140..260).contains(count))
        );
    }
    let board = Board::scramble(&goals(&["4x4"])[0], &mut Rng::new("golden", 0));
    assert_eq!(board.to_string(), "6 8 12 5 / 4 7 9 14 / 11 2 1 0 / 10 13 15 3");
}

/// The boards at each depth of the pruned tree from `start` that were at no earlier depth.
fn pruned_layers(
    puzzle: &SlidingTiles<UpTo16>,
    automaton: &MoveAutomaton,
    start: TileState<UpTo16>,
    depths: usize,
) -> Vec<u64> {
    let mut seen = HashSet::from([start.clone()]);
    let mut layer = vec![(automaton.start(&start), start)];
    let mut sizes = vec![1];
    while sizes.len() < depths {
        let children = layer.iter().flat_map(|(history, state)| {
            let next = |slide| Pruner::<SlidingTiles<UpTo16>>::next(automaton, *history, slide);
            puzzle
                .actions(state)
                .filter_map(move |slide| Some((next(slide)?, puzzle.successor(state, slide))))
        });
        // Only the first path to each board is followed, which is the one that must survive.
        layer = children.filter(|(_, state)| seen.insert(state.clone())).collect();
        sizes.push(layer.len() as u64);
    }
    sizes
}

/// Labels do not matter, so one board for each cell of the blank stands for all.
#[test]
fn the_automaton_keeps_every_distance_from_every_start() {
    let budget = Budget::unlimited();
    let foreign = MoveAutomaton::learn("5x5".parse().unwrap(), 100_000, &budget).unwrap();
    for (size, nodes) in SMALL_SIZES
        .map(|size| (size, u64::MAX))
        .into_iter()
        .chain([("4x4", 30_000), ("5x3", 30_000)])
    {
        let size: Size = size.parse().unwrap();
        let own = MoveAutomaton::learn(size, 100_000, &budget).unwrap();
        let puzzle = SlidingTiles::<UpTo16>::packed(&NamedGoal::First.board(size)).unwrap();
        for blank in 0..size.cell_count() {
            let mut numbers: Vec<u32> = (0..size.cell_count() as u32).collect();
            numbers.swap(0, blank);
            let start = puzzle.state(&Board::new(size, numbers).unwrap()).unwrap();
            let depths = Bfs::new(&puzzle)
                .explore(std::slice::from_ref(&start), &budget.clone().with_nodes(nodes))
                .depths;
            for automaton in [&own, &foreign] {
                assert_eq!(
                    pruned_layers(&puzzle, automaton, start.clone(), depths.len()),
                    depths,
                    "{size} from {blank}"
                );
            }
        }
    }
    assert!(foreign.state_count() > 1000);
}

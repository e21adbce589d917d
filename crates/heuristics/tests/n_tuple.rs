//! The n-tuple network: its updates against its sum from nothing, its symmetry, and its fit.

use puzzlekit_grid::Cell;
use puzzlekit_heuristics::{NTupleFitter, NTupleNetwork, NTupleWeights, TileGoal, WeightsError};
use puzzlekit_search::{Beam, Budget, Cost, Heuristic, Placement, Rng, Search};
use puzzlekit_tiles::{Board, MultiTile, NamedGoal, Size, SlidingTiles};

fn network(goal: &Board, weights: &NTupleWeights) -> NTupleNetwork {
    NTupleNetwork::new(&TileGoal::from_puzzle(&SlidingTiles::new(goal)).unwrap(), weights)
}

/// No weight is zero or like another, and many boards score below the goal.
fn random_weights(rng: &mut Rng) -> NTupleWeights {
    let text = NTupleWeights::unfitted().to_string();
    let (heading, zeros) = text.split_once('\n').unwrap();
    let numbers = zeros.split_whitespace().map(|_| format!("{} ", rng.below(16_000) as i32 - 8000));
    format!("{heading}\r\n{}", numbers.collect::<String>()).parse().unwrap()
}

fn walk<D: Placement<Cell = Cell>>(
    puzzle: &D,
    network: &NTupleNetwork,
    mut state: D::State,
    rng: &mut Rng,
) {
    let mut memo = network.init(puzzle, &state);
    for _ in 0..60 {
        let actions: Vec<_> = puzzle.actions(&state).collect();
        let action = actions[rng.below(actions.len())];
        let child = puzzle.successor(&state, action);
        let (expected, mut previewed) = (network.init(puzzle, &child), memo.clone());
        let estimate = network.preview(puzzle, &memo, &state, action).unwrap();
        assert_eq!(estimate, network.estimate(puzzle, &child));
        network.update_previewed(puzzle, &mut previewed, &state, action, &child, estimate);
        network.update(puzzle, &mut memo, &state, action, &child);
        assert!(memo == expected && previewed == expected);
        state = child;
    }
}

#[test]
fn updates_and_previews_agree_with_the_sum_from_nothing() {
    let mut rng = Rng::new("n-tuple", 0);
    let weights = random_weights(&mut rng);
    for size in ["2x1", "1x5", "2x2", "5x2", "2x6", "4x4", "7x5", "18x17"] {
        let goal = Board::scramble(&NamedGoal::Last.board(size.parse().unwrap()), &mut rng);
        let (tiles, network) = (SlidingTiles::new(&goal), network(&goal, &weights));
        assert_eq!(network.estimate(&tiles, &tiles.state(&goal).unwrap()), Cost::ZERO);
        for board in [Board::scramble(&goal, &mut rng), goal] {
            let start = tiles.state(&board).unwrap();
            walk(&tiles, &network, start.clone(), &mut rng);
            walk(&MultiTile::new(tiles.clone()), &network, start, &mut rng);
        }
    }
}

#[test]
fn turning_or_reflecting_the_board_with_its_goal_changes_nothing() {
    let (mut rng, weights) = (Rng::new("symmetry", 0), NTupleWeights::single_tile());
    let goal = Board::scramble(&NamedGoal::Last.board("7x4".parse().unwrap()), &mut rng);
    let mut boards = [Board::scramble(&goal, &mut rng), goal];
    let estimate = |[board, goal]: &[Board; 2]| {
        let tiles = SlidingTiles::new(goal);
        network(goal, &weights).estimate(&tiles, &tiles.state(board).unwrap())
    };
    let expected = estimate(&boards);
    for step in 0..8 {
        boards = boards.map(|board| {
            let (width, height, numbers) =
                (board.size().width(), board.size().height(), Vec::from_iter(board.numbers()));
            let transposed =
                (0..numbers.len()).map(|cell| numbers[cell % height * width + cell / height]);
            match step % 2 {
                0 => Board::new(Size::new(height, width).unwrap(), transposed),
                _ => Board::new(board.size(), numbers.chunks(width).rev().flatten().copied()),
            }
            .unwrap()
        });
        assert_eq!(estimate(&boards), expected);
    }
}

#[test]
fn a_short_fit_beats_none_and_ours_beats_that() {
    let (goal, mut rng) = (NamedGoal::Last.board("4x4".parse().unwrap()), Rng::new("fit", 0));
    let tiles = SlidingTiles::new(&goal);
    let mut start = || tiles.state(&Board::scramble(&goal, &mut rng)).unwrap();
    let mut fitter = NTupleFitter::new(&NTupleWeights::unfitted(), 32);
    for _ in 0..60 {
        fitter.learn(&tiles, &TileGoal::from_puzzle(&tiles).unwrap(), &start(), 0.005);
    }
    let starts: Vec<_> = (0..20).map(|_| start()).collect();
    let [unfitted, fitted, ours] =
        [NTupleWeights::unfitted(), fitter.weights(), NTupleWeights::single_tile()].map(
            |weights| {
                let (network, budget) =
                    (network(&goal, &weights), Budget::unlimited().with_nodes(16 * 200));
                let moves = |start| {
                    Beam::new(&tiles, &network, 16)
                        .solve(start, &budget)
                        .solution()
                        .map_or(200, |found| found.cost.get())
                };
                starts.iter().map(moves).sum::<u64>()
            },
        );
    assert!(ours < fitted && fitted < unfitted, "{ours} {fitted} {unfitted}");
}

#[test]
fn faulty_weights_are_refused_with_their_line() {
    let text = NTupleWeights::multi_tile().to_string();
    let count = text.lines().skip(1).flat_map(str::split_whitespace).count();
    let parse = |text: &str| text.parse::<NTupleWeights>().err();
    assert_eq!(parse(&format!("\u{feff}{text}\n")), None);
    assert_eq!(parse(&text.replace("weights 1", "weights 2")), Some(WeightsError::Heading));
    assert_eq!(parse(&format!("{text}0")), Some(WeightsError::Count(count + 1)));
    for word in ["9000", "0.5", "x"] {
        assert_eq!(
            parse(&text.replacen('\n', &format!("\n\n{word} "), 1)),
            Some(WeightsError::Number(3))
        );
    }
}

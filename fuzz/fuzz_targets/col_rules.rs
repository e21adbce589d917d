//! Any bytes are read without a panic, and every board prints and reads as itself. Its legal moves
//! are those that leave a legal board, they can be taken back, and the solver agrees with minimax.

#![no_main]

use puzzlekit_col::{Board, Player, Solver, Spot, read_boards};
use puzzlekit_search::Budget;

const MOST_PLAYED_CELLS: usize = 100;
const MOST_MINIMAX_MOVES: usize = 10;

fn wins(board: &mut Board, mover: Player) -> bool {
    board.moves(mover).collect::<Vec<_>>().into_iter().any(|point| {
        board.play(mover, point).unwrap();
        let is_refuted = wins(board, mover.opponent());
        assert_eq!(board.undo(), Some((mover, point)));
        !is_refuted
    })
}

fn play(start: &Board, choices: &[u8]) {
    let (mut board, shape) = (start.clone(), start.shape());
    for &choice in choices {
        let player = Player::BOTH[usize::from(choice & 1)];
        let cell = shape.cells().cycle().nth(usize::from(choice >> 1)).unwrap();
        let point = shape.point(cell);
        let spot = |at| if at == point { Spot::Stone(player) } else { board.spot(at) };
        let drawn = Board::from_fn(shape, spot).ok().filter(|_| board.spot(point) == Spot::Empty);
        assert_eq!(board.moves(player).any(|legal| legal == point), drawn.is_some());
        assert_eq!(board.play(player, point).ok().map(|()| &board), drawn.as_ref());
    }
    if Player::BOTH.map(|player| board.moves(player).count()).iter().sum::<usize>()
        <= MOST_MINIMAX_MOVES
    {
        solve(&mut board);
    }
    while board.undo().is_some() {}
    assert_eq!(&board, start);
}

fn solve(board: &mut Board) {
    let (position, budget) = (board.position().clone(), Budget::unlimited());
    let mut solver = Solver::new(&position);
    let value = solver.value(&budget).result.unwrap();
    assert_eq!(value.to_string().parse(), Ok(value));
    for starter in Player::BOTH {
        let winner = if wins(board, starter) { starter } else { starter.opponent() };
        assert_eq!(value.outcome().winner(starter), winner);
        assert_eq!(Solver::new(&position).winner(starter, &budget).result, Ok(winner));
        let best = solver.best_moves(starter, &budget).result.unwrap();
        assert_eq!(best.is_some(), board.moves(starter).next().is_some());
        for vertex in best.into_iter().flat_map(|best| best.vertices) {
            board.play(starter, board.point(vertex)).unwrap();
            assert_eq!(wins(board, starter.opponent()), winner != starter);
            board.undo();
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for entry in read_boards(data) {
        match entry.board {
            Ok(board) => {
                assert_eq!(board.to_string().parse::<Board>().as_ref(), Ok(&board));
                if board.shape().cell_count() <= MOST_PLAYED_CELLS {
                    // The text doubles as the moves, so a title can steer the game.
                    play(&board, &[]);
                    play(&board, &data[data.len().saturating_sub(24)..]);
                }
            }
            Err(error) => {
                assert!(
                    (entry.place.line..=data.len()).contains(&error.place.line)
                        && error.place.column >= 1
                )
            }
        }
    }
});

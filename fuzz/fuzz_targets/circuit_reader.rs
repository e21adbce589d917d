//! Any bytes are read without a panic. A sample of the circuits become boards that can arise in
//! play, and Blue wins the board of a small formula exactly if Blue wins its game.

#![no_main]

#[path = "support/sample.rs"]
mod sample;

use puzzlekit_col::{Player, Solver};
use puzzlekit_reductions::{Circuit, Cnf, ColReduction, Place, ReadError};
use puzzlekit_search::Budget;
use sample::is_sampled;

/// Longer texts can make boards that take seconds.
const MOST_DRAWN_BYTES: usize = 200;
const MOST_VARIABLES: usize = 6;

/// Whether Blue gets a variable of every clause; the sets are bit masks.
fn blue_wins(clauses: &[u32], free: u32, blue: u32, mover: Player) -> bool {
    let mut picks = (0..MOST_VARIABLES).map(|index| 1 << index).filter(|bit| free & bit != 0);
    match mover {
        _ if free == 0 => clauses.iter().all(|clause| clause & blue != 0),
        Player::Blue => picks.any(|bit| blue_wins(clauses, free ^ bit, blue | bit, Player::Red)),
        Player::Red => picks.all(|bit| blue_wins(clauses, free ^ bit, blue, Player::Blue)),
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let circuit = match Circuit::from_bytes(data) {
        Ok(circuit) if data.len() <= MOST_DRAWN_BYTES && is_sampled(data, 32) => circuit,
        Err(ReadError { place: Place { line, column, .. }, .. }) => {
            return assert!(
                [line, column].iter().all(|place| (1..=data.len() + 1).contains(place))
            );
        }
        _ => return,
    };
    let Ok(reduction) = ColReduction::new(&circuit, &Budget::unlimited().with_memory(100_000))
    else {
        return;
    };
    let drawn = reduction.board().to_string();
    assert_eq!(drawn.matches('B').count(), drawn.matches('R').count());
    assert!(!drawn.contains('#'));

    let Ok(cnf) = Cnf::from_bytes(data) else { return };
    if cnf.clauses().flatten().all(|literal| literal.variable().index() < MOST_VARIABLES) {
        let masks = cnf
            .clauses()
            .map(|clause| clause.iter().fold(0, |set, l| set | 1 << l.variable().index()));
        let expected =
            blue_wins(&masks.collect::<Vec<_>>(), (1 << MOST_VARIABLES) - 1, 0, Player::Blue);
        let found = Solver::new(reduction.board().position())
            .winner(Player::Blue, &Budget::unlimited().with_nodes(20_000));
        assert!(found.result.ok().is_none_or(|winner| (winner == Player::Blue) == expected));
    }
});

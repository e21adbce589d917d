//! The multi-tile solver on whole state spaces. These need no files, but take minutes.

#![cfg(feature = "tiles")]

#[path = "support/multi_tile.rs"]
mod support;

use puzzlekit_tiles::NamedGoal;

#[test]
#[ignore = "takes minutes"]
fn long_every_board_of_eight_to_ten_cells_is_solved_in_the_fewest_moves() {
    support::sizes(8..=10)
        .for_each(|size| support::check_every_board(&NamedGoal::Last.board(size)));
    // The blank in the middle has the most mirrors.
    support::check_every_board(&NamedGoal::Snail.board("3x3".parse().unwrap()));
}

//! No position that a plain search solves is called dead, and the engine finds the same optimum.

#![no_main]

use libfuzzer_sys::fuzz_target;
use puzzlekit_blocks::{Game, Level, Optimize, PushSpace, Puzzle};
use puzzlekit_search::{Bfs, Budget, Outcome, Search};
use puzzlekit_sokoban::{Deadlocks, Solver};

const SIDE: usize = 6;

/// A room whose walls are the bits of `rows`, with the robot on the first of `places`, and boxes and
/// targets on the others in turn.
fn level(rows: [u8; SIDE], places: &[u8]) -> Option<Level> {
    let mut cells = [[b'#'; SIDE + 2]; SIDE + 2];
    for (y, x) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (y, x))) {
        cells[y + 1][x + 1] = if rows[y] >> x & 1 == 1 { b'#' } else { b'-' };
    }
    for (&place, piece) in places.iter().zip(b"@$.$.$.$.") {
        let cell = &mut cells[1 + usize::from(place) / SIDE % SIDE][1 + usize::from(place) % SIDE];
        *cell = match (*cell, *piece) {
            (b'$', b'.') | (b'.', b'$') => b'*',
            (b'@', b'.') => b'+',
            (_, piece) => piece,
        };
    }
    String::from_utf8(cells.map(Vec::from).join(&b'\n')).ok()?.parse().ok()
}

fuzz_target!(|input: ([u8; SIDE], Vec<u8>, Vec<u8>)| {
    let (rows, places, choices) = input;
    let Some(level) = level(rows, &places) else { return };
    let Ok(mut deadlocks) = Deadlocks::new(&level) else { return };
    let mut game = Game::new(&level);
    // What is learnt along the way must not mislead the last query.
    for choice in choices.into_iter().take(64) {
        deadlocks.check_game(&game).unwrap();
        let steps: Vec<_> = game.legal_steps().collect();
        let Some(&step) = steps.get(usize::from(choice) % steps.len().max(1)) else { break };
        game.play(step).unwrap();
    }
    let (level, budget) = (game.to_level(), Budget::unlimited());
    let puzzle = Puzzle::new(&level);
    let space = PushSpace::new(&puzzle).unwrap();
    let plain = Bfs::new(&space).solve(&space.start(), &budget);
    assert!(deadlocks.check_game(&game).unwrap().is_none() || plain.outcome == Outcome::Unsolvable);
    let report = Solver::new(&level).unwrap().with_optimize(Optimize::Pushes).solve(&budget);
    assert_eq!(report.solution().map(|found| found.cost), plain.solution().map(|found| found.cost));
});

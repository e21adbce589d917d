//! Fits the weights that the n-tuple network comes with, and prints them.
//!
//! ```text
//! cargo run --release -p puzzlekit-heuristics --example fit -- single-tile 20000 > single-tile.txt
//! ```

use std::error::Error;

use puzzlekit_heuristics::{NTupleFitter, NTupleWeights, TileGoal};
use puzzlekit_search::Rng;
use puzzlekit_tiles::{AlternatingMultiTile, Board, MultiTile, NamedGoal, Size, SlidingTiles};

/// The sides of the square boards, in turn. One board in four has any shape and goal instead.
const SIDES: [usize; 9] = [5, 7, 6, 8, 7, 5, 6, 7, 9];
const LONGEST_SIDE: usize = 10;
const WIDTH: usize = 192;
const RATE: f32 = 0.01;
/// The boards over which the rate rises at first.
const WARM_UP: f32 = 50.0;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let (is_multi_tile, boards): (bool, usize) = match args.as_slice() {
        [metric, boards] if metric == "single-tile" => (false, boards.parse()?),
        [metric, boards] if metric == "multi-tile" => (true, boards.parse()?),
        _ => return Err("usage: fit single-tile|multi-tile BOARDS".into()),
    };
    let (mut fitter, mut rng) =
        (NTupleFitter::new(&NTupleWeights::unfitted(), WIDTH), Rng::new("fit", 0));
    let mut stuck = 0;
    for done in 0..boards {
        let goal = if done % 4 == 3 {
            let [width, height] = [(); 2].map(|()| 2 + rng.below(LONGEST_SIDE - 1));
            Board::scramble(&NamedGoal::Last.board(Size::new(width, height)?), &mut rng)
        } else {
            let side = SIDES[done % SIDES.len()];
            NamedGoal::Last.board(Size::new(side, side)?)
        };
        let (board, tiles) = (Board::scramble(&goal, &mut rng), SlidingTiles::new(&goal));
        let homes = TileGoal::from_puzzle(&tiles)?;
        let rate = RATE * (1.0 - done as f32 / boards as f32) * (done as f32 / WARM_UP).min(1.0);
        let cost = if is_multi_tile {
            let puzzle = AlternatingMultiTile::new(MultiTile::new(tiles));
            fitter.learn(&puzzle, &homes, &puzzle.state(&board)?, rate)
        } else {
            fitter.learn(&tiles, &homes, &tiles.state(&board)?, rate)
        };
        stuck += usize::from(cost.is_none());
        if done % 1000 == 999 {
            eprintln!(
                "{} boards; stuck on {} of the last 1000",
                done + 1,
                std::mem::take(&mut stuck)
            );
        }
    }
    print!("{}", fitter.weights());
    Ok(())
}

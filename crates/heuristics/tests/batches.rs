//! Pattern tables give the same search in batches as they do one child at a time.

use puzzlekit_heuristics::table::TableBuilder;
use puzzlekit_heuristics::{Partition, TileGoal, TilePatterns, TilePatternsMemo};
use puzzlekit_search::{Batch, Budget, Cost, Guarantee, Heuristic, IdaStar, Rng, Search};
use puzzlekit_tiles::{Board, NamedGoal, SlidingTiles, TileState};

/// Tables that ask for batches however small they are, and check each child of those.
struct Checked<'a>(&'a TilePatterns);

impl Heuristic<SlidingTiles> for Checked<'_> {
    type Memo = TilePatternsMemo;

    fn init(&self, puzzle: &SlidingTiles, state: &TileState) -> TilePatternsMemo {
        self.0.init(puzzle, state)
    }
    fn value(&self, memo: &TilePatternsMemo) -> Cost {
        Heuristic::<SlidingTiles>::value(self.0, memo)
    }
    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
    fn update_batch(
        &self,
        puzzle: &SlidingTiles,
        batch: Batch<'_, SlidingTiles, TilePatternsMemo>,
    ) {
        for (state, memo) in batch.parents.iter().zip(batch.parent_memos) {
            assert_eq!(self.value(memo), self.0.estimate(puzzle, state));
        }
        self.0.update_batch(puzzle, batch);
    }
    fn prefetches(&self) -> bool {
        true
    }
}

#[test]
fn solutions_and_counts_are_the_same() {
    let (budget, mut rng, mut expanded) = (Budget::unlimited(), Rng::new("batches", 0), 0);
    for (size, named, groupings) in [
        ("3x3", NamedGoal::Last, &[&[4, 4][..], &[3, 3, 2], &[1; 8]][..]),
        ("3x3", NamedGoal::Snail, &[&[3, 3, 2], &[5, 3]]),
        ("4x2", NamedGoal::First, &[&[3, 4]]),
        ("3x3", NamedGoal::First, &[]),
    ] {
        let goal = named.board(size.parse().unwrap());
        let puzzle = SlidingTiles::new(&goal);
        let homes = TileGoal::from_puzzle(&puzzle).unwrap();
        let partitions: Vec<_> =
            groupings.iter().map(|sizes| Partition::from_sizes(&homes, sizes).unwrap()).collect();
        let plan = match partitions.as_slice() {
            [] => TilePatterns::fringe(&homes, &budget),
            partitions => TilePatterns::additive(&homes, partitions, &budget),
        };
        let tables = plan.unwrap().load(&TableBuilder::new(), &budget).unwrap();
        for _ in 0..6 {
            let start = puzzle.state(&Board::scramble(&goal, &mut rng)).unwrap();
            let [plain, batched] = [
                IdaStar::new(&puzzle, &tables).solve(&start, &budget),
                IdaStar::new(&puzzle, &Checked(&tables)).solve(&start, &budget),
            ]
            .map(|report| (report.outcome, report.stats.expanded, report.stats.generated));
            assert_eq!(batched, plain, "{size} {groupings:?}");
            expanded += plain.1;
        }
    }
    assert!(expanded > 2000, "{expanded}");
}

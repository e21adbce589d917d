//! The tile heuristics against whole spaces, published values, and their definitions.

use std::collections::{HashMap, VecDeque};

use puzzlekit_grid::Cell;
use puzzlekit_heuristics::table::TableBuilder;
use puzzlekit_heuristics::*;
use puzzlekit_search::*;
use puzzlekit_tiles::*;

type Puzzle = SlidingTiles<UpTo16>;
type State = TileState<UpTo16>;

fn setup<S: Storage>(size: &str, goal: NamedGoal) -> (SlidingTiles<S>, TileGoal) {
    let board = goal.board(size.parse().unwrap());
    let puzzle = SlidingTiles::packed(&board).unwrap();
    let goal = TileGoal::from_puzzle(&puzzle).unwrap();
    (puzzle, goal)
}

fn load(plan: Result<TilePatternsPlan, table::TableError>) -> TilePatterns {
    plan.unwrap().load(&TableBuilder::new(), &Budget::unlimited()).unwrap()
}

fn additive(goal: &TileGoal, sizes: &[usize]) -> TilePatterns {
    load(TilePatterns::additive(
        goal,
        &[Partition::from_sizes(goal, sizes).unwrap()],
        &Budget::unlimited(),
    ))
}

fn walking(goal: &TileGoal) -> WalkingDistance {
    WalkingDistance::new(goal, &TableBuilder::new(), &Budget::unlimited()).unwrap()
}

fn check(puzzle: &Puzzle, heuristic: &impl Heuristic<Puzzle>) -> Audit<State, Slide> {
    audit(puzzle, heuristic, &puzzle.goal_states().collect::<Vec<_>>(), &Budget::unlimited())
}

fn audit_all(size: &str, goal: NamedGoal, states: usize) {
    let (puzzle, goal) = setup::<UpTo16>(size, goal);
    let cells = puzzle.size().cell_count();
    let fringe =
        Max::new(Manhattan::new(&goal), load(TilePatterns::fringe(&goal, &Budget::unlimited())));
    let audits = [
        check(&puzzle, &Misplaced::new(&goal)),
        check(&puzzle, &Gaschnig::new(&goal)),
        check(&puzzle, &Manhattan::new(&goal)),
        check(&puzzle, &LinearConflict::new(&goal)),
        check(&puzzle, &walking(&goal)),
        check(&puzzle, &fringe),
        check(&puzzle, &additive(&goal, &[cells / 2, (cells - 1) / 2])),
    ];
    for audit in audits {
        assert!(
            audit.passed() && audit.declared == Guarantee::Consistent && audit.states == states,
            "{size}: {audit:?}"
        );
    }
}

#[test]
fn each_keeps_its_promise_on_all_8_puzzles_with_the_goal_last() {
    audit_all("3x3", NamedGoal::Last, 181_440);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn slow_each_keeps_its_promise_on_all_8_puzzles_with_the_goal_first() {
    audit_all("3x3", NamedGoal::First, 181_440);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn slow_each_keeps_its_promise_on_all_8_puzzles_with_the_goal_snail() {
    audit_all("3x3", NamedGoal::Snail, 181_440);
}

#[test]
fn each_keeps_its_promise_on_other_shapes() {
    for (size, states) in
        [("1x1", 1), ("5x1", 5), ("1x4", 4), ("2x2", 12), ("3x2", 360), ("2x3", 360)]
    {
        NamedGoal::ALL.iter().for_each(|&goal| audit_all(size, goal, states));
    }
    audit_all("2x4", NamedGoal::Snail, 20_160);
}

#[test]
fn published_values_and_means() {
    let (puzzle, goal) = setup::<UpTo16>("3x3", NamedGoal::First);
    let distances = Distances::to_goals(&puzzle, &Budget::unlimited()).unwrap();
    let all = (
        Misplaced::new(&goal),
        Gaschnig::new(&goal),
        Manhattan::new(&goal),
        LinearConflict::new(&goal),
    );
    let values = |state: &State| {
        let estimates = [
            all.0.estimate(&puzzle, state),
            all.1.estimate(&puzzle, state),
            all.2.estimate(&puzzle, state),
            all.3.estimate(&puzzle, state),
        ];
        [estimates[0], estimates[1], estimates[2], estimates[3], distances.get(state)]
            .map(Cost::get)
    };
    let of = |text: &str| values(&puzzle.state(&text.parse().unwrap()).unwrap());
    assert_eq!(of("021347658"), [4, 6, 6, 8, 22]);
    assert_eq!(of("021543678"), [4, 6, 6, 12, 20]);
    assert_eq!(of("567804213"), [8, 10, 22, 22, 26]);
    assert_eq!(of("678543012"), [7, 10, 14, 24, 26]);

    let sums = distances
        .iter()
        .map(|(state, _)| values(state))
        .fold([0; 5], |sums, row| std::array::from_fn(|i| sums[i] + row[i]));
    assert_eq!(
        sums.map(|sum| format!("{:.3}", sum as f64 / 181_440.0)),
        ["7.111", "8.053", "14.000", "15.119", "21.972"]
    );

    let (puzzle, goal) = setup::<UpTo16>("3x3", NamedGoal::Last);
    assert_eq!(
        Gaschnig::new(&goal)
            .estimate(&puzzle, &puzzle.state(&"296134758".parse().unwrap()).unwrap()),
        Cost::new(7)
    );
}

#[test]
fn dropping_conditions_from_the_move_gives_the_classic_heuristics() {
    fn assert_same(
        size: &str,
        relaxation: Relaxation,
        classic: impl Fn(&Puzzle, &TileGoal, &State) -> Cost,
    ) {
        let (puzzle, goal) = setup::<UpTo16>(size, NamedGoal::Snail);
        let relaxed = RelaxedTiles::new(&NamedGoal::Snail.board(puzzle.size()), relaxation);
        let exact = ExactDistance::new(
            &relaxed,
            |state: &State| RelaxedTiles::state(&puzzle.board(state)),
            &Budget::unlimited(),
        )
        .unwrap();
        for state in (0..puzzle.rank_count().unwrap()).map(|rank| puzzle.unrank(rank)) {
            assert_eq!(exact.estimate(&puzzle, &state), classic(&puzzle, &goal, &state));
        }
    }
    assert_same("3x2", Relaxation::NeedNotBeClear, |puzzle, goal, state| {
        Manhattan::new(goal).estimate(puzzle, state)
    });
    assert_same("4x2", Relaxation::NeedNotBeAdjacent, |puzzle, goal, state| {
        Gaschnig::new(goal).estimate(puzzle, state)
    });
    assert_same("2x3", Relaxation::AnyCell, |puzzle, goal, state| {
        Misplaced::new(goal).estimate(puzzle, state)
    });
}

/// By the blank's cell and then those of `tiles`, the moves home, where other tiles cost `others`.
fn plain_table(goal: &Board, tiles: &[u32], others: u64) -> HashMap<Vec<Cell>, u64> {
    let (mut table, mut queue) = (HashMap::new(), VecDeque::from([(cells_of(goal, tiles), 0)]));
    while let Some((cells, distance)) = queue.pop_front() {
        if table.contains_key(&cells) {
            continue;
        }
        for (_, from) in goal.size().shape().neighbors(cells[0]) {
            let mut next: Vec<Cell> =
                cells.iter().map(|&cell| if cell == from { cells[0] } else { cell }).collect();
            next[0] = from;
            match if cells.contains(&from) { 1 } else { others } {
                0 => queue.push_front((next, distance)),
                _ => queue.push_back((next, distance + 1)),
            }
        }
        table.insert(cells, distance);
    }
    table
}

fn cells_of(board: &Board, tiles: &[u32]) -> Vec<Cell> {
    let cell = |&tile| Cell::new(board.numbers().position(|number| number == tile).unwrap() as u32);
    [0].iter().chain(tiles).map(cell).collect()
}

/// Walks at random, comparing updated and fresh estimates with `expected`.
fn assert_along_a_walk<S: Storage>(
    puzzle: &SlidingTiles<S>,
    heuristic: &impl Heuristic<SlidingTiles<S>>,
    expected: impl Fn(&Board) -> u64,
) {
    let mut rng = Rng::new("walk", 0);
    let goal = puzzle.board(&puzzle.goal_states().next().unwrap());
    let mut state = puzzle.state(&Board::scramble(&goal, &mut rng)).unwrap();
    let mut memo = heuristic.init(puzzle, &state);
    for _ in 0..1500 {
        let expected = Cost::new(expected(&puzzle.board(&state)));
        assert_eq!(
            (heuristic.value(&memo), heuristic.estimate(puzzle, &state)),
            (expected, expected)
        );
        let slides: Vec<_> = puzzle.actions(&state).collect();
        let (slide, parent) = (slides[rng.below(slides.len())], state.clone());
        puzzle.apply(&mut state, slide);
        heuristic.update(puzzle, &mut memo, &parent, slide, &state);
    }
}

#[test]
fn bit_tables_equal_plain_ones() {
    // No symmetry keeps these goals' blanks, so there is no reflection to take the maximum with.
    let cases: [(&str, &[&[u32]]); 4] = [
        ("4x3", &[&[1, 2, 5, 9], &[3, 7, 11], &[4]]),
        ("6x4", &[&[1, 8, 15], &[22, 23]]),
        ("3x10", &[&[2, 28], &[1, 4]]),
        ("16x4", &[&[63, 1], &[40]]),
    ];
    for (size, groups) in cases {
        let (puzzle, goal) = setup::<AnySize>(size, NamedGoal::Last);
        let partition =
            Partition::new(&goal, groups.iter().map(|group| group.iter().copied().map(Piece::new)))
                .unwrap();
        let tables: Vec<_> = groups
            .iter()
            .map(|group| plain_table(&NamedGoal::Last.board(puzzle.size()), group, 0))
            .collect();
        let sum = |board: &Board| {
            groups.iter().zip(&tables).map(|(group, table)| table[&cells_of(board, group)]).sum()
        };
        assert_along_a_walk(
            &puzzle,
            &load(TilePatterns::additive(&goal, &[partition], &Budget::unlimited())),
            sum,
        );
    }
    let (puzzle, goal) = setup::<AnySize>("4x2", NamedGoal::First);
    let table = plain_table(&NamedGoal::First.board(puzzle.size()), &[3, 4, 5, 6, 7], 1);
    assert_along_a_walk(
        &puzzle,
        &load(TilePatterns::fringe(&goal, &Budget::unlimited())),
        |board| table[&cells_of(board, &[3, 4, 5, 6, 7])],
    );
}

#[test]
fn reflection_takes_the_greater_of_a_partition_and_its_transpose() {
    let (puzzle, goal) = setup::<UpTo16>("3x3", NamedGoal::First);
    let groups = [[1, 2, 3, 4], [5, 6, 7, 8], [3, 6, 1, 4], [7, 2, 5, 8]];
    let tables = groups.map(|group| plain_table(&NamedGoal::First.board(puzzle.size()), &group, 0));
    let partition =
        Partition::new(&goal, groups[..2].iter().map(|group| group.map(Piece::new))).unwrap();
    assert_along_a_walk(
        &puzzle,
        &load(TilePatterns::additive(&goal, &[partition], &Budget::unlimited())),
        |board| {
            let [a, b, c, d] =
                std::array::from_fn(|index| tables[index][&cells_of(board, &groups[index])]);
            (a + b).max(c + d)
        },
    );
}

#[test]
fn a_pattern_of_all_nine_tiles_is_exact_and_knows_dead_ends() {
    let (puzzle, goal) = setup::<UpTo16>("2x5", NamedGoal::Last);
    let exact = additive(&goal, &[9]);
    let search = |board: &Board| {
        AStar::new(&puzzle, &LinearConflict::new(&goal))
            .solve(&puzzle.state(board).unwrap(), &Budget::unlimited())
    };
    for stream in 0..5 {
        let board =
            Board::scramble(&NamedGoal::Last.board(puzzle.size()), &mut Rng::new("nine", stream));
        assert_eq!(
            exact.estimate(&puzzle, &puzzle.state(&board).unwrap()),
            search(&board).lower_bound()
        );
    }
    assert_eq!(
        exact.estimate(&puzzle, &puzzle.state(&"21/34/56/78/90".parse().unwrap()).unwrap()),
        Cost::INFINITE
    );
}

#[test]
fn updates_equal_fresh_estimates_on_large_boards() {
    fn assert_incremental(puzzle: &SlidingTiles, heuristic: &impl Heuristic<SlidingTiles>) {
        assert_along_a_walk(puzzle, heuristic, |board| {
            heuristic.estimate(puzzle, &puzzle.state(board).unwrap()).get()
        });
    }
    for size in ["9x8", "70x2"] {
        let (puzzle, goal) = setup::<AnySize>(size, NamedGoal::Snail);
        assert_incremental(&puzzle, &Manhattan::new(&goal));
        assert_incremental(&puzzle, &LinearConflict::new(&goal));
    }
    let (puzzle, goal) = setup::<AnySize>("4x4", NamedGoal::Last);
    assert_incremental(&puzzle, &walking(&goal));
    // Takahashi gives 70 as the greatest walking distance, and the board turned round is so far.
    let far =
        puzzle.state(&"0 15 14 13 / 12 11 10 9 / 8 7 6 5 / 4 3 2 1".parse().unwrap()).unwrap();
    assert_eq!(walking(&goal).estimate(&puzzle, &far), Cost::new(70));
}

#[test]
fn the_audit_exposes_tables_that_forget_the_blank() {
    let (puzzle, _) = setup::<UpTo16>("3x3", NamedGoal::First);
    let groups = [[1, 2, 3, 4], [5, 6, 7, 8]];
    let tables = groups.map(|group| {
        let mut least = HashMap::new();
        for (cells, distance) in plain_table(&NamedGoal::First.board(puzzle.size()), &group, 0) {
            least
                .entry(cells[1..].to_vec())
                .and_modify(|known| *known = distance.min(*known))
                .or_insert(distance);
        }
        least
    });
    let score = |board: &Board| {
        Cost::new(
            groups
                .iter()
                .zip(&tables)
                .map(|(group, table)| table[&cells_of(board, group)[1..]])
                .sum(),
        )
    };
    assert_eq!(["510342678", "512340678"].map(|text| score(&text.parse().unwrap()).get()), [10, 3]);

    let audit = check(
        &puzzle,
        &FnHeuristic::new(Guarantee::Consistent, |state: &State| score(&puzzle.board(state))),
    );
    assert_eq!((audit.passed(), audit.found), (false, Guarantee::Admissible));
    assert!(
        matches!(audit.counterexample, Some(Counterexample::Drop { before, after, .. }) if before > after + Cost::ONE)
    );
}

#[test]
fn the_audit_exposes_conflicts_counted_by_pairs() {
    let (puzzle, goal) = setup::<UpTo16>("3x3", NamedGoal::First);
    let manhattan = Manhattan::new(&goal);
    let by_pairs = |state: &State| {
        let tiles: Vec<_> =
            puzzle.pieces(state).map(|(tile, cell)| (tile.get(), cell.get())).collect();
        let share_a_line = |cells: [u32; 4]| {
            cells.iter().all(|c| c / 3 == cells[0] / 3)
                || cells.iter().all(|c| c % 3 == cells[0] % 3)
        };
        let pairs = tiles.iter().flat_map(|&a| tiles.iter().map(move |&b| (a, b)));
        let conflicts = pairs.filter(|&((a, a_at), (b, b_at))| {
            a < b && a_at > b_at && share_a_line([a, a_at, b, b_at])
        });
        manhattan.estimate(&puzzle, state) + Cost::new(2 * conflicts.count() as u64)
    };
    let distances = Distances::to_goals(&puzzle, &Budget::unlimited()).unwrap();
    assert_eq!(distances.iter().filter(|&(state, distance)| by_pairs(state) > distance).count(), 7);
    assert_eq!(by_pairs(&puzzle.state(&"270543816".parse().unwrap()).unwrap()), Cost::new(28));
    let audit = check(&puzzle, &FnHeuristic::new(Guarantee::Admissible, by_pairs));
    assert!(
        !audit.passed()
            && matches!(audit.counterexample, Some(Counterexample::Overestimate { .. }))
    );
}

#[test]
fn lists_of_heuristics_equal_nested_pairs() {
    let (puzzle, goal) = setup::<UpTo16>("3x2", NamedGoal::Last);
    let table = |tiles: &[u32]| {
        let partition = Partition::new(&goal, [tiles.iter().copied().map(Piece::new)]).unwrap();
        load(TilePatterns::additive(&goal, &[partition], &Budget::unlimited()))
    };
    let parts = [table(&[1, 2]), table(&[3]), table(&[4, 5])];
    let (sum, max) = (SumOf::additive(&parts), MaxOf::new(&parts));
    let [a, b, c] = &parts;
    let pairs = (Sum::additive(a, Sum::additive(b, c)), Max::new(a, Max::new(b, c)));
    let (budget, states) =
        (Budget::unlimited(), Distances::to_goals(&puzzle, &Budget::unlimited()).unwrap());
    for (state, distance) in states.iter() {
        assert_eq!(sum.estimate(&puzzle, state), pairs.0.estimate(&puzzle, state));
        assert_eq!(max.estimate(&puzzle, state), pairs.1.estimate(&puzzle, state));
        assert_eq!(IdaStar::new(&puzzle, &sum).solve(state, &budget).lower_bound(), distance);
    }
    assert!(check(&puzzle, &sum).passed() && check(&puzzle, &max).passed());
    assert_eq!(check(&puzzle, &SumOf::new(&parts)).declared, Guarantee::None);
}

#[test]
fn an_audit_of_too_large_a_space_still_finds_faults_and_never_passes() {
    let (puzzle, goal) = setup::<UpTo16>("4x4", NamedGoal::Last);
    let (starts, budget) =
        (Vec::from_iter(puzzle.goal_states()), Budget::unlimited().with_nodes(500));
    let manhattan = Manhattan::new(&goal);
    let sound = audit(&puzzle, &manhattan, &starts, &budget);
    assert!(!sound.passed() && sound.counterexample.is_none() && sound.states >= 500);
    assert_eq!(sound.stopped, Some(StopReason::NodeLimit));
    let doubled = audit(&puzzle, &Sum::additive(&manhattan, &manhattan), &starts, &budget);
    assert!(matches!(doubled.counterexample, Some(Counterexample::Drop { .. })));
}

#[test]
fn a_heuristic_of_another_goal_proves_nothing() {
    let (puzzle, _) = setup::<UpTo16>("3x2", NamedGoal::Last);
    let wrong = Manhattan::new(&setup::<UpTo16>("3x2", NamedGoal::First).1);
    let budget = Budget::unlimited();
    for (start, _) in Distances::to_goals(&puzzle, &budget).unwrap().iter().skip(1).step_by(7) {
        let (ida, astar) = (IdaStar::new(&puzzle, &wrong), AStar::new(&puzzle, &wrong));
        assert_eq!(ida.solve(start, &budget).into_solution().unwrap().lower_bound, Cost::ZERO);
        assert_eq!(astar.solve(start, &budget).into_solution().unwrap().lower_bound, Cost::ZERO);
        assert!(astar.optimal_solutions(std::slice::from_ref(start), &budget).is_err());
    }
}

/// Sliding tiles with an action more, which turns the top row by a place.
struct Turning(Puzzle);

impl Domain for Turning {
    type State = State;
    /// `None` is the turn.
    type Action = Option<Slide>;

    fn actions(&self, state: &State) -> impl Iterator<Item = Option<Slide>> {
        self.0.actions(state).map(Some).chain([None])
    }
    fn apply(&self, state: &mut State, action: Option<Slide>) {
        if let Some(slide) = action {
            return self.0.apply(state, slide);
        }
        let tile = |cell| self.0.piece_at(state, Cell::new(cell)).map_or(0, Piece::get);
        let [a, b, c, d, e, f] = [1, 2, 0, 3, 4, 5].map(tile);
        *state = self.0.state(&format!("{a} {b} {c} / {d} {e} {f}").parse().unwrap()).unwrap();
    }
    fn is_goal(&self, state: &State) -> bool {
        self.0.is_goal(state)
    }
}

impl Placement for Turning {
    type Cell = Cell;

    fn pieces(&self, state: &State) -> impl Iterator<Item = (Piece, Cell)> {
        self.0.pieces(state)
    }
    fn shifts(&self, state: &State, action: Option<Slide>) -> impl Iterator<Item = Shift<Cell>> {
        let after: HashMap<_, _> = self.pieces(&self.successor(state, action)).collect();
        let shifts =
            self.pieces(state).map(move |(piece, from)| Shift { piece, from, to: after[&piece] });
        shifts.filter(|shift| shift.from != shift.to)
    }
}

#[test]
fn nothing_is_promised_for_other_moves_than_slides() {
    fn check(puzzle: &Turning, heuristic: &impl Heuristic<Turning>) {
        let goal: Vec<_> = puzzle.0.goal_states().collect();
        let audit = audit(puzzle, heuristic, &goal, &Budget::unlimited());
        assert!(audit.declared == Guarantee::None && audit.found < Guarantee::Admissible);
        assert!(matches!(audit.counterexample, Some(Counterexample::Overestimate { .. })));
    }
    let (puzzle, goal) = setup("3x2", NamedGoal::Last);
    let puzzle = &Turning(puzzle);
    check(puzzle, &Misplaced::new(&goal));
    check(puzzle, &Gaschnig::new(&goal));
    check(puzzle, &Manhattan::new(&goal));
    check(puzzle, &LinearConflict::new(&goal));
    check(
        puzzle,
        &WalkingDistance::new(&goal, &TableBuilder::new(), &Budget::unlimited()).unwrap(),
    );
    check(puzzle, &additive(&goal, &[3, 2]));
}

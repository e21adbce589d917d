//! Moves, unique solutions, ramps, Boxoban rooms and large floors.

use std::fmt::Write;

use puzzlekit_blocks::{Level, Metric, PushSpace, Puzzle, StepSpace};
use puzzlekit_generator::{Batch, Distinct, Figure, Generated, Method, Settings, SettingsError};
use puzzlekit_search::{AStar, Budget, Search, SolutionCount, UniformCost, Zero};

use super::support::RULES;
use super::{boards, settings};

fn plain_optimum(level: &Level, metric: Metric) -> usize {
    let puzzle = Puzzle::new(level).without_dead_cells();
    let report = UniformCost::new(&StepSpace::new(&puzzle, metric))
        .solve(&puzzle.start(), &Budget::unlimited());
    report.solution().unwrap().cost.get() as usize
}

#[test]
fn the_fewest_moves_are_those_of_plain_search() {
    for rules in RULES {
        let wanted = settings("5x4", 2).with_rules(rules.parse().unwrap()).with_effort(0);
        for (wanted, bounds) in [
            (wanted.with_figure(Figure::Moves), 1..=999),
            (wanted.with_min_moves(6).with_max_moves(9), 6..=9),
        ] {
            for board in boards(wanted, "moves", 3) {
                assert!(board.is_optimal() && bounds.contains(&board.moves()));
                assert_eq!(
                    plain_optimum(board.level(), Metric::Moves),
                    board.moves(),
                    "{}",
                    board.level()
                );
            }
        }
    }
    assert_eq!(
        settings("5", 2).with_max_moves(9).with_max_pushes(3).build(),
        Err(SettingsError::MixedBounds)
    );
    assert_eq!(
        settings("5", 2).with_min_moves(9).with_max_moves(8).build(),
        Err(SettingsError::TooFewMoves(9))
    );
}

#[test]
fn a_unique_board_has_one_best_sequence_of_pushes() {
    let count = |board: &Generated| {
        let puzzle = Puzzle::new(board.level());
        let space = PushSpace::new(&puzzle).ok()?;
        Some(
            AStar::new(&space, &Zero)
                .optimal_solutions(&[space.start()], &Budget::unlimited())
                .unwrap()
                .count(),
        )
    };
    let mut ambiguous = 0;
    for rules in RULES {
        let any = settings("5", 3).with_rules(rules.parse().unwrap()).with_effort(0);
        let unique = [any, any.with_max_moves(15)]
            .map(|wanted| boards(wanted.with_unique_solution(), "one", 2))
            .concat();
        assert!(
            unique.iter().filter_map(count).all(|count| count == SolutionCount::Exactly(1)),
            "{rules}"
        );
        ambiguous += boards(any, "one", 2)
            .iter()
            .filter_map(count)
            .filter(|&count| count != SolutionCount::Exactly(1))
            .count();
    }
    assert!(ambiguous > 8, "{ambiguous}");
}

#[test]
fn a_ramp_rises_evenly_also_without_repeats() {
    let budget = &Budget::unlimited();
    let figures = |wanted: Settings, count: u64| {
        let ramp = wanted.build().unwrap().ramp(count.try_into().unwrap(), budget).unwrap();
        let (mut batch, mut seen) =
            (Batch::new(count).with_distinct(Distinct::new()), Distinct::new());
        let boards = Vec::from_iter(batch.generate(&ramp, "ramp", budget).map(Result::unwrap));
        assert!((1..).zip(&boards).all(|(index, board)| board.index() == index
            && board.is_optimal()
            && seen.insert(board.level())));
        Vec::from_iter(boards.iter().map(Generated::lower_bound))
    };
    assert_eq!(
        figures(settings("6", 3).with_min_pushes(5).with_max_pushes(17), 5),
        [5, 8, 11, 14, 17]
    );
    assert_eq!(
        figures(Settings::boxoban(4).with_min_moves(20).with_max_moves(40), 3),
        [20, 30, 40]
    );
    assert_eq!(figures(settings("16", 9).with_min_pushes(20).with_max_pushes(60), 2), [20, 60]);
    assert_eq!(figures(settings("4x3", 1).with_max_pushes(2), 8), [1, 1, 1, 1, 2, 2, 2, 2]);
    let open_ended = figures(settings("6", 2), 4);
    assert!(
        open_ended[0] == 1 && open_ended.is_sorted_by(|one, next| one < next),
        "{open_ended:?}"
    );
}

#[test]
fn boxoban_boards_are_like_that_sets() {
    let boards = boards(Settings::boxoban(4), "like", 101);
    let median = |figure: fn(&Generated) -> usize| {
        let mut all = Vec::from_iter(boards.iter().map(figure));
        *all.select_nth_unstable(50).1
    };
    assert!(
        median(Generated::pushes) >= 17
            && (28..=32).contains(&median(|board| board.level().interior().len()))
    );
    for board in &boards {
        let text = board.to_boxoban();
        let rows = Vec::from_iter(text.lines().skip(1));
        assert!(
            rows.len() == 11
                && rows[..10].iter().all(|row| row.len() == 10)
                && !text.contains(['*', '+']),
            "{text}"
        );
    }
    assert!(
        boards[..10]
            .iter()
            .all(|board| plain_optimum(board.level(), Metric::Pushes) == board.pushes())
    );
}

#[test]
fn the_largest_boards_have_a_solution_and_a_bound() {
    for board in boards(settings("16", 10).with_effort(0), "largest", 3) {
        assert!(
            board.level().verify(board.solution()).is_ok() && board.lower_bound() > 50,
            "{}",
            board.summary()
        );
        assert_eq!(board.summary().contains("Fewest"), board.is_optimal());
    }
}

/// Users keep seeds instead of boards. If this fails, the change belongs in a new, named version.
#[test]
fn seeds_give_the_same_boards_for_ever() {
    let (mut text, budget) = (String::new(), &Budget::unlimited());
    let plain = [
        Settings::boxoban(4),
        Settings::boxoban(3).with_figure(Figure::Moves).with_effort(4),
        settings("6", 3).with_unique_solution(),
        settings("6x5", 2)
            .with_max_moves(25)
            .with_unique_solution()
            .with_rules("forced-pull-1".parse().unwrap()),
        settings("16x12", 10).with_effort(0),
        settings("11x5", 2),
        settings("5", 7).with_rules("push-star".parse().unwrap()).with_effort(0),
    ];
    let ramp = settings("5", 2).build().unwrap().ramp(3.try_into().unwrap(), budget).unwrap();
    for generator in plain.map(|wanted| wanted.build().unwrap()).into_iter().chain([ramp]) {
        assert_eq!(generator.method(), Method::V2);
        writeln!(text, "{}", generator.generate("golden é", 2, budget).unwrap().to_entry())
            .unwrap();
    }
    assert_eq!(text, include_str!("../golden-v2.txt").replace("\r\n", "\n"));
}

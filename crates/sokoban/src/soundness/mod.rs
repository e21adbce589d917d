//! Every deadlock test, bound, pruning rule and search, against exhaustive search, at every width.
//!
//! The environment variable `PUZZLEKIT_LEVELS` sets the number of levels for the ignored test.

mod case;
mod corpus;
mod goal_room;
mod greedy;
mod improving;
mod model;
mod parts;
mod searches;
mod walks;
mod waste;

use std::ops::Range;

use puzzlekit_blocks::Metric;

use crate::domain::Mode;
use case::{Case, Tally};

fn check<const W: usize>(case: &Case<W>, tally: &mut Tally) {
    let to_go = case.positions(case.model.costs_to_go(Metric::Pushes));
    let mut from_start = case.positions(case.model.costs_from_start(Metric::Pushes));
    let board = case.knowledge().tables(Mode::Push).board;
    let live = board.feeders(board.goals, board.grid.squares());
    from_start.retain(|(position, _)| position.boxes.is_within(live));

    parts::check_public_deadlocks(case, &to_go, tally);
    parts::check_positions(case, Mode::Push, &to_go, tally);
    parts::check_positions(case, Mode::Pull, &from_start, tally);
    for (position, _) in to_go.iter().step_by(to_go.len().div_ceil(2)) {
        [Mode::Push, Mode::Pull].into_iter().for_each(|mode| {
            parts::check_macro_moves(case, mode, position);
            greedy::check_measures(case, mode, position);
        });
    }
    // Each width takes other levels for these, which keeps the tests quick.
    if (case.seed as usize + W.ilog2() as usize).is_multiple_of(5) {
        greedy::check_probes(case, Mode::Push, &to_go, tally);
        greedy::check_probes(case, Mode::Pull, &from_start, tally);
        greedy::check_slot(case, to_go[0].1);
    }
    match (case.seed as usize / 8 + W.ilog2() as usize) % 4 {
        0 => waste::check_conflicts(case, tally),
        1 => walks::check_walks(case, tally),
        2 => walks::check_storage(case, tally),
        _ => improving::check_windows(case, searches::METRICS[case.seed as usize % 4], tally),
    }
    greedy::check_meetings(case, to_go[0].1, tally);
    searches::check_each_search(case, to_go[0].1);
    searches::check_generic_searches(case, to_go[0].1);
    searches::check_solver(case);
    tally.count(if to_go[0].1.is_finite() { "solvable" } else { "unsolvable" }, true);
}

fn check_levels<const W: usize>(seeds: Range<u64>) {
    let mut tally = Tally::default();
    for case in seeds.map(Case::<W>::new) {
        let checked =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&case, &mut tally)));
        assert!(checked.is_ok(), "level {} in {:?}:\n{}", case.seed, case.frame, case.model.level);
    }
    assert_eq!(tally.0.len(), 24, "some rule never fired: {:#?}", tally.0);
}

#[test]
fn nothing_contradicts_exhaustive_search_in_2_words() {
    check_levels::<2>(0..300);
}

#[test]
fn nothing_contradicts_exhaustive_search_in_4_words() {
    check_levels::<4>(0..300);
}

#[test]
fn nothing_contradicts_exhaustive_search_in_8_words() {
    check_levels::<8>(0..300);
}

#[test]
fn nothing_contradicts_exhaustive_search_in_40_words() {
    check_levels::<40>(0..300);
}

#[test]
#[ignore = "slow"]
fn nothing_contradicts_exhaustive_search_on_many_levels() {
    let count = std::env::var("PUZZLEKIT_LEVELS").map_or(100_000, |text| text.parse().unwrap());
    let quarter = |number: u64| 300 + number * count / 4..300 + (number + 1) * count / 4;
    goal_room::check_levels(3_000..3_000 + count);
    check_levels::<2>(quarter(0));
    check_levels::<4>(quarter(1));
    check_levels::<8>(quarter(2));
    check_levels::<40>(quarter(3));
}

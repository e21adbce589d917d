//! The engine as its users see it: limits, sizes, threads, the improver and the deadlock reports.

use std::time::Duration;

use puzzlekit_blocks::{Game, Level, Optimize, Plan, Rules};
use puzzlekit_grid::Cell;
use puzzlekit_search::{Budget, CancelToken, Outcome, StopReason, Threads};
use puzzlekit_sokoban::{Bound, DeadlockKind, Deadlocks, NotAPosition, Solver, Unsupported};

const AIMS: [Optimize; 4] =
    [Optimize::Auto, Optimize::Any, Optimize::Pushes, Optimize::MovesThenPushes];

const DEPOT: &str = "\
##############
#    #   #...#
#  $ $ $ #...#
#  # $$   .. #
## $  # ##   #
#  #$ $ ######
# @     #
#########";

const DIAGONAL: &str = "\
##########
#@       #
#        #
#  #$    #
#  $ $   #
#   $ #  #
#    ##  #
# ....   #
##########";

const CORRAL: &str = "\
##########
##    ####
##$##$####
#        #
#        #
# @ ..   #
##########";

const TANGLE: &str = "\
##########
#        #
#   $$   #
#@ ##  ..#
#   $$ ..#
#        #
##########";

fn level(text: &str) -> Level {
    text.parse().unwrap()
}

/// An empty room with a box that has to go from one corner to the other.
fn hall(width: usize, height: usize) -> Level {
    let mut rows = vec![vec![b'#'; width + 2]; height + 2];
    rows[1..=height].iter_mut().for_each(|row| row[1..=width].fill(b' '));
    (rows[1][1], rows[2][2], rows[height][width]) = (b'@', b'$', b'.');
    level(&String::from_utf8(rows.join(&b'\n')).unwrap())
}

#[test]
fn every_width_of_board_gives_the_right_answer() {
    for (width, height) in [(7, 9), (15, 8), (15, 16), (31, 16), (31, 17), (62, 40), (4, 512)] {
        let level = hall(width, height);
        for aim in &AIMS[..3] {
            let report =
                Solver::new(&level).unwrap().with_optimize(*aim).solve(&Budget::unlimited());
            let plan = Plan::from(report.solution().unwrap());
            assert_eq!(level.verify(&plan).unwrap().pushes(), width + height - 4);
        }
    }
}

#[test]
fn a_level_with_too_many_hauls_to_list_is_solved() {
    let mut rows = vec![vec![b'#'; 42]; 42];
    rows[1..=40].iter_mut().for_each(|row| row[1..=40].fill(b' '));
    rows[1][1] = b'@';
    for index in 0..36 {
        rows[3 + index / 6 * 2][3 + index % 6 * 2] = b'$';
        rows[40 - index / 6][40 - index % 6] = b'.';
    }
    let level = level(&String::from_utf8(rows.join(&b'\n')).unwrap());
    let report = Solver::new(&level)
        .unwrap()
        .with_optimize(Optimize::Any)
        .solve(&Budget::unlimited().with_nodes(500));
    level.verify(&report.solution().unwrap().actions.clone().into()).unwrap();
}

#[test]
fn other_levels_are_refused_with_the_cause() {
    assert_eq!(Solver::new(&hall(63, 4)).err(), Some(Unsupported::TooLarge));
    assert_eq!(Deadlocks::new(&hall(62, 41)).err(), Some(Unsupported::TooLarge));
    let pulling = level("#####\n#@$.#\n#####\nRules: push-pull");
    assert_eq!(Solver::new(&pulling).err(), Some(Unsupported::Variant));
}

#[test]
fn pieces_outside_the_robots_floor_count() {
    for aim in AIMS {
        let solve = |text| {
            Solver::new(&level(text)).unwrap().with_optimize(aim).solve(&Budget::unlimited())
        };
        assert_eq!(solve("#######\n#@$.#*#\n#######").solution().unwrap().actions.len(), 1);
        assert!(solve("#####\n#@#*#\n#####").solution().unwrap().is_optimal());
        assert_eq!(solve("########\n#@$.#.$#\n########").outcome, Outcome::Unsolvable);
    }
}

#[test]
fn limits_stop_a_search_with_their_reason() {
    let cancel = CancelToken::new();
    cancel.cancel();
    let limits = [
        (Budget::unlimited().with_nodes(3), StopReason::NodeLimit),
        (Budget::unlimited().with_time(Duration::ZERO), StopReason::TimeLimit),
        (Budget::unlimited().with_memory(500), StopReason::MemoryLimit),
        (Budget::unlimited().with_cancel(cancel), StopReason::Cancelled),
    ];
    for (aim, (budget, reason)) in
        AIMS.into_iter().flat_map(|aim| limits.iter().map(move |limit| (aim, limit)))
    {
        let report = Solver::new(&level(DEPOT)).unwrap().with_optimize(aim).solve(budget);
        assert!(
            matches!(report.outcome, Outcome::Stopped(stop) if stop.reason == *reason),
            "{aim:?} {report:?}"
        );
        assert!(report.stats.expanded <= budget.nodes().unwrap_or(u64::MAX));
    }
}

#[test]
fn one_thread_repeats_and_several_solve_too() {
    let solver = Solver::new(&level(DEPOT)).unwrap();
    let solve =
        |solver: &Solver| solver.clone().with_optimize(Optimize::Any).solve(&Budget::unlimited());
    assert_eq!(solve(&solver), solve(&solver));
    let raced = solve(&solver.with_threads(Threads::ALL));
    level(DEPOT).verify(&raced.solution().unwrap().actions.clone().into()).unwrap();
}

#[test]
fn bounds_rise_towards_the_optimum() {
    let (solver, budget) = (Solver::new(&level(DEPOT)).unwrap(), Budget::unlimited());
    let bounds: Vec<_> =
        Bound::ALL.iter().map(|&bound| solver.lower_bound(bound, &budget)).collect();
    let best = solver.clone().with_optimize(Optimize::Pushes).solve(&budget).lower_bound();
    assert!(bounds.is_sorted_by(|a, b| a < b) && bounds[2] <= best, "{bounds:?} {best}");
}

#[test]
fn the_improver_shortens_a_solution_and_refuses_a_wrong_one() {
    let (level, budget) = (level(DEPOT), Budget::unlimited().with_nodes(20_000));
    let solver = Solver::new(&level).unwrap();
    let first = Plan::from(
        solver
            .clone()
            .with_optimize(Optimize::Any)
            .solve(&budget)
            .solution()
            .unwrap()
            .actions
            .clone(),
    );
    let solver = solver.with_optimize(Optimize::Moves);
    let report = solver.improve(&first, &budget).unwrap();
    let better = level.verify(&report.solution().unwrap().actions.clone().into()).unwrap();
    assert!(better.moves() < first.moves());
    assert!(solver.improve(&"r".parse().unwrap(), &budget).is_err());
}

#[test]
fn each_kind_of_deadlock_names_its_boxes() {
    let cases = [
        (DeadlockKind::DeadCell, 1, "######\n#$ . #\n# $. #\n#@   #\n######"),
        (DeadlockKind::Freeze, 2, "#######\n#.$$ .#\n#   $.#\n#@    #\n#######"),
        (DeadlockKind::Matching, 2, "########\n#. $ $ #\n#   .  #\n#@     #\n########"),
        (DeadlockKind::ClosedDiagonal, 4, DIAGONAL),
        (DeadlockKind::Corral, 2, CORRAL),
        (DeadlockKind::Tangle, 4, TANGLE),
    ];
    for (kind, count, text) in cases {
        let level = level(text);
        let found = Deadlocks::new(&level).unwrap().check_game(&Game::new(&level)).unwrap();
        assert_eq!(
            found.map(|found| (found.kind, found.boxes.len())),
            Some((kind, count)),
            "{text}"
        );
    }
}

#[test]
fn cells_that_are_no_position_are_refused() {
    let level = level("######\n#@$ .#\n######");
    let mut deadlocks = Deadlocks::new(&level).unwrap();
    assert_eq!(Vec::from_iter(deadlocks.dead_cells()), [level.robot()]);
    let (robot, wall, far) = (level.robot(), Cell::new(0), Cell::new(u32::MAX));
    for boxes in [vec![], vec![robot], vec![wall], vec![far], vec![level.boxes()[0]; 2]] {
        assert!(deadlocks.check(robot, boxes).is_err());
    }
    assert!(deadlocks.check(far, level.boxes().to_vec()).is_err());
}

#[test]
fn a_game_under_other_rules_is_not_judged() {
    let level = level("######\n#$.@ #\n######");
    let game = Game::with_rules(&level, Rules::PUKOBAN);
    assert_eq!(Deadlocks::new(&level).unwrap().check_game(&game), Err(NotAPosition::OtherRules));
}

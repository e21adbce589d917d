//! The engine as its users see it: limits, sizes, threads, the improver and the deadlock reports.

use std::time::Duration;

use puzzlekit_blocks::{Game, Level, Optimize, Plan, Rules};
use puzzlekit_grid::Cell;
use puzzlekit_search::{
    Budget, CancelToken, Cost, Domain, Evaluator, Heuristic, Node, Outcome, StopReason, Threads,
};
use puzzlekit_sokoban::deadlock::{Corrals, DeadlockTests, Patterns};
use puzzlekit_sokoban::domain::{MacroMoves, Mode, SingleMoves};
use puzzlekit_sokoban::features::PlanFeatures;
use puzzlekit_sokoban::packing::PackingPlan;
use puzzlekit_sokoban::{
    Bound, DeadlockKind, Deadlocks, Knowledge, NotAPosition, Solver, Technique, Unsupported,
};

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
fn a_level_with_too_many_macro_moves_to_list_is_solved() {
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

fn assert_threads_prove_the_same_optimum(aim: Optimize) {
    let solver = Solver::new(&level(DEPOT)).unwrap().with_optimize(aim);
    let [alone, together] = [Threads::ONE, Threads::at_most(2)].map(|threads| {
        let report = solver.clone().with_threads(threads).solve(&Budget::unlimited());
        report.into_solution().unwrap()
    });
    assert!(alone.is_optimal() && together.is_optimal());
    assert_eq!(
        aim.metric().cost_of(&Plan::from(&alone)),
        aim.metric().cost_of(&Plan::from(&together))
    );
}

#[test]
fn threads_prove_the_same_fewest_pushes() {
    assert_threads_prove_the_same_optimum(Optimize::Pushes);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn slow_threads_prove_the_same_fewest_pushes_and_then_moves() {
    assert_threads_prove_the_same_optimum(Optimize::PushesThenMoves);
}

#[test]
fn threads_share_one_node_limit() {
    let solver = Solver::new(&level(DEPOT)).unwrap().with_optimize(Optimize::Moves);
    let budget = Budget::unlimited().with_nodes(30_000);
    assert!(solver.with_threads(Threads::at_most(2)).solve(&budget).stats.expanded <= 30_000);
}

#[test]
fn a_search_for_the_best_ends_when_memory_has_ended_its_proofs() {
    let solver = Solver::new(&level(DEPOT)).unwrap().with_optimize(Optimize::Moves);
    for threads in [Threads::ONE, Threads::at_most(2)] {
        let report =
            solver.clone().with_threads(threads).solve(&Budget::unlimited().with_memory(3 << 20));
        assert!(report.solution().is_some_and(|solution| !solution.is_optimal()), "{report:?}");
        assert!(report.stats.peak_memory <= 3 << 20 && report.lower_bound() > Cost::ZERO);
    }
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

#[test]
fn the_conflicts_of_dead_boxes_that_can_still_move_come_to_an_end() {
    let level = level(
        "##########|#  # #####|#  #   # #|##   ## ##|#* #$..  #|#  # *####|#  #$  ###|##     ###|#### @ ###|##### ####|##########",
    );
    assert_eq!(
        Solver::new(&level).unwrap().lower_bound(Bound::Conflicts, &Budget::unlimited()),
        Cost::INFINITE
    );
}

#[test]
fn a_proof_that_a_solution_refutes_is_withdrawn() {
    let solver = Solver::new(&level(DEPOT)).unwrap().with_optimize(Optimize::Any);
    let plan = Plan::from(solver.solve(&Budget::unlimited()).solution().unwrap());
    let refuted = solver.without(Technique::Backward).with_deadlock_test(|_| true);
    let solution = refuted
        .improve(&plan, &Budget::unlimited().with_nodes(300_000))
        .unwrap()
        .into_solution()
        .unwrap();
    assert_eq!((solution.is_optimal(), solution.lower_bound), (false, Cost::ZERO));
}

#[test]
fn a_feature_of_ones_own_steers_the_search() {
    let level = level(DEPOT);
    let (knowledge, meter) = (&Knowledge::<2>::new(&level).unwrap(), &Budget::unlimited().start());
    let moves = MacroMoves::new(knowledge, Mode::Push);
    for favourite in moves.actions(&knowledge.start()).map(|action| action.from()) {
        let features = PlanFeatures::new(
            knowledge,
            Mode::Push,
            PackingPlan::unordered(&moves),
            Default::default(),
            meter,
        );
        let mut features =
            features.unwrap().with_feature(move |exact| exact.boxes().contains(favourite).into());
        let (start, mut candidates) = (knowledge.start(), Vec::new());
        features.evaluate(&moves, Node::new(&start), &mut Budget::unlimited().start()).unwrap();
        features.list_actions(&moves, Node::new(&start), &mut candidates, meter);
        let is_live = |action| {
            DeadlockTests::default().estimate(&moves, &moves.successor(&start, action)).is_finite()
        };
        let mut own = candidates
            .iter()
            .filter(|next| next.action.from() == favourite && is_live(next.action))
            .peekable();
        assert!(own.peek().is_none() || own.any(|next| next.is_preferred));
    }
}

#[test]
fn what_one_search_learns_serves_the_next_on_any_thread() {
    let knowledge = &Knowledge::<2>::new(&level(CORRAL)).unwrap();
    let (pushes, start) = (SingleMoves::pushes(knowledge), knowledge.start());
    assert_eq!(Patterns.estimate(&pushes, &start), Cost::ZERO);
    std::thread::scope(|scope| _ = scope.spawn(|| Corrals::Everywhere.estimate(&pushes, &start)));
    assert_eq!(Patterns.estimate(&pushes, &start), Cost::INFINITE);
}

#[test]
fn knowledge_refuses_what_it_cannot_hold() {
    assert_eq!(Knowledge::<1>::new(&level(DEPOT)).err(), Some(Unsupported::TooLarge));
    assert_eq!(
        Knowledge::<1>::new(&level("########\n#@$.#.$#\n########")).err(),
        Some(Unsupported::Stranded)
    );
}

use puzzlekit_blocks::{Level, Plan, PushSpace, Puzzle, Rules};
use puzzlekit_gadgets::Design;
use puzzlekit_reductions::{
    Cnf, Color, ColoringReduction, Dimensions, Graph, Qbf, QbfReduction, Reduction, ReductionError,
    SatReduction, Strategy, Variable, Vertex,
};
use puzzlekit_search::{Bfs, Budget, Outcome, Search, StopReason};

use crate::instances::{self, check_graph, check_qbf, check_sat, way_through};

const BOTH: [Dimensions; 2] = [Dimensions::Two, Dimensions::Three];
const K4: &str = "e 1 2\ne 1 3\ne 1 4\ne 2 3\ne 2 4\ne 3 4";

fn pull() -> Rules {
    Design::Branch.rules()
}

fn sat(text: &str, dimensions: Dimensions) -> SatReduction {
    SatReduction::new(&text.parse().unwrap(), dimensions, Rules::PUKOBAN, &Budget::unlimited())
        .unwrap()
}

fn qbf(text: &str) -> QbfReduction {
    QbfReduction::new(&text.parse().unwrap(), Rules::PUKOBAN, &Budget::unlimited()).unwrap()
}

fn coloring(text: &str) -> Result<ColoringReduction, ReductionError> {
    ColoringReduction::new(&text.parse().unwrap(), pull(), &Budget::unlimited())
}

/// A solution from a search of the cells, which knows nothing of gadgets.
fn searched(level: &Level) -> Option<Plan> {
    let puzzle = Puzzle::new(level);
    let space = PushSpace::new(&puzzle).unwrap();
    let report = Bfs::new(&space).solve(&space.start(), &Budget::unlimited());
    assert!(report.solution().is_some() || report.outcome == Outcome::Unsolvable);
    puzzle.plan(&puzzle.start(), &report.solution()?.actions)
}

#[test]
fn seeded_formulas_agree_with_brute_force() {
    instances::seeded_sat_in_two_dimensions(8);
    instances::seeded_sat_in_three_dimensions(16);
    instances::seeded_qbf(16);
}

#[test]
fn seeded_graphs_agree_with_brute_force() {
    instances::seeded_graphs("pull", 8);
    instances::seeded_graphs("pullpull", 8);
}

#[test]
fn degenerate_formulas_keep_their_answers() {
    for (text, answer) in [
        ("p cnf 0 0", true),
        ("p cnf 3 0", true),
        ("p cnf 0 1\n0", false),
        ("p cnf 2 2\n2 0\n0", false),
        ("p cnf 9 1\n-7 -7 -7 0", true),
        ("1 -1 0", true),
        ("1 2 3 4 5 0 -1 0 -2 0 -3 0 -5 0", true),
    ] {
        for dimensions in BOTH {
            assert_eq!(check_sat(&text.parse().unwrap(), dimensions, Rules::PUKOBAN), answer);
        }
        assert_eq!(check_qbf(&text.parse().unwrap(), Rules::PUKOBAN), answer, "{text}");
    }
}

#[test]
fn the_order_of_the_quantifiers_decides() {
    for (prefix, answer) in [
        ("a 1 0\ne 2 0", true),
        ("e 2 0\na 1 0", false),
        ("a 1 0", false),
        ("a 3 0\na 1 0\ne 2 0", true),
    ] {
        let formula = format!("{prefix}\n1 2 0\n-1 -2 0").parse().unwrap();
        assert_eq!(check_qbf(&formula, Rules::PUKOBAN), answer, "{prefix}");
    }
    // Variable 2 must equal 3, and may follow only 1.
    let formula = "a 1 0\ne 2 0\na 3 0\ne 4 0\n1 -1 4 0\n2 -3 0\n-2 3 0".parse().unwrap();
    assert!(!check_qbf(&formula, Rules::PUKOBAN));
}

#[test]
fn degenerate_graphs_keep_their_answers() {
    let odd_wheel = "e 1 2\ne 2 3\ne 3 4\ne 4 5\ne 5 1\ne 6 1\ne 6 2\ne 6 3\ne 6 4\ne 6 5";
    for (text, answer) in [
        ("p edge 0 0", true),
        ("p edge 3 0", true),
        ("p edge 6 3\ne 2 5\ne 5 2\ne 3 6", true),
        ("e 1 1", false),
        ("e 1 2\ne 2 2\ne 2 3", false),
        (odd_wheel, false),
    ] {
        assert_eq!(check_graph(&text.parse().unwrap(), pull()), Some(answer), "{text}");
    }
}

#[test]
fn a_search_of_the_cells_agrees_and_its_solutions_decode() {
    for dimensions in BOTH {
        assert_eq!(searched(sat("1 0 -1 0", dimensions).board().level()), None);
        let yes = sat("1 2 0 -1 0", dimensions);
        assert_eq!(
            yes.decode(&searched(yes.board().level()).unwrap(), &Budget::unlimited())
                .unwrap()
                .to_string(),
            "-1 2"
        );
    }
    assert_eq!(searched(qbf("e 2 0\na 1 0\n1 2 0\n-1 -2 0").board().level()), None);
    let yes = qbf("a 1 0\ne 2 0\n1 2 0\n-1 -2 0");
    let strategy =
        yes.decode(&searched(yes.board().level()).unwrap(), &Budget::unlimited()).unwrap();
    assert_eq!(strategy.to_string(), "-1 2\n1 -2");
}

#[test]
fn the_network_that_is_read_off_the_level_of_four_joined_vertices_has_no_way_through() {
    let budget = Budget::unlimited();
    for (text, is_solvable) in [(K4, false), (&K4[6..], true)] {
        let reduction = coloring(text).unwrap();
        let pieces = reduction.board().dissection();
        let way = way_through(&pieces.space(&budget).unwrap());
        assert_eq!(way.is_some(), is_solvable);
        for way in way.iter() {
            assert!(reduction.decode(&pieces.plan(way, &budget).unwrap(), &budget).is_ok());
        }
    }
}

#[test]
fn wrong_answers_and_solutions_are_refused() {
    let (budget, wrong) = (Budget::unlimited(), Err(ReductionError::NotAnAnswer));
    let formula = sat("1 2 0 -1 0", Dimensions::Three);
    assert_eq!(formula.witness(&[true, true].into_iter().collect(), &budget), wrong);
    assert!(matches!(
        formula.decode(&Plan::default(), &budget),
        Err(ReductionError::NotASolution(_))
    ));
    let edge = coloring("e 1 2").unwrap();
    assert_eq!(edge.witness(&[Color::Blue; 2].into_iter().collect(), &budget), wrong);

    // The existential looks at a universal that is inside it.
    let peeking: Strategy =
        [[false, true], [true, false]].map(FromIterator::from_iter).into_iter().collect();
    assert_eq!(qbf("e 2 0\na 1 0\n1 2 0\n-1 -2 0").witness(&peeking, &budget), wrong);
}

#[test]
fn graphs_that_are_not_planar_are_refused() {
    let complete = (1..=5).flat_map(|a| (1..a).map(move |b| format!("e {a} {b}\n")));
    let utilities = (1..=3).flat_map(|a| (4..=6).map(move |b| format!("e {a} {b}\n")));
    for text in [String::from_iter(complete), String::from_iter(utilities)] {
        assert_eq!(coloring(&text).unwrap_err(), ReductionError::NotPlanar);
    }
}

#[test]
fn rules_that_the_gadgets_do_not_work_under_are_refused() {
    let (budget, named) = (Budget::unlimited(), |name: &str| name.parse().unwrap());
    let (formula, graph) = ("1 0".parse::<Qbf>().unwrap(), "e 1 2".parse().unwrap());
    for error in [
        SatReduction::new(formula.matrix(), Dimensions::Two, named("push-1"), &budget).err(),
        SatReduction::new(formula.matrix(), Dimensions::Three, named("pull-1"), &budget).err(),
        QbfReduction::new(&formula, named("push-1-pull-2"), &budget).err(),
        QbfReduction::new(&formula, named("push-*-pull-*"), &budget).err(),
        ColoringReduction::new(&graph, named("push-pull"), &budget).err(),
        ColoringReduction::new(&graph, named("forced-pull-1"), &budget).err(),
    ] {
        assert!(matches!(error, Some(ReductionError::UnsuitableRules { .. })), "{error:?}");
    }
}

#[test]
fn what_is_too_large_is_refused_within_a_small_budget() {
    let (budget, rules) = (Budget::unlimited().with_memory(64 << 20), Rules::PUKOBAN);
    let units =
        |count| Cnf::new(0, (0..count).map(|it| vec![Variable::new(it).literal(true)]).collect());
    let path = Graph::new(0, (0..4000).map(|at| (Vertex::new(at), Vertex::new(at + 1))));
    let universals: String = (1..=70).map(|number| format!("{number} ")).collect();
    let wide: Qbf = format!("a {universals} 0\n{universals} -1 0").parse().unwrap();
    for error in [
        SatReduction::new(&units(5001), Dimensions::Two, rules, &budget).err(),
        SatReduction::new(&units(120_000), Dimensions::Three, rules, &budget).err(),
        QbfReduction::new(&Qbf::new(&[], units(120_000)), rules, &budget).err(),
        ColoringReduction::new(&path, pull(), &budget).err(),
        wide.solve(&budget).err(),
    ] {
        assert!(matches!(error, Some(ReductionError::TooLarge { .. })), "{error:?}");
    }
}

#[test]
fn limits_stop_the_work() {
    let graph = K4.parse().unwrap();
    for (budget, reason) in [
        (Budget::unlimited().with_nodes(5), StopReason::NodeLimit),
        (Budget::unlimited().with_memory(200_000), StopReason::MemoryLimit),
        (Budget::unlimited().with_time(std::time::Duration::ZERO), StopReason::TimeLimit),
    ] {
        assert_eq!(ColoringReduction::new(&graph, pull(), &budget).err(), Some(reason.into()));
    }
}

#[test]
fn a_node_limit_holds_for_all_the_phases_together() {
    let formula = "1 2 0 -1 2 0 1 -2 0".parse().unwrap();
    let with_nodes = |nodes| {
        let budget = Budget::unlimited().with_nodes(nodes);
        SatReduction::new(&formula, Dimensions::Two, Rules::PUKOBAN, &budget)
    };
    let nodes = with_nodes(u64::MAX).unwrap().board().stats().expanded;
    assert!(with_nodes(nodes).is_ok());
    assert_eq!(with_nodes(nodes - 1).err(), Some(StopReason::NodeLimit.into()));
}

#[test]
fn a_flat_formula_may_have_many_literals_if_it_needs_few_crossovers() {
    let units: String = (1..=500).map(|number| format!("{number} 0 ")).collect();
    let budget = Budget::unlimited();
    assert!(sat(&units, Dimensions::Two).solve(&budget).unwrap().is_some());

    let chain: String = (1..=200).map(|number| format!("-{number} {} 0 ", number + 1)).collect();
    let refusal =
        SatReduction::new(&chain.parse().unwrap(), Dimensions::Two, Rules::PUKOBAN, &budget);
    assert!(matches!(refusal, Err(ReductionError::TooLarge { what: "cells", .. })));
}

#[test]
fn reductions_and_their_errors_can_be_shared_between_threads() {
    let reduction = sat("1 0", Dimensions::Three);
    let solve = || reduction.solve(&Budget::unlimited());
    assert_eq!(std::thread::scope(|scope| scope.spawn(solve).join().unwrap()), solve());
}

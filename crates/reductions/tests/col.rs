//! The reduction to Col, against the source game played out by brute force.

#[path = "col/games.rs"]
mod games;

use games::{Game, check, check_many, formula, random_circuit, random_formula};
use puzzlekit_col::Player;
use puzzlekit_reductions::{Circuit, ColReduction, ReductionError};
use puzzlekit_search::{Budget, CancelToken, StopReason};

#[test]
fn blue_wins_the_board_of_a_formula_exactly_if_blue_wins_its_game() {
    check_many("formulas", 60, random_formula);
}

#[test]
fn blue_wins_the_board_of_a_circuit_exactly_if_blue_wins_its_game() {
    check_many("circuits", 60, random_circuit);
}

#[test]
fn trivial_formulas_have_boards_too() {
    assert_eq!(check(&formula(2, vec![])), (Player::Blue, 0));
    assert_eq!(check(&formula(2, vec![vec![0], vec![]])), (Player::Red, 0));
    assert_eq!(check(&formula(3, vec![vec![2, 2]])), (Player::Blue, 0));
}

#[test]
fn only_circuits_that_are_not_planar_get_crossovers() {
    let ring = formula(40, (0..40).map(|index| vec![index, (index + 1) % 40]).collect());
    let crossovers = |game: Game| {
        let circuit = Circuit::from_bytes(game.text.as_bytes()).unwrap();
        ColReduction::new(&circuit, &Budget::unlimited())
            .map(|reduction| reduction.crossover_count())
    };
    assert_eq!(crossovers(ring), Ok(0));
    // Three clauses, each joined to two variables and to the AND: the graph K(3,3).
    assert_eq!(crossovers(formula(2, vec![vec![0, 1]; 3])), Ok(1));
    let refusal = crossovers(formula(12, vec![(0..12).collect(); 12]));
    assert!(matches!(refusal, Err(ReductionError::TooLarge { what: "crossovers", .. })));
}

#[test]
fn a_cancelled_reduction_stops() {
    let token = CancelToken::new();
    token.cancel();
    let result = ColReduction::new(
        &"variables a\ngoal a".parse().unwrap(),
        &Budget::unlimited().with_cancel(token),
    );
    assert_eq!(result.err(), Some(StopReason::Cancelled.into()));
}

#[test]
fn circuits_are_read_however_they_are_typed() {
    let plain: Circuit = "variables a b\np q = choice a\nx = and p b\ngoal x".parse().unwrap();
    let typed =
        "\u{feff}# note\r\nVAR: a, b // two\r\n\r\n p,q=CHOICE(a);\r\n; note\r\ngoal = And(p, b)";
    assert_eq!(Circuit::from_bytes(typed.as_bytes()), Ok(plain));
}

#[test]
fn faults_name_their_place_and_cause() {
    let wide = format!("variables a\nx = or{}\ngoal x", " a".repeat(5000));
    let cases = [
        ("variables a\nx = or a x", "line 2, column 10: \"x\" is not defined on an earlier line"),
        ("variables a é a", "line 1, column 15: \"a\" is defined twice"),
        ("variables a\nx = not a", "line 2, column 5: expected a gate"),
        ("variables a\nx y = and a a", "line 2, column 3: expected `=`"),
        ("variables a b\nx y = choice a b", "line 2, column 16: expected the end of the line"),
        ("variables a\nx = or", "line 2, column 7: the line ends where an input"),
        ("variables a\ngoal a\ngoal a", "line 3, column 1: \"goal\" is defined twice"),
        ("variables !a", "line 1, column 11: expected a name"),
        ("hello", "line 1, column 1: expected `variables NAMES`"),
        ("", "line 1, column 1: expected a circuit with a line `goal NAME`"),
        ("c note\np cnf 2 2\n1 0\n1 -2 0", "line 4, column 3: this literal is negative"),
        ("p cnf 1 1\n2 0", "line 2, column 1"),
        (&wide, "line 2, column 1: more than 2000 signals"),
        (&"1 0\n".repeat(1001), "line 1001, column 1: more than 2000 literals"),
    ];
    for (text, start) in cases {
        let fault = Circuit::from_bytes(text.as_bytes()).unwrap_err().to_string();
        assert!(fault.starts_with(start), "{text:?}: {fault}");
    }
}

//! `col solve`, `reduce col` and the pictures of Col boards, as a user runs them.

mod support;

use serde_json::{Value, json};
use support::Run;

const HALF: &str = "R...\nTitle: Half\nGrid: square\n";

/// The exit status, the output and the errors of `puzzlekit`, with `input` as its file.
fn run(arguments: &str, input: &str) -> (i32, String, String) {
    let Run { status, output, errors } = Run::of(&format!("{arguments} -"), input);
    (status, output, errors)
}

/// The exit status, and for each line of JSON the values of `keys`.
fn keys(arguments: &str, input: &str, keys: &[&str]) -> (i32, Value) {
    let run = Run::of(&format!("{arguments} --json -"), input);
    let pick = |record: Value| keys.iter().map(|&key| record[key].clone()).collect::<Value>();
    (run.status, run.records().into_iter().map(pick).collect())
}

fn empty(side: usize) -> String {
    format!("{}\n", ".".repeat(side)).repeat(side) + "Grid: square\n"
}

#[test]
fn a_board_gets_its_outcome_value_and_best_moves() {
    let found = keys("col solve", HALF, &["title", "status", "outcome", "value"]);
    assert_eq!(found, (0, json!([["Half", "solved", "blue", "1/2"]])));
    let found = keys("col solve", "R.\nGrid: square", &["best_moves", "value_after"]);
    assert_eq!(found.1, json!([[{"blue": ["1,0"], "red": []}, {"blue": "0", "red": null}]]));
    let (_, text, _) = run("col solve", HALF);
    assert!(text.starts_with("1 (Half): blue wins; value 1/2 ("), "{text}");
    assert!(text.contains("\nbest for blue: 3,0, leaving 0\n"), "{text}");
}

#[test]
fn less_can_be_asked_for() {
    let wanted = ["outcome", "value", "winner_if_first"];
    let found = keys("col solve --first red", &empty(1), &wanted);
    assert_eq!(found, (0, json!([[null, null, {"blue": null, "red": "red"}]])));
    let found = keys("col solve --find outcome", &empty(1), &wanted[..2]);
    assert_eq!(found, (0, json!([["first", null]])));
}

#[test]
fn a_limit_keeps_what_was_proved() {
    let wanted = ["status", "outcome", "value", "best_moves"];
    let none = json!({"blue": null, "red": null});
    let found = keys("col solve --node-limit 50", &empty(7), &wanted);
    assert_eq!(found, (3, json!([["undecided", null, null, none]])));
    let found = keys("col solve --node-limit 50 --find moves", &empty(8), &wanted);
    assert_eq!(found, (3, json!([["undecided", "second", "0", none]])));
    let found = keys("col solve --node-limit 50", &empty(8), &wanted);
    assert_eq!(found, (0, json!([["solved", "second", "0", none]])));
}

#[test]
fn one_bad_board_does_not_stop_the_rest() {
    let file = format!("BB\nGrid: square\n\n{HALF}");
    let fault = "line 1, column 2: the blue stones at 0,0 and 1,0 touch";
    let found = keys("col solve", &file, &["status", "message"]);
    assert_eq!(found, (2, json!([["invalid", fault], ["solved", null]])));
    let error = "error: standard input: there are no boards\n";
    assert_eq!(run("col solve", ""), (2, String::new(), error.into()));
}

#[test]
fn a_reduced_board_has_the_winner_of_its_game() {
    let games = [
        ("p cnf 3 2\n1 2 0\n2 3 0\n", "blue"),
        ("p cnf 2 2\n1 0\n2 0\n", "red"),
        ("variables a\nx y = split a\nz = and x y\ngoal z", "blue"),
        ("variables a\nx y = choice a\nz = and x y\ngoal z", "red"),
    ];
    for (game, winner) in games {
        let (status, board, _) = run("reduce col", game);
        assert_eq!(keys("reduce col", game, &["board"]), (status, json!([[board]])));
        let (status, found) = keys("col solve", &board, &["winner_if_first"]);
        assert_eq!((status, &found[0][0]["blue"]), (0, &json!(winner)), "{game}");
    }
}

#[test]
fn a_reduction_that_fails_prints_no_board() {
    let (status, board, message) = run("reduce col", "p cnf 2 1\n1 -2 0\n");
    assert_eq!((status, board.as_str()), (2, ""));
    assert!(message.contains("line 2, column 3: this literal is negative"), "{message}");
    for limit in ["--time-limit 0", "--memory-limit 100"] {
        let found = keys(&format!("reduce col {limit}"), "1 2 0", &["status", "board"]);
        assert_eq!(found, (3, json!([["undecided", null]])));
    }
}

#[test]
fn boards_are_drawn_in_every_format() {
    let text = "1. Half\nValue 1/2: blue wins.\nR . . .\n\n";
    assert_eq!(run("render --solve", HALF), (0, text.into(), String::new()));
    let formats = [("svg", "<title>1. Half"), ("html", "Who cannot move loses"), ("pdf", "%PDF")];
    for (format, part) in formats {
        let (status, document, _) = run(&format!("render --format {format}"), HALF);
        assert!(status == 0 && document.contains(part), "{format}");
    }
}

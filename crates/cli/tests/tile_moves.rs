//! Scrambles, and checking, shortening and showing the solutions of tile boards.

mod support;

use serde_json::json;
use support::Run;

const BOARD: &str = "1 2 3 / 4 5 6 / 0 7 8";

#[test]
fn a_scramble_is_solved_in_its_own_notation() {
    let run = Run::of("tiles solve --size 4x4 --scramble R2D3 --notation compact --json", "");
    assert_eq!((run.values("solution"), run.values("moves")), (json!(["U3L2"]), json!([5])));
    let run = Run::of("tiles solve --size 4x4 --scramble RD", "");
    assert!(run.status == 2 && run.errors.contains("notation `tile`"), "{}", run.errors);
    assert_eq!(Run::of("tiles solve --scramble R2", "").status, 2);
    assert_eq!(Run::of("tiles solve - --size 3x3 --scramble R2", BOARD).status, 2);
}

#[test]
fn the_lines_of_solve_are_verified_improved_and_played_in_every_notation() {
    for notation in ["blank", "tile", "numbers", "compact"] {
        let boards = format!("{BOARD}\n123456708\n123456780");
        let lines = Run::of(&format!("tiles solve - --json --notation {notation}"), &boards).output;
        let run = Run::of("tiles verify - --json", &lines);
        assert_eq!((run.status, run.values("moves")), (0, json!([2, 1, 0])), "{}", run.output);
        assert_eq!(run.values("multi_tile_moves"), json!([1, 1, 0]));
        let run = Run::of("tiles improve - --json --notation compact", &lines);
        assert_eq!(run.values("solution"), json!(["L2", "L", ""]));
        let run = Run::of("render - --level 1 --format html", &lines);
        assert!(run.status == 0 && run.output.contains(r#"data-letters="R R""#), "{}", run.errors);
    }
}

#[test]
fn verify_tells_wrong_moves_from_unreadable_ones() {
    let verify = |options: &str| Run::of(&format!("tiles verify - --json{options}"), BOARD);
    for (options, status) in [
        ("", 1),
        (" --solution R", 1),
        (" --solution RRR", 1),
        (" --solution RRR --lenient", 0),
        (" --solution right,right", 2),
        (" --solution right,right --lenient", 0),
        (" --solution RR --goal 12/30", 2),
    ] {
        let run = verify(options);
        assert_eq!((run.status, run.values("valid")), (status, json!([status == 0])), "{options}");
    }
    assert_eq!(verify(" --solution L3").values("illegal_move"), json!([3]));
}

#[test]
fn improve_shortens_a_solution_and_refuses_a_wrong_one() {
    let run = Run::of("tiles improve - --json --solution RURDLURDLURD", BOARD);
    assert_eq!((run.values("moves_before"), run.values("solution")), (json!([12]), json!(["RR"])));
    assert_eq!(run.values("optimal"), json!([true]));
    assert_eq!(Run::of("tiles improve - --solution R", BOARD).status, 2);
    assert_eq!(Run::of("tiles improve -", BOARD).status, 2);
}

#[test]
fn render_draws_no_wrong_saved_solution() {
    let line = json!({ "board": BOARD, "solution": "R" }).to_string();
    let run = Run::of("render - --json", &line);
    assert_eq!((run.status, run.values("has_solution")), (1, json!([false])));
    assert_eq!(Run::of("render - --json --solve", &line).values("has_solution"), json!([true]));
    assert_eq!(
        Run::of("render - --json --solution L2", &line).values("has_solution"),
        json!([true])
    );
}

#[test]
fn a_short_solution_is_valid_and_far_shorter_than_any() {
    let board = Run::of("tiles scramble --size 6x6 --seed short", "").output;
    let lines =
        |options: &str| Run::of(&format!("tiles solve - --json --effort 300 {options}"), &board);
    let (short, any) = (lines("--optimize short"), lines("--optimize any"));
    assert_eq!(
        (short.status, short.values("optimal"), short.errors.as_str()),
        (0, json!([false]), "")
    );
    assert_eq!(
        Run::of("tiles verify - --json", &short.output).values("moves"),
        short.values("moves")
    );
    let moves = |run: &Run| run.values("moves")[0].as_u64().unwrap();
    assert!(3 * moves(&short) < 2 * moves(&any));
}

//! The metrics and algorithms of `tiles solve`, and the commands that explain and compare.

mod support;

use serde_json::{Value, json};
use support::Run;

fn run(arguments: &str, input: &str) -> Run {
    Run::of(&format!("tiles {arguments}"), input)
}

const EASY: &str = "123406758\n";
const HARD: &str = "867254301\n";

fn number(run: &Run, key: &str) -> u64 {
    run.values(key)[0]
        .as_u64()
        .unwrap_or_else(|| panic!("no {key} in {}{}", run.output, run.errors))
}

#[test]
fn heavy_tiles_cost_their_numbers() {
    let text = run("solve - --metric heavy", EASY).output;
    assert!(text.starts_with("1: solved: cost 13 in 2 moves, optimal"), "{text}");
    for goal in ["last", "first"] {
        let solved =
            run(&format!("solve - --metric heavy --goal {goal} --json --notation numbers"), HARD);
        let solution = solved.values("solution")[0].as_str().unwrap().to_owned();
        let tiles: Vec<u64> = solution.split(' ').map(|tile| tile.parse().unwrap()).collect();
        assert_eq!(number(&solved, "moves"), tiles.len() as u64);
        assert_eq!(
            ["cost", "lower_bound"].map(|key| number(&solved, key)),
            [tiles.iter().sum::<u64>(); 2]
        );
        assert_eq!(solved.values("optimal"), json!([true]));
    }
    assert_eq!(run("solve - --json", HARD).values("cost"), json!([31]));
}

#[test]
fn each_algorithm_finds_the_optimum_under_each_metric() {
    for metric in ["single-tile", "heavy"] {
        let solve = |algorithm| {
            run(&format!("solve - --json --metric {metric} --algorithm {algorithm}"), HARD)
        };
        let optimum = number(&solve("bfs"), "cost");
        for solved in [
            "auto",
            "ida",
            "astar",
            "bae",
            "ibex",
            "anytime-astar",
            "anytime-beam",
            "beam --width 200000",
        ]
        .map(solve)
        {
            assert_eq!(
                (number(&solved, "cost"), solved.values("optimal")),
                (optimum, json!([true]))
            );
        }
    }
}

#[test]
fn narrow_beams_and_weights_settle_for_less() {
    for arguments in ["beam --width 5", "anytime-beam --width 4", "ida --weight 3"] {
        let solved =
            run(&format!("solve - --json --heuristic manhattan --algorithm {arguments}"), HARD);
        assert!(
            number(&solved, "lower_bound") < 31 && number(&solved, "expanded") < 3000,
            "{}",
            solved.output
        );
    }
    let anytime = run("solve - --algorithm anytime-astar", HARD);
    assert!(anytime.errors.contains("1: so far 31 moves, within "), "{}", anytime.errors);
    for refused in
        ["--width 5", "--algorithm beam --width 0", "--algorithm ibex --checkpoint x.checkpoint"]
    {
        assert_eq!(run(&format!("solve - {refused}"), HARD).status, 2);
    }
}

#[test]
fn a_search_that_misses_its_weight_says_so() {
    let met = run("solve - --json --weight 1.5", HARD);
    assert_eq!(
        (met.values("within_weight"), met.values("message")),
        (json!([true]), json!([null]))
    );

    let missed = run("solve - --json --weight 1.01 --algorithm beam --width 20", HARD);
    assert_eq!(
        (missed.values("status"), missed.values("within_weight")),
        (json!(["solved"]), json!([false]))
    );
    let message = missed.values("message")[0].as_str().unwrap().to_owned();
    let ratio: f64 = message
        .strip_prefix("not proved within --weight 1.01, only within ")
        .unwrap()
        .parse()
        .unwrap();
    let exact = number(&missed, "cost") as f64 / number(&missed, "lower_bound") as f64;
    assert!((exact..exact + 0.0011).contains(&ratio), "{message}");
}

#[test]
fn explanations_add_up_to_the_estimates() {
    let boards = [HARD, EASY, "213456780\n", "123456780\n"].concat();
    for (metric, count) in [("single-tile", 7), ("heavy", 5)] {
        let [explained, estimated] = ["explain", "estimate"].map(|command| {
            run(&format!("{command} - --json --metric {metric}"), &boards).records()
        });
        assert_eq!(explained.len(), 4);
        for (explained, estimated) in explained.iter().zip(estimated) {
            let explanations =
                explained.as_object().unwrap().iter().filter(|(_, value)| value.is_object());
            assert_eq!(explanations.clone().count(), count);
            for (name, explanation) in explanations {
                let total = |sum: &Value| {
                    let costs =
                        sum["terms"].as_array().unwrap().iter().map(|term| term["cost"].as_u64());
                    assert_eq!(costs.sum::<Option<u64>>(), sum["total"].as_u64());
                    sum["total"].as_u64().unwrap_or(u64::MAX)
                };
                let greatest = explanation["sums"].as_array().unwrap().iter().map(total).max();
                assert_eq!(greatest, Some(estimated[name].as_u64().unwrap_or(u64::MAX)), "{name}");
                assert_eq!(explanation["estimate"], estimated[name]);
            }
        }
    }
}

#[test]
fn an_explanation_reads_as_a_list_of_terms() {
    let explained = run("explain - --heuristic gaschnig,linear-conflict", "213/450\n1 1\n");
    let expected = "\
1: 2 1 3 / 4 5 0 cannot reach 1 2 3 / 4 5 0
gaschnig 3
     1  the blank is at home, so tile 1 jumps there from row 1, column 2: 2 0 3 / 4 5 1
     1  tile 2 jumps from row 1, column 1 to its home at row 1, column 2: 0 2 3 / 4 5 1
     1  tile 1 jumps from row 2, column 3 to its home at row 1, column 1: 1 2 3 / 4 5 0
linear-conflict 4
     1  tile 2 is 1 column from home
     1  tile 1 is 1 column from home
     2  row 1 has its tiles in the order 2 1 3, so 2 must leave it and come back
2: invalid";
    assert!(explained.output.starts_with(expected), "{}", explained.output);
    assert_eq!(explained.status, 2);
}

#[test]
fn a_comparison_has_a_row_for_each_board_on_request() {
    let (boards, arguments) =
        ([EASY, HARD].concat(), "estimate - --heuristic misplaced,manhattan --node-limit 50000");
    let rows = run(&format!("{arguments} --per-board --json"), &boards);
    assert_eq!(rows.values("index"), json!([1, 1, 2, 2]));
    assert_eq!(
        rows.values("heuristic"),
        json!(["misplaced", "manhattan", "misplaced", "manhattan"])
    );
    assert_eq!(rows.values("value"), json!([2, 2, 7, 21]));
    assert_eq!(rows.values("solved"), json!([true, true, false, true]));
    assert_eq!(rows.values("cost"), json!([2, 2, null, 31]));
    assert_eq!(
        run(&format!("{arguments} --compare --json"), &boards).values("mean_value"),
        json!([4.5, 11.5])
    );

    let csv = run(&format!("{arguments} --per-board --format csv"), &boards).output;
    assert!(
        csv.starts_with(
            "heuristic,index,solved,value,cost,expanded,generated,seconds\nmisplaced,1,true,2,2,"
        ),
        "{csv}"
    );
    assert_eq!(run(&format!("{arguments} --per-board --format svg"), &boards).status, 2);
}

#[test]
fn a_slide_of_several_tiles_is_one_multi_tile_move() {
    let text = run("solve - --metric multi-tile --notation compact", "012453786\n").output;
    assert!(
        text.starts_with("1: solved: cost 2 in 4 moves, optimal") && text.contains("L2U2"),
        "{text}"
    );
    let solved = run("solve - --metric multi-tile --json", HARD);
    let verified = run("verify - --json", &solved.output);
    assert_eq!(
        ["cost", "lower_bound"].map(|key| number(&solved, key)),
        [number(&verified, "multi_tile_moves"); 2]
    );
    assert_eq!(number(&solved, "moves"), number(&verified, "moves"));

    let rough = run("solve - --optimize any --effort 0 --json", HARD).output;
    let improved = run("improve - --metric multi-tile --json", &rough);
    assert_eq!(number(&improved, "cost"), number(&solved, "cost"));
    assert_eq!(
        number(&improved, "cost_before"),
        number(&run("verify - --json", &rough), "multi_tile_moves")
    );
}

#[test]
fn the_other_commands_count_multi_tile_moves_or_refuse() {
    let estimated = run("estimate - --metric multi-tile --json", "012453786\n");
    assert_eq!(["crossings", "classes:2-2-2-2x4"].map(|key| number(&estimated, key)), [2, 2]);
    let explained = run("explain - --metric multi-tile", "012453786\n").output;
    assert!(explained.contains("must go left across the border after column 1"), "{explained}");
    assert!(explained.contains("the first along a row"), "{explained}");
    let explored = run("explore --size 3x1 --metric multi-tile --json", "");
    assert_eq!(explored.values("depths"), json!([[1, 2]]));
    for (arguments, cause) in [
        ("solve - --metric multi-tile --heuristic manhattan", "not for the multi-tile metric"),
        ("estimate - --heuristic crossings", "not for the single-tile metric"),
        ("solve - --metric multi-tile --heuristic classes:2-2-2-1-1", "at most 4 classes"),
        ("explore --size 2x2 --metric heavy", "single-tile or multi-tile"),
    ] {
        let refused = run(arguments, EASY);
        assert!(
            refused.status == 2 && (refused.output + &refused.errors).contains(cause),
            "{arguments}"
        );
    }
}

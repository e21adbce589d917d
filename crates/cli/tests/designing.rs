//! Analysing and playing levels, other programs' boards, grading, and data sets.

#[cfg(unix)]
#[path = "designing/play.rs"]
mod play;
mod support;

use serde_json::{Value, json};
use support::{Folder, Run};

fn keys(record: &Value, names: &str) -> Value {
    names
        .split(' ')
        .map(|name| record.get(name).unwrap_or_else(|| panic!("no {name} in {record}")).clone())
        .collect()
}

#[test]
fn an_analysis_has_its_keys_and_its_picture() {
    let levels = "#######\n#*@$ .#\n#######\n\n######\n#$.@ #\n######\n\n#########\n#. $@*#*#\n#########\n\n#####\n#@$$#\n#####\n";
    let folder = Folder::with(&[("a.xsb", levels)]);
    let run = folder.run("blocks analyze a.xsb --json --output a.svg");
    let [first, stuck, repeat, invalid] = &run.records()[..] else { panic!("{}", run.errors) };
    let names = "status floor boxes fewest_pushes fewest_moves optimal_solutions idle_boxes dead_cells lost_share duplicate_of reason";
    assert_eq!(keys(first, names), json!(["solved", 5, 2, 2, 2, 1, 1, 0, 0.0, null, null]));
    let reason = "the box on 1,1 can never get to a target from there";
    assert_eq!(
        keys(stuck, names),
        json!(["unsolvable", 4, 1, null, null, 0, null, 2, 1.0, null, reason])
    );
    assert_eq!(
        (&repeat["duplicate_of"], &invalid["status"], run.status),
        (&json!(1), &json!("invalid"), 2)
    );
    assert!(
        ["box that need not move", "why there is no solution", "It repeats"]
            .iter()
            .all(|words| folder.read("a.svg").contains(words))
    );

    assert_eq!(
        folder.run("blocks analyze a.xsb --json --level 3").values("duplicate_of"),
        json!([1])
    );
    let solved = folder.run("blocks solve a.xsb --json --level 2");
    assert_eq!(keys(&solved.records()[0], "message reason"), json!([reason, reason]));
    let cut = folder.run("blocks analyze a.xsb --json --level 1 --node-limit 0");
    assert_eq!(
        (keys(&cut.records()[0], "fewest_pushes optimal_solutions lost_share"), cut.status),
        (json!([null, null, null]), 3)
    );
    assert!(folder.run("blocks analyze a.xsb --level 1 -o -").output.contains("##*=@ $   . ##"));
}

#[test]
fn a_legend_is_named_and_never_guessed() {
    let folder = Folder::with(&[
        ("a.txt", "#####\n#PXO#\n#####\n"),
        ("a.xsb", "; One\n#####\n#@$.#\n#####\nSolution: R\n"),
    ]);
    let refused = folder.run("blocks solve a.txt");
    assert!(
        refused.status == 2 && refused.output.contains("give --legend ragen"),
        "{}",
        refused.output
    );
    for command in [
        "blocks solve",
        "blocks analyze",
        "blocks explore",
        "blocks verify --solution r",
        "blocks improve --solution r",
        "render",
    ] {
        folder.succeed(&format!("{command} a.txt --legend ragen"));
    }
    folder.refuse("blocks convert a.txt --legend ragen --to xsb -o a.txt", "is the input");
    folder.refuse("blocks convert a.xsb --to sok --to-legend ragen", "--to jsonl");

    folder.succeed("blocks convert a.xsb --to jsonl --to-legend gym-sokoban -o a.jsonl");
    assert_eq!(
        folder.read("a.jsonl"),
        "{\"title\":\"One\",\"level\":[[0,0,0,0,0],[0,5,4,2,0],[0,0,0,0,0]],\"solution\":\"R\"}\n"
    );
    folder.succeed("blocks verify a.jsonl --legend gym-sokoban");
    folder.refuse("blocks convert a.txt --legend ragen --to jsonl -o a.jsonl", "other solutions");
}

#[test]
fn a_grade_says_how_far_an_answer_got() {
    let answers = [
        json!("right, up, right"),
        json!(["left", "R", "r"]),
        json!("→→→"),
        json!("r"),
        json!(""),
        json!("Sorry, I cannot."),
    ];
    let line = |answer| {
        json!({ "task": { "board": "#######\n#@$ . #\n#######" }, "reply": answer }).to_string()
            + "\n"
    };
    let lines: String = answers.into_iter().map(line).collect();
    let run = Run::of(
        "blocks verify - --json --lenient --optimum --field task.board --answer-field reply",
        &lines,
    );
    let names = "valid legal_steps illegal_step boxes_on_targets solved_at lost excess_moves";
    let grades = Value::from_iter(run.records()[..5].iter().map(|record| keys(record, names)));
    let expected = json!([
        [true, 2, 2, 1, 3, false, 0],
        [true, 2, 1, 1, 3, false, 0],
        [false, 3, null, 0, 2, true, null],
        [false, 1, null, 0, null, false, null],
        [false, 0, null, 0, null, false, null],
    ]);
    assert_eq!((grades, &run.records()[5]["status"], run.status), (expected, &json!("invalid"), 2));

    let strict = Run::of("blocks verify - --json --solution RuR", "7#|#@$-.-#|7#");
    assert_eq!(
        keys(&strict.records()[0], "valid legal_steps illegal_step lost"),
        json!([false, 1, 2, false])
    );

    let tiles = r#"{"start": "1 2 / 0 3", "reply": "up, down, down, right"} {"start": "2 1 / 0 3", "reply": "R"}"#;
    let run = Run::of(
        "tiles verify - --json --lenient --optimum --field start --answer-field reply",
        tiles,
    );
    let grades = Value::from_iter(
        run.records()
            .iter()
            .map(|record| keys(record, "valid legal_steps tiles_in_place lost excess_moves")),
    );
    assert_eq!(grades, json!([[true, 3, 3, false, 2], [false, 1, 1, true, null]]));
}

#[test]
fn a_test_set_shares_no_board_with_a_training_set() {
    let (folder, tiny) = (
        Folder::with(&[("bad.xsb", "#####\n#@$$#\n#####")]),
        "blocks generate --size 4 --boxes 2 --count 12",
    );
    folder.write("train.xsb", &folder.succeed(&format!("{tiny} --seed a --distinct")).output);
    let repeats = |options: &str| {
        folder.write(
            "both.xsb",
            &(folder.read("train.xsb")
                + &folder.succeed(&format!("{tiny} --seed a{options}")).output),
        );
        let copies = folder.succeed("blocks analyze both.xsb --json").values("duplicate_of");
        (copies.as_array().unwrap().len(), copies.as_array().unwrap().iter().any(Value::is_number))
    };
    assert_eq!(
        [repeats(""), repeats(" --exclude train.xsb"), repeats(" --exclude train.xsb --ramp")],
        [(24, true), (24, false), (24, false)]
    );
    folder.refuse(&format!("{tiny} --exclude bad.xsb"), "bad.xsb: line 1");
}

#[test]
fn the_generator_takes_the_new_settings() {
    let generate =
        |options: &str| Run::of(&format!("blocks generate --seed s --count 3 {options}"), "");
    let ramp =
        generate("--json --style boxoban --optimize moves --min-moves 20 --max-moves 30 --ramp");
    assert_eq!(
        (ramp.values("moves"), ramp.values("optimal")),
        (json!([20, 25, 30]), json!([true, true, true]))
    );
    let solved = Run::of("blocks solve - --json --optimize moves", &ramp.output);
    assert_eq!(solved.values("moves"), ramp.values("moves"));
    assert_eq!(
        Run::of("blocks analyze - --json", &generate("--json --size 5 --unique").output)
            .values("optimal_solutions"),
        json!([1, 1, 1])
    );

    let file = generate("--style boxoban --format boxoban").output;
    assert!(
        file.starts_with("; 0\n##########\n")
            && file.contains("#\n\n; 2\n#")
            && file.lines().count() == 36,
        "{file}"
    );
    for wrong in [
        "--format boxoban",
        "--style boxoban --size 10",
        "--optimize pushes --max-moves 9",
        "--optimize moves --min-pushes 9",
        "--size 17",
    ] {
        assert_eq!(generate(wrong).status, 2, "{wrong}");
    }
}

//! `blocks generate` and `render`, as a user runs them.

mod support;

use std::collections::HashSet;

use puzzlekit::blocks::{Collection, Level};
use serde_json::Value;
use support::Run;

const SMALL: &str = "blocks generate --size 5 --boxes 2 --seed club";
const EASY: &str = "######\n#@$ .#\n######\n";

fn small(options: &str) -> Vec<Value> {
    let run = Run::of(&format!("{SMALL} --json {options}"), "");
    assert_eq!(run.status, 0, "{}", run.errors);
    run.records()
}

#[test]
fn a_board_depends_on_neither_threads_nor_count_nor_shard() {
    let all = small("--count 12 --threads 1");
    assert_eq!(small("--count 12 --threads 3"), all);
    assert_eq!(small("--count 5"), all[..5]);
    assert_eq!(small("--count 12 --level 7"), all[6..7]);
    assert!(small("--count 12 --shard 2/3").iter().eq(all.iter().skip(1).step_by(3)));
    for (board, index) in all.iter().zip(1..) {
        let level: Level = board["level"].as_str().unwrap().parse().unwrap();
        let plan = level.verify(&board["solution"].as_str().unwrap().parse().unwrap()).unwrap();
        assert!(board["index"] == index && board["seed"] == "club");
        assert!(board["pushes"] == plan.pushes() && board["moves"] == plan.moves());
        assert!(board["box_changes"].is_u64() && board["positions"].is_u64());
    }
}

#[test]
fn text_reads_back_whatever_the_seed() {
    for seed in ["", "x\nRules: pull-1\n#####", "<SokobanLevels>\u{2028}Exit: 1,1", "-é"] {
        let base =
            "blocks generate --size 5 --count 3 --rules push-2 --seed".split(' ').chain([seed]);
        let boards = Run::with(base.clone().chain(["--json"]), "").records();
        for format in ["xsb", "sok"] {
            let text = Run::with(base.clone().chain(["--format", format]), "").output;
            let collection: Collection = text.parse().unwrap();
            assert_eq!((collection.entries().len(), boards.len()), (3, 3));
            for (entry, board) in collection.entries().iter().zip(&boards) {
                assert_eq!(entry.title().unwrap(), format!("Board {}", board["index"]));
                assert_eq!(board["level"], entry.level().unwrap().to_string());
                assert_eq!(board["solution"], entry.saved_games()[0].plan().unwrap().to_string());
            }
        }
    }
}

#[test]
fn a_drawn_seed_is_shown_and_repeats_the_run() {
    let first = Run::of("blocks generate --size 5", "");
    let seed = first.errors.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(
        Run::of(&format!("blocks generate --size 5 --seed {seed}"), "").output,
        first.output
    );
}

#[test]
fn distinct_makes_up_for_repeats_until_there_are_no_more() {
    let boards =
        Run::of("blocks generate --size 4 --boxes 1 --seed 1 --count 20 --distinct --json", "");
    let levels: HashSet<_> =
        boards.records().iter().map(|board| board["level"].to_string()).collect();
    assert_eq!((boards.status, levels.len()), (0, 20));
    assert!(boards.records()[19]["index"].as_u64().unwrap() > 20);

    let used_up = Run::of("blocks generate --size 3 --boxes 1 --seed 1 --count 500 --distinct", "");
    assert!(used_up.status == 3 && used_up.errors.contains("repeats"));
}

#[test]
fn hopeless_requests_end() {
    for options in [
        "--size 2",
        "--boxes 11",
        "--size 3 --boxes 6",
        "--count 0",
        "--min-pushes 9 --max-pushes 8",
        "--output x.png",
        "--count 99999999999 --output x.pdf",
    ] {
        let run = Run::of(&format!("blocks generate {options}"), "");
        assert!(run.status == 2 && run.output.is_empty(), "{options}");
    }
    let run =
        Run::of("blocks generate --size 3 --boxes 1 --min-pushes 9 --count 999999 --json", "");
    assert_eq!((run.status, run.records().len()), (3, 10));
    assert_eq!(Run::of(&format!("{SMALL} --node-limit 5"), "").status, 3);
}

#[test]
fn a_sheet_is_the_same_from_the_generator_and_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let text = Run::of(&format!("{SMALL} --count 3"), "").output;
    for name in ["sheet.pdf", "sheet.HTML", "sheet.svg"] {
        let path = folder.path().join(name);
        let write = |command: &str, input| {
            let run =
                Run::with(command.split(' ').chain(["--output", path.to_str().unwrap()]), input);
            assert_eq!((run.status, run.output.as_str()), (0, ""));
            std::fs::read(&path).unwrap()
        };
        assert_eq!(write(&format!("{SMALL} --count 3"), ""), write("render -", &text), "{name}");
    }
}

#[test]
fn render_tells_the_kinds_of_file_apart() {
    let drawn = |input: &str| Run::of("render -", input).output;
    assert!(drawn(&format!("10\n{EASY}")).contains("##@ $   . ##"));
    assert!(drawn("#####\n# a comment\n1 2 3 0\n").contains(" 3  _ "));
    assert!(drawn("#####\n  $ #\n## ##\nPorts: A 0,1; B 2,2").contains("A   $ "));
    assert!(Run::of("render -", "1 2 2 0").errors.contains("duplicate"));
    for input in ["", "no board here"] {
        assert_eq!(Run::of("render -", input).status, 2);
    }
}

#[test]
fn render_goes_on_past_faults_and_prints_no_wrong_solution() {
    let input = format!("{EASY}\n#####\n#@$ #\n#####\n\n{EASY}Solution: RL\n");
    let run = Run::of("render - --format html", &input);
    assert_eq!(run.status, 2);
    assert!(run.errors.contains("board 2: line 5") && run.errors.contains("board 3: "));
    assert!(run.output.contains("Board 3") && !run.output.contains("Board 2"));
    assert!(!run.output.contains("Solutions"));
    assert_eq!(Run::of("render - --solution RL", EASY).status, 1);
    assert_eq!(Run::of("render - --solution D", "1 2 0 3").status, 1);
}

#[test]
fn solutions_are_found_played_and_shown() {
    let is_playback = |options: &str| {
        Run::of(&format!("render - --format html {options}"), EASY).output.contains("<script>")
    };
    assert!(is_playback("--playback") && is_playback("--solution rr"));
    assert!(!is_playback("--solve --sheet") && !is_playback("--paper letter"));

    let frames = Run::of("render - --show", EASY).output;
    assert!(frames.contains("Fewest pushes: 2."));
    assert!(frames.contains("##    @ * ##\n############\nStep 2 of 2"));
    assert!(Run::of("render - --show", "1 2 0 3").output.contains("Step 1 of 1: [R]"));
    assert!(Run::of(&format!("{SMALL} --show"), "").output.contains("Step 0 of"));
    assert!(Run::of("render - --color always", EASY).output.contains('\u{1b}'));
    assert!(!frames.contains('\u{1b}'));
}

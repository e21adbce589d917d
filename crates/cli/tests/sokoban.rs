//! `blocks solve` on classic Sokoban, its solution files, and `blocks improve`.

mod support;

use serde_json::json;
use support::{Folder, Run};

const EASY: &str = "######\n#@$ .#\n######\n";
const ROOM: &str = "#######\n#     #\n#@$ . #\n#     #\n#######\n";
const STUCK: &str = "######\n#$.@ #\n######\n";
const DEPOT: &str = "\
##############
#    #   #...#
#  $ $ $ #...#
#  # $$   .. #
## $  # ##   #
#  #$ $ ######
# @     #
#########
";
/// Solves `ROOM` in four pushes, where two are enough.
const DETOUR: &str = "RRurrdLulldR";

/// A folder with the levels in the file `in.sok`.
fn folder_with(levels: &[&str]) -> Folder {
    Folder::with(&[("in.sok", &levels.join("\n"))])
}

fn blocks(folder: &Folder, arguments: &str) -> Run {
    folder.run(&format!("blocks {arguments} --json"))
}

#[test]
fn auto_proves_what_is_cheap_and_any_claims_no_more_than_it_knows() {
    let folder = folder_with(&[DEPOT]);
    let solve = |cost| blocks(&folder, &format!("solve in.sok --threads 1 --optimize {cost}"));
    let (auto, any, fewest) = (solve("auto"), solve("any"), solve("pushes"));
    assert_eq!(auto.values("pushes"), fewest.values("pushes"));
    assert_eq!([auto.values("optimal"), any.values("optimal")], [json!([true]), json!([false])]);
    assert!(any.records()[0]["lower_bound"].as_u64() < auto.records()[0]["pushes"].as_u64());
}

#[test]
fn threads_change_neither_the_order_nor_the_answers() {
    let folder = folder_with(&[DEPOT, EASY, STUCK, ROOM, DEPOT]);
    let [one, four] =
        [1, 4].map(|threads| blocks(&folder, &format!("solve in.sok --threads {threads}")));
    assert_eq!((four.status, four.values("index")), (1, json!([1, 2, 3, 4, 5])));
    assert_eq!(one.values("solution"), four.values("solution"));
    assert_eq!(four.errors, "");
}

#[test]
fn the_output_holds_every_level_and_solutions_that_replay() {
    let titled = format!("{ROOM}Title: Room\nAuthor: Somebody\n");
    let folder = folder_with(&[EASY, &titled, STUCK]);
    blocks(&folder, "solve in.sok --output out.sok");
    let verified = blocks(&folder, "verify out.sok");
    assert_eq!(verified.values("valid"), json!([true, true, false]));
    assert_eq!(verified.values("title")[1], "Room");
    assert!(folder.read("out.sok").contains("Author: Somebody"));

    let refused = blocks(&folder, "solve in.sok --output no/such/folder.sok");
    assert!(refused.status == 2 && refused.records().is_empty());
    assert!(refused.errors.contains("folder.sok"));
}

#[test]
fn solving_a_file_into_itself_adds_each_solution_once() {
    let folder = folder_with(&[EASY, ROOM]);
    blocks(&folder, "solve in.sok --output in.sok");
    let first = folder.read("in.sok");
    blocks(&folder, "solve in.sok --output in.sok");
    assert_eq!((folder.read("in.sok"), first.matches("RR").count()), (first.clone(), 2));
}

#[test]
fn resuming_skips_only_what_is_solved_as_asked() {
    let folder = folder_with(&[EASY, DEPOT]);
    let resume = |more| blocks(&folder, &format!("solve in.sok --output out.sok --resume {more}"));
    let cut_short = resume("--node-limit 10");
    assert_eq!((cut_short.status, cut_short.values("status")), (3, json!(["solved", "undecided"])));
    assert_eq!(resume("--optimize any").values("resumed"), json!([true, null]));
    assert_eq!(resume("--optimize auto").values("resumed"), json!([true, true]));
    assert_eq!(resume("--optimize pushes").values("resumed"), json!([true, null]));
    let again = resume("--optimize pushes");
    assert_eq!(
        [again.values("resumed"), again.values("optimal")],
        [(); 2].map(|()| json!([true, true]))
    );
    assert_eq!(resume("--optimize moves --level 1").values("resumed"), json!([null]));
}

#[test]
fn a_solution_in_the_file_is_the_first_upper_bound() {
    for rules in ["push-1", "push-2"] {
        let folder = folder_with(&[&format!("{ROOM}Solution: {DETOUR}\n")]);
        let solve = |more| {
            blocks(&folder, &format!("solve in.sok --rules {rules} --optimize pushes {more}"))
        };
        let outcome = |run: Run| [run.values("pushes"), run.values("optimal")];
        assert_eq!(outcome(solve("--node-limit 1")), [json!([4]), json!([false])]);
        assert_eq!(outcome(solve("--threads 1")), [json!([2]), json!([true])]);
    }
}

#[test]
fn an_edited_solution_is_not_believed() {
    let folder = folder_with(&[ROOM]);
    let command = "solve in.sok --optimize pushes --output out.sok --resume";
    blocks(&folder, command);
    let saved = folder.read("out.sok");
    for edit in [DETOUR, "R"] {
        folder.write("out.sok", &saved.replace("RR", edit));
        let run = blocks(&folder, command);
        assert_eq!([run.values("resumed"), run.values("pushes")], [json!([null]), json!([2])]);
    }
}

#[test]
fn a_file_of_other_levels_is_not_resumed_from_or_touched() {
    // The last two differ, though neither is a valid level as it stands.
    let surplus = ["########\n#@$.#$ #\n########\n", "########\n#.$@#$ #\n########\n"];
    for [input, output] in [[EASY, ROOM], surplus] {
        let folder = folder_with(&[input]);
        folder.write("out.sok", output);
        let run = blocks(&folder, "solve in.sok --ignore-unreachable --output out.sok --resume");
        assert!(run.status == 2 && run.errors.contains("cannot resume from out.sok"));
        assert_eq!(folder.read("out.sok"), output);
        assert_eq!(blocks(&folder, "solve in.sok --resume").status, 2);
    }
}

#[test]
fn improve_shortens_a_given_solution_or_the_one_in_the_file() {
    let folder = folder_with(&[&format!("{ROOM}Solution: {DETOUR}\n")]);
    for more in ["--output out.sok", "--solution udRR --optimize moves", "--rules push-2"] {
        let run = blocks(&folder, &format!("improve in.sok {more}"));
        assert_eq!((run.status, run.values("solution")), (0, json!(["RR"])), "{more}");
    }
    assert_eq!(blocks(&folder, "improve out.sok").values("pushes_before"), json!([2]));

    let stopped = blocks(&folder, "improve in.sok --node-limit 0");
    assert_eq!([stopped.values("pushes"), stopped.values("optimal")], [json!([4]), json!([false])]);
}

#[test]
fn improve_says_what_is_wrong_with_a_solution() {
    let folder = folder_with(&[ROOM, &format!("{ROOM}Solution: Ruu\n")]);
    let run = blocks(&folder, "improve in.sok");
    assert_eq!((run.status, run.values("status")), (2, json!(["invalid", "invalid"])));
    let messages = run.values("message");
    assert!(messages[0].as_str().unwrap().contains("--solution"));
    assert!(messages[1].as_str().unwrap().contains("step 3"));
}

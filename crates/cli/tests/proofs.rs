//! `gadget` and `reduce sat|qbf|coloring`, as a user runs them.

mod support;

use serde_json::{Value, json};
use support::Run;

const ONE_WAY: &str =
    "######\n#  ###\n##$  #\n#    #\n######\nRules: pull-1\nPorts: A 1,3; B 1,1\n";
const LEAKY: &str = "#####\n# $ #\n#####\nTitle: Leaky\nPorts: A 1,1; B 3,1\n";
const YES: &str = "p cnf 2 2\n1 2 0\n-1 0\n";
const NO: &str = "p cnf 2 3\n1 2 0\n-1 0\n-2 0\n";

/// A folder to run commands in, so that they can name its files.
struct Desk(tempfile::TempDir);

/// The exit status, standard output and standard error.
type Outcome = (i32, String, String);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.save(name, text));
        desk
    }

    fn save(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn run(&self, line: &str) -> Outcome {
        let Run { status, output, errors } = Run::within(self.0.path(), line, "");
        (status, output, errors)
    }

    /// The output of a command that must succeed.
    fn output(&self, line: &str) -> String {
        let (status, output, errors) = self.run(line);
        assert_eq!(status, 0, "{line}: {output}{errors}");
        output
    }

    fn json(&self, line: &str) -> (i32, Vec<Value>) {
        let run = Run::within(self.0.path(), &format!("{line} --json"), "");
        (run.status, run.records())
    }
}

#[test]
fn analyze_lists_every_visit_and_goes_on_after_a_fault() {
    let no_ports = "####\n#  #\n####\n";
    let desk = Desk::with(&[("all", &format!("{LEAKY}\n{no_ports}\n{ONE_WAY}"))]);
    let (status, records) = desk.json("gadget analyze all");
    assert_eq!(status, 2);
    assert_eq!((&records[0]["status"], &records[0]["moves"]), (&json!("faulty"), &json!(["R"])));
    assert!(
        records[1]["message"].as_str().unwrap().starts_with("line 7, column 1: a gadget needs")
    );
    assert_eq!((&records[2]["ports"], &records[2]["start"]), (&json!(["A", "B"]), &json!(0)));
    assert_eq!(
        records[2]["transitions"],
        json!([[0, "A", "A", 1], [0, "A", "B", 1], [1, "A", "B", 1], [1, "B", "A", 1]])
    );
    assert_eq!(desk.run("gadget analyze all --level 1").0, 1);
    assert_eq!(desk.run("gadget analyze all --level 3 --node-limit 1").0, 3);
    assert!(desk.output("gadget analyze all --level 3 --dot").contains("digraph gadget {"));
}

#[test]
fn check_takes_a_name_or_what_analyze_printed() {
    let desk = Desk::with(&[("door", ONE_WAY), ("open", &ONE_WAY.replace('$', " "))]);
    desk.save("saved", &desk.output("gadget analyze door"));
    for spec in ["one-way", "saved"] {
        desk.output(&format!("gadget check door --spec {spec}"));
        let (status, records) = desk.json(&format!("gadget check open --spec {spec}"));
        assert_eq!((status, &records[0]["visits"]), (1, &json!([["B", "A"]])));
        assert_eq!(records[0]["moves"], json!(["rddl"]));
    }
    let (status, output, _) = desk.run("gadget check door --spec one-way --rules pushpush-1");
    assert_eq!(status, 1, "{output}");
    assert_eq!(desk.run("gadget check door --spec fork").0, 2);
    let (status, _, errors) = desk.run("gadget check door --spec on-way");
    assert!(status == 2 && errors.contains("no file on-way") && errors.contains("one-way, fork"));
}

#[test]
fn the_library_is_listed_and_its_layouts_check_and_render() {
    let desk = Desk::with(&[]);
    let (_, designs) = desk.json("gadget list");
    assert_eq!(designs.len(), desk.output("gadget list").lines().count());
    for name in ["nand", "set-verify-3d", "lock"] {
        assert!(designs.iter().any(|design| design["name"] == name));
        desk.save("layout", &desk.output(&format!("gadget show {name}")));
        desk.save("spec", &desk.output(&format!("gadget show {name} --as spec")));
        desk.output("gadget check layout --spec spec");
        desk.output("render layout --output layout.svg");
    }
    assert_eq!(desk.run("gadget show fork --rules push-1").0, 2);
}

#[test]
fn witnesses_verify_and_decode() {
    let true_qbf = "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0\n";
    let desk = Desk::with(&[("cnf", YES), ("qbf", true_qbf), ("graph", "p edge 2 1\ne 1 2\n")]);
    for (reduce, key) in [
        ("reduce sat cnf --to push-pull-2d", "assignment"),
        ("reduce sat cnf --to push-pull-3d --rules push-2-pull-1", "assignment"),
        ("reduce qbf qbf", "strategy"),
        ("reduce coloring graph --to pull", "coloring"),
        ("reduce coloring graph --to pullpull --rules pullpull-2", "coloring"),
    ] {
        assert!(!desk.output(reduce).contains("Solution"));
        desk.save("level", &desk.output(&format!("{reduce} --witness")));
        desk.output("blocks verify level");
        let found = desk.json(&format!("{reduce} --witness")).1.remove(0);
        desk.save("moves", found["solution"].as_str().unwrap());
        for file in ["level", "moves"] {
            let (status, decoded) = desk.json(&format!("{reduce} --decode {file}"));
            assert!(status == 0 && found[key].is_array() && decoded[0][key] == found[key]);
        }
    }
}

#[test]
fn the_solver_decides_the_level_and_its_solution_decodes() {
    let desk = Desk::with(&[("yes", YES), ("no", NO), ("wrong", "r")]);
    assert_eq!(desk.output("reduce sat yes --to push-pull-3d --output level"), "");
    desk.output("blocks solve level --optimize any --output solved");
    assert_eq!(desk.output("reduce sat yes --to push-pull-3d --decode solved"), "-1 2\n");
    assert_eq!(desk.run("reduce sat yes --to push-pull-3d --decode wrong").0, 1);

    let (status, level, errors) = desk.run("reduce sat no --to push-pull-3d --witness");
    assert!(status == 1 && !level.contains("Solution") && errors.contains("cannot be satisfied"));
    desk.save("level", &level);
    assert_eq!(desk.json("blocks solve level --optimize any").1[0]["status"], "unsolvable");
}

#[test]
fn what_cannot_be_reduced_is_refused() {
    let utilities = (1..=3).flat_map(|a| (4..=6).map(move |b| format!("e {a} {b}\n")));
    let utilities = String::from_iter(utilities);
    let desk = Desk::with(&[("cnf", YES), ("bad", "p cnf 1 1\n2 0"), ("graph", &utilities)]);
    for (line, wanted, cause) in [
        ("sat bad --to push-pull-2d", 2, "bad: line 2, column 1"),
        ("sat cnf --to push-pull-2d --rules sokoban", 2, "does not work under push-1"),
        ("coloring graph --to pull", 2, "not planar"),
        ("coloring graph --to pull --rules pullpull-1", 2, "--to"),
        ("qbf cnf --memory-limit 1K", 3, "memory"),
    ] {
        let (status, output, errors) = desk.run(&format!("reduce {line}"));
        assert!(status == wanted && output.is_empty() && errors.contains(cause), "{errors}");
    }
    for line in ["sat bad --to push-pull-2d", "coloring graph --to pull"] {
        assert_eq!(desk.json(&format!("reduce {line}")).1[0]["status"], "invalid");
    }
}

#[test]
fn pieces_without_walls_are_checked_and_levels_without_walls_replay() {
    let desk = Desk::with(&[("edge.col", "e 1 2\n")]);
    let shuttle = desk.output("gadget show free-shuttle");
    desk.save("shuttle.xsb", &shuttle);
    desk.save("damaged.xsb", &shuttle.replacen('$', "#", 1));
    assert_eq!(desk.json("gadget check shuttle.xsb --spec free-shuttle").1[0]["status"], "matches");
    let (status, records) = desk.json("gadget check damaged.xsb --spec free-shuttle");
    assert_eq!(
        (status, &records[0]["fault"], &records[0]["cell"]),
        (1, &json!("wall_moves"), &json!([5, 1]))
    );

    desk.save("most.gadget", &desk.output("gadget show free-shuttle --as spec"));
    assert_eq!(
        desk.json("gadget check shuttle.xsb --spec most.gadget").1[0]["allowed_by"],
        "specification"
    );
    desk.output("gadget check shuttle.xsb --spec most.gadget --intended free-shuttle");

    let level = desk.output("reduce coloring edge.col --to pull-free --witness");
    let rows = Vec::from_iter(level.lines().filter(|line| line.starts_with('#')));
    assert!(rows[1..rows.len() - 1].iter().all(|row| row.matches('#').count() == 2));
    desk.save("level.xsb", &level);
    desk.output("blocks verify level.xsb");
    assert_eq!(desk.run("reduce coloring edge.col --to pull-free --rules pull-2").0, 2);
}

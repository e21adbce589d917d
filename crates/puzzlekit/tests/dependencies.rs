//! Rules, heuristics and algorithms know nothing of each other: exactly these edges exist.

use std::process::Command;

use serde_json::Value;

/// Besides these, any crate but `grid` and `search` may use those two.
const ALLOWED: &[(&str, &[&str])] = &[
    ("grid", &[]),
    ("search", &[]),
    ("heuristics", &[]),
    ("tiles", &[]),
    ("blocks", &[]),
    ("col", &[]),
    ("sokoban", &["heuristics", "blocks"]),
    ("solvers", &["heuristics", "tiles", "blocks", "sokoban"]),
    ("generator", &["blocks"]),
    ("gadgets", &["blocks"]),
    ("reductions", &["blocks", "gadgets", "col"]),
    ("render", &["tiles", "blocks", "col"]),
    (
        "puzzlekit",
        &[
            "heuristics",
            "tiles",
            "blocks",
            "col",
            "sokoban",
            "solvers",
            "generator",
            "gadgets",
            "reductions",
            "render",
        ],
    ),
    ("cli", &["puzzlekit"]),
    ("python", &["puzzlekit"]),
    ("web", &["puzzlekit"]),
];
const UNRESTRICTED: [&str; 3] = ["benches", "compatibility", "examples"];
const FOUNDATIONS: [&str; 2] = ["grid", "search"];

/// The crate's folder name, if it is one of ours.
fn short_name(package: &Value) -> Option<&str> {
    let name = package["name"].as_str()?;
    name.strip_prefix("puzzlekit-").or((name == "puzzlekit").then_some(name))
}

#[test]
fn only_the_designed_edges_exist() {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--format-version=1", "--no-deps"])
        .output()
        .unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut edges = 0;
    for package in metadata["packages"].as_array().unwrap() {
        let name = short_name(package).unwrap();
        if UNRESTRICTED.contains(&name) {
            continue;
        }
        let (_, allowed) =
            ALLOWED.iter().find(|(known, _)| *known == name).expect("every crate is in the design");
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        let used: Vec<_> = dependencies
            .filter(|dependency| dependency["kind"] != "dev")
            .filter_map(short_name)
            .collect();
        for designed in *allowed {
            assert!(used.contains(designed), "{name} no longer depends on {designed}");
        }
        for used in used {
            let is_foundation = FOUNDATIONS.contains(&used) && !FOUNDATIONS.contains(&name);
            assert!(is_foundation || allowed.contains(&used), "{name} must not depend on {used}");
            edges += 1;
        }
    }
    assert!(edges > 10, "the metadata was not understood");
}

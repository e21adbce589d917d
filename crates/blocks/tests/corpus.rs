//! Level files from other people and programs, in the folder that `PUZZLEKIT_DATA` names.

mod support;

use std::path::PathBuf;

use puzzlekit_blocks::{Collection, Entry, Plan, ReadOptions};
use support::invariants::check_round_trips;

fn bytes(name: &str) -> Vec<u8> {
    let folder = PathBuf::from(std::env::var_os("PUZZLEKIT_DATA").expect("PUZZLEKIT_DATA is set"));
    std::fs::read(folder.join(name)).unwrap()
}

fn read(name: &str) -> Collection {
    let collection = Collection::from_bytes(&bytes(name)).unwrap();
    check_round_trips(&collection);
    collection
}

/// For each solution of an entry, whether it replays.
fn verdicts(entry: &Entry) -> Vec<bool> {
    let solutions = entry.saved_games().iter().filter(|game| game.is_solution());
    solutions.map(|game| entry.level().unwrap().verify(&game.plan().unwrap()).is_ok()).collect()
}

/// Checks the number of levels, and that exactly the `faulty` ones are refused, for that cause.
fn check(name: &str, levels: usize, faulty: &[(usize, &str)]) -> Collection {
    let collection = read(name);
    assert_eq!(collection.entries().len(), levels, "{name}");
    for (number, entry) in (1..).zip(collection.entries()) {
        match (entry.level(), faulty.iter().find(|&&(known, _)| known == number)) {
            (Ok(_), None) => {}
            (Err(error), Some((_, cause))) if error.to_string().contains(cause) => {}
            (level, _) => panic!("{name}, level {number}: {:?}", level.err()),
        }
    }
    collection
}

fn titles(collection: &Collection) -> Vec<&str> {
    collection.entries().iter().map(|entry| entry.title().unwrap_or("-")).collect()
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn the_standard_collections_are_read() {
    for (name, levels, first, last) in [
        ("sokoban/microban1.txt", 155, "1", "155"),
        ("sokoban/microban3.txt", 101, "1", "101"),
        ("sokoban/microban4.txt", 102, "1", "102"),
        ("sokoban/sasquatch1.txt", 50, "1", "50"),
        ("sokoban/xsokoban90.xsb", 90, "screen.01", "screen.90"),
        ("sokoban/boxoban_hard_000.txt", 1000, "0", "999"),
        ("rules.xsb", 480, "push-1 1", "push-"),
    ] {
        let collection = check(name, levels, &[]);
        let titles = titles(&collection);
        assert!(titles[0] == first && titles[levels - 1].starts_with(last), "{name}: {titles:?}");
        assert!(!titles.contains(&"-"), "{name}");
    }
    let gadgets = read("gadgets.xsb");
    assert_eq!(gadgets.entries().len(), 9);
    assert!(gadgets.entries().iter().all(|entry| entry.ports().unwrap().len() >= 2));
}

#[test]
#[ignore = "needs PUZZLEKIT_DATA"]
fn wild_files_are_read_as_meant() {
    let wild = |name: &str, levels, faulty| check(&format!("sokoban/wild/{name}"), levels, faulty);

    let boxes = wild("100Boxes.slc", 10, &[]);
    assert_eq!((boxes.title(), boxes.author()), (Some("100 Boxes"), Some("François Marques")));
    assert_eq!(titles(&wild("Twisty.slc", 3, &[])), ["#1", "#2", "#3"]);
    assert_eq!(
        titles(&wild("jsoko_titles.sok", 4, &[])),
        ["Title 1", "Title 2", "Title 3", "#50 (3)"]
    );
    assert_eq!(verdicts(&wild("jsoko_email_quoted.sok", 1, &[]).entries()[0]), [true, true]);
    assert!(!titles(&wild("jsoko_tunnels_latin1.sok", 29, &[])).contains(&"-"));
    wild("jsoko_interior_empty_rows.sok", 8, &[]);
    wild("pukoban_other_alphabet.txt", 1, &[(1, "foreign alphabet")]);

    let smallest = wild("jsoko_profile00.xsb", 1, &[]).entries()[0].level().unwrap();
    assert!(smallest.verify(&Plan::default()).is_ok());

    let walled_off = &wild("jsoko_unreachable_box.sok", 1, &[]).into_entries()[0];
    assert!(walled_off.level().unwrap().stranded().is_some());
    assert_eq!(
        walled_off.level_with(ReadOptions::new().without_unreachable()).unwrap().boxes().len(),
        1
    );

    let decorated = wild("cavepacker_sasquatch41.sok", 1, &[]).entries()[0].level().unwrap();
    let solution = String::from_utf8(bytes("sokoban/wild/cavepacker_sasquatch41.sol")).unwrap();
    assert!(decorated.verify(&solution.parse().unwrap()).is_ok());

    let generated = wild("yasgen_underscore_floor.sok", 28, &[]);
    assert_eq!((generated.title(), titles(&generated)[0]), (Some("YASGen"), "YASGen 1"));
    assert!(generated.notes().any(|note| note.contains("freely distributed")));

    let mixed = wild("sokoengine_small_collection.sok", 3, &[(3, "Hexoban")]);
    assert_eq!(titles(&mixed), ["Sokoban Level 1", "Sokoban level 3", "A"]);
    assert_eq!(
        (mixed.title(), mixed.entries()[0].saved_games().len()),
        (Some("Mixed collection"), 3)
    );

    let parsing = wild("jsoko_parsing.sok", 12, &[(10, "not closed in")]);
    let replays: Vec<_> =
        parsing.entries().iter().map(verdicts).filter(|all| !all.is_empty()).collect();
    assert_eq!(
        replays,
        [&[true, true, false, false][..], &[true, true], &[true, true], &[true], &[true, true]]
    );
    assert_eq!(titles(&parsing)[..2], ["Level 1", "level 2 (explicitly stated)"]);
}

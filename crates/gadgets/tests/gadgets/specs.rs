use puzzlekit_gadgets::{Automaton, Design, Gadget};
use puzzlekit_search::Budget;

const DOOR: &str = include_str!("../files/door-v1.gadget");

#[test]
fn a_file_of_format_version_1_opens() {
    let door = Automaton::from_bytes(DOOR.as_bytes()).unwrap();
    assert_eq!(door.ports(), ["Key", "Hook", "In", "Out"]);
    assert_eq!(door.states(), ["shut", "open"]);
    let (key, pass) = (door.visit("Key", "Hook").unwrap(), door.visit("Out", "In").unwrap());
    assert!(door.allows(&[key, pass, pass.reversed(), key.reversed()]));
    assert!(!door.allows(&[key, key.reversed(), pass]));
}

#[test]
fn files_are_read_as_people_save_them() {
    let door: Automaton = DOOR.parse().unwrap();
    let utf16 = format!("\u{feff}{DOOR}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}\n{}", DOOR.replace('\n', " \r\n")),
        DOOR.replace('\n', "\r").replace(' ', "\t"),
        DOOR.replace("Ports: Key Hook", "PORTS : Key, Hook;").replace("shut Key", "shut: Key"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(Automaton::from_bytes(&bytes).as_ref(), Ok(&door));
    }
}

#[test]
fn automata_print_as_specifications() {
    let budget = Budget::unlimited();
    for &design in Design::ALL {
        let gadget = design.gadget(design.rules());
        let derived = gadget.automaton(&budget).unwrap();
        let read: Automaton = derived.to_string().parse().unwrap();
        assert_eq!(read.difference(derived, &budget), Ok(None), "{design}");
        if design == Design::FreeShuttle {
            // Its specification is only the most that it may allow.
            let (least, most, meter) = (design.intended(), design.spec(), &mut budget.start());
            assert_eq!(Gadget::from(read).check_between(&least, &most, meter), Ok(None));
        } else {
            assert_eq!(read.difference(&design.spec(), &budget), Ok(None), "{design}");
        }
    }
}

#[test]
fn faults_are_placed_and_named() {
    for (from, to, message) in [
        ("Gadget-Spec: 1", "", "line 2, column 1: a specification starts with"),
        ("Spec: 1", "Spec: 2", "line 1, column 14: this release reads format version 1, not \"2\""),
        ("In Out", "In In", "line 4, column 20: \"In\" is given twice"),
        ("Start: shut", "", "line 1, column 1: expected one state to start in"),
        ("Key>Hook", "Key>Nail", "line 7, column 10: \"Nail\" is not one of the ports"),
        ("Key>Hook", "Key > Hook", "line 7, column 6: expected a visit without spaces"),
        ("Hook>Key shut", "Hook>Key", "line 8, column 6: expected a state, visits and a state"),
        ("open In", "opne In", "line 9, column 1: no visits lead from the start to the state"),
    ] {
        let error = DOOR.replace(from, to).parse::<Automaton>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn absurd_sizes_are_refused() {
    for (states, limit) in [(5000, "4,096 states"), (4000, "a million visits")] {
        let lines: String =
            (0..states).map(|state| format!("{state} A>A {}\n", state + 1)).collect();
        let error = format!("Gadget-Spec: 1\nPorts: A\nStart: 0\n{lines}").parse::<Automaton>();
        assert!(error.unwrap_err().to_string().ends_with(limit));
    }
}

#[test]
fn names_stay_text_in_a_diagram() {
    let spec: Automaton = "Gadget-Spec: 1\nPorts: \"]\\ &amp\nStart: \\N".parse().unwrap();
    assert!(spec.to_dot().contains(r#"0 [label="\\N", peripheries=2];"#));
    let spec: Automaton = format!("{spec}\\N \"]\\>&amp \\N").parse().unwrap();
    assert!(spec.to_dot().contains(r#"[label="\"]\\>&amp;amp"];"#));
}

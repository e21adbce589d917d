//! Any bytes are read as a specification without a panic. What comes out allows the same visits
//! after printing and reading, and after merging its states.

#![no_main]

use puzzlekit_gadgets::{Automaton, Gadget, Network};
use puzzlekit_search::Budget;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let spec = match Automaton::from_bytes(data) {
        Ok(spec) => spec,
        Err(error) => {
            return assert!(
                (1..=data.len() + 1).contains(&error.place.line) && error.place.column >= 1
            );
        }
    };
    if spec.states().len() > 64 || spec.transitions().count() > 2_000 {
        return;
    }
    let budget = Budget::unlimited().with_nodes(2_000);
    let printed: Automaton = spec.to_string().parse().unwrap();
    assert_eq!(printed.transitions().count(), spec.transitions().count());
    assert!(!matches!(printed.difference(&spec, &budget), Ok(Some(_))));

    let mut alone = Network::new();
    let junctions: Vec<_> = spec.ports().iter().map(|name| alone.port(name)).collect();
    alone.add(&Gadget::from(spec.clone()), junctions);
    if let Ok(merged) = Gadget::from(alone).automaton(&budget) {
        assert!(merged.states().len() <= spec.states().len());
        assert!(!matches!(merged.difference(&spec, &budget), Ok(Some(_))));
    }

    // Names never close the quotes that they stand in.
    for line in spec.to_dot().lines() {
        let quotes = line.replace("\\\\", "").replace("\\\"", "").matches('"').count();
        assert_eq!(quotes, if line.contains("[label=") { 2 } else { 0 });
    }
});

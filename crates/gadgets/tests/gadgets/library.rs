use puzzlekit_blocks::Rules;
use puzzlekit_gadgets::{Design, Drawing, Gadget, GadgetError};
use puzzlekit_search::Budget;

use crate::support::{Verdict, assert_agrees, confirmed_verdict, damaged_copies};

fn rule_sets(design: Design) -> Vec<Rules> {
    let strengths = ["1", "2", "3", "16", "17", "*"];
    let names = strengths.iter().flat_map(|k| {
        let pulling =
            ["pull", "pullpull", "forced-pull", "push-1-pull"].map(|it| format!("{it}-{k}"));
        pulling.into_iter().chain([format!("push-{k}-pull-1"), format!("push-{k}-pull-{k}")])
    });
    let suited: Vec<_> =
        names.map(|it| it.parse().unwrap()).filter(|&it| design.suits(it)).collect();
    assert!(
        suited.contains(&design.rules())
            && (suited.len() > 3 || design.name().starts_with("free-")),
        "{design}"
    );
    suited
}

#[test]
fn every_design_meets_its_specification() {
    for &design in Design::ALL {
        assert_eq!(design.to_string().to_uppercase().parse(), Ok(design));
        for rules in rule_sets(design) {
            let found = design.gadget(rules).check_between(
                &design.intended(),
                &design.spec(),
                &mut Budget::unlimited().start(),
            );
            assert_eq!(found, Ok(None), "{design} under {rules}");
        }
    }
}

#[test]
fn dominated_and_equivalent_states_are_merged() {
    for (design, states) in [(Design::Branch, 3), (Design::SetVerify, 3), (Design::FourToggle, 2)] {
        let gadget = design.gadget(design.rules());
        assert_eq!(gadget.automaton(&Budget::unlimited()).unwrap().states().len(), states);
    }
}

#[test]
fn thin_walls_are_used_only_where_they_are_needed() {
    let thin_walls = |design: Design, rules: &str| {
        let gadget = design.gadget(rules.parse().unwrap());
        gadget.drawing().unwrap().layout().floor().thin_walls().count()
    };
    assert_eq!(thin_walls(Design::SetVerify3d, "push-pull"), 0);
    assert_eq!(thin_walls(Design::TwoToggle, "push-pull"), 0);
    assert_eq!(thin_walls(Design::FourToggle, "push-2-pull-2"), 0);
    assert_ne!(thin_walls(Design::FourToggle, "push-pull"), 0);
}

#[test]
fn damaged_copies_are_found_out_with_moves_that_replay() {
    let mut verdicts = Vec::new();
    // The plain model is too slow for the toggles, which the corpus test has.
    for design in
        [Design::OneWay, Design::Fork, Design::Branch, Design::SetVerify, Design::SetVerify3d]
    {
        let drawing = design.gadget(design.rules()).drawing().cloned().unwrap();
        assert_eq!(drawing.to_string().parse::<Drawing>().as_ref(), Ok(&drawing));
        for copy in damaged_copies(&drawing) {
            verdicts.push(confirmed_verdict(&copy, &design.spec()));
            if verdicts.ends_with(&[Verdict::Equal]) {
                assert_agrees(&copy, &design.spec(), 3);
            }
        }
    }
    let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    assert!(count(Verdict::Differs) > 20 && count(Verdict::Escapes) > 3, "{verdicts:?}");
}

#[test]
fn a_toggle_that_lacks_a_box_is_found_out_without_its_millions_of_positions() {
    let (design, budget) = (Design::FourToggle, Budget::unlimited().with_nodes(50_000));
    let text = design.gadget(design.rules()).drawing().unwrap().to_string();
    let damaged = Gadget::from(text.replacen('$', " ", 1).parse::<Drawing>().unwrap());
    assert!(matches!(damaged.automaton(&budget), Err(GadgetError::Stopped(_))));
    let found = damaged.check(&design.spec(), &budget).unwrap().unwrap();
    assert_eq!(found.difference.visits.len(), 1);
}

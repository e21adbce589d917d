use puzzlekit_gadgets::{Design, Drawing, Gadget, Network};
use puzzlekit_reductions::{Board, Dimensions, ReductionError, draw_design, draw_flat};
use puzzlekit_search::{Budget, Rng};

use crate::instances::way_through;

#[test]
fn every_design_is_drawn_and_the_small_ones_are_checked_again_as_one_layout() {
    let budget = Budget::unlimited();
    for &design in Design::ALL {
        let drawing = draw_design(design, design.rules(), &budget);
        let drawing = drawing.unwrap_or_else(|error| panic!("{design}: {error}"));
        let printed: Drawing = drawing.to_string().parse().unwrap();
        if printed.layout().boxes().len() <= 30 {
            let found = Gadget::from(printed).check_between(
                &design.intended(),
                &design.spec(),
                &mut budget.start(),
            );
            assert_eq!(found, Ok(None), "{design}");
        }
    }
}

#[test]
fn the_ways_of_a_crossover_cross() {
    // Wired with its arms side by side, a crossover has no drawing in the plane.
    let gadget = Design::TwoUseCrossover.gadget(Design::TwoUseCrossover.rules());
    let draw = |order: &[&str]| draw_flat(gadget.network().unwrap(), order, &Budget::unlimited());
    assert!(draw(&["a", "b", "a'", "b'"]).is_ok());
    assert_eq!(draw(&["a", "a'", "b", "b'"]), Err(ReductionError::NotPlanar));
    assert!(matches!(draw(&["a", "a", "b", "b'"]), Err(ReductionError::Unroutable(_))));
}

#[test]
fn any_network_is_drawn_as_it_is_wired() {
    let (budget, mut planar) = (Budget::unlimited(), 0);
    let kits = [&[Design::OneWay, Design::Fork, Design::Branch][..], &[Design::SetVerify]];
    let kits = kits.map(|kit| Vec::from_iter(kit.iter().map(|it| it.gadget(it.rules()))));
    for seed in 0..60 {
        let (mut rng, mut network) = (Rng::new("routing", seed), Network::new());
        let (kit, junctions) = (&kits[rng.below(2)], network.junctions::<8>());
        for _ in 0..1 + rng.below(6) {
            network.add(&kit[rng.below(kit.len())], [(); 4].map(|()| junctions[rng.below(8)]));
        }
        let (ends, rules) = ([junctions[0], junctions[1]], kit[0].drawing().unwrap().rules());
        for dimensions in [Dimensions::Two, Dimensions::Three] {
            let board = match Board::new(network.clone(), ends, dimensions, rules, &budget) {
                Err(ReductionError::NotPlanar) if dimensions == Dimensions::Two => continue,
                other => other.unwrap_or_else(|error| panic!("seed {seed}: {error}")),
            };
            planar += usize::from(dimensions == Dimensions::Two);
            let way = way_through(&board.space(&budget).unwrap());
            let drawn = way_through(&board.dissection().space(&budget).unwrap());
            assert_eq!(way.is_some(), drawn.is_some(), "seed {seed}");
            assert!(way.is_none_or(|way| board.plan(&way, &budget).is_ok()), "seed {seed}");
        }
    }
    assert!((30..60).contains(&planar), "{planar}");
}

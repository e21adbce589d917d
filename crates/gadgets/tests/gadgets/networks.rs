use puzzlekit_blocks::Level;
use puzzlekit_gadgets::{Design, Dissection, Gadget, GadgetError, Network, NetworkSpace, Visit};
use puzzlekit_grid::Point;
use puzzlekit_search::{Bfs, Budget, Rng, Search};

#[test]
fn the_space_of_regions_agrees_with_single_passages_through_the_flattened_network() {
    let designs = [Design::ThreeWayFork, Design::Nand, Design::SetVerify, Design::TwoUseCrossover];
    let gadgets = designs.map(|design| design.gadget(design.rules()));
    let (budget, mut solved) = (Budget::unlimited(), 0);
    for seed in 0..200 {
        let (mut rng, mut network) = (Rng::new("networks", seed), Network::new());
        let mut junctions = vec![network.port("Start"), network.port("Exit")];
        junctions.extend(network.junctions::<4>());
        for _ in 0..3 {
            let gadget = &gadgets[rng.below(gadgets.len())];
            network.add(gadget, [(); 4].map(|()| junctions[rng.below(junctions.len())]));
        }
        let space = NetworkSpace::new(&network, junctions[0], junctions[1], &budget).unwrap();
        let report = Bfs::new(&space).solve(&space.start(), &budget);
        let flat = Gadget::from(network.flattened());
        let is_passable = flat.automaton(&budget).unwrap().allows(&[Visit::between(0, 1)]);
        assert_eq!(report.solution().is_some(), is_passable, "seed {seed}");

        let Some(solution) = report.solution() else { continue };
        let route = space.route(&solution.actions).unwrap();
        let parts: Vec<_> = flat.network().unwrap().parts().collect();
        let (mut robot, mut visits) = (junctions[0], vec![Vec::new(); parts.len()]);
        for passage in network.flat_passages(&route, &budget).unwrap() {
            let joins = parts[passage.part.index()].2;
            assert_eq!(joins[passage.visit.entry.index()], robot, "seed {seed}");
            robot = joins[passage.visit.exit.index()];
            visits[passage.part.index()].push(passage.visit);
        }
        assert_eq!(robot, junctions[1]);
        for (part, visits) in parts.iter().zip(visits) {
            assert!(part.1.drawing().unwrap().moves(&visits, &budget).is_ok(), "seed {seed}");
        }
        solved += 1;
    }
    assert!((40..160).contains(&solved), "{solved}");
}

fn dissect(text: &str, cuts: &[(&str, u32, u32)]) -> Result<Dissection, GadgetError> {
    let level: Level = text.parse().unwrap();
    let cell = |x, y| level.shape().cell(Point::new(x, y)).unwrap();
    let cuts: Vec<_> = cuts.iter().map(|&(name, x, y)| (name, cell(x, y))).collect();
    Dissection::new(&level, &cuts, &Budget::unlimited())
}

#[test]
fn a_cut_that_a_box_can_be_pulled_through_is_found_out() {
    let straight = "########\n#$   @ #\n########\nRules: pull-1\nExit: 6,1";
    let pieces = dissect(straight, &[("A", 3, 1)]).unwrap();
    assert!(matches!(pieces.space(&Budget::unlimited()), Err(GadgetError::Escape(_))));

    let bent = "#####\n#$  #\n###@#\n#####\nRules: pull-1\nExit: 3,2";
    assert!(dissect(bent, &[("A", 3, 1)]).unwrap().space(&Budget::unlimited()).is_ok());
    assert!(matches!(dissect(bent, &[]), Err(GadgetError::BadCut { .. })));
}

#[test]
fn passages_are_read_back_from_a_solution() {
    let text = "#######\n#   ###\n###$  #\n#@    #\n#######\nRules: pull-1\nExit: 1,1";
    let pieces = dissect(text, &[("A", 2, 3), ("B", 2, 1)]).unwrap();
    let passages =
        pieces.passages(&"rrlrruR~dlluull".parse().unwrap(), &Budget::unlimited()).unwrap();
    let visits: Vec<_> = passages.iter().map(|passage| passage.visit).collect();
    assert_eq!(visits, [Visit::between(0, 0), Visit::between(0, 1)]);
    assert!(pieces.passages(&"rr".parse().unwrap(), &Budget::unlimited()).is_err());
    assert_eq!(pieces.plan(&[], &Budget::unlimited()), Err(GadgetError::NotAllowed));
}

#[test]
fn a_network_of_shared_parts_is_counted_without_being_unfolded() {
    let mut gadget = Gadget::from(Design::OneWay.spec());
    for depth in 1..=100 {
        let mut network = Network::new();
        let (a, b, middle) = (network.port("A"), network.port("B"), network.junction());
        network.add(&gadget, [a, middle]);
        network.add(&gadget, [middle, b]);
        assert_eq!(network.flat_part_count(), 2_usize.saturating_pow(depth));
        gadget = network.into();
    }
}

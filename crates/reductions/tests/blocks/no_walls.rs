//! Levels with no fixed blocks.

use puzzlekit_blocks::Level;
use puzzlekit_gadgets::{Design, Network, NetworkSpace};
use puzzlekit_reductions::{
    Board, ColoringReduction, Dimensions, Graph, Reduction, ReductionError, Vertex,
};
use puzzlekit_search::Budget;

use crate::instances::{assert_faithful, proper_coloring, way_through};

const TRIANGLE: &str = "e 1 2\ne 2 3\ne 3 1\n";

fn has_only_a_frame(level: &Level) -> bool {
    let shape = level.shape();
    level.interior().len() as u32 == (shape.width() - 2) * (shape.height() - 2)
        && level.floor().thin_walls().count() == 0
}

#[test]
fn the_network_that_is_read_back_can_be_solved_exactly_when_the_graph_can_be_coloured() {
    let budget = &Budget::unlimited();
    for (text, is_yes) in [
        ("p edge 2 0", true),
        ("e 1 2\ne 3 4", true),
        (TRIANGLE, true),
        (&format!("{TRIANGLE}e 1 4\ne 2 4\ne 3 4"), false),
    ] {
        let graph: Graph = text.parse().unwrap();
        let reduction = ColoringReduction::without_walls(&graph, budget).unwrap();
        let (board, pieces) = (reduction.board(), reduction.board().dissection());
        assert!(has_only_a_frame(board.level()));
        let network = board.read_back(budget).unwrap();
        assert_eq!(
            way_through(
                &NetworkSpace::new(&network, pieces.start(), pieces.exit(), budget).unwrap()
            )
            .is_some(),
            is_yes
        );
        assert_eq!(
            assert_faithful(&graph, &reduction, proper_coloring(&graph), |it| graph
                .is_colored_by(it)),
            is_yes
        );
    }
}

#[test]
fn a_graph_that_is_too_large_is_refused_with_its_size() {
    let wheel = (1..=50)
        .flat_map(|at| [(0, at), (at, at % 50 + 1)])
        .map(|(a, b)| (Vertex::new(a), Vertex::new(b)));
    let refusal = ColoringReduction::without_walls(&Graph::new(0, wheel), &Budget::unlimited())
        .map(drop)
        .unwrap_err();
    assert!(
        matches!(refusal, ReductionError::TooManyCells { width, height, .. } if (width * height) as usize > Level::MAX_CELLS)
    );
}

#[test]
fn the_two_kinds_of_wall_do_not_mix() {
    let (budget, rules) = (&Budget::unlimited(), Design::OneWay.rules());
    let alone = |design: Design| {
        let mut network = Network::new();
        let ends = network.junctions();
        network.add(&design.gadget(rules), ends);
        (network, ends)
    };
    let ((fixed, ends), (free, _)) = (alone(Design::OneWay), alone(Design::FreeOneWay));
    assert!(matches!(
        Board::without_walls(fixed, ends, budget),
        Err(ReductionError::Unroutable(_))
    ));
    assert!(matches!(
        Board::new(free, ends, Dimensions::Two, rules, budget),
        Err(ReductionError::Unroutable(_))
    ));
}

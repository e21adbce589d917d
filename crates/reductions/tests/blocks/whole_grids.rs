//! Levels with no fixed blocks, searched on their cells with no notion of pieces.

use std::cell::RefCell;

use puzzlekit_blocks::{Level, Scene};
use puzzlekit_gadgets::{Design, Network};
use puzzlekit_reductions::Board;
use puzzlekit_search::{Bfs, Budget, Domain, Outcome, Search};

/// Pull-1 on a grid of which the robot sees little. A state is the cells that differ from the start, and the robot's lowest.
struct Grid {
    width: usize,
    exit: usize,
    is_wall: Vec<bool>,
    is_free: RefCell<Vec<bool>>,
}

type State = (usize, Box<[u32]>);

impl Grid {
    fn new(level: &Level) -> (Self, State) {
        let is_wall = level.shape().cells().map(|cell| !level.floor().contains(cell)).collect();
        let is_free = level
            .shape()
            .cells()
            .map(|cell| level.floor().contains(cell) && !level.layout().has_box(cell))
            .collect();
        let (width, exit) = (level.shape().width() as usize, level.exit().unwrap().index());
        (
            Self { width, exit, is_wall, is_free: RefCell::new(is_free) },
            (level.robot().index(), Box::default()),
        )
    }

    fn lines_through(&self, cell: usize) -> [[usize; 2]; 4] {
        let [left, right, up, down] = [cell - 1, cell + 1, cell - self.width, cell + self.width];
        [[left, right], [right, left], [up, down], [down, up]]
    }

    /// Shows `look` the robot's cells, and which others are free.
    fn region<T>(&self, (robot, changed): &State, look: impl FnOnce(&[usize], &[bool]) -> T) -> T {
        let (mut is_free, mut region, mut done) = (self.is_free.borrow_mut(), vec![*robot], 0);
        changed.iter().for_each(|&cell| is_free[cell as usize] ^= true);
        is_free[*robot] = false;
        while let Some(&cell) = region.get(done) {
            region.extend(
                self.lines_through(cell)
                    .map(|[next, _]| next)
                    .into_iter()
                    .filter(|&next| std::mem::take(&mut is_free[next])),
            );
            done += 1;
        }
        region.iter().for_each(|&cell| is_free[cell] = true);
        let seen = look(&region, &is_free);
        changed.iter().for_each(|&cell| is_free[cell as usize] ^= true);
        seen
    }
}

impl Domain for Grid {
    type State = State;
    /// The cell of a box, the robot's, and the one that it steps to.
    type Action = [u32; 3];

    fn actions(&self, state: &State) -> impl Iterator<Item = [u32; 3]> {
        let pulls = |region: &[usize], is_free: &[bool]| {
            let lines = region.iter().flat_map(|&cell| {
                self.lines_through(cell).map(|[behind, ahead]| [behind, cell, ahead])
            });
            Vec::from_iter(lines.filter(|&[behind, _, ahead]| {
                is_free[ahead] && !is_free[behind] && !self.is_wall[behind]
            }))
        };
        self.region(state, pulls).into_iter().map(|line| line.map(|cell| cell as u32))
    }

    fn apply(&self, state: &mut State, [from, to, robot]: [u32; 3]) {
        let mut changed = state.1.to_vec();
        for cell in [from, to] {
            match changed.binary_search(&cell) {
                Ok(index) => _ = changed.remove(index),
                Err(index) => changed.insert(index, cell),
            }
        }
        *state = (robot as usize, changed.into());
        state.0 = self.region(state, |region, _| *region.iter().min().unwrap());
    }

    fn is_goal(&self, state: &State) -> bool {
        self.region(state, |region, _| region.contains(&self.exit))
    }
}

/// `design` alone, with the robot behind one port and the exit behind another; and whether the specification allows that way.
fn board(design: Design, way: &str) -> (Board, bool) {
    let (spec, mut network, budget) = (design.spec(), Network::new(), &Budget::unlimited());
    let (visit, junctions) = (spec.visit(&way[..1], &way[2..]).unwrap(), network.junctions::<4>());
    let part = network.add(&design.gadget_without_walls().unwrap(), junctions);
    let board = Board::without_walls(
        network,
        [visit.entry, visit.exit].map(|port| junctions[port.index()]),
        budget,
    )
    .unwrap();
    // A plan has been replayed on the cells.
    assert_eq!(
        board.plan(&[part.passage(visit)], budget).is_ok(),
        spec.allows(&[visit]),
        "{design} {way}"
    );
    (board, spec.allows(&[visit]))
}

fn outcome(design: Design, way: &str, nodes: u64) -> Outcome<[u32; 3]> {
    let (grid, start) = Grid::new(board(design, way).0.level());
    let report = Bfs::new(&grid).solve(&start, &Budget::unlimited().with_nodes(nodes));
    report.outcome
}

#[test]
fn every_intended_way_replays() {
    for (design, ways) in [
        (Design::OneWay, "A>B"),
        (Design::Fork, "A>B A>C"),
        (Design::Branch, "A>B B>A B>C"),
        (Design::XorCrossing, "A>B C>D"),
    ] {
        assert!(ways.split(' ').all(|way| board(design, way).1));
    }
}

/// The searches for `B>C` and `A>C` of the branch, and from the entrances of the crossing, do not end in minutes.
#[test]
fn a_search_finds_the_ways_through_the_smaller_gadgets() {
    for (design, ways) in
        [(Design::OneWay, "A>B"), (Design::Fork, "A>B A>C"), (Design::Branch, "A>B B>A")]
    {
        for way in ways.split(' ') {
            assert!(matches!(outcome(design, way, 1_000), Outcome::Solved(_)), "{design} {way}");
        }
    }
}

#[test]
fn no_way_leads_in_by_an_exit() {
    for (design, ways) in [
        (Design::OneWay, "B>A"),
        (Design::Fork, "B>A B>C C>A C>B"),
        (Design::Branch, "C>A C>B"),
        (Design::XorCrossing, "B>A B>C B>D D>A D>B D>C"),
    ] {
        for way in ways.split(' ') {
            assert_eq!(outcome(design, way, 1_000_000), Outcome::Unsolvable, "{design} {way}");
        }
    }
}

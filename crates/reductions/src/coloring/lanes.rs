//! The three lanes of each arc, and the NANDs between arcs.
//!
//! Edges lie to the left of the walk and the insides of vertices to its right. Only the outermost
//! lane on a side can meet another arc, so XOR crossings bring each lane there in turn. The two
//! arcs of a meeting run in opposite directions, and so pass its NANDs in opposite orders.

use std::collections::HashMap;

use puzzlekit_gadgets::{Design, Gadget, Junction, Network, Passage, Visit};

use super::tour::Stop;
use crate::{Color, ReductionError, Vertex};

/// The two ways through a NAND or an XOR crossing. The first is also that through a one-way.
const FIRST_WAY: Visit = Visit::between(0, 1);
const SECOND_WAY: Visit = Visit::between(2, 3);

pub(super) struct Gadgets {
    pub(super) one_way: Gadget,
    pub(super) fork: Gadget,
    pub(super) nand: Gadget,
    pub(super) crossing: Gadget,
}

impl Gadgets {
    pub(super) fn new(
        mut make: impl FnMut(Design) -> Result<Gadget, ReductionError>,
    ) -> Result<Self, ReductionError> {
        Ok(Self {
            one_way: make(Design::OneWay)?,
            fork: make(Design::ThreeWayFork)?,
            nand: make(Design::Nand)?,
            crossing: make(Design::XorCrossing)?,
        })
    }
}

/// A stretch of the walk along one vertex.
#[derive(Clone, Debug)]
pub(super) struct Arc {
    pub(super) vertex: Vertex,
    /// For each colour, the passages from the fork to the one-way that ends the lane.
    pub(super) lanes: [Vec<Passage>; 3],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Meeting {
    /// The colours must differ.
    AcrossEdge(usize),
    /// The colours must agree.
    Inside(Vertex),
}

/// The network, its start and exit, and its arcs.
pub(super) fn network(stops: &[Stop], gadgets: &Gadgets) -> (Network, [Junction; 2], Vec<Arc>) {
    let runs: Vec<_> = stops.chunk_by(|a, b| a.vertex == b.vertex).collect();
    let last_runs: HashMap<_, _> = runs.iter().map(|run| run[0].vertex).zip(0..).collect();
    let mut builder =
        Builder { gadgets, network: Network::new(), parts: Vec::new(), waiting: HashMap::new() };
    let start = builder.network.junction();
    let (mut at, mut bundles) = (start, Vec::new());
    for (index, run) in runs.iter().enumerate() {
        let inside = Meeting::Inside(run[0].vertex);
        let mut bundle = builder.fork(at);
        if builder.waiting.contains_key(&inside) {
            builder.meet(&mut bundle, inside);
        }
        run.iter().for_each(|stop| builder.meet(&mut bundle, Meeting::AcrossEdge(stop.edge)));
        if last_runs[&run[0].vertex] != index {
            builder.meet(&mut bundle, inside);
        }
        at = builder.merge(&mut bundle);
        bundles.push(bundle);
    }
    let Builder { mut network, parts, .. } = builder;
    let parts: Vec<_> =
        parts.into_iter().map(|(gadget, joins)| network.add(gadget, joins)).collect();
    let passages =
        |lane: Lane| lane.visits.iter().map(|&(part, it)| parts[part].passage(it)).collect();
    let arc = |(bundle, run): (Bundle, &&[Stop])| Arc {
        vertex: run[0].vertex,
        lanes: bundle.lanes.map(passages),
    };
    (network, [start, at], bundles.into_iter().zip(&runs).map(arc).collect())
}

struct Lane {
    end: Junction,
    /// Each with the index of its part.
    visits: Vec<(usize, Visit)>,
}

struct Bundle {
    /// By colour.
    lanes: [Lane; 3],
    /// From left to right.
    order: [Color; 3],
}

struct Builder<'a> {
    gadgets: &'a Gadgets,
    network: Network,
    /// A NAND has only two of its junctions until the second arc comes by.
    parts: Vec<(&'a Gadget, Vec<Junction>)>,
    /// The NANDs that wait for the second arc of a meeting, with the colour that each needs.
    waiting: HashMap<Meeting, Vec<(usize, Color)>>,
}

impl<'a> Builder<'a> {
    fn part(&mut self, gadget: &'a Gadget) -> usize {
        self.parts.push((gadget, Vec::new()));
        self.parts.len() - 1
    }

    /// Leads `lane` through the next two ports of `part`, to `end`.
    fn pass(&mut self, lane: &mut Lane, part: usize, visit: Visit, end: Junction) {
        self.parts[part].1.extend([std::mem::replace(&mut lane.end, end), end]);
        lane.visits.push((part, visit));
    }

    fn pass_on(&mut self, bundle: &mut Bundle, color: Color, part: usize, visit: Visit) {
        let end = self.network.junction();
        self.pass(&mut bundle.lanes[color as usize], part, visit, end);
    }

    fn fork(&mut self, from: Junction) -> Bundle {
        let (part, ends) = (self.part(&self.gadgets.fork), self.network.junctions::<3>());
        self.parts[part].1.extend([from].into_iter().chain(ends));
        let lane =
            |index| Lane { end: ends[index], visits: vec![(part, Visit::between(0, index + 1))] };
        Bundle { lanes: std::array::from_fn(lane), order: Color::ALL }
    }

    fn merge(&mut self, bundle: &mut Bundle) -> Junction {
        let end = self.network.junction();
        for lane in &mut bundle.lanes {
            let guard = self.part(&self.gadgets.one_way);
            self.pass(lane, guard, FIRST_WAY, end);
        }
        end
    }

    fn meet(&mut self, bundle: &mut Bundle, meeting: Meeting) {
        let side = if matches!(meeting, Meeting::AcrossEdge(_)) { 0 } else { 2 };
        if let Some(nands) = self.waiting.remove(&meeting) {
            for (nand, color) in nands.into_iter().rev() {
                self.bring(bundle, color, side);
                self.pass_on(bundle, color, nand, SECOND_WAY);
            }
            return;
        }
        // The pairs that must not both be taken, in an order that needs few crossings.
        let [a, b, c] = bundle.order;
        let forbidden = match meeting {
            Meeting::AcrossEdge(_) => vec![(a, a), (b, b), (c, c)],
            Meeting::Inside(_) => vec![(c, b), (c, a), (b, a), (b, c), (a, c), (a, b)],
        };
        for (own, other) in forbidden {
            self.bring(bundle, own, side);
            let nand = self.part(&self.gadgets.nand);
            self.pass_on(bundle, own, nand, FIRST_WAY);
            self.waiting.entry(meeting).or_default().push((nand, other));
        }
    }

    /// Crosses lanes until that of `color` is at `place`.
    fn bring(&mut self, bundle: &mut Bundle, color: Color, place: usize) {
        while bundle.order[place] != color {
            let left = if bundle.order[1] == color { place / 2 } else { 1 - place / 2 };
            let crossing = self.part(&self.gadgets.crossing);
            self.pass_on(bundle, bundle.order[left], crossing, FIRST_WAY);
            self.pass_on(bundle, bundle.order[left + 1], crossing, SECOND_WAY);
            bundle.order.swap(left, left + 1);
        }
    }
}

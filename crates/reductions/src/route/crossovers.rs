//! Making a network of Set-Verifies planar with crossovers.
//!
//! A crossover never lets the robot change from one corridor to the other, so it opens no new way.
//! It does let each corridor be passed once in its own direction, which is all that a solution
//! needs: a Set-Verify is entered by its even ports and left by its odd ones.

use puzzlekit_gadgets::{Gadget, Junction, Network, Passage, Port, Visit};
use puzzlekit_search::{Meter, Rng};

use super::flat::ports_around;
use super::router::{degrees, drawings};
use crate::ReductionError;
use crate::planar::{End, Order, Wiring};

/// The wires are laid in seeded random orders, for about this many squared wires in all.
/// More orders find fewer crossovers, and so a smaller level, and take longer.
const EFFORT: usize = 250_000;
const MOST_ORDERS: usize = 16;
const MOST_CROSSOVERS: usize = 1_000;

/// A planar network, whose first parts are those of the one that it was made from.
#[derive(Clone, Debug)]
pub(crate) struct Planarized {
    /// For each port of each first part, the passages through the crossovers on its corridor.
    leads: Vec<Vec<Vec<Passage>>>,
}

impl Planarized {
    /// For a network whose crossovers were placed in another way, with these `leads`.
    pub(crate) fn from_leads(leads: Vec<Vec<Vec<Passage>>>) -> Self {
        Self { leads }
    }

    pub(crate) fn new(
        network: &Network,
        ends: [Junction; 2],
        crossover: &Gadget,
        meter: &mut Meter,
    ) -> Result<(Network, Self), ReductionError> {
        let (wiring, tails) = wiring_of(network, ends)?;
        let planar = fewest_crossings(&wiring, meter)?;

        let mut crossed = Network::new();
        (0..network.junction_count()).for_each(|_| _ = crossed.junction());
        let mut arms = vec![[ends[0]; 4]; planar.node_count() - wiring.node_count()];
        let mut ways = Vec::new();
        for ((_, gadget, joins), tails) in network.parts().zip(tails) {
            let (mut joins, mut own_ways) = (joins.to_vec(), Vec::new());
            for (port, tail) in tails.into_iter().enumerate() {
                let way = tail.map(|tail| planar.crossings_from(tail, wiring.node_count()));
                let way: Vec<_> = way.into_iter().flatten().collect();
                // The corridor is cut at each crossover, from its junction towards its port.
                let mut inwards = way.clone();
                let [outer, inner] = if is_entry(port) { [0, 1] } else { [1, 0] };
                if !is_entry(port) {
                    inwards.reverse();
                }
                for (crossing, is_second) in inwards {
                    let arms = &mut arms[crossing][2 * usize::from(is_second)..];
                    (arms[outer], arms[inner]) = (joins[port], crossed.junction());
                    joins[port] = arms[inner];
                }
                own_ways.push(way);
            }
            crossed.add(gadget, joins);
            ways.push(own_ways);
        }
        let parts: Vec<_> = arms.into_iter().map(|arms| crossed.add(crossover, arms)).collect();
        let passage = |&(crossing, is_second): &(usize, bool)| {
            let entry = 2 * usize::from(is_second);
            parts[crossing].passage(Visit::between(entry, entry + 1))
        };
        let leads =
            |ways: &Vec<Vec<_>>| ways.iter().map(|it| it.iter().map(passage).collect()).collect();
        Ok((crossed, Self { leads: ways.iter().map(leads).collect() }))
    }

    /// `passages` through the first network, with those through the crossovers between them.
    pub(crate) fn passages(&self, passages: &[Passage]) -> Vec<Passage> {
        let with_leads = |&passage: &Passage| {
            let lead = |port: Port| self.leads[passage.part.index()][port.index()].as_slice();
            [lead(passage.visit.entry), &[passage], lead(passage.visit.exit)].concat()
        };
        passages.iter().flat_map(with_leads).collect()
    }
}

fn is_entry(port: usize) -> bool {
    port.is_multiple_of(2)
}

/// The tail of the wire at each port of a part, unless the port is a dead end.
type Tails = Vec<Option<End>>;

fn wiring_of(
    network: &Network,
    ends: [Junction; 2],
) -> Result<(Wiring, Vec<Tails>), ReductionError> {
    let (degrees, mut wiring, mut all_tails) =
        (degrees(network, &ends), Wiring::default(), Vec::new());
    let mut junction_ends = vec![Vec::new(); degrees.len()];
    for ((_, _, joins), drawing) in network.parts().zip(drawings(network)?) {
        let (mut tails, mut own_ends) = (vec![None; joins.len()], Vec::new());
        for port in ports_around(drawing)?.into_iter().filter(|&it| degrees[joins[it].index()] > 1)
        {
            let [tail, head] = wiring.wire();
            let [outer, own] = if is_entry(port) { [tail, head] } else { [head, tail] };
            junction_ends[joins[port].index()].push(outer);
            own_ends.push(own);
            tails[port] = Some(tail);
        }
        wiring.node(Order::Fixed, own_ends);
        all_tails.push(tails);
    }
    junction_ends.into_iter().for_each(|ends| _ = wiring.node(Order::Free, ends));
    Ok((wiring, all_tails))
}

/// A random order takes about half the crossings of the order of making, which lays long paths.
fn fewest_crossings(wiring: &Wiring, meter: &mut Meter) -> Result<Wiring, ReductionError> {
    let wires = wiring.wire_count();
    let order = |seed| {
        let mut order = Vec::from_iter(0..wires);
        Rng::new("crossovers", seed as u64).shuffle(&mut order);
        order
    };
    let seeds = 0..(EFFORT / wires.pow(2).max(1)).clamp(1, MOST_ORDERS);
    wiring.with_few_crossings(seeds.map(order), MOST_CROSSOVERS, meter)
}

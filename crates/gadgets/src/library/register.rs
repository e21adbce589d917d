//! A variable that is made of toggles.

use crate::{Gadget, Junction, Network, Part, Passage, Visit};

/// One bit with any number of locks: a 4-toggle for each, with tunnels 1 and 2 in series.
#[derive(Clone, Debug)]
pub(super) struct Register {
    /// Each toggle, and the value that opens its lock.
    pub(super) toggles: Vec<(Part, bool)>,
    /// A toggle that should start at 1 is wired with its two ends exchanged.
    pub(super) start: bool,
}

impl Register {
    /// A tunnel leads from its first end to its second while the bit is 0, and back while it is 1.
    pub(super) fn add_to(
        network: &mut Network,
        four: &Gadget,
        tunnels: &[[Junction; 2]],
        start: bool,
        locks: &[(bool, [Junction; 2])],
    ) -> Self {
        let mut fronts: Vec<_> = tunnels.iter().map(|ends| ends[0]).collect();
        let mut toggles = Vec::new();
        for (index, &(value, [from, to])) in locks.iter().enumerate() {
            let mut ends = Vec::new();
            for (front, &[_, last]) in fronts.iter_mut().zip(tunnels) {
                let back = if index + 1 == locks.len() { last } else { network.junction() };
                ends.push(swapped_if(start, [std::mem::replace(front, back), back]));
            }
            ends.resize_with(2, || network.junctions());
            let turn = network.junction();
            ends.extend([from, to].map(|end| swapped_if(value != start, [end, turn])));
            toggles.push((network.add(four, ends.concat()), value));
        }
        Self { toggles, start }
    }

    /// The passages through a tunnel of every toggle, while the bit has the value `old`.
    pub(super) fn flip(&self, tunnel: usize, old: bool) -> Vec<Passage> {
        let visit = self.visit(tunnel, old);
        let passages = self.toggles.iter().map(|&(part, _)| part.passage(visit));
        if old { passages.rev().collect() } else { passages.collect() }
    }

    pub(super) fn unlock(&self, toggle: usize) -> [Passage; 2] {
        let (part, value) = self.toggles[toggle];
        [self.visit(2, value), self.visit(3, !value)].map(|visit| part.passage(visit))
    }

    /// The visit that `tunnel` allows while the bit has `value`.
    fn visit(&self, tunnel: usize, value: bool) -> Visit {
        let [entry, exit] = swapped_if(value != self.start, [2 * tunnel, 2 * tunnel + 1]);
        Visit::between(entry, exit)
    }
}

fn swapped_if<T>(swap: bool, [a, b]: [T; 2]) -> [T; 2] {
    if swap { [b, a] } else { [a, b] }
}

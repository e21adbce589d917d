//! The strong components of a graph. These graphs have millions of nodes, and a graph library
//! would keep neither to a time limit nor to a memory limit.

use puzzlekit_search::{Meter, StopReason};

use super::lists::Lists;

const NONE: u32 = u32::MAX;

pub(super) struct Components {
    pub(super) of_node: Vec<u32>,
    /// Each component leads only to earlier ones.
    pub(super) members: Lists<u32>,
}

impl Components {
    /// Tarjan's method with a stack of its own, on the successors of each node.
    pub(super) fn new(next: &Lists<u32>, meter: &mut Meter) -> Result<Self, StopReason> {
        let (mut of_node, mut members) = (meter.filled(NONE, next.len())?, Lists::default());
        // The lowest place on the `open` stack that each node is known to reach.
        let mut low = meter.filled(NONE, next.len())?;
        let (mut open, mut path) = (Vec::new(), Vec::new());
        for root in 0..next.len() {
            let mut found = Some(root).filter(|&root| low[root] == NONE);
            loop {
                if let Some(node) = found.take() {
                    meter.check()?;
                    low[node] = open.len() as u32;
                    meter.push(&mut path, (open.len(), &next[node]))?;
                    meter.push(&mut open, node as u32)?;
                }
                let Some((place, edges)) = path.last_mut() else { break };
                let (place, node) = (*place, open[*place] as usize);
                match edges.first().map(|&other| other as usize) {
                    Some(other) if low[other] == NONE => found = Some(other),
                    Some(other) => {
                        *edges = &edges[1..];
                        if of_node[other] == NONE {
                            low[node] = low[node].min(low[other]);
                        }
                    }
                    None => {
                        meter.check()?;
                        path.pop();
                        if low[node] as usize == place {
                            for member in open.drain(place..) {
                                of_node[member as usize] = members.len() as u32;
                                members.push(member, meter)?;
                            }
                            members.close(meter)?;
                        }
                    }
                }
            }
        }
        Ok(Self { of_node, members })
    }
}

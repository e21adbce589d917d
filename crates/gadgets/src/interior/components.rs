//! The strong components of a graph. A graph library would neither look at the budget nor give
//! them within it, and these graphs have millions of nodes.

use puzzlekit_search::{Meter, StopReason};

use super::chart::Node;

/// The component of each node, and their number, by Tarjan's method with a stack of its own.
pub(super) fn strong_components(
    nodes: &[Node],
    meter: &Meter,
) -> Result<(Vec<usize>, usize), StopReason> {
    const NONE: usize = usize::MAX;
    let (mut component, mut count) = (vec![NONE; nodes.len()], 0);
    // The lowest place on the `open` stack that each node is known to reach.
    let mut low = vec![NONE; nodes.len()];
    let (mut open, mut path) = (Vec::new(), Vec::new());
    for root in 0..nodes.len() {
        let mut found = Some(root).filter(|&root| low[root] == NONE);
        loop {
            if let Some(node) = found.take() {
                meter.check()?;
                low[node] = open.len();
                path.push((open.len(), nodes[node].next.iter().peekable()));
                open.push(node);
            }
            let Some((place, edges)) = path.last_mut() else { break };
            let (place, node) = (*place, open[*place]);
            match edges.peek() {
                Some(&&next) if low[next] == NONE => found = Some(next),
                Some(&&next) => {
                    edges.next();
                    if component[next] == NONE {
                        low[node] = low[node].min(low[next]);
                    }
                }
                None => {
                    path.pop();
                    if low[node] == place {
                        open.drain(place..).for_each(|member| component[member] = count);
                        count += 1;
                    }
                }
            }
        }
    }
    Ok((component, count))
}

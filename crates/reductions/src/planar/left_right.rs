//! The left-right planarity test of de Fraysseix and Rosenstiehl, in linear time.
//!
//! A depth-first search directs each edge: tree edges away from the root, and back edges towards
//! it. The graph is planar if each back edge can be put left or right of the tree without two on
//! one side crossing. The sides then give the order of the edges around each vertex.

use smallvec::SmallVec;

use super::conflicts::sides;

pub(super) type Edge = usize;
/// Nearly every vertex has few edges, and the test is run thousands of times.
type Edges = SmallVec<[Edge; 4]>;

/// The graph as the search has directed it.
pub(super) struct Forest {
    pub(super) ends: Vec<[usize; 2]>,
    pub(super) depth: Vec<usize>,
    pub(super) parent: Vec<Option<Edge>>,
    /// The edges that leave each vertex.
    pub(super) leaving: Vec<Edges>,
    /// For each edge, the least depth that it or its subtree returns to.
    pub(super) lowest: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Event {
    Down(Edge),
    Back(Edge),
    Up(Edge),
}

/// Whether the graph, which has no loop, is planar.
pub(super) fn is_planar(vertices: usize, edges: Vec<[usize; 2]>) -> bool {
    sides(&Forest::new(vertices, edges).0).is_some()
}

/// The edges around each of the first `wanted` vertices, if the graph, which has no loop, is planar.
pub(super) fn embed(
    vertices: usize,
    edges: Vec<[usize; 2]>,
    wanted: usize,
) -> Option<Vec<Vec<Edge>>> {
    let (mut forest, nesting) = Forest::new(vertices, edges);
    let is_left = sides(&forest)?;
    let signed = |&edge: &Edge| if is_left[edge] { -nesting[edge] } else { nesting[edge] };
    forest.leaving.iter_mut().for_each(|edges| edges.sort_by_key(signed));

    // A back edge arrives beside the tree edge that the search has left its end by.
    let mut left_by = vec![0; vertices];
    let mut beside = vec![[const { Vec::new() }; 2]; forest.ends.len()];
    for event in forest.events() {
        match event {
            Event::Down(edge) => left_by[forest.ends[edge][0]] = edge,
            Event::Back(edge) if forest.ends[edge][1] < wanted => {
                beside[left_by[forest.ends[edge][1]]][usize::from(is_left[edge])].push(edge);
            }
            Event::Back(_) | Event::Up(_) => {}
        }
    }
    let around = |vertex: usize| {
        let mut edges = Vec::from_iter(forest.parent[vertex]);
        for edge in &forest.leaving[vertex] {
            let [right, left] = &beside[*edge];
            edges.extend(left.iter().rev().chain([edge]).chain(right.iter().rev()));
        }
        edges
    };
    Some((0..wanted).map(around).collect())
}

impl Forest {
    /// The forest, and for each edge a key by which those that return lower come first.
    fn new(vertices: usize, mut ends: Vec<[usize; 2]>) -> (Self, Vec<isize>) {
        let mut untried = vec![Edges::new(); vertices];
        for (edge, pair) in ends.iter().enumerate() {
            pair.iter().for_each(|&vertex| untried[vertex].push(edge));
        }
        let (mut depth, mut parent) = (vec![usize::MAX; vertices], vec![None; vertices]);
        let mut leaving = vec![Edges::new(); vertices];
        // The two least depths that each edge returns to, or else the depth that it starts at.
        let mut lows: Vec<Option<[usize; 2]>> = vec![None; ends.len()];
        let mut nesting = vec![0; ends.len()];
        for root in 0..vertices {
            if depth[root] != usize::MAX {
                continue;
            }
            depth[root] = 0;
            let mut vertex = root;
            loop {
                let finished = match untried[vertex].pop() {
                    Some(edge) if lows[edge].is_some() => continue,
                    Some(edge) => {
                        let other = ends[edge][usize::from(ends[edge][0] == vertex)];
                        ends[edge] = [vertex, other];
                        leaving[vertex].push(edge);
                        lows[edge] = Some([depth[other].min(depth[vertex]), depth[vertex]]);
                        if depth[other] == usize::MAX {
                            (depth[other], parent[other]) = (depth[vertex] + 1, Some(edge));
                            vertex = other;
                            continue;
                        }
                        edge
                    }
                    None => {
                        let Some(edge) = parent[vertex] else { break };
                        vertex = ends[edge][0];
                        edge
                    }
                };
                let own = lows[finished].unwrap_or_default();
                nesting[finished] = (2 * own[0] + usize::from(own[1] < depth[vertex])) as isize;
                if let Some(above) = parent[vertex].and_then(|edge| lows[edge].as_mut()) {
                    let least = own[0].min(above[0]);
                    let others = own.into_iter().chain(*above).filter(|&low| low > least);
                    *above = [least, others.fold(above[1], usize::min)];
                }
            }
        }
        leaving.iter_mut().for_each(|edges| edges.sort_by_key(|&edge| nesting[edge]));
        let lowest = lows.into_iter().map(|lows| lows.unwrap_or_default()[0]).collect();
        (Self { ends, depth, parent, leaving, lowest }, nesting)
    }

    /// A depth-first walk that takes the edges in the order of `leaving`.
    pub(super) fn events(&self) -> impl Iterator<Item = Event> {
        let mut roots = (0..self.depth.len()).filter(|&vertex| self.depth[vertex] == 0);
        let (mut taken, mut at) = (vec![0; self.depth.len()], roots.next());
        std::iter::from_fn(move || {
            loop {
                let vertex = at?;
                if let Some(&edge) = self.leaving[vertex].get(taken[vertex]) {
                    taken[vertex] += 1;
                    let other = self.ends[edge][1];
                    if self.parent[other] != Some(edge) {
                        return Some(Event::Back(edge));
                    }
                    at = Some(other);
                    return Some(Event::Down(edge));
                } else if let Some(edge) = self.parent[vertex] {
                    at = Some(self.ends[edge][0]);
                    return Some(Event::Up(edge));
                }
                at = roots.next();
            }
        })
    }
}

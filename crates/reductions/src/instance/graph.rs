//! Undirected graphs, and their colourings in three colours.

use std::collections::BTreeSet;
use std::fmt;

/// A vertex of a [`Graph`]. It prints as in DIMACS, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertex(u32);

impl Vertex {
    /// The vertex with this index, from 0.
    pub const fn new(index: u32) -> Self {
        Self(index)
    }

    /// The index, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (u64::from(self.0) + 1).fmt(f)
    }
}

/// One of three colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// The first.
    #[default]
    Red,
    /// The second.
    Green,
    /// The third.
    Blue,
}

impl Color {
    /// The three, in order.
    pub const ALL: [Self; 3] = [Self::Red, Self::Green, Self::Blue];
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["red", "green", "blue"][*self as usize])
    }
}

/// A colour for each vertex. It prints as a list of colours.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Coloring(Vec<Color>);

impl Coloring {
    /// The colours, by the index of their vertex.
    pub fn colors(&self) -> &[Color] {
        &self.0
    }

    /// The colour of `vertex`. One beyond the last is red.
    pub fn color_of(&self, vertex: Vertex) -> Color {
        self.0.get(vertex.index()).copied().unwrap_or_default()
    }
}

impl FromIterator<Color> for Coloring {
    fn from_iter<I: IntoIterator<Item = Color>>(colors: I) -> Self {
        Self(colors.into_iter().collect())
    }
}

impl fmt::Display for Coloring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(Color::to_string)).join(" "))
    }
}

/// An undirected graph. It reads and prints as a DIMACS graph.
///
/// ```
/// use puzzlekit_reductions::Graph;
///
/// let graph: Graph = "p edge 4 3\ne 1 2\ne 2 1\ne 2 3".parse()?;
/// assert_eq!((graph.vertex_count(), graph.edges().len()), (4, 2));
/// # Ok::<(), puzzlekit_reductions::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Graph {
    vertex_count: usize,
    edges: Vec<(Vertex, Vertex)>,
}

impl Graph {
    /// The graph with these edges, on `vertex_count` vertices or as many as they name. A repeated
    /// edge counts once. A loop is kept, and leaves the graph with no proper colouring.
    pub fn new(vertex_count: usize, edges: impl IntoIterator<Item = (Vertex, Vertex)>) -> Self {
        let edges = BTreeSet::from_iter(edges.into_iter().map(|(a, b)| (a.min(b), a.max(b))));
        let vertex_count = edges.iter().map(|(_, b)| b.index() + 1).fold(vertex_count, usize::max);
        Self { vertex_count, edges: edges.into_iter().collect() }
    }

    /// The number of vertices, isolated ones included.
    pub fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// The edges in order, each once and with its lower end first.
    pub fn edges(&self) -> &[(Vertex, Vertex)] {
        &self.edges
    }

    /// Whether the ends of every edge differ in colour.
    pub fn is_colored_by(&self, coloring: &Coloring) -> bool {
        self.edges.iter().all(|&(a, b)| coloring.color_of(a) != coloring.color_of(b))
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "p edge {} {}", self.vertex_count, self.edges.len())?;
        self.edges.iter().try_for_each(|(a, b)| writeln!(f, "e {a} {b}"))
    }
}

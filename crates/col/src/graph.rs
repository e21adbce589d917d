//! The graphs that the game is played on.

use std::fmt;
use std::sync::Arc;

use puzzlekit_grid::{Cell, Shape};

/// The number of a vertex, from 0. On a grid it is the number of the cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertex(u32);

impl Vertex {
    /// The vertex with this number.
    #[inline]
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// The vertex's number.
    #[inline]
    pub const fn get(self) -> u32 {
        self.0
    }

    /// The vertex's number as an index into a table.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An undirected graph without loops. Clones share their edges.
///
/// ```
/// use puzzlekit_col::{Graph, Vertex};
///
/// let path = Graph::from_edges(3, [(0, 1), (1, 2)])?;
/// assert_eq!(path.neighbors(Vertex::new(1)).count(), 2);
/// # Ok::<(), puzzlekit_col::GraphError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Graph(Edges);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Edges {
    Grid(Shape),
    /// The neighbours of vertex `v` are `ends[starts[v]..starts[v + 1]]`.
    Listed {
        starts: Arc<[usize]>,
        ends: Arc<[Vertex]>,
    },
}

/// Why there is no such [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// There are more than [`Graph::MAX_VERTICES`] vertices.
    #[error("there are more than {} vertices", Graph::MAX_VERTICES)]
    TooLarge,
    /// An edge ends at a vertex that the graph lacks.
    #[error("an edge ends at vertex {0}, which the graph lacks")]
    NoSuchVertex(Vertex),
    /// An edge joins a vertex to itself.
    #[error("an edge joins vertex {0} to itself")]
    Loop(Vertex),
}

impl Graph {
    /// The most vertices of a graph, and the most cells of a board.
    pub const MAX_VERTICES: usize = 1 << 24;

    /// The graph on the vertices below `vertex_count`. An edge may be listed more than once.
    ///
    /// # Errors
    /// If the graph is too large, or an edge is a loop or ends outside it.
    pub fn from_edges(
        vertex_count: usize,
        edges: impl IntoIterator<Item = (u32, u32)>,
    ) -> Result<Self, GraphError> {
        if vertex_count > Self::MAX_VERTICES {
            return Err(GraphError::TooLarge);
        }
        let mut arcs = Vec::new();
        for (from, to) in edges {
            let (from, to) = (Vertex(from), Vertex(to));
            if from.max(to).index() >= vertex_count {
                return Err(GraphError::NoSuchVertex(from.max(to)));
            } else if from == to {
                return Err(GraphError::Loop(from));
            }
            arcs.extend([(from, to), (to, from)]);
        }
        arcs.sort_unstable();
        arcs.dedup();
        let start = |vertex| arcs.partition_point(|arc| arc.0.index() < vertex);
        let starts = (0..=vertex_count).map(start).collect();
        Ok(Self(Edges::Listed { starts, ends: arcs.iter().map(|arc| arc.1).collect() }))
    }

    /// The cells of `shape`, each joined to its neighbours.
    ///
    /// # Errors
    /// If the shape is too large.
    pub fn from_shape(shape: Shape) -> Result<Self, GraphError> {
        if shape.cell_count() > Self::MAX_VERTICES {
            return Err(GraphError::TooLarge);
        }
        Ok(Self(Edges::Grid(shape)))
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        match &self.0 {
            Edges::Grid(shape) => shape.cell_count(),
            Edges::Listed { starts, .. } => starts.len() - 1,
        }
    }

    /// Every vertex, in order.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + use<> {
        (0..self.vertex_count() as u32).map(Vertex)
    }

    /// The vertices that touch `vertex`; none if the graph lacks it.
    pub fn neighbors(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        let (shape, listed) = match &self.0 {
            _ if vertex.index() >= self.vertex_count() => (None, &[][..]),
            Edges::Grid(shape) => (Some(*shape), &[][..]),
            Edges::Listed { starts, ends } => {
                (None, &ends[starts[vertex.index()]..starts[vertex.index() + 1]])
            }
        };
        let cells = shape.into_iter().flat_map(move |shape| shape.neighbors(Cell::new(vertex.0)));
        cells.map(|(_, cell)| Vertex(cell.get())).chain(listed.iter().copied())
    }
}

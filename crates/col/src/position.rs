//! The rules: stones on a graph.

use std::hash::{Hash, Hasher};

use crate::{Graph, Player, Spot, Vertex};

/// Stones on a graph, no two of one colour touching. It does not say whose turn it is.
///
/// ```
/// use puzzlekit_col::{Graph, Player, Position, Vertex};
///
/// let mut path = Position::new(Graph::from_edges(3, [(0, 1), (1, 2)])?);
/// path.play(Player::Blue, Vertex::new(1))?;
/// assert_eq!(path.moves(Player::Blue).count(), 0);
/// assert_eq!(path.moves(Player::Red).count(), 2);
/// assert_eq!(path.undo(), Some((Player::Blue, Vertex::new(1))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    graph: Graph,
    spots: Vec<Spot>,
    /// For each player, the vertices that [`forbid`](Self::forbid) closed; empty if none.
    forbidden: [Vec<bool>; 2],
    history: Vec<(Player, Vertex)>,
}

/// Why a stone cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The place is a hole, or outside the graph.
    #[error("there is no vertex there")]
    NoVertex,
    /// The vertex holds a stone.
    #[error("the vertex holds a stone")]
    Occupied,
    /// The vertex was closed to this player by [`Position::forbid`].
    #[error("the vertex is forbidden to this player")]
    Forbidden,
    /// This neighbour holds a stone of the same colour.
    #[error("the vertex touches a stone of the same colour")]
    Touches(Vertex),
}

impl Position {
    /// The graph with no stones.
    pub fn new(graph: Graph) -> Self {
        let spots = vec![Spot::Empty; graph.vertex_count()];
        Self::from_spots(graph, spots)
    }

    pub(crate) fn from_spots(graph: Graph, spots: Vec<Spot>) -> Self {
        Self { graph, spots, forbidden: Default::default(), history: Vec::new() }
    }

    /// The graph that is played on.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// What is on `vertex`; a hole if the graph lacks it.
    #[inline]
    pub fn spot(&self, vertex: Vertex) -> Spot {
        self.spots.get(vertex.index()).copied().unwrap_or(Spot::Hole)
    }

    /// Closes `vertex` to `player` for good, as a stone beside it would. The literature calls
    /// such a vertex tinted with the opponent's colour.
    pub fn forbid(&mut self, player: Player, vertex: Vertex) {
        if vertex.index() < self.spots.len() {
            let closed = &mut self.forbidden[player as usize];
            closed.resize(self.spots.len(), false);
            closed[vertex.index()] = true;
        }
    }

    /// Whether `player` may colour `vertex`.
    pub fn is_legal(&self, player: Player, vertex: Vertex) -> bool {
        self.check(player, vertex).is_ok()
    }

    /// The vertices that `player` may colour, in order.
    pub fn moves(&self, player: Player) -> impl Iterator<Item = Vertex> {
        self.graph.vertices().filter(move |&vertex| self.is_legal(player, vertex))
    }

    /// Colours `vertex`.
    ///
    /// # Errors
    /// The rule that forbids it. The position is then unchanged.
    pub fn play(&mut self, player: Player, vertex: Vertex) -> Result<(), IllegalMove> {
        self.check(player, vertex)?;
        self.spots[vertex.index()] = Spot::Stone(player);
        self.history.push((player, vertex));
        Ok(())
    }

    /// Takes back the last move played, and returns it.
    pub fn undo(&mut self) -> Option<(Player, Vertex)> {
        let (player, vertex) = self.history.pop()?;
        self.spots[vertex.index()] = Spot::Empty;
        Some((player, vertex))
    }

    /// A neighbour of `vertex` that holds a stone of `player`.
    fn stone_beside(&self, player: Player, vertex: Vertex) -> Option<Vertex> {
        self.graph.neighbors(vertex).find(|&other| self.spot(other) == Spot::Stone(player))
    }

    fn check(&self, player: Player, vertex: Vertex) -> Result<(), IllegalMove> {
        match self.spot(vertex) {
            Spot::Hole => Err(IllegalMove::NoVertex),
            Spot::Stone(_) => Err(IllegalMove::Occupied),
            Spot::Empty if self.forbidden[player as usize].get(vertex.index()) == Some(&true) => {
                Err(IllegalMove::Forbidden)
            }
            Spot::Empty => {
                self.stone_beside(player, vertex).map(IllegalMove::Touches).map_or(Ok(()), Err)
            }
        }
    }
}

/// Positions are equal whatever the order of the moves that made them.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (&self.graph, &self.spots, &self.forbidden)
            == (&other.graph, &other.spots, &other.forbidden)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.graph, &self.spots, &self.forbidden).hash(state);
    }
}

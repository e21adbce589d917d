//! A level, cut into gadgets and the corridors between them.

mod cut;
mod free_pieces;
mod play;

use std::collections::HashMap;

use puzzlekit_blocks::Level;
use puzzlekit_grid::{Cell, CellSet};
use puzzlekit_search::Budget;

pub use free_pieces::Claims;

use crate::{GadgetError, Junction, Network, NetworkSpace, Part, Port};

/// The network that a level really is, read off its cells.
///
/// The floor is cut at given cells. Each piece with boxes becomes a gadget whose ports are the
/// cuts around it, and all else becomes junctions. The cuts need not be trusted: if they let a
/// box out of its piece, also by a pull or a slide straight through a port, deriving that piece's
/// automaton fails. So a search of the [`space`](Self::space) decides the level.
///
/// ```
/// use puzzlekit_blocks::Level;
/// use puzzlekit_gadgets::Dissection;
/// use puzzlekit_grid::Point;
/// use puzzlekit_search::{Bfs, Budget, Search};
///
/// let level: Level = "#######\n#   ###\n###$  #\n#@    #\n#######\nRules: pull-1\nExit: 1,1".parse()?;
/// let cell = |x, y| level.shape().cell(Point::new(x, y)).unwrap();
/// let budget = Budget::unlimited();
/// let pieces = Dissection::new(&level, &[("A", cell(2, 3)), ("B", cell(2, 1))], &budget)?;
///
/// let space = pieces.space(&budget)?;
/// let report = Bfs::new(&space).solve(&space.start(), &budget);
/// let route = space.route(&report.solution().unwrap().actions).unwrap();
/// assert!(level.verify(&pieces.plan(&route, &budget)?).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dissection {
    level: Level,
    /// The same, with a wall for each box that is proved never to move.
    walled: Level,
    network: Network,
    ends: [Junction; 2],
    exit_cell: Cell,
    /// The cells of the gadgets, without their ports.
    bodies: CellSet,
    port_cells: Vec<Vec<Cell>>,
    ports: HashMap<Cell, (Part, Port)>,
}

impl Dissection {
    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The network. Parts come in the order of their first cuts, and ports in that of the cuts.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The robot's junction.
    pub fn start(&self) -> Junction {
        self.ends[0]
    }

    /// The exit's junction.
    pub fn exit(&self) -> Junction {
        self.ends[1]
    }

    /// The network as a domain, which is solvable exactly when the level is.
    ///
    /// # Errors
    /// A box can leave its piece, or the budget ran out.
    pub fn space(&self, budget: &Budget) -> Result<NetworkSpace<'_>, GadgetError> {
        NetworkSpace::new(&self.network, self.start(), self.exit(), budget)
    }
}

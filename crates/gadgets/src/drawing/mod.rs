//! A gadget that is drawn on a grid.

pub(crate) mod free_interior;
mod free_piece;
mod interior;
mod validate;

use std::fmt;

use puzzlekit_blocks::{Entry, Layout, Rules, Scene};
use puzzlekit_grid::Cell;

use crate::Port;
pub(crate) use free_piece::{Figure, PULL_1};
pub(crate) use interior::DrawingInterior;

/// A layout with its rules and ports. It reads and prints as a level with a `Ports:` line.
///
/// ```
/// use puzzlekit_gadgets::{Drawing, Visit};
/// use puzzlekit_search::Budget;
///
/// let text = "######\n#  ###\n##$  #\n#    #\n######\nRules: pull-1\nPorts: A 1,3; B 1,1";
/// let drawing: Drawing = text.parse()?;
/// let moves = drawing.moves(&[Visit::between(0, 1)], &Budget::unlimited())?;
/// assert_eq!(moves[0].to_string(), "rruR~dlluul");
/// # Ok::<(), puzzlekit_gadgets::GadgetError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Drawing {
    layout: Layout,
    rules: Rules,
    walls: Walls,
    guarded: Vec<Port>,
    names: Vec<String>,
    cells: Vec<Cell>,
    /// The first cell of a corridor that runs straight on from a port. No box may get there either.
    aprons: Vec<(Port, Cell)>,
}

/// What the walls of a [`Drawing`] stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Walls {
    /// Fixed blocks.
    Fixed,
    /// [Boxes](Drawing::with_boxes_for_walls) that must never move.
    Boxes,
}

impl Drawing {
    /// The most ports that a layout can have.
    pub const MAX_PORTS: usize = 256;

    /// The same layout under other rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    pub(crate) fn with_aprons(self, aprons: Vec<(Port, Cell)>) -> Self {
        Self { aprons, ..self }
    }

    /// The floor and the boxes.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What its walls stand for.
    pub fn walls(&self) -> Walls {
        self.walls
    }

    /// The ports that are [guarded](Self::with_guarded_ports).
    pub fn guarded_ports(&self) -> &[Port] {
        &self.guarded
    }

    /// The names of the ports.
    pub fn ports(&self) -> &[String] {
        &self.names
    }

    /// The cells of the ports.
    pub fn port_cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The gadget as an entry of a level file.
    pub fn to_entry(&self) -> Entry {
        let shape = self.layout.shape();
        let port = |(name, &cell)| match shape.layers() {
            1 => format!("{name} {}", shape.point(cell)),
            _ => format!("{name} {:#}", shape.point(cell)),
        };
        let ports = Vec::from_iter(self.names.iter().zip(&self.cells).map(port)).join("; ");
        let walls = match self.walls {
            Walls::Boxes => "\nWalls: boxes",
            Walls::Fixed if self.is_set_in_boxes() => "\nWalls: fixed",
            Walls::Fixed => "",
        };
        let guarded =
            Vec::from_iter(self.guarded.iter().map(|port| port.name(&self.names))).join(" ");
        let guarded = if guarded.is_empty() { guarded } else { format!("\nGuarded: {guarded}") };
        Entry::from_layout(&self.layout)
            .with_note(&format!("Rules: {}\nPorts: {ports}{walls}{guarded}", self.rules))
    }

    /// The port that a box stands on or just outside, if there is one.
    pub(crate) fn reached_port(&self, scene: &impl Scene) -> Option<Port> {
        let ports = (0..).map(Port::new).zip(self.cells.iter().copied());
        let mut forbidden = ports.chain(self.aprons.iter().copied());
        forbidden.find(|&(_, cell)| scene.has_box(cell)).map(|(port, _)| port)
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_entry().fmt(f)
    }
}

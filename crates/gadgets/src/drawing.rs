//! A gadget that is drawn on a grid.

use std::fmt;
use std::str::FromStr;

use puzzlekit_blocks::{Entry, Layout, Plan, Rules, Scene};
use puzzlekit_grid::Cell;
use puzzlekit_search::Budget;

use crate::inside::Inside;
use crate::{GadgetError, Port, Visit};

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
    names: Vec<String>,
    cells: Vec<Cell>,
    /// The first cell of a corridor that runs straight on from a port. No box may get there either.
    aprons: Vec<(Port, Cell)>,
}

impl Drawing {
    /// The most ports that a layout can have.
    pub const MAX_PORTS: usize = 256;

    /// `layout` under `rules`, with these named cells as its ports.
    ///
    /// # Errors
    /// There are no ports or too many, two have one name, or one is not on free floor.
    pub fn new(layout: Layout, rules: Rules, ports: &[(&str, Cell)]) -> Result<Self, GadgetError> {
        match ports.len() {
            0 => return Err(GadgetError::NoPorts),
            1..=Self::MAX_PORTS => {}
            _ => return Err(GadgetError::TooManyPorts),
        }
        for (index, &(name, cell)) in ports.iter().enumerate() {
            if !layout.floor().contains(cell) || layout.has_box(cell) {
                return Err(GadgetError::PortNotFree(name.to_owned()));
            } else if ports[..index].iter().any(|earlier| earlier.0 == name) {
                return Err(GadgetError::RepeatedPort(name.to_owned()));
            }
        }
        let (names, cells) = ports.iter().map(|&(name, cell)| (name.to_owned(), cell)).unzip();
        Ok(Self { layout, rules, names, cells, aprons: Vec::new() })
    }

    /// The gadget of a level file's `entry`, under `rules` or else its own.
    ///
    /// # Errors
    /// What is wrong with the layout or its ports.
    pub fn from_entry(entry: &Entry, rules: Option<Rules>) -> Result<Self, GadgetError> {
        Self::new(entry.layout()?, rules.map_or_else(|| entry.rules(), Ok)?, &entry.ports()?)
    }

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
        Entry::from_layout(&self.layout)
            .with_note(&format!("Rules: {}\nPorts: {ports}", self.rules))
    }

    /// The moves of each of `visits`, from its entry to its exit: with the fewest pushes and
    /// pulls in all, or with the fewest moves where the rules force pulls.
    ///
    /// # Errors
    /// The layout does not allow the visits, or the budget ran out.
    pub fn moves(&self, visits: &[Visit], budget: &Budget) -> Result<Vec<Plan>, GadgetError> {
        Inside::with(self, &mut budget.start(), |inside, meter| inside.plans(visits, meter))
    }

    /// The port that a box stands on or just outside, if there is one.
    pub(crate) fn reached_port(&self, scene: &impl Scene) -> Option<Port> {
        let ports = (0..).map(Port::new).zip(self.cells.iter().copied());
        let mut forbidden = ports.chain(self.aprons.iter().copied());
        forbidden.find(|&(_, cell)| scene.has_box(cell)).map(|(port, _)| port)
    }
}

impl FromStr for Drawing {
    type Err = GadgetError;

    fn from_str(text: &str) -> Result<Self, GadgetError> {
        Self::from_entry(&text.parse()?, None)
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_entry().fmt(f)
    }
}

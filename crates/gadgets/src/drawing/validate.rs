//! From a layout with named cells to a drawing, with its ports checked.

use std::str::FromStr;

use puzzlekit_blocks::{Entry, Layout, Rules, Scene};
use puzzlekit_grid::Cell;

use crate::{Drawing, GadgetError, Walls};

impl Drawing {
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
        Ok(Self {
            layout,
            rules,
            walls: Walls::Fixed,
            guarded: Vec::new(),
            names,
            cells,
            aprons: Vec::new(),
        })
    }

    /// The gadget of a level file's `entry`, under `rules` or else its own. It has [boxes for walls](Self::with_boxes_for_walls)
    /// if a note says `Walls: boxes`; or, unless one says `Walls: fixed`, if it is under `pull-1` and set in boxes up to its frame.
    /// A note such as `Guarded: B C` then names its [guarded ports](Self::with_guarded_ports).
    ///
    /// # Errors
    /// What is wrong with the layout or its ports.
    pub fn from_entry(entry: &Entry, rules: Option<Rules>) -> Result<Self, GadgetError> {
        let drawing =
            Self::new(entry.layout()?, rules.map_or_else(|| entry.rules(), Ok)?, &entry.ports()?)?;
        let guarded = entry
            .note("Guarded")
            .unwrap_or_default()
            .split([' ', ',', ';'])
            .filter(|name| !name.is_empty());
        match entry.note("Walls").map(str::to_ascii_lowercase).as_deref() {
            Some("fixed") => Ok(drawing),
            _ if drawing.is_set_in_boxes() => drawing.with_fixed_rim()?.with_guarded_ports(guarded),
            Some("boxes") => drawing.with_boxes_for_walls()?.with_guarded_ports(guarded),
            _ => Ok(drawing),
        }
    }
}

impl FromStr for Drawing {
    type Err = GadgetError;

    fn from_str(text: &str) -> Result<Self, GadgetError> {
        Self::from_entry(&text.parse()?, None)
    }
}

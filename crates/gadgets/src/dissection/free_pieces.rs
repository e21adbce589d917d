//! What cutting a level takes where it has no fixed blocks.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use puzzlekit_blocks::{Level, LevelBuilder, Scene};
use puzzlekit_grid::{Cell, CellSet};
use puzzlekit_search::Meter;

use crate::drawing::Figure;
use crate::{Drawing, Gadget, GadgetError};

/// What the maker of a level with no fixed blocks says about it. None of it is trusted.
#[derive(Clone, Debug)]
pub struct Claims {
    fixed: CellSet,
    guarded: CellSet,
}

impl Claims {
    /// The boxes on `fixed` never move, and the cuts on `guarded` are [guarded ports](Drawing::with_guarded_ports).
    pub fn new(fixed: CellSet, guarded: CellSet) -> Self {
        Self { fixed, guarded }
    }

    /// `level` with walls for the boxes that are said never to move.
    pub(super) fn walled(&self, level: &Level, meter: &Meter) -> Result<Level, GadgetError> {
        let shape = level.shape();
        if level.floor().thin_walls().next().is_some() || level.layout().has_handle_lists() {
            return Err(GadgetError::NeedsFixedWalls);
        }
        let (mut kept, mut builder) = (level.floor().cells().clone(), LevelBuilder::new(shape));
        for &cell in level.boxes() {
            match self.fixed.contains(cell) {
                true => _ = kept.remove(cell),
                false => _ = builder.add_box(shape.point(cell)),
            }
        }
        kept.iter().for_each(|cell| _ = builder.floor(shape.point(cell)));
        level.targets().iter().for_each(|&cell| _ = builder.target(shape.point(cell)));
        level.exit().into_iter().for_each(|cell| _ = builder.exit(shape.point(cell)));
        Ok(builder.robot(shape.point(level.robot())).rules(level.rules()).build_within(meter)??)
    }

    /// `drawing`, whose ports are on `cuts`, as a piece with boxes for walls.
    pub(super) fn piece(&self, drawing: Drawing, cuts: &[Cell]) -> Result<Drawing, GadgetError> {
        let names = drawing.ports().to_vec();
        let guarded = names.iter().zip(cuts).filter(|&(_, &cell)| self.guarded.contains(cell));
        drawing.with_boxes_for_walls()?.with_guarded_ports(guarded.map(|(name, _)| name.as_str()))
    }
}

/// The pieces that have been explored. One that is another turned or mirrored shares its automaton.
#[derive(Default)]
pub(super) struct Explored(HashMap<(Figure, Vec<String>), Gadget>);

impl Explored {
    pub(super) fn gadget(
        &mut self,
        piece: Drawing,
        meter: &mut Meter,
    ) -> Result<Gadget, GadgetError> {
        let (key, gadget) = ((piece.figure(), piece.ports().to_vec()), Gadget::from(piece));
        let first = match self.0.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => room.insert(gadget.clone()),
        };
        let automaton = first.automaton_within(meter)?;
        gadget.0.automaton.get_or_init(|| automaton.clone());
        Ok(gadget)
    }
}

/// A cell outside the `bodies` that is not in the middle of a straight corridor.
pub(super) fn crooked_corridor(walled: &Level, bodies: &CellSet) -> Option<Cell> {
    let is_straight = |&cell: &Cell| {
        let links = walled.floor().links(cell);
        links.len() == 2
            && links.iter().all(|way| links.contains(way.opposite()))
            && !walled.layout().has_box(cell)
    };
    walled.interior().iter().find(|cell| !bodies.contains(*cell) && !is_straight(cell))
}

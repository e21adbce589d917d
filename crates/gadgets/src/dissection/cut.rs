//! Cutting a level into pieces.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use puzzlekit_blocks::{Level, LevelBuilder, Scene};
use puzzlekit_grid::{Cell, CellSet, Direction, FloodFill, Point, Shape};
use puzzlekit_search::{Budget, Meter};

use super::Dissection;
use super::free_pieces::{Claims, Explored, crooked_corridor};
use crate::links::draw_links;
use crate::{Drawing, Gadget, GadgetError, Junction, Network, Port};

/// What a flood fill and the sets of cells take for each cell, at most.
const BYTES_PER_CELL: usize = 6;

/// A connected piece of floor with boxes, and the cuts around it, by their indices.
struct Piece {
    body: Vec<Cell>,
    cuts: Vec<usize>,
}

impl Dissection {
    /// Cuts `level` at `cuts`, each of which has the name that it is to have as a port.
    ///
    /// # Errors
    /// The level's goal is not just an exit; the robot, the exit or a cut is not in a corridor;
    /// a cut touches two gadgets; or the budget ran out.
    pub fn new(level: &Level, cuts: &[(&str, Cell)], budget: &Budget) -> Result<Self, GadgetError> {
        Self::cut(level, cuts, None, &mut budget.start())
    }

    /// The same for a `pull-1` level with no fixed blocks. Each piece is explored at once, with
    /// [boxes for walls](Drawing::with_boxes_for_walls), which proves the `claims`. Corridors must be straight, so each bend, junction
    /// and dead end is a piece too; one that turns out to be plain corridor is no part of the network.
    ///
    /// # Errors
    /// As for [`new`](Self::new); or a piece is faulty, or a corridor not straight.
    pub fn without_walls(
        level: &Level,
        cuts: &[(&str, Cell)],
        claims: &Claims,
        budget: &Budget,
    ) -> Result<Self, GadgetError> {
        let meter = &mut budget.start();
        meter.claim_memory(level.shape().cell_count() * BYTES_PER_CELL)?;
        let pieces = Self::cut(&claims.walled(level, meter)?, cuts, Some(claims), meter)?;
        Ok(Self { level: level.clone(), ..pieces })
    }

    fn cut(
        level: &Level,
        cuts: &[(&str, Cell)],
        claims: Option<&Claims>,
        meter: &mut Meter,
    ) -> Result<Self, GadgetError> {
        meter.claim_memory(level.shape().cell_count() * BYTES_PER_CELL)?;
        let mut cutter = Cutter::new(level, cuts)?;
        let exit_cell = level.exit().filter(|_| level.targets().is_empty());
        let exit_cell = exit_cell.ok_or(cutter.fault(level.robot(), "the goal must be an exit"))?;

        let mut pieces = Vec::new();
        for &(_, cut) in cuts {
            meter.check()?;
            let sides = level.floor().steps(cut);
            pieces.extend(sides.filter_map(|(_, side)| cutter.piece_at(side)));
        }
        [level.robot(), exit_cell].into_iter().try_for_each(|cell| cutter.check_outside(cell))?;
        if let Some(cell) = claims.and_then(|_| crooked_corridor(level, &cutter.bodies)) {
            return Err(cutter.fault(cell, "where walls are boxes, a corridor must be straight"));
        }

        let (mut gadgets, mut explored, mut touched, mut parts) =
            (HashMap::new(), Explored::default(), CellSet::new(level.shape()), Vec::new());
        for piece in &pieces {
            meter.check()?;
            let cells: Vec<_> = piece.cuts.iter().map(|&cut| cuts[cut].1).collect();
            if let Some(&cell) = cells.iter().find(|&&cell| !touched.insert(cell)) {
                return Err(cutter.fault(cell, "a cut may touch only one gadget"));
            }
            let drawing = cutter.drawing(piece)?;
            let drawing =
                if let Some(claims) = claims { claims.piece(drawing, &cells)? } else { drawing };
            let gadget = match gadgets.entry(drawing) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(room) => {
                    let drawing = room.key().clone();
                    room.insert(match claims {
                        Some(_) => explored.gadget(drawing, meter)?,
                        None => Gadget::from(drawing),
                    })
                }
            };
            let is_corridor = claims.is_some() && gadget.automaton_within(meter)?.is_open();
            parts.push((gadget.clone(), cells, is_corridor));
        }
        for (piece, _) in pieces.iter().zip(&parts).filter(|(_, part)| part.2) {
            piece.body.iter().for_each(|&cell| _ = cutter.bodies.remove(cell));
        }

        let ends = [level.robot(), exit_cell].map(|cell| cutter.junction_at(cell));
        let (mut ports, mut port_cells) = (HashMap::new(), Vec::new());
        for (gadget, cells, _) in parts.into_iter().filter(|part| !part.2) {
            meter.check()?;
            let joins: Vec<_> = cells.iter().map(|&cell| cutter.junction_at(cell)).collect();
            let part = cutter.network.add(&gadget, joins);
            ports
                .extend(cells.iter().zip(0..).map(|(&cell, port)| (cell, (part, Port::new(port)))));
            port_cells.push(cells);
        }
        let Cutter { network, bodies, .. } = cutter;
        Ok(Self {
            level: level.clone(),
            walled: level.clone(),
            network,
            ends,
            exit_cell,
            bodies,
            port_cells,
            ports,
        })
    }
}

struct Cutter<'a> {
    level: &'a Level,
    cuts: &'a [(&'a str, Cell)],
    cut_indices: HashMap<Cell, usize>,
    cut_cells: CellSet,
    fill: FloodFill,
    seen: CellSet,
    bodies: CellSet,
    network: Network,
    /// For the cuts, the robot and the exit.
    junctions: HashMap<Cell, Junction>,
}

impl<'a> Cutter<'a> {
    fn new(level: &'a Level, cuts: &'a [(&'a str, Cell)]) -> Result<Self, GadgetError> {
        let is_free = |cell| level.floor().contains(cell) && !level.layout().has_box(cell);
        if let Some(&(name, _)) = cuts.iter().find(|&&(_, cell)| !is_free(cell)) {
            return Err(GadgetError::PortNotFree(name.to_owned()));
        }
        let cut_cells = CellSet::from_cells(level.shape(), cuts.iter().map(|cut| cut.1));
        Ok(Self {
            level,
            cuts,
            cut_indices: cuts.iter().enumerate().map(|(index, cut)| (cut.1, index)).collect(),
            seen: cut_cells.clone(),
            cut_cells,
            fill: FloodFill::new(),
            bodies: CellSet::new(level.shape()),
            network: Network::new(),
            junctions: HashMap::new(),
        })
    }

    fn fault(&self, cell: Cell, cause: &'static str) -> GadgetError {
        GadgetError::BadCut { point: self.level.shape().point(cell), cause }
    }

    /// The piece that `cell` is in, unless it is known already or has no box.
    fn piece_at(&mut self, cell: Cell) -> Option<Piece> {
        if self.seen.contains(cell) {
            return None;
        }
        let floor = self.level.floor();
        self.fill.run(floor, [cell], |cell| !self.cut_cells.contains(cell));
        let body = self.fill.cells();
        self.seen.extend(body.iter().copied());
        body.iter().find(|&&cell| self.level.layout().has_box(cell))?;
        self.bodies.extend(body.iter().copied());
        let around = body.iter().flat_map(|&cell| floor.steps(cell)).map(|(_, next)| next);
        let around = around.filter(|&next| self.cut_cells.contains(next));
        let mut cuts: Vec<_> = around.map(|cut| self.cut_indices[&cut]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        Some(Piece { body: body.to_vec(), cuts })
    }

    fn check_outside(&mut self, cell: Cell) -> Result<(), GadgetError> {
        if self.piece_at(cell).is_some() || self.bodies.contains(cell) {
            return Err(self.fault(cell, "the robot and the exit must be outside the gadgets"));
        }
        Ok(())
    }

    /// The junction of a cell outside the bodies.
    fn junction_at(&mut self, cell: Cell) -> Junction {
        if let Some(&junction) = self.junctions.get(&cell) {
            return junction;
        }
        let junction = self.network.junction();
        self.fill.run(self.level.floor(), [cell], |cell| !self.bodies.contains(cell));
        let is_asked_for = |cell| self.cut_cells.contains(cell) || Some(cell) == self.level.exit();
        let cells = self.fill.cells().iter().filter(|&&cell| is_asked_for(cell));
        self.junctions.extend(cells.map(|&cell| (cell, junction)));
        junction
    }

    /// The piece by itself, with one more cell wherever a corridor runs straight on from a port.
    fn drawing(&self, piece: &Piece) -> Result<Drawing, GadgetError> {
        let (floor, shape) = (self.level.floor(), self.level.shape());
        let ports: Vec<_> = piece.cuts.iter().map(|&cut| self.cuts[cut]).collect();
        let mut links: Vec<(Cell, Direction, Cell)> = Vec::new();
        for &cell in &piece.body {
            links.extend(floor.steps(cell).map(|(way, next)| (cell, way, next)));
        }
        let mut aprons = Vec::new();
        for (index, &(_, cell)) in ports.iter().enumerate() {
            for (way, next) in floor.steps(cell).filter(|&(_, next)| !self.bodies.contains(next)) {
                if floor.step(cell, way.opposite()).is_some_and(|back| self.bodies.contains(back)) {
                    links.push((cell, way, next));
                    aprons.push((Port::new(index), next));
                }
            }
        }

        let points = || links.iter().flat_map(|link| [link.0, link.2]).map(|c| shape.point(c));
        let (corner, frame) = frame(points()).ok_or(GadgetError::NoPorts)?;
        let moved = |cell| {
            let Point { x, y, z } = shape.point(cell);
            Point { x: x - corner.x, y: y - corner.y, z: z - corner.z }
        };
        let mut builder = LevelBuilder::new(frame);
        draw_links(
            &mut builder,
            links.iter().map(|&(from, way, to)| (moved(from), way, moved(to))),
        );
        for &cell in &piece.body {
            if let Some(handles) = self.level.layout().box_at(cell) {
                builder.add_box(moved(cell)).handles(moved(cell), handles);
            }
        }
        let renumbered = |cell| frame.cell(moved(cell)).unwrap_or_default();
        let ports: Vec<_> = ports.iter().map(|&(name, cell)| (name, renumbered(cell))).collect();
        let aprons = aprons.into_iter().map(|(port, cell)| (port, renumbered(cell))).collect();
        Ok(Drawing::new(builder.build_layout()?, self.level.rules(), &ports)?.with_aprons(aprons))
    }
}

/// The first corner and the shape of the least box around `points`.
fn frame(points: impl Iterator<Item = Point>) -> Option<(Point, Shape)> {
    let each = |pick: fn(u32, u32) -> u32, a: Point, b: Point| Point {
        x: pick(a.x, b.x),
        y: pick(a.y, b.y),
        z: pick(a.z, b.z),
    };
    let widen = |(low, high), (point, _)| (each(u32::min, low, point), each(u32::max, high, point));
    let (low, high) = points.map(|point| (point, point)).reduce(widen)?;
    Some((low, Shape::cubic(high.x - low.x + 1, high.y - low.y + 1, high.z - low.z + 1)?))
}

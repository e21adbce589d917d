//! Pictures of block levels and gadgets.

mod highlight;
mod layer_layout;
mod mass;
mod symbol;

use puzzlekit_blocks::{Layout, Level};
use puzzlekit_grid::{Cell, DirectionSet, Shape};

pub use highlight::Highlight;
pub(crate) use layer_layout::LayerLayout;
pub(crate) use mass::Mass;
pub(crate) use symbol::Symbol;

use crate::drawing::{CELL, Color, Paint, Picture};

impl Picture {
    /// A block level as it starts, with its layers side by side. For a later position, draw
    /// [`Game::to_level`](puzzlekit_blocks::Game::to_level).
    pub fn from_level(level: &Level) -> Self {
        Self::with_highlights(level, &[])
    }

    pub(crate) fn with_highlights(level: &Level, highlights: &[(Cell, Highlight)]) -> Self {
        let mass = Mass::of(level);
        let (layer_layout, mut picture) =
            (LayerLayout::new(level.shape()), background(level, mass.as_ref()));
        let marks =
            highlights.iter().map(|&(cell, highlight)| (cell, Symbol::Highlight(highlight)));
        let (under, over): (Vec<_>, Vec<_>) = marks.partition(|(_, mark)| mark.is_on_the_floor());
        for (cell, symbol) in under.into_iter().chain(pieces(level, mass.as_ref())).chain(over) {
            layer_layout.put(&mut picture, cell, symbol);
        }
        if mass.is_some() { mass::fitted(picture) } else { picture }
    }

    /// A floor with boxes, and with labels on some cells, such as the ports of a gadget. A label
    /// on a cell that the board lacks is left out.
    ///
    /// ```
    /// use puzzlekit_blocks::Layout;
    /// use puzzlekit_grid::Cell;
    /// use puzzlekit_render::Picture;
    ///
    /// let layout: Layout = "######\n#  $ #\n######".parse()?;
    /// let svg = Picture::from_layout(&layout, [("A", Cell::new(7))]).to_svg();
    /// assert!(svg.contains(">A</text>"));
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    pub fn from_layout(
        layout: &Layout,
        labels: impl IntoIterator<Item = (impl AsRef<str>, Cell)>,
    ) -> Self {
        let (shape, floor, layer_layout) =
            (layout.shape(), layout.floor(), LayerLayout::new(layout.shape()));
        let mut picture = layer_layout.ground(floor, |cell| floor.contains(cell));
        layer_layout.put_thin_walls(&mut picture, floor);
        for (&cell, &handles) in layout.boxes().iter().zip(layout.handles()) {
            layer_layout.put(&mut picture, cell, box_symbol(shape, handles, false));
        }
        for (label, cell) in labels.into_iter().filter(|(_, c)| c.index() < shape.cell_count()) {
            let (x, y) = layer_layout.corner(cell);
            let center = (x + CELL / 2.0, y + CELL / 2.0);
            picture.circle(center, 13.0, Paint::fill(Color::WHITE).outlined(Color::INK, 1.5));
            picture.label(center, label.as_ref(), 16.0, 23.0, Color::INK);
        }
        picture
    }
}

/// All of `level` that never moves.
pub(crate) fn background(level: &Level, mass: Option<&Mass>) -> Picture {
    let layer_layout = LayerLayout::new(level.shape());
    let ground = || layer_layout.ground(level.floor(), |cell| level.interior().contains(cell));
    let mut picture = mass.map_or_else(ground, |mass| mass.ground(level));
    let targets = level.targets().iter().map(|&cell| (cell, Symbol::Target));
    for (cell, symbol) in level.exit().map(|cell| (cell, Symbol::Exit)).into_iter().chain(targets) {
        layer_layout.put(&mut picture, cell, symbol);
    }
    layer_layout.put_thin_walls(&mut picture, level.floor());
    picture
}

/// The boxes that are not in the `mass`, in their order, and then the robot.
pub(crate) fn pieces(level: &Level, mass: Option<&Mass>) -> impl Iterator<Item = (Cell, Symbol)> {
    let boxes = level.boxes().iter().zip(level.layout().handles());
    let robot = Symbol::Robot { on_target: level.is_target(level.robot()) };
    boxes
        .filter(move |&(&cell, _)| mass.is_none_or(|mass| !mass.contains(cell)))
        .map(|(&cell, &handles)| (cell, box_symbol(level.shape(), handles, level.is_target(cell))))
        .chain([(level.robot(), robot)])
}

pub(crate) fn box_symbol(shape: Shape, handles: DirectionSet, on_target: bool) -> Symbol {
    let has_all = shape.directions().iter().all(|&way| handles.contains(way));
    Symbol::Box { on_target, handles: (!has_all).then_some(handles) }
}

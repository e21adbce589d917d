//! Block levels as text: two characters a cell, of which the first is that of XSB.

use std::collections::HashMap;

use puzzlekit_blocks::{Layout, Level, Scene};
use puzzlekit_grid::{Cell, Direction, DirectionSet, Floor, Point};

use super::Colors;
use super::viewport::{Viewport, around};
use crate::blocks::{Highlight, Symbol, box_symbol};
use crate::markup::printable;

const OUTSIDE: &str = "";
const WALL: &str = "38;5;240;48;5;240";
const FLOOR: &str = "38;5;16;48;5;230";
const TARGET: &str = "1;38;5;160;48;5;224";
const BOX: &str = "1;38;5;16;48;5;215";
const STORED_BOX: &str = "1;38;5;231;48;5;28";
const ROBOT: &str = "1;38;5;231;48;5;26";
const AT_FAULT: &str = "1;38;5;231;48;5;160";
const MARKED: &str = "1;38;5;16;48;5;153";

/// A style, and two characters.
type Look = (&'static str, [char; 2]);

pub(super) fn level(
    out: &mut String,
    level: &Level,
    highlights: &[(Cell, Highlight)],
    colors: Colors,
    viewport: Viewport,
) {
    // A cell has room for its first mark only.
    let marks: HashMap<Cell, Highlight> = highlights.iter().rev().copied().collect();
    let look = |cell| -> Look {
        let on_target = level.is_target(cell);
        let exit = if level.exit() == Some(cell) { 'E' } else { ' ' };
        match box_mark(level.layout(), cell).map(|mark| if exit == ' ' { mark } else { exit }) {
            Some(mark) if on_target => (STORED_BOX, ['*', mark]),
            Some(mark) => (BOX, ['$', mark]),
            None if cell == level.robot() => (ROBOT, [if on_target { '+' } else { '@' }, exit]),
            None if on_target => (TARGET, ['.', exit]),
            None if exit != ' ' => (MARKED, [' ', exit]),
            None => (if level.interior().contains(cell) { FLOOR } else { OUTSIDE }, [' '; 2]),
        }
    };
    board(
        out,
        level.floor(),
        colors,
        (viewport, level.shape().point(level.robot())),
        |cell| match (look(cell), marks.get(&cell)) {
            ((_, [own, _]), Some(mark @ Highlight::AtFault)) => (AT_FAULT, [own, mark.character()]),
            ((style, [own, _]), Some(mark)) => (style, [own, mark.character()]),
            (plain, None) => plain,
        },
    );
}

pub(super) fn layout(out: &mut String, layout: &Layout, labels: &[(String, Cell)], colors: Colors) {
    let labels: HashMap<_, _> = labels.iter().map(|(label, cell)| (*cell, label)).collect();
    board(out, layout.floor(), colors, (Viewport::UNLIMITED, Point::default()), |cell| {
        match (labels.get(&cell), box_mark(layout, cell)) {
            (Some(label), _) => {
                let mut letters = printable(label);
                (MARKED, std::array::from_fn(|_| letters.next().unwrap_or(' ')))
            }
            (None, Some(mark)) => (BOX, ['$', mark]),
            (None, None) => (FLOOR, [' '; 2]),
        }
    });
}

/// What shows the handles of the box on `cell`, if there is a box.
fn box_mark(layout: &Layout, cell: Cell) -> Option<char> {
    let Symbol::Box { handles: Some(handles), .. } =
        box_symbol(layout.shape(), layout.box_at(cell)?, false)
    else {
        return Some(' ');
    };
    let flat = Direction::ALL[..4].iter().copied().collect::<DirectionSet>();
    let arms = (handles & flat).iter().map(|way| 1 << way.index()).sum::<usize>();
    // Arrows, or else a line to each handle; the bits are up, left, right and down.
    let mark = "×↑←┘→└↔┴↓↕┐┤┌├┬┼".chars().nth(arms);
    Some(mark.filter(|_| handles & flat == handles).unwrap_or('?'))
}

/// The layers side by side. Thin walls get gaps between the cells to stand in.
fn board(
    out: &mut String,
    floor: &Floor,
    colors: Colors,
    (viewport, centre): (Viewport, Point),
    look: impl Fn(Cell) -> Look,
) {
    let (shape, has_gaps) = (floor.shape(), floor.thin_walls().next().is_some());
    let look = |cell| if floor.contains(cell) { look(cell) } else { (WALL, ['#'; 2]) };
    let stretch = if has_gaps { 2 } else { 1 };
    let [columns, rows] = [shape.width(), shape.height()].map(|side| (side - 1) * stretch + 1);
    let mut writer = RunWriter { out, colors, style: OUTSIDE, text: String::new() };
    // The gap before a layer is as wide as a cell.
    let room = viewport.columns / 2;
    let layers = around(centre.z, (room.saturating_add(1) / (columns + 1)).max(1), shape.layers());
    for row in around(centre.y * stretch, viewport.lines, rows) {
        for z in layers.clone() {
            writer.write(OUTSIDE, if z > layers.start { &[' '; 2] } else { &[] });
            for column in around(centre.x * stretch, room, columns) {
                let is_narrow = has_gaps && column % 2 == 1;
                let (style, characters) = match has_gaps {
                    true => cell_or_gap(floor, Point { x: column, y: row, z }, look),
                    false => {
                        shape.cell(Point { x: column, y: row, z }).map_or((OUTSIDE, [' '; 2]), look)
                    }
                };
                writer.write(style, &characters[usize::from(is_narrow)..]);
            }
        }
        writer.end_line();
    }
}

/// What is at a point of the board when a gap is put between all its cells.
fn cell_or_gap(floor: &Floor, Point { x, y, z }: Point, look: impl Fn(Cell) -> Look) -> Look {
    let [xs, ys] = [x, y].map(|at| [at / 2, at.div_ceil(2)]);
    let around =
        ys.into_iter().flat_map(|y| xs.map(|x| floor.shape().cell(Point { x, y, z }))).flatten();
    let Some(first) = around.clone().next() else { return (OUTSIDE, [' '; 2]) };
    let (side, wall) = match (x % 2 == 1, y % 2 == 1) {
        (false, false) => return look(first),
        (true, true) => (Direction::Below, '◤'),
        (true, false) => (Direction::Right, '┃'),
        (false, true) => (Direction::Down, '━'),
    };
    if floor.has_thin_wall(first, side) {
        (FLOOR, [wall; 2])
    } else if around.clone().all(|cell| !floor.contains(cell)) {
        (WALL, ['#'; 2])
    } else if around.clone().any(|cell| look(cell).0 == OUTSIDE) {
        (OUTSIDE, [' '; 2])
    } else {
        (FLOOR, [' '; 2])
    }
}

/// Paints each run of one style at once, which keeps a large board's text small.
struct RunWriter<'a> {
    out: &'a mut String,
    colors: Colors,
    style: &'static str,
    text: String,
}

impl RunWriter<'_> {
    fn write(&mut self, style: &'static str, characters: &[char]) {
        if self.colors != Colors::Off && style != self.style {
            self.lift();
            self.style = style;
        }
        self.text.extend(characters);
    }

    fn lift(&mut self) {
        if !self.text.is_empty() {
            self.colors.paint(self.out, self.style, &self.text);
        }
        self.text.clear();
    }

    fn end_line(&mut self) {
        self.lift();
        self.out.truncate(self.out.trim_end_matches(' ').len());
        self.out.push('\n');
    }
}

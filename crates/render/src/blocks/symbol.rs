//! What stands on a cell of a block level. Symbols differ in shape, so that colour is an extra.

use puzzlekit_grid::{Direction, DirectionSet};

use super::highlight::Highlight;
use crate::drawing::{CELL, Color, Coordinates, Paint, Path, Picture};

pub(super) const WALL: Color = Color(0x8d96a6);
pub(super) const FLOOR: Color = Color(0xfbf8f1);
pub(super) const THIN_WALL: Paint = Paint::stroke(Color::INK, 4.0);
const TARGET: Color = Color(0xb3261e);
const BOX: Color = Color(0xf0c674);
const BOX_EDGE: Color = Color(0x5c3d0e);
const STORED_BOX: Color = Color(0x226b3c);
const ROBOT: Color = Color(0x1d4fb3);
const HINT: Color = Color(0xc2187a);

const CENTER: Coordinates = (CELL / 2.0, CELL / 2.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Symbol {
    Robot {
        on_target: bool,
    },
    /// Without handles if it can be pulled every way.
    Box {
        on_target: bool,
        handles: Option<DirectionSet>,
    },
    Target,
    Exit,
    /// One side of a cell, which may be the side towards another layer.
    ThinWall(Direction),
    Highlight(Highlight),
}

impl Symbol {
    /// The symbol, one cell large.
    pub(crate) fn picture(self) -> Picture {
        let mut cell = Picture::new(CELL, CELL);
        match self {
            Self::Robot { on_target } => robot(&mut cell, on_target),
            Self::Box { on_target, handles } => crate_box(&mut cell, on_target, handles),
            Self::Target => target(&mut cell, TARGET),
            Self::Exit => exit(&mut cell),
            Self::ThinWall(side) => thin_wall(&mut cell, side),
            Self::Highlight(kind) => highlight(&mut cell, kind),
        }
        cell
    }

    /// Whether it is drawn under the boxes and the robot.
    pub(crate) fn is_on_the_floor(self) -> bool {
        matches!(self, Self::Highlight(Highlight::DeadCell | Highlight::UnneededFloor))
    }
}

/// The spot `ahead` of the centre in `direction`, and `aside` from there.
fn towards(direction: Direction, ahead: f64, aside: f64) -> Coordinates {
    let [x, y, _] = direction.delta().map(f64::from);
    (CENTER.0 + x * ahead - y * aside, CENTER.1 + y * ahead + x * aside)
}

fn target(cell: &mut Picture, color: Color) {
    cell.circle(CENTER, 6.0, Paint::stroke(color, 2.0));
    cell.circle(CENTER, 2.0, Paint::fill(color));
}

fn robot(cell: &mut Picture, on_target: bool) {
    if on_target {
        cell.circle(CENTER, 13.5, Paint::fill(Color::WHITE).outlined(TARGET, 2.0));
    }
    cell.circle(CENTER, 10.0, Paint::fill(ROBOT));
    for x in [12.3, 19.7] {
        cell.circle((x, 14.0), 2.1, Paint::fill(Color::WHITE));
    }
    let mut mouth = Path::default();
    mouth.line((12.5, 20.0), (19.5, 20.0));
    cell.path(mouth, Paint::stroke(Color::WHITE, 1.5));
}

fn crate_box(cell: &mut Picture, on_target: bool, handles: Option<DirectionSet>) {
    let (body, detail) = if on_target { (STORED_BOX, Color::WHITE) } else { (BOX, BOX_EDGE) };
    cell.rectangle((4.0, 4.0), (24.0, 24.0), Paint::fill(body).outlined(BOX_EDGE, 1.5));
    if on_target {
        target(cell, detail);
    } else if handles.is_none() {
        let mut cross = Path::default();
        cross.line((9.0, 9.0), (23.0, 23.0)).line((23.0, 9.0), (9.0, 23.0));
        cell.path(cross, Paint::stroke(detail, 1.5));
    }
    let Some(handles) = handles else { return };
    if handles.is_empty() {
        let mut stroke = Path::default();
        stroke.line((8.0, 24.0), (24.0, 8.0));
        cell.path(stroke, Paint::stroke(detail, 3.0));
    }
    let mut arrows = Path::default();
    for way in handles.iter() {
        match way {
            Direction::Above => cell.label((23.5, 8.5), "a", 8.0, CELL, detail),
            Direction::Below => cell.label((23.5, 23.0), "b", 8.0, CELL, detail),
            _ => {
                let base = [towards(way, 8.0, -4.5), towards(way, 8.0, 4.5)];
                arrows.polygon(towards(way, 15.0, 0.0), &base);
            }
        }
    }
    cell.path(arrows, Paint::fill(Color::INK).outlined(Color::WHITE, 0.8));
}

/// A chequered flag over the whole cell, so that it shows around a box or the robot.
fn exit(cell: &mut Picture) {
    let (mut squares, side) = (Path::default(), CELL / 4.0);
    for index in (0..16).filter(|index| (index + index / 4) % 2 == 0) {
        squares.rectangle((f64::from(index % 4) * side, f64::from(index / 4) * side), (side, side));
    }
    cell.path(squares, Paint::fill(Color(0x9aa3b2)));
}

fn thin_wall(cell: &mut Picture, side: Direction) {
    let (mut path, half) = (Path::default(), CELL / 2.0);
    match side {
        Direction::Above => path.polygon((0.0, 0.0), &[(10.0, 0.0), (0.0, 10.0)]),
        Direction::Below => path.polygon((0.0, CELL), &[(10.0, CELL), (0.0, CELL - 10.0)]),
        _ => path.line(towards(side, half, -half), towards(side, half, half)),
    };
    let is_corner = matches!(side, Direction::Above | Direction::Below);
    cell.path(path, if is_corner { Paint::fill(Color::INK) } else { THIN_WALL });
}

fn highlight(cell: &mut Picture, kind: Highlight) {
    let mut path = Path::default();
    match kind {
        Highlight::DeadCell => {
            path.line((12.0, 12.0), (20.0, 20.0)).line((20.0, 12.0), (12.0, 20.0));
            cell.path(path, Paint::stroke(Color::FAINT, 1.5));
        }
        Highlight::UnneededFloor => {
            for reach in [8.0, 16.0] {
                path.line((0.0, reach), (reach, 0.0))
                    .line((CELL - reach, CELL), (CELL, CELL - reach));
            }
            cell.path(path, Paint::stroke(WALL, 1.2));
        }
        Highlight::IdleBox => {
            cell.circle((25.0, 7.0), 6.0, Paint::fill(Color::WHITE).outlined(Color::INK, 1.0));
            path.line((22.0, 5.5), (28.0, 5.5)).line((22.0, 8.5), (28.0, 8.5));
            cell.path(path, Paint::stroke(Color::INK, 1.3));
        }
        Highlight::AtFault => {
            cell.rectangle((1.5, 1.5), (CELL - 3.0, CELL - 3.0), Paint::stroke(TARGET, 3.0))
        }
        Highlight::Step(Direction::Above | Direction::Below) => {
            cell.circle((25.0, 7.0), 6.5, Paint::fill(HINT).outlined(Color::WHITE, 1.0));
            cell.label((25.0, 6.5), &kind.character().to_string(), 10.0, CELL, Color::WHITE);
        }
        // Beside the middle line, so that the way there and the way back both show.
        Highlight::Step(way) => {
            path.polygon(
                towards(way, 21.0, 4.0),
                &[towards(way, 11.0, -1.0), towards(way, 11.0, 9.0)],
            );
            cell.path(path, Paint::fill(HINT).outlined(Color::WHITE, 1.0));
        }
    }
}

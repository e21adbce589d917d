//! Toggles, drawn for any strength, and the lock and the counter that are made of them.
//!
//! A toggle for strength k has square rings of side 2k + 1 that stand upright, and are full of
//! boxes but for one hole in the middle of the bottom. Each upright side is a tunnel. The robot
//! pushes and pulls the hole round that side's two corners, and leaves it in the middle of the top.

use puzzlekit_blocks::{LevelBuilder, Rules};
use puzzlekit_grid::{Direction, Point, Shape};

use super::Design;
use crate::links::draw_links;
use crate::{Drawing, Gadget, Network};

/// From the centre: outwards along a tunnel's arm, sideways, and downwards.
type Offset = [i32; 3];

pub(super) fn two(rules: Rules) -> Gadget {
    toggle(rules, &[[1, 0], [-1, 0]])
}

pub(super) fn four(rules: Rules) -> Gadget {
    toggle(rules, &[[1, 0], [-1, 0], [0, 1], [0, -1]])
}

/// `arms` are the directions of the tunnels from the centre, in x and y.
fn toggle(rules: Rules, arms: &[[i32; 2]]) -> Gadget {
    let strength = if let Rules::PushPull(push, _) = rules { push.get() } else { 1 };
    let k = strength.min(Design::MAX_TOGGLE_STRENGTH) as i32;
    let centre = [k + 3, if arms.len() > 2 { k + 3 } else { 2 }, k + 1];
    let [width, height, layers] = centre.map(|half| 2 * half as u32 + 1);
    let shape = Shape::cubic(width, height, layers).expect("the strength is limited");
    let mut builder = LevelBuilder::new(shape);
    let (mut links, mut ports) = (Vec::new(), Vec::new());
    for (tunnel, &[x, y]) in (1..).zip(arms) {
        let point = |[out, side, down]: Offset| {
            let offset = [out * x - side * y, out * y + side * x, down];
            let [x, y, z] = std::array::from_fn(|axis| (centre[axis] + offset[axis]) as u32);
            Point { x, y, z }
        };
        for (end, down) in [('a', 1), ('b', -1)] {
            let (level, beyond) = (down * k, down * (k + 1));
            let ring = [[0, 0, level], [k, 0, level], [k, 0, 0]];
            // Both ways out of a corner turn after one cell, so that no box can follow the robot.
            let door = [[k, 0, level], [k + 1, 0, level], [k + 1, 1, level], [k + 2, 1, level]];
            let bypass = [
                [k, 0, level],
                [k, 0, beyond],
                [k, -1, beyond],
                [k + 2, -1, beyond],
                [k + 2, -1, 0],
            ];
            for (from, _, to) in path(&ring.map(point)) {
                for cell in [from, to].into_iter().filter(|&cell| cell != point([0, 0, k])) {
                    builder.add_box(cell);
                }
            }
            for corners in [&ring.map(point)[..], &door.map(point), &bypass.map(point)] {
                links.extend(path(corners));
            }
            ports.push((format!("{tunnel}{end}"), shape.cell(point(door[3])).unwrap_or_default()));
        }
    }
    draw_links(&mut builder, links.into_iter());
    let layout = builder.build_layout().expect("the toggle fits its shape");
    let ports: Vec<_> = ports.iter().map(|(name, cell)| (name.as_str(), *cell)).collect();
    Drawing::new(layout, rules, &ports).expect("the ports are on free floor").into()
}

/// The links of a path that runs straight from each of `corners` to the next.
fn path(corners: &[Point]) -> Vec<(Point, Direction, Point)> {
    let (mut links, mut from) = (Vec::new(), corners[0]);
    for &corner in corners {
        let step = |from: Point, way: Direction| {
            let [x, y, z] = way.delta();
            let moved = u32::wrapping_add_signed;
            let to = Point { x: moved(from.x, x), y: moved(from.y, y), z: moved(from.z, z) };
            let is_nearer = to.manhattan_distance(corner) < from.manhattan_distance(corner);
            is_nearer.then_some((from, way, to))
        };
        while let Some(link) = Direction::ALL.into_iter().find_map(|way| step(from, way)) {
            links.push(link);
            from = link.2;
        }
    }
    links
}

pub(super) fn lock(rules: Rules) -> Gadget {
    let mut network = Network::new();
    let [a1, b1, a2, b2, a3, a4] = ["1a", "1b", "2a", "2b", "3a", "4a"].map(|n| network.port(n));
    let turn = network.junction();
    network.add(&four(rules), [a1, b1, a2, b2, a3, turn, a4, turn]);
    network.into()
}

pub(super) fn binary_counter(rules: Rules) -> Gadget {
    let (bit, mut network) = (two(rules), Network::new());
    let [input, low, high, carry] = ["In", "Out0", "Out1", "Carry"].map(|name| network.port(name));
    let between = network.junction();
    network.add(&bit, [input, low, between, input]);
    network.add(&bit, [between, high, carry, between]);
    network.into()
}

//! The pieces for `pull-1` with no fixed blocks. Each `#` is a box that never moves.
//!
//! A language model found them by search. They are shared, so that each is explored once in a process.

use std::sync::LazyLock;

use puzzlekit_blocks::Rules;

use super::drawn::drawn;
use crate::drawing::PULL_1;
use crate::{Gadget, Network};

fn piece(rows: &[&str], keys: &str) -> Gadget {
    drawn(PULL_1, rows, &format!("{keys}\nRules: {PULL_1}\nWalls: boxes"))
}

/// Under other rules than its own, a piece refuses to be explored.
pub(super) fn under(piece: &Gadget, rules: Rules) -> Gadget {
    let other = piece
        .drawing()
        .filter(|_| rules != PULL_1)
        .map(|drawing| drawing.clone().with_rules(rules));
    other.map_or_else(|| piece.clone(), Gadget::from)
}

pub(super) static END: LazyLock<Gadget> = LazyLock::new(|| {
    #[rustfmt::skip]
    let rows = [
        "#####",
        "#$  #",
        "#####",
    ];
    piece(&rows, "Ports: A 3,1")
});

pub(super) static CORNER: LazyLock<Gadget> = LazyLock::new(|| {
    #[rustfmt::skip]
    let rows = [
        "######",
        "###$##",
        "###$##",
        "#$$  #",
        "### ##",
        "######",
    ];
    piece(&rows, "Ports: A 4,3; B 3,4")
});

pub(super) static JUNCTION: LazyLock<Gadget> = LazyLock::new(|| {
    #[rustfmt::skip]
    let rows = [
        "#############",
        "######$######",
        "######$######",
        "#### #$# ####",
        "#$$$     $$$#",
        "####$# #$####",
        "####$###$####",
        "####$###$####",
        "#############",
    ];
    piece(&rows, "Ports: A 4,3; B 6,5; C 8,3")
});

pub(super) static ONE_WAY: LazyLock<Gadget> = LazyLock::new(|| {
    #[rustfmt::skip]
    let rows = [
        "##############",
        "#####$########",
        "### #$$$######",
        "#$$   $$$#$###",
        "###$#$  $#$###",
        "###$$      $$#",
        "#####$$$$# ###",
        "#####$$#######",
        "##############",
    ];
    piece(&rows, "Ports: A 10,6; B 3,2")
});

pub(super) static SHUTTLE: LazyLock<Gadget> = LazyLock::new(|| {
    #[rustfmt::skip]
    let rows = [
        "############",
        "#####$######",
        "### #$## ###",
        "#$$    $ $$#",
        "###$# ##$###",
        "###$####$###",
        "############",
    ];
    piece(&rows, "Ports: A 5,4; B 3,2; C 8,2")
});

pub(super) static CHOICE: LazyLock<Gadget> = LazyLock::new(|| {
    #[rustfmt::skip]
    let rows = [
        "###########",
        "###$#######",
        "###$#######",
        "##  $$#####",
        "### ### ###",
        "#$$ $   $$#",
        "##$  $$$###",
        "##$  $$$###",
        "#$$ $  $$##",
        "###$## ####",
        "###$#######",
        "###########",
    ];
    piece(&rows, "Ports: A 2,3; B 6,9; C 7,4\nGuarded: B C")
});

pub(super) fn fork() -> Gadget {
    let mut network = Network::new();
    let ([a, b, c], [to_b, to_c]) =
        (["A", "B", "C"].map(|name| network.port(name)), network.junctions());
    network.add(&CHOICE, [a, to_b, to_c]);
    network.add(&ONE_WAY, [to_b, b]);
    network.add(&ONE_WAY, [to_c, c]);
    network.into()
}

/// The way from A to C leads through the shuttle, which only a robot from B can open. One from A gets to B only by giving up
/// that way.
pub(super) fn branch() -> Gadget {
    let mut network = Network::new();
    let ([a, b, c], [to_b, to_c, before, lever]) =
        (["A", "B", "C"].map(|name| network.port(name)), network.junctions());
    network.add(&CHOICE, [a, to_b, to_c]);
    for way in [[to_b, b], [to_c, before], [b, a], [b, lever]] {
        network.add(&ONE_WAY, way);
    }
    network.add(&SHUTTLE, [before, lever, c]);
    network.into()
}

//! The gadgets for `pull-K` and `pullpull-K`.

use puzzlekit_blocks::Rules;

use super::drawn::drawn;
use crate::{Gadget, Network};

pub(super) fn one_way(rules: Rules) -> Gadget {
    #[rustfmt::skip]
    let rows = [
        "######",
        "#  ###",
        "##$  #",
        "#    #",
        "######",
    ];
    drawn(rules, &rows, "Ports: A 1,3; B 1,1")
}

pub(super) fn fork(rules: Rules) -> Gadget {
    #[rustfmt::skip]
    let rows = [
        "########",
        "#  ##  #",
        "##$  $##",
        "#     ##",
        "########",
    ];
    drawn(rules, &rows, "Ports: A 1,3; B 1,1; C 6,1")
}

pub(super) fn branch(rules: Rules) -> Gadget {
    #[rustfmt::skip]
    let rows = [
        "########",
        "#    # #",
        "##   $ #",
        "#####  #",
        "#####  #",
        "#### $##",
        "#### ###",
        "########",
    ];
    drawn(rules, &rows, "Ports: A 6,1; B 1,1; C 4,6")
}

pub(super) fn three_way_fork(fork: &Gadget) -> Gadget {
    let mut network = Network::new();
    let [a, b, c, d] = ["A", "B", "C", "D"].map(|name| network.port(name));
    let rest = network.junction();
    network.add(fork, [a, b, rest]);
    network.add(fork, [rest, c, d]);
    network.into()
}

/// The XOR crossing and the NAND, which differ only in whether one branch is mirrored. Each
/// entrance passes through the branch that holds the other way's exit, and so shuts it.
pub(super) fn exclusion(one_way: &Gadget, branch: &Gadget) -> Gadget {
    let mut network = Network::new();
    let [a, b, c, d] = ["A", "B", "C", "D"].map(|name| network.port(name));
    let middle = network.junction();
    for (entrance, other_exit) in [(a, d), (c, b)] {
        let inside = network.junction();
        network.add(one_way, [entrance, inside]);
        network.add(branch, [inside, middle, other_exit]);
    }
    network.into()
}

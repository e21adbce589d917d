//! The figures of the Sokoban engine.

mod any;
mod best;
mod improving;
mod parts;
mod set;

use crate::Group;

pub(crate) const GROUPS: &[Group] = &[
    ("sokoban-small", best::small),
    ("sokoban-any", any::any_solution),
    ("sokoban-suite", any::large_test_suite),
    ("sokoban-hard", any::hard_sample),
    ("sokoban-hard-threads", any::hard_sample_on_two_threads),
    ("sokoban-optimal", best::fewest_pushes),
    ("sokoban-optimal-threads", best::fewest_pushes_on_two_threads),
    ("sokoban-moves", best::fewest_moves),
    ("sokoban-more", best::more_collections),
    ("sokoban-improve", improving::improving),
    ("sokoban-techniques", parts::techniques),
    ("sokoban-memory", parts::memory),
    ("sokoban-deadlocks", parts::deadlocks),
];

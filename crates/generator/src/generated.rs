//! A finished board.

use puzzlekit_blocks::{Entry, Level, Plan};

/// A level whose fewest pushes have been proved twice, and a solution with that many.
///
/// Nothing else is claimed: the solution need not have the fewest steps, nor be the only one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub(crate) level: Level,
    pub(crate) solution: Plan,
    pub(crate) box_changes: usize,
    pub(crate) positions: u64,
    pub(crate) index: u64,
    pub(crate) origin: String,
}

impl Generated {
    /// Its number among the boards of its seed.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// Its seed and settings, as [`Generator::origin`](crate::Generator::origin) gives them.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// A title with its number, such as "Board 3".
    pub fn title(&self) -> String {
        format!("Board {}", self.index)
    }

    /// The level, with its rules.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// A solution with the fewest pushes, and a shortest walk to each of them.
    pub fn solution(&self) -> &Plan {
        &self.solution
    }

    /// The fewest pushes, pulls included, that solve the level.
    pub fn pushes(&self) -> usize {
        self.solution.pushes()
    }

    /// The steps of the [`solution`](Self::solution).
    pub fn moves(&self) -> usize {
        self.solution.moves()
    }

    /// How often the solution turns from one box to another. Of a row, the box next to the robot
    /// counts.
    pub fn box_changes(&self) -> usize {
        self.box_changes
    }

    /// The positions that the forward proof searched.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The counts as a caption, such as "Fewest pushes: 33. Steps: 119. Changes of box: 12."
    pub fn summary(&self) -> String {
        let (pushes, moves, changes) = (self.pushes(), self.moves(), self.box_changes);
        format!("Fewest pushes: {pushes}. Steps: {moves}. Changes of box: {changes}.")
    }

    /// The level for a file, with its title and solution. The [`summary`](Self::summary), the
    /// positions and the [`origin`](Self::origin) are the notes `Counts`, `Positions` and `Origin`.
    pub fn to_entry(&self) -> Entry {
        let (counts, positions, origin) = (self.summary(), self.positions, &self.origin);
        let notes = format!("Counts: {counts}\nPositions: {positions}\nOrigin: {origin}");
        Entry::new(&self.level)
            .with_title(&self.title())
            .with_note(&notes)
            .with_solution(&self.solution)
    }
}

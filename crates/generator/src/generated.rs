//! A finished board.

use puzzlekit_blocks::{Entry, Level, Plan};

use crate::Figure;
use crate::proof::Proved;

/// A level with a solution, and what is proved about its [figure](crate::Settings::figure): as a rule, and twice over, that the solution has the fewest.
///
/// Nothing else is claimed: the solution need not be best in the other count, nor be the only one unless that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub(crate) proved: Proved,
    pub(crate) figure: Figure,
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
        &self.proved.level
    }

    /// A solution, with a shortest walk to each push. It is best in the figure if it [is optimal](Self::is_optimal).
    pub fn solution(&self) -> &Plan {
        &self.proved.solution
    }

    /// The figure that is proved.
    pub fn figure(&self) -> Figure {
        self.figure
    }

    /// The least of that figure that any solution has.
    pub fn lower_bound(&self) -> usize {
        self.proved.lower_bound as usize
    }

    /// Whether the solution has no more than that, as it always has up to 10x10 and six boxes.
    pub fn is_optimal(&self) -> bool {
        self.figure.of(self.solution()) == self.lower_bound()
    }

    /// The pushes of the [`solution`](Self::solution), pulls included.
    pub fn pushes(&self) -> usize {
        self.proved.solution.pushes()
    }

    /// The steps of the [`solution`](Self::solution).
    pub fn moves(&self) -> usize {
        self.proved.solution.moves()
    }

    /// How often the solution turns from one box to another. Of a row, the box next to the robot
    /// counts.
    pub fn box_changes(&self) -> usize {
        self.proved.box_changes
    }

    /// The positions that the forward proof searched; zero where the bound needed none.
    pub fn positions(&self) -> u64 {
        self.proved.positions
    }

    /// The counts as a caption, such as "Fewest pushes: 33. Steps: 119. Changes of box: 12."
    pub fn summary(&self) -> String {
        let (pushes, moves, changes) = (self.pushes(), self.moves(), self.proved.box_changes);
        let counts = match self.figure {
            Figure::Moves => format!("Fewest steps: {moves}. Pushes: {pushes}"),
            Figure::Pushes if self.is_optimal() => {
                format!("Fewest pushes: {pushes}. Steps: {moves}")
            }
            Figure::Pushes => format!(
                "Pushes: {pushes}, and at least {} are needed. Steps: {moves}",
                self.lower_bound()
            ),
        };
        format!("{counts}. Changes of box: {changes}.")
    }

    /// The level as it stands in a file of Boxoban: under its number, which counts from 0, and above an empty line.
    pub fn to_boxoban(&self) -> String {
        format!("; {}\n{}\n", self.index.saturating_sub(1), self.level())
    }

    /// The level for a file, with its title and solution. The [`summary`](Self::summary), the
    /// positions and the [`origin`](Self::origin) are the notes `Counts`, `Positions` and `Origin`.
    pub fn to_entry(&self) -> Entry {
        let (counts, positions, origin) = (self.summary(), self.proved.positions, &self.origin);
        let notes = format!("Counts: {counts}\nPositions: {positions}\nOrigin: {origin}");
        Entry::new(&self.proved.level)
            .with_title(&self.title())
            .with_note(&notes)
            .with_solution(&self.proved.solution)
    }
}

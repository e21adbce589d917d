//! The tables of a level for one mode of play.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use puzzlekit_grid::Floor;
use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::{Meter, StopReason};

use super::cache::Cache;
use super::distances::Distances;
use super::hotspots::Hotspots;
use super::patterns::Patterns;
use super::reduced_costs::Potentials;
use super::wastes::{GoalRoom, WasteTable};
use crate::board::{Board, ExactPosition, Position};
use crate::technique::{Technique, Techniques};

/// Which boxes a search of a few of them keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Focus {
    /// Those round squares that the robot cannot reach.
    Corral,
    /// Those that have no clear way to a goal, or out of the crowd.
    Tangle,
}

/// What such a search has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SubsetVerdict {
    Dead,
    /// The boxes can be cleared away.
    Open,
    /// A search with this effort has not settled it.
    Unknown(Effort),
}

/// How often the usual limits of such a search are doubled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effort(u8);

impl Effort {
    /// The greatest keeps a query to some hundredths of a second, in which no clock is read.
    pub(crate) fn doubled(times: u32) -> Self {
        Self(times.min(7) as u8)
    }

    pub(crate) fn factor(self) -> usize {
        1 << self.0
    }
}

#[derive(Debug)]
pub(crate) struct Directed<const W: usize> {
    pub(crate) board: Board<W>,
    pub(crate) techniques: Techniques,
    floor: Floor,
    /// The distances over the whole floor.
    pub(crate) open_floor: Arc<Distances<W>>,
    /// Those over what frozen boxes leave of it. They are too large to be spread over shards.
    walled: Cache<Bitboard<W>, Arc<Distances<W>>, 1>,
    pub(crate) patterns: Patterns<W>,
    pub(crate) verdicts: Cache<(ExactPosition<W>, Focus), SubsetVerdict>,
    pub(crate) wastes: WasteTable<W>,
    potentials: OnceLock<Option<Potentials<W>>>,
    hotspots: OnceLock<Hotspots<W>>,
    pub(crate) goal_room: OnceLock<GoalRoom<W>>,
}

impl<const W: usize> Directed<W> {
    /// `floor` is that of `board`, cell for square. The caches take up to `bytes` together.
    pub(super) fn new(board: Board<W>, floor: Floor, techniques: Techniques, bytes: usize) -> Self {
        let open_floor =
            Arc::new(Distances::new(&floor, board.grid.squares(), board.mode, board.goals));
        Self {
            board: Board { live: open_floor.live, ..board },
            techniques,
            floor,
            open_floor,
            walled: Cache::new(bytes / 4),
            patterns: Patterns::new(bytes / 8),
            verdicts: Cache::new(bytes / 4),
            wastes: WasteTable::new(bytes / 8 * 3),
            potentials: OnceLock::new(),
            hotspots: OnceLock::new(),
            goal_room: OnceLock::new(),
        }
    }

    #[inline]
    pub(crate) fn uses(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    /// The distances with frozen boxes as walls; `None` if one of those is not on a goal.
    #[inline]
    pub(crate) fn distances(&self, position: &Position<W>) -> Option<Cow<'_, Arc<Distances<W>>>> {
        let frozen = self.board.frozen(position.boxes);
        if self.uses(Technique::Freezes) && !frozen.is_within(self.board.goals) {
            return None;
        }
        if frozen.is_empty() || !self.uses(Technique::FrozenWalls) {
            return Some(Cow::Borrowed(&self.open_floor));
        }
        let open = self.board.keeping(position, frozen).reach;
        Some(Cow::Owned(self.walled.get(&open).unwrap_or_else(|| {
            let distances = self.distances_to(self.board.goals, open);
            self.walled.insert_owning(open, Arc::clone(&distances), distances.heap_bytes());
            distances
        })))
    }

    /// The distances to any `ends`, over the `open` squares. They are not kept.
    pub(crate) fn distances_to(&self, ends: Bitboard<W>, open: Bitboard<W>) -> Arc<Distances<W>> {
        Arc::new(Distances::new(&self.floor, open, self.board.mode, ends))
    }

    /// The squares from which a lone box may get to one of `ends`, over the `open` ones.
    pub(crate) fn live_squares(&self, ends: Bitboard<W>, open: Bitboard<W>) -> Bitboard<W> {
        Distances::live_squares(&self.floor, open, self.board.mode, ends)
    }

    /// `None` if no start has a matching.
    pub(crate) fn potentials(&self) -> Option<&Potentials<W>> {
        self.potentials
            .get_or_init(|| Potentials::new(self.board, Arc::clone(&self.open_floor)))
            .as_ref()
    }

    pub(crate) fn hotspots(&self, meter: &Meter) -> Result<&Hotspots<W>, StopReason> {
        if let Some(known) = self.hotspots.get() {
            return Ok(known);
        }
        let found = Hotspots::new(&self.board, meter)?;
        Ok(self.hotspots.get_or_init(|| found))
    }
}

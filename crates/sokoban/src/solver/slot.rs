//! A place in the search for any solution, for one run after another.

use puzzlekit_grid::bitboard::Bitboard;
use puzzlekit_search::portfolio::Strategy;
use puzzlekit_search::{Meter, StateId, StopReason, Turn, Verdict};

use super::extensions::Extensions;
use super::meetings::{Entered, Meetings, Tree, path_to, pushes_of};
use crate::domain::{MacroMove, Mode};
use crate::knowledge::Knowledge;
use crate::technique::Technique;

/// If memory runs out while no run holds this many bytes, it is too small for starting again to be of use.
const LARGE_RUN: usize = 4 << 20;

/// What the slots of one thread share.
pub(super) struct Shared<'k, const W: usize> {
    pub(super) knowledge: &'k Knowledge<W>,
    pub(super) extensions: &'k Extensions,
    pub(super) meetings: &'k Meetings,
    pub(super) memory: Option<usize>,
    /// By slot, the bytes that its run holds.
    pub(super) held: Vec<usize>,
    /// By mode, the boxes along the best path of a feature-space search, from its end back to its start, with that
    /// search's number.
    pub(super) best_paths: [Option<(usize, Vec<Bitboard<W>>)>; 2],
}

impl<const W: usize> Shared<'_, W> {
    /// The mode of a search that would like to play in `wanted`.
    pub(super) fn mode(&self, wanted: Mode) -> Mode {
        if self.knowledge.uses(Technique::Backward) { wanted } else { Mode::Push }
    }
}

/// How a turn has ended.
pub(super) enum Progress {
    Found(StateId),
    Unsolvable,
    Paused,
    /// The run is at its end.
    Over,
}

/// Searches of one kind, one after another.
pub(super) trait Runs<'k, const W: usize> {
    /// Takes a turn, in a new run if none is under way.
    fn advance(
        &mut self,
        shared: &mut Shared<'k, W>,
        meter: &mut Meter,
    ) -> Result<Progress, StopReason>;

    /// That of the run under way.
    fn tree(&self) -> Option<(Mode, &Tree<W>)>;

    /// Drops the run under way, and chooses the strategy of the next.
    fn end_run(&mut self);
}

pub(super) struct Slot<R> {
    place: usize,
    runs: R,
    entered: Entered,
}

impl<R> Slot<R> {
    pub(super) fn new(place: usize, runs: R) -> Self {
        Self { place, runs, entered: Entered::default() }
    }
}

impl<'k, const W: usize, R: Runs<'k, W>> Strategy<Shared<'k, W>, Verdict<Vec<MacroMove>>>
    for Slot<R>
{
    fn take_turn(
        &mut self,
        shared: &mut Shared<'k, W>,
        meter: &mut Meter,
    ) -> Result<Turn<Verdict<Vec<MacroMove>>>, StopReason> {
        let others = meter.held_memory() - shared.held[self.place];
        let progress = self.runs.advance(shared, meter);
        let held = meter.held_memory().saturating_sub(others);
        shared.held[self.place] = held;
        let is_large = shared.held.iter().any(|&bytes| bytes >= LARGE_RUN);
        let progress = match progress {
            Err(StopReason::MemoryLimit) if is_large => Progress::Over,
            Err(limit) => {
                shared.held[self.place] = 0;
                return Err(limit);
            }
            Ok(Progress::Unsolvable) => return Ok(Turn::Found(Verdict::Unsolvable)),
            Ok(progress) => {
                let solution = self.runs.tree().and_then(|(mode, tree)| match progress {
                    Progress::Found(end) => Some(pushes_of(mode, path_to(tree, end))),
                    _ => shared.meetings.enter(shared.knowledge, mode, tree, &mut self.entered),
                });
                if let Some(pushes) = solution {
                    return Ok(Turn::Found(Verdict::Solved(pushes)));
                }
                progress
            }
        };

        // The largest run has had the longest try. It makes room before a smaller one has to.
        let is_full = shared.memory.is_some_and(|limit| meter.held_memory() > limit / 8 * 7);
        let must_yield = is_full && is_large && shared.held.iter().all(|&bytes| bytes <= held);
        if must_yield || matches!(progress, Progress::Over) {
            self.runs.end_run();
            self.entered = Entered::default();
            meter.release_memory(std::mem::take(&mut shared.held[self.place]));
        }
        Ok(Turn::Paused)
    }
}

//! Finding a deep room: the best of some random ones, improved by small changes.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use puzzlekit_search::{Meter, Rng, StopReason};

use crate::Settings;
use crate::backward::{BackwardSearch, Candidate};
use crate::moves::Moves;
use crate::quota::{Quota, Share};
use crate::room::{Room, RoomSampler};

/// How many candidates of equal depth are kept. Each costs a proof, and is a chance of more changes
/// of box. It shapes the seeded output, and can never change.
const KEPT_CANDIDATES: usize = 3;

/// The candidates that are deepest, latest first.
pub(crate) fn best_candidates<const W: usize>(
    settings: &Settings,
    moves: Moves,
    quota: Quota,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Vec<Candidate<W>>, StopReason> {
    let memory = BackwardSearch::<W>::memory(settings, quota.room_positions);
    meter.claim_memory(memory)?;
    let mut climb = HillClimb {
        search: BackwardSearch::new(settings, moves, quota.room_positions),
        most_depth: *settings.bounds().end(),
        seen: BTreeSet::new(),
        best: Vec::new(),
    };
    let mut best_candidates = Vec::new();
    for _ in 0..quota.climbs {
        let mut base = None;
        for stage in quota.stages() {
            let sampler = RoomSampler::new(settings, stage.boxes);
            climb.seen.clear();
            climb.best.clear();
            climb.spend(stage.drawing, meter, |_| match base {
                Some(room) => sampler.extend(room, rng),
                None => sampler.draw(rng),
            })?;
            climb.spend(stage.varying, meter, |incumbent| match incumbent {
                Some(room) => sampler.vary(room, rng),
                None => sampler.draw(rng),
            })?;
            base = climb.best.first().map(|incumbent| incumbent.room);
        }
        climb.best.iter().rev().for_each(|&incumbent| enter(&mut best_candidates, incumbent));
    }
    meter.release_memory(memory);
    Ok(best_candidates)
}

struct HillClimb<'a, const W: usize> {
    search: BackwardSearch<'a, W>,
    most_depth: u32,
    seen: BTreeSet<Room<W>>,
    best: Vec<Candidate<W>>,
}

impl<const W: usize> HillClimb<'_, W> {
    /// Tries the rooms that `propose` makes of the best so far. An equal one replaces it too, so
    /// that the climb drifts across plateaus.
    fn spend(
        &mut self,
        share: Share,
        meter: &mut Meter,
        mut propose: impl FnMut(Option<Room<W>>) -> Option<Room<W>>,
    ) -> Result<(), StopReason> {
        let rank = |candidate: Candidate<W>| (candidate.depth, Reverse(candidate.in_place()));
        let end = meter.stats().expanded + share.positions;
        for _ in 0..share.rooms {
            let incumbent = self.best.first().copied();
            let is_perfect = incumbent.map(rank) == Some((self.most_depth, Reverse(0)));
            if is_perfect || meter.stats().expanded >= end {
                break;
            }
            if let Some(room) = propose(incumbent.map(|incumbent| incumbent.room))
                && self.seen.insert(room)
                && let Some(found) = self.search.farthest(room, meter)?
                && Some(rank(found)) >= incumbent.map(rank)
            {
                enter(&mut self.best, found);
            }
        }
        Ok(())
    }
}

/// Keeps `list` to the latest few of the deepest candidates.
fn enter<const W: usize>(list: &mut Vec<Candidate<W>>, candidate: Candidate<W>) {
    if list.iter().all(|listed| candidate.depth >= listed.depth) {
        list.retain(|tied| tied.depth == candidate.depth);
        list.insert(0, candidate);
        list.truncate(KEPT_CANDIDATES);
    }
}

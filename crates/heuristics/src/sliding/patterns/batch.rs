//! Updating the memos of many children at once.
//!
//! Half of all children are beyond their limit, and mostly by the sum that was greatest at their parent.
//! So a first round reads that sum's part alone. Only the children that pass it get a copy of the memo,
//! and have their other parts read in a second round.

use std::cell::Cell as Shared;
use std::sync::Arc;

use puzzlekit_grid::Cell;
use puzzlekit_search::{Batch, Cost, Piece, Placement, Shift};

use super::layout::Record;
use super::memo::{MOST_SUMS, Part, Peak, Sums, TilePatternsMemo};
use super::view::{Bit, Lookup};
use crate::TileGoal;

/// The parts to read when one tile has moved, by the number of the greatest sum.
#[derive(Clone, Debug)]
pub(super) struct Rounds([Round; MOST_SUMS]);

#[derive(Clone, Debug)]
struct Round {
    first: Arc<Part>,
    others: Box<[Arc<Part>]>,
}

impl Rounds {
    /// By label; `None` unless each of so many `sums` counts each tile.
    pub(super) fn plan(
        goal: &TileGoal,
        parts_of_tile: &[Vec<Arc<Part>>],
        sums: usize,
    ) -> Option<Vec<Self>> {
        let some_tile = goal.tiles().next()?;
        let of_label = |label: usize| {
            let is_tile = goal.find(Piece::new(label as u32)).is_some();
            let parts = &parts_of_tile[if is_tile { label } else { some_tile.index() }];
            // A sum that is not in use is the greatest only when all are zero.
            let rounds = (0..MOST_SUMS).map(|sum| {
                let mut others = parts.clone();
                let first =
                    others.remove(parts.iter().position(|part| part.shares[sum % sums] == 1)?);
                Some(Round { first, others: others.into() })
            });
            rounds.collect::<Option<Vec<_>>>()?.try_into().ok().map(Self)
        };
        (0..parts_of_tile.len()).map(of_label).collect()
    }
}

/// A child's read in the first round.
struct FirstRead<'a> {
    lookup: Lookup,
    record: Record,
    bit: Bit<'a>,
    round: &'a Round,
    parent: &'a TilePatternsMemo,
    shift: Shift<Cell>,
}

/// One of a child's reads in the second round.
struct SecondRead<'a> {
    record: Record,
    bit: Bit<'a>,
    lookup: &'a Shared<Lookup>,
    sums: &'a Shared<Sums>,
    part: &'a Part,
}

/// Each action of `domain` slides one tile.
#[inline(always)]
pub(super) fn update<D: Placement<Cell = Cell>>(
    rounds: &[Rounds],
    domain: &D,
    batch: Batch<'_, D, TilePatternsMemo>,
) {
    let Batch { parents, parent_memos, children, memos, .. } = batch;
    let mut first = Vec::with_capacity(children.len());
    for child in &*children {
        let Some(shift) = domain.shifts(&parents[child.parent], child.action).next() else {
            continue;
        };
        let parent = &parent_memos[child.parent];
        let round = &rounds[shift.piece.index()].0[parent.peak.number()];
        let mut lookup = parent.lookups[round.first.index];
        let record = round.first.view.begin(&mut lookup, shift);
        first.push(FirstRead { lookup, record, bit: Bit::UNKNOWN, round, parent, shift });
    }
    for read in &mut first {
        read.bit = read.round.first.view.request(&read.lookup, read.record);
    }

    let (mut passed, mut count) = (vec![0_u32; children.len()], 0);
    for (place, (read, child)) in (0..).zip(first.iter_mut().zip(&mut *children)) {
        let change = read.lookup.finish(read.bit);
        child.estimate = Cost::new(read.parent.peak.value().wrapping_add_signed(change.into()));
        passed[count] = place;
        count += usize::from(child.estimate <= child.limit);
    }

    let mut second =
        Vec::with_capacity(count * first.first().map_or(0, |read| read.round.others.len()));
    let (mut rest, mut next) = (memos.iter_mut(), 0);
    for &place in &passed[..count] {
        let FirstRead { lookup, round, parent, shift, .. } = first[place as usize];
        let Some(memo) = rest.nth((place - std::mem::replace(&mut next, place + 1)) as usize)
        else {
            break;
        };
        if memo.lookups.len() == parent.lookups.len() {
            memo.lookups.copy_from_slice(&parent.lookups);
        } else {
            memo.lookups = parent.lookups.clone();
        }
        let old = std::mem::replace(&mut memo.lookups[round.first.index], lookup);
        memo.sums = round.first.added(lookup.distance - old.distance, parent.sums);
        let (lookups, sums) = (
            Shared::from_mut(&mut *memo.lookups).as_slice_of_cells(),
            Shared::from_mut(&mut memo.sums),
        );
        for part in &round.others {
            let (lookup, mut moved) = (&lookups[part.index], parent.lookups[part.index]);
            let record = part.view.begin(&mut moved, shift);
            lookup.set(moved);
            second.push(SecondRead { record, bit: Bit::UNKNOWN, lookup, sums, part });
        }
    }
    for read in &mut second {
        read.bit = read.part.view.request(&read.lookup.get(), read.record);
    }
    for &SecondRead { bit, lookup, sums, part, .. } in &second {
        let mut finished = lookup.get();
        sums.set(part.added(finished.finish(bit), sums.get()));
        lookup.set(finished);
    }
    for &place in &passed[..count] {
        let memo = &mut memos[place as usize];
        memo.peak = Peak::of(memo.sums);
        children[place as usize].estimate = Cost::new(memo.peak.value());
    }
}

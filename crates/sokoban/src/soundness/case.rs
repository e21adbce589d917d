//! A small level, laid out in a board of some width.

use std::collections::{BTreeMap, HashSet};

use puzzlekit_grid::Cell;
use puzzlekit_search::{Cost, Rng};

use super::model::{Model, State};
use crate::board::{ExactPosition, Frame, Position};
use crate::knowledge::Knowledge;
use crate::technique::Techniques;

/// How often each rule has fired, so that no check passes for want of cases.
#[derive(Default)]
pub(super) struct Tally(pub(super) BTreeMap<String, usize>);

impl Tally {
    pub(super) fn count(&mut self, rule: &str, fired: bool) {
        if fired {
            *self.0.entry(rule.to_owned()).or_default() += 1;
        }
    }
}

pub(super) struct Case<const W: usize> {
    pub(super) seed: u64,
    pub(super) model: Model,
    pub(super) frame: Frame,
}

impl<const W: usize> Case<W> {
    /// The level lies in the last words, in rows of any length, so that it crosses their borders anywhere.
    pub(super) fn new(seed: u64) -> Self {
        let (model, rng) = (Model::new(seed), &mut Rng::new("strides", seed));
        let tight = Frame::new(&model.level).unwrap();
        let frame = std::iter::repeat_with(|| {
            tight.padded(rng.below(64) as u32 + 1, W as u32).filter(|frame| frame.stride < 64)
        });
        let frame = frame.flatten().next().unwrap();
        Self { seed, model, frame }
    }

    /// Knowledge that has learnt nothing yet. For some levels its caches overflow all the time.
    pub(super) fn knowledge(&self) -> Knowledge<W> {
        let knowledge =
            Knowledge::in_frame(&self.model.level, self.frame, Techniques::default()).unwrap();
        if self.seed % 7 == 6 { knowledge.with_memory(80_000 * W) } else { knowledge }
    }

    pub(super) fn exact(&self, (boxes, robot): State) -> ExactPosition<W> {
        let square = |cell| self.frame.square(Cell::new(cell)).unwrap();
        let rests = std::iter::successors(Some(boxes), |rest| Some(rest & rest.wrapping_sub(1)));
        let boxes =
            rests.take_while(|&rest| rest != 0).map(|rest| square(rest.trailing_zeros())).collect();
        ExactPosition { boxes, robot: square(robot as u32) }
    }

    /// Each position once, with its cost.
    pub(super) fn positions(&self, costs: Vec<Cost>) -> Vec<(Position<W>, Cost)> {
        let floor = *self.knowledge().floor();
        let position = |state| {
            let ExactPosition { boxes, robot } = self.exact(state);
            Position { boxes, reach: floor.reach(robot, boxes) }
        };
        let mut seen = HashSet::new();
        let arrivals = self
            .model
            .arrivals()
            .map(|number| (position(self.model.states[number]), costs[number]));
        arrivals.filter(|(position, _)| seen.insert(*position)).collect()
    }
}

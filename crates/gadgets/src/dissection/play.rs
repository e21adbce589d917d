//! From passages to steps, and back.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::ControlFlow;
use std::rc::Rc;

use puzzlekit_blocks::{Game, Plan, Scene, Step};
use puzzlekit_grid::{Cell, FloodFill};
use puzzlekit_search::{Budget, Meter};

use super::Dissection;
use crate::drawing::free_interior::Plugs;
use crate::{GadgetError, Passage, Port, Visit};

/// How many steps are played between two looks at the budget.
const STRIDE: usize = 4096;
/// A step is kept as it was meant, and again in the history of a game, whose lists double.
const REPLAYED_STEP_BYTES: usize = 3 * size_of::<Step>() + 16;
/// What a shared plan takes beside its steps.
const PLAN_BYTES: usize = 80;

impl Dissection {
    /// The steps that make `passages` and then lead to the exit.
    ///
    /// # Errors
    /// A gadget does not allow its visits, or no corridor leads from one passage to the next; the
    /// plan would be too long; or the budget ran out.
    pub fn plan(&self, passages: &[Passage], budget: &Budget) -> Result<Plan, GadgetError> {
        self.plan_within(passages, &mut budget.start())
    }

    /// As [`plan`](Self::plan), as a part of the work that `meter` counts.
    ///
    /// # Errors
    /// As for `plan`.
    pub fn plan_within(
        &self,
        passages: &[Passage],
        meter: &mut Meter,
    ) -> Result<Plan, GadgetError> {
        let mut scratch = self.level.shape().cell_count() * size_of::<u32>()
            + passages.len() * (2 * size_of::<Visit>() + size_of::<Rc<Plan>>());
        meter.claim_memory(scratch)?;
        let inner_plans = self.network.per_part(passages, |gadget, visits| {
            let drawing = gadget.drawing().ok_or(GadgetError::NotAllowed)?;
            let plans = drawing.plans(visits, Plugs::Forbidden, meter)?;
            let bytes = plans.iter().map(|it| PLAN_BYTES + 2 * size_of_val(it.steps())).sum();
            meter.claim_memory(bytes)?;
            scratch += bytes;
            Ok(plans.into_iter().map(Rc::new).collect())
        })?;
        let (fill, walks) = (FloodFill::new(), HashMap::new());
        let mut walker = Walker { pieces: self, fill, walks, plan: Plan::default(), meter };
        let mut robot = self.level.robot();
        for (passage, inner) in passages.iter().zip(inner_plans) {
            let cell = |port: Port| self.port_cells[passage.part.index()][port.index()];
            walker.walk(robot, cell(passage.visit.entry), inner.steps())?;
            robot = cell(passage.visit.exit);
        }
        walker.walk(robot, self.exit_cell, &[])?;
        walker.meter.release_memory(scratch);
        Ok(walker.plan)
    }

    /// The passages that the robot completes in `plan`.
    ///
    /// # Errors
    /// The plan is not a solution of the level, or the budget ran out.
    pub fn passages(&self, plan: &Plan, budget: &Budget) -> Result<Vec<Passage>, GadgetError> {
        let mut meter = budget.start();
        meter.claim_memory(REPLAYED_STEP_BYTES * plan.moves())?;
        let mut game = Game::new(&self.level);
        let mut passages = Vec::new();
        let (mut entry, mut is_inside) = (self.ports.get(&game.robot()), false);
        for (index, &step) in self.level.verify_within(plan, &meter)??.steps().iter().enumerate() {
            if index.is_multiple_of(STRIDE) {
                meter.check()?;
            }
            game.play(step).map_err(|_| GadgetError::NotAllowed)?;
            let was_inside = std::mem::replace(&mut is_inside, self.bodies.contains(game.robot()));
            if is_inside {
                continue;
            }
            let here = self.ports.get(&game.robot());
            if let (true, Some(&(part, entry)), Some(&(_, exit))) = (was_inside, entry, here) {
                meter.push(&mut passages, part.passage(Visit { entry, exit }))?;
            }
            entry = here;
        }
        Ok(passages)
    }
}

struct Walker<'a> {
    pieces: &'a Dissection,
    fill: FloodFill,
    walks: HashMap<(Cell, Cell), Vec<Step>>,
    plan: Plan,
    meter: &'a mut Meter,
}

impl Walker<'_> {
    /// Adds a walk along a corridor to the plan, and after it the steps `inside` a gadget.
    fn walk(&mut self, from: Cell, to: Cell, inside: &[Step]) -> Result<(), GadgetError> {
        self.meter.check()?;
        let walk = match self.walks.entry((from, to)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => {
                let (walled, bodies) = (&self.pieces.walled, &self.pieces.bodies);
                let (floor, is_open) = (walled.floor(), |cell| {
                    !bodies.contains(cell) && !walled.layout().has_box(cell)
                });
                let stop = |cell| match cell == to {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                };
                let _ = self.fill.run_until(floor, [from], is_open, stop);
                let path = self.fill.path_to(floor, to).ok_or(GadgetError::NotAllowed)?;
                room.insert(path.into_iter().map(Step::Walk).collect())
            }
        };
        let added = walk.len() + inside.len();
        if self.plan.moves() + added > Plan::MAX_STEPS {
            return Err(GadgetError::TooManySteps);
        }
        self.meter.claim_memory(2 * added * size_of::<Step>())?;
        self.plan.extend(walk.iter().chain(inside).copied());
        Ok(())
    }
}

//! The positions of a drawn gadget, as the interior that is explored and searched.

use puzzlekit_blocks::{Metric, Move, Plan, Position, PushSpace, Puzzle, Scene, Step, StepSpace};
use puzzlekit_grid::FloodFill;
use puzzlekit_search::{Budget, Domain, Meter};

use super::free_interior::{self, Plugs};
use crate::interior::{Condensation, Ending, Explored, Finding, Interior, explore, probe, realize};
use crate::{Automaton, Difference, Drawing, Escape, Fault, GadgetError, Port, Visit, Walls};

impl Drawing {
    /// The moves of each of `visits`, from its entry to its exit: with the fewest pushes and
    /// pulls in all, or with the fewest moves where the rules force pulls.
    ///
    /// # Errors
    /// The layout does not allow the visits, or the budget ran out.
    pub fn moves(&self, visits: &[Visit], budget: &Budget) -> Result<Vec<Plan>, GadgetError> {
        self.plans(visits, Plugs::Forbidden, &mut budget.start())
    }

    /// `plugs` matter only where walls are boxes.
    pub(crate) fn plans(
        &self,
        visits: &[Visit],
        plugs: Plugs,
        meter: &mut Meter,
    ) -> Result<Vec<Plan>, GadgetError> {
        match self.walls() {
            Walls::Fixed => {
                DrawingInterior::with(self, meter, |inside, meter| inside.plans(visits, meter))
            }
            Walls::Boxes => free_interior::plans(self, plugs, visits, meter),
        }
    }
}

pub(crate) struct DrawingInterior<'a> {
    drawing: &'a Drawing,
    puzzle: &'a Puzzle,
    steps: StepSpace<'a>,
    /// Searched instead of the steps wherever the rules let the robot walk freely.
    pushes: Option<PushSpace<'a>>,
}

impl DrawingInterior<'_> {
    /// Lends the inside of `drawing` to `work`.
    pub(crate) fn with<T>(
        drawing: &Drawing,
        meter: &mut Meter,
        work: impl FnOnce(&DrawingInterior<'_>, &mut Meter) -> Result<T, GadgetError>,
    ) -> Result<T, GadgetError> {
        let bytes = Puzzle::table_bytes(drawing.layout());
        meter.claim_memory(bytes)?;
        meter.check()?;
        let puzzle =
            &Puzzle::from_layout(drawing.layout(), drawing.rules(), drawing.port_cells()[0]);
        let steps = StepSpace::new(puzzle, Metric::Moves);
        let pushes = PushSpace::new_within(puzzle, meter)?.ok();
        let result = work(&DrawingInterior { drawing, puzzle, steps, pushes }, meter);
        meter.release_memory(bytes);
        result
    }

    pub(crate) fn condensation(&self, meter: &mut Meter) -> Result<Condensation, GadgetError> {
        match explore(self, meter)? {
            Explored::Complete { condensation, .. } => Ok(condensation),
            Explored::Faulty { visits, entry } => {
                Err(GadgetError::Escape(self.escape(visits, entry, meter)?))
            }
        }
    }

    /// A shortest difference from `spec`, if about so many `nodes` are enough to find one.
    pub(crate) fn probe(
        &self,
        spec: &Automaton,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Option<Difference>, GadgetError> {
        match probe(self, spec, nodes, meter)? {
            Some(Finding::Difference(difference)) => Ok(Some(difference)),
            Some(Finding::Fault { visits, entry }) => {
                Err(GadgetError::Escape(self.escape(visits, entry, meter)?))
            }
            None => Ok(None),
        }
    }

    pub(crate) fn plans(
        &self,
        visits: &[Visit],
        meter: &mut Meter,
    ) -> Result<Vec<Plan>, GadgetError> {
        Ok(self.play(visits, Ending::AtExit, meter)?.0)
    }

    fn escape(
        &self,
        visits: Vec<Visit>,
        entry: Port,
        meter: &mut Meter,
    ) -> Result<Box<Escape>, GadgetError> {
        let all = [visits.as_slice(), &[Visit { entry, exit: entry }]].concat();
        let (moves, end) = self.play(&all, Ending::InFault, meter)?;
        let drawing = self.drawing.clone();
        let port = drawing.reached_port(&self.puzzle.scene(&end)).unwrap_or(entry);
        Ok(Box::new(Escape { drawing, visits, entry, moves, fault: Fault::BoxOnPort, port }))
    }

    /// The steps of each visit, and where the boxes are in the end.
    fn play(
        &self,
        visits: &[Visit],
        ending: Ending,
        meter: &mut Meter,
    ) -> Result<(Vec<Plan>, Position), GadgetError> {
        let (cells, floor) = (self.drawing.port_cells(), self.drawing.layout().floor());
        let (mut position, mut plans, mut fill) = (self.start(), Vec::new(), FloodFill::new());
        let legs = realize(self, visits, ending, meter)?.ok_or(GadgetError::NotAllowed)?;
        for (visit, leg) in visits.iter().zip(legs) {
            meter.check()?;
            position = position.with_robot(cells[visit.entry.index()]);
            let plan = self.puzzle.plan_within(&position, &leg, meter)?;
            let mut plan = plan.ok_or(GadgetError::NotAllowed)?;
            leg.iter().for_each(|&action| self.steps.apply(&mut position, action));
            if ending == Ending::AtExit || plans.len() + 1 < visits.len() {
                let scene = self.puzzle.scene(&position);
                fill.run(floor, [position.robot()], |cell| !scene.has_box(cell));
                let walk = fill.path_to(floor, cells[visit.exit.index()]);
                plan.extend(walk.ok_or(GadgetError::NotAllowed)?.into_iter().map(Step::Walk));
            }
            plans.push(plan);
        }
        Ok((plans, position))
    }
}

impl Domain for DrawingInterior<'_> {
    type State = Position;
    type Action = Move;

    fn actions(&self, position: &Position) -> impl Iterator<Item = Move> {
        let actions: Vec<_> = match &self.pushes {
            Some(pushes) => pushes.actions(position).collect(),
            None => self.steps.actions(position).collect(),
        };
        actions.into_iter()
    }

    fn apply(&self, position: &mut Position, action: Move) {
        match &self.pushes {
            Some(pushes) => pushes.apply(position, action),
            None => self.steps.apply(position, action),
        }
    }

    fn is_goal(&self, position: &Position) -> bool {
        self.drawing.reached_port(&self.puzzle.scene(position)).is_some()
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        self.steps.heap_bytes(position)
    }
}

impl Interior for DrawingInterior<'_> {
    fn port_count(&self) -> usize {
        self.drawing.ports().len()
    }

    fn start(&self) -> Position {
        self.puzzle.start()
    }

    fn entered(&self, position: &Position, port: Port) -> Position {
        let position = position.clone().with_robot(self.drawing.port_cells()[port.index()]);
        match &self.pushes {
            Some(pushes) => pushes.state(position),
            None => position,
        }
    }
}

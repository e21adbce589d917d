//! Deriving a gadget's automaton, and comparing that with a specification.

use puzzlekit_blocks::Plan;
use puzzlekit_search::{Budget, Meter};

use crate::automaton::merge;
use crate::drawing::DrawingInterior;
use crate::drawing::free_interior::{self, Plugs};
use crate::gadget::Body;
use crate::interior::Condensation;
use crate::search::run_phase;
use crate::{Automaton, Difference, Drawing, Gadget, GadgetError, Side, Walls};

/// The nodes that a check gives to deriving the automaton before it probes for a difference. Fewer find
/// a damaged layout out sooner, and make a sound one start its derivation again more often.
const FIRST_TURN: u64 = 2_000;

/// How a gadget fails its specification.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The visits that tell them apart.
    pub difference: Difference,
    /// For a drawing, the moves of each visit that it allows: all of them, or all but the last.
    pub moves: Vec<Plan>,
}

impl Gadget {
    /// The automaton of visits. States that allow the same are merged, and an outcome of a visit
    /// is left out where another allows all that it does.
    ///
    /// # Errors
    /// A box can reach a port, there are no ports, or the budget ran out.
    pub fn automaton(&self, budget: &Budget) -> Result<&Automaton, GadgetError> {
        self.automaton_within(&mut budget.start())
    }

    /// Compares the gadget with `spec`. `None` means that they allow the same sequences of visits.
    /// A drawing with many positions may be found to differ before a box is found to escape.
    ///
    /// # Errors
    /// The names of the ports differ, a box can reach a port, or the budget ran out.
    pub fn check(
        &self,
        spec: &Automaton,
        budget: &Budget,
    ) -> Result<Option<Counterexample>, GadgetError> {
        self.check_within(spec, &mut budget.start())
    }

    /// As [`check`](Self::check), as a part of the work that `meter` counts.
    ///
    /// # Errors
    /// As for `check`.
    pub fn check_within(
        &self,
        spec: &Automaton,
        meter: &mut Meter,
    ) -> Result<Option<Counterexample>, GadgetError> {
        self.check_between(spec, spec, meter)
    }

    /// Checks that the gadget allows no more than `spec`, and no less than `intended`.
    ///
    /// Where [walls are boxes](crate::Drawing::with_boxes_for_walls), the first holds even if boxes are dragged through the ports, and the second
    /// without that. Nor can a wall be pulled, or a box be pulled in from a port and passed.
    ///
    /// ```
    /// use puzzlekit_gadgets::Design;
    /// use puzzlekit_search::Budget;
    ///
    /// let (design, meter) = (Design::FreeShuttle, &mut Budget::unlimited().start());
    /// assert_eq!(design.gadget(design.rules()).check_between(&design.intended(), &design.spec(), meter)?, None);
    /// # Ok::<(), puzzlekit_gadgets::GadgetError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`check`](Self::check).
    pub fn check_between(
        &self,
        intended: &Automaton,
        spec: &Automaton,
        meter: &mut Meter,
    ) -> Result<Option<Counterexample>, GadgetError> {
        let (intended, spec) = (intended.reordered(self.ports())?, spec.reordered(self.ports())?);
        let piece = self.drawing().filter(|drawing| drawing.walls() == Walls::Boxes);
        let difference = match piece {
            None if intended == spec => self.difference(&spec, meter)?,
            _ => self.excess_or_lack(piece, &intended, &spec, meter)?,
        };
        difference.map(|difference| self.counterexample(difference, meter)).transpose()
    }

    /// What it allows beyond `spec`, or else lacks of `intended`. `piece` is its drawing, if that has boxes for walls.
    fn excess_or_lack(
        &self,
        piece: Option<&Drawing>,
        intended: &Automaton,
        spec: &Automaton,
        meter: &mut Meter,
    ) -> Result<Option<Difference>, GadgetError> {
        let most = self.automaton_within(meter)?;
        match (most.first_difference(spec, &[Side::Gadget], meter)?, piece) {
            (Some(excess), _) => Ok(Some(excess)),
            (None, Some(piece)) => {
                let least = free_interior::condensation(piece, Plugs::Forbidden, meter)?;
                self.merged(&least, meter)?.first_difference(intended, &[Side::Spec], meter)
            }
            (None, None) => most.first_difference(intended, &[Side::Spec], meter),
        }
    }

    fn counterexample(
        &self,
        difference: Difference,
        meter: &mut Meter,
    ) -> Result<Counterexample, GadgetError> {
        let (visits, plugs) = match difference.allowed_by {
            Side::Gadget => (&difference.visits[..], Plugs::Allowed),
            Side::Spec => (&difference.visits[..difference.visits.len() - 1], Plugs::Forbidden),
        };
        let moves = self.drawing().map(|drawing| drawing.plans(visits, plugs, meter));
        Ok(Counterexample { moves: moves.transpose()?.unwrap_or_default(), difference })
    }

    fn merged(
        &self,
        condensation: &Condensation,
        meter: &mut Meter,
    ) -> Result<Automaton, GadgetError> {
        let table = condensation.class_table(meter)?;
        Ok(Automaton::numbered(self.ports().to_vec(), merge(&table, meter)?))
    }

    /// Where a drawing has many positions, deriving and probing take ever longer turns.
    fn difference(
        &self,
        spec: &Automaton,
        meter: &mut Meter,
    ) -> Result<Option<Difference>, GadgetError> {
        let mut nodes = FIRST_TURN;
        while let Some(drawing) = self.drawing()
            && run_phase(meter, &mut nodes.clone(), |meter| self.automaton_within(meter))?.is_none()
        {
            nodes = nodes.saturating_mul(4);
            let found = DrawingInterior::with(drawing, meter, |inside, meter| {
                inside.probe(spec, nodes, meter)
            })?;
            if found.is_some() {
                return Ok(found);
            }
        }
        self.automaton_within(meter)?.difference_within(spec, meter)
    }

    /// As [`automaton`](Self::automaton), as a part of the work that `meter` counts.
    ///
    /// # Errors
    /// As for `automaton`.
    pub fn automaton_within(&self, meter: &mut Meter) -> Result<&Automaton, GadgetError> {
        if let Some(automaton) = self.0.automaton.get() {
            return Ok(automaton);
        }
        let held = meter.held_memory();
        let condensation = match &self.0.body {
            Body::Drawn(drawing) if drawing.walls() == Walls::Boxes => {
                free_interior::condensation(drawing, Plugs::Allowed, meter)?
            }
            Body::Drawn(drawing) => {
                DrawingInterior::with(drawing, meter, |it, meter| it.condensation(meter))?
            }
            Body::Wired(network) => network.explore(meter)?.0,
            Body::Specified(automaton) => return Ok(automaton),
        };
        let automaton = self.merged(&condensation, meter)?;
        meter.hold_memory(held)?;
        Ok(self.0.automaton.get_or_init(|| automaton))
    }
}

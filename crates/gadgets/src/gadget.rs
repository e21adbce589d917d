//! A gadget of any kind, with its automaton.

use std::sync::{Arc, OnceLock};

use puzzlekit_blocks::Plan;
use puzzlekit_search::{Budget, Meter};

use crate::automaton::merge;
use crate::inside::Inside;
use crate::interior::turn;
use crate::{Automaton, Difference, Drawing, GadgetError, Network, Side};

/// The nodes that a check gives to deriving the automaton before it probes for a difference.
const FIRST_TURN: u64 = 2_000;

/// A [`Drawing`], a [`Network`] or a bare [`Automaton`]: make one with `from`. Clones share their
/// memory, and the automaton is derived only once for all of them.
///
/// ```
/// use puzzlekit_gadgets::{Design, Drawing, Gadget, Side};
/// use puzzlekit_search::Budget;
///
/// let corridor: Drawing = "####\n#  #\n####\nPorts: A 1,1; B 2,1".parse()?;
/// let found = Gadget::from(corridor).check(&Design::OneWay.spec(), &Budget::unlimited())?;
/// let found = found.expect("a corridor is no one-way");
/// assert_eq!(found.difference.allowed_by, Side::Gadget);
/// assert_eq!(found.moves[0].to_string(), "l");
/// # Ok::<(), puzzlekit_gadgets::GadgetError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gadget(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    body: Body,
    automaton: OnceLock<Automaton>,
}

#[derive(Debug)]
enum Body {
    Drawn(Drawing),
    Wired(Network),
    Specified(Automaton),
}

/// What the clones of a [`Gadget`] share, and no other gadget has while they live.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GadgetId(usize);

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
    fn new(body: Body) -> Self {
        Self(Arc::new(Shared { body, automaton: OnceLock::new() }))
    }

    /// The names of the ports.
    pub fn ports(&self) -> &[String] {
        match &self.0.body {
            Body::Drawn(drawing) => drawing.ports(),
            Body::Wired(network) => network.ports(),
            Body::Specified(automaton) => automaton.ports(),
        }
    }

    /// The drawing, if the gadget is one.
    pub fn drawing(&self) -> Option<&Drawing> {
        if let Body::Drawn(drawing) = &self.0.body { Some(drawing) } else { None }
    }

    /// The network, if the gadget is one.
    pub fn network(&self) -> Option<&Network> {
        if let Body::Wired(network) = &self.0.body { Some(network) } else { None }
    }

    /// A key under which to keep what is worked out for this gadget and its clones.
    pub fn id(&self) -> GadgetId {
        GadgetId(Arc::as_ptr(&self.0).addr())
    }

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
        let difference = self.difference(&spec.reordered(self.ports())?, meter)?;
        let Some(difference) = difference else { return Ok(None) };
        let allowed = difference.visits.len() - usize::from(difference.allowed_by == Side::Spec);
        let play = |inside: &Inside<'_>, meter: &mut Meter| {
            inside.plans(&difference.visits[..allowed], meter)
        };
        let moves = self.drawing().map(|drawing| Inside::with(drawing, meter, play));
        Ok(Some(Counterexample { moves: moves.transpose()?.unwrap_or_default(), difference }))
    }

    /// Where a drawing has many positions, deriving and probing take ever longer turns.
    fn difference(
        &self,
        spec: &Automaton,
        meter: &mut Meter,
    ) -> Result<Option<Difference>, GadgetError> {
        let mut nodes = FIRST_TURN;
        while let Some(drawing) = self.drawing()
            && turn(meter, &mut nodes.clone(), |meter| self.automaton_within(meter))?.is_none()
        {
            nodes = nodes.saturating_mul(4);
            let found =
                Inside::with(drawing, meter, |inside, meter| inside.probe(spec, nodes, meter))?;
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
        let chart = match &self.0.body {
            Body::Drawn(drawing) => Inside::with(drawing, meter, |it, meter| it.chart(meter))?,
            Body::Wired(network) => network.survey(meter)?.0,
            Body::Specified(automaton) => return Ok(automaton),
        };
        let table = chart.class_table(meter)?;
        let automaton = Automaton::numbered(self.ports().to_vec(), merge(&table, meter)?);
        meter.hold_memory(held)?;
        Ok(self.0.automaton.get_or_init(|| automaton))
    }
}

impl From<Drawing> for Gadget {
    fn from(drawing: Drawing) -> Self {
        Self::new(Body::Drawn(drawing))
    }
}

impl From<Network> for Gadget {
    fn from(network: Network) -> Self {
        Self::new(Body::Wired(network))
    }
}

impl From<Automaton> for Gadget {
    fn from(automaton: Automaton) -> Self {
        Self::new(Body::Specified(automaton))
    }
}

//! What it costs boxes to get out of each other's way, beyond the matching.

use puzzlekit_search::{
    Budget, Cost, Domain, Evaluation, Evaluator, Guarantee, Heuristic, Meter, Node, StopReason,
};

use super::goal_room::goal_room;
use super::matching::BoxMatching;
use super::waste::{Interruption, MOST_WASTE, WasteSearch};

use crate::domain::{BoxDomain, Mode, Position, tables};
use crate::knowledge::{Directed, ENDLESS};
use crate::technique::Technique;

/// The nodes that one estimate of the heuristic may take. What it leaves undone, later ones take up.
const ESTIMATE_NODES: u64 = 100;

/// The matching, plus the pushes that boxes must waste on getting out of each other's way. It takes a
/// search of the boxes that are stuck, whose results the [`Knowledge`](crate::Knowledge) keeps, so its
/// estimates rise as it is used. Admissible.
///
/// As an evaluator it searches only as far as it must to tell whether a state keeps its estimate, counts
/// its nodes on the search's meter, and pauses with the search. Put it after a [`MatchingBound`](super::MatchingBound).
#[derive(Clone, Copy, Debug, Default)]
pub struct ConflictBound<const W: usize> {
    counts_goal_room: bool,
    seed: u64,
}

impl<const W: usize> ConflictBound<W> {
    /// The bound in which a box is done with once it gets to any target.
    pub fn new() -> Self {
        Self::default()
    }

    /// The bound that adds what the order of filling the targets wastes: the boxes that must be parked until others are in.
    /// It finds that by a search from the solved position, of up to 25,000 nodes, when it is first used. It applies to pushes,
    /// in positions that have no box yet on the squares in question, and is as [`new`](Self::new) elsewhere.
    ///
    /// ```
    /// use puzzlekit_search::Heuristic;
    /// use puzzlekit_sokoban::{Knowledge, bound::ConflictBound, domain::SingleMoves};
    ///
    /// let knowledge = Knowledge::<2>::new(&"#########\n#@  #   #\n# ### $ #\n# $ ..  #\n#########".parse()?)?;
    /// let estimate = |bound: ConflictBound<2>| bound.estimate(&SingleMoves::pushes(&knowledge), &knowledge.start());
    /// assert!(estimate(ConflictBound::with_goal_room()) > estimate(ConflictBound::new()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_goal_room() -> Self {
        Self { counts_goal_room: true, seed: 0 }
    }

    /// Tries steps in another order. Threads that work on one position with different seeds share the work.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A bound that is above `estimate` if the search can show that.
    fn probe(
        self,
        tables: &Directed<W>,
        position: &Position<W>,
        estimate: Cost,
        meter: &mut Meter,
    ) -> Result<Cost, Interruption> {
        let Some(potentials) = tables.potentials().filter(|_| tables.uses(Technique::Conflicts))
        else {
            return Ok(Cost::ZERO);
        };
        let Some(mut base) = potentials.base(position) else { return Ok(Cost::INFINITE) };
        let mut costs = &potentials.costs;
        if self.counts_goal_room
            && tables.board.mode == Mode::Push
            && tables.uses(Technique::GoalRoom)
        {
            let room = goal_room(tables, costs, meter).map_err(Interruption::Limit)?;
            if room.waste > 0 && !position.boxes.meets(room.squares) {
                (base, costs) = (base + i64::from(room.waste), &room.outside);
            }
        }
        let allowed =
            (estimate.get().min(ENDLESS.into()) as i64 - base).clamp(0, MOST_WASTE.into());
        let mut search = WasteSearch::new(costs, &tables.wastes, Some(tables), self.seed, meter);
        let waste = search.run(position, allowed as u32)?.conflict.waste;
        let bound = (base + i64::from(waste)).max(0) as u32;
        Ok(match bound {
            _ if waste >= ENDLESS => Cost::INFINITE,
            _ if Cost::from(bound) <= estimate => bound.into(),
            _ => tables.board.with_parity(bound, position.boxes).into(),
        })
    }

    /// The highest bound that there is time for, and why there was none for more.
    fn deepen(
        self,
        tables: &Directed<W>,
        position: &Position<W>,
        meter: &mut Meter,
    ) -> (Cost, Result<(), Interruption>) {
        let mut bound = BoxMatching::default().follow(&tables.open_floor, position);
        while bound.is_finite() {
            match self.probe(tables, position, bound, meter) {
                Ok(more) if more > bound => bound = more,
                ending => return (bound, ending.map(drop)),
            }
        }
        (bound, Ok(()))
    }
}

impl<const W: usize, D: Domain<State = Position<W>> + BoxDomain<W>> Heuristic<D>
    for ConflictBound<W>
{
    type Memo = Cost;

    fn init(&self, domain: &D, position: &Position<W>) -> Cost {
        let deepen = |meter: &mut Meter| self.deepen(tables(domain), position, meter).0;
        Budget::unlimited().start().turn(ESTIMATE_NODES, deepen)
    }

    fn value(&self, memo: &Cost) -> Cost {
        *memo
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
}

impl<const W: usize, D: Domain<State = Position<W>> + BoxDomain<W>> Evaluator<D>
    for ConflictBound<W>
{
    type Value = Cost;

    fn evaluate(
        &mut self,
        domain: &D,
        node: Node<'_, D>,
        meter: &mut Meter,
    ) -> Result<Evaluation<Cost>, StopReason> {
        let bound = if node.estimate.is_finite() {
            self.probe(tables(domain), node.state, node.estimate, meter)
        } else {
            let (bound, ending) = self.deepen(tables(domain), node.state, meter);
            ending.map(|()| bound)
        };
        match bound {
            Ok(bound) => Ok(bound.into()),
            Err(Interruption::TurnOver) => Ok(Evaluation::Unfinished),
            Err(Interruption::Limit(reason)) => Err(reason),
        }
    }

    fn promise(&self) -> Guarantee {
        Guarantee::Admissible
    }
}

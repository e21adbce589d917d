//! A network of gadgets, drawn as a level.

use puzzlekit_blocks::{Level, Plan, Rules};
use puzzlekit_gadgets::{Design, Dissection, Junction, Network, NetworkSpace, Passage, Walls};
use puzzlekit_search::{Budget, Meter, Stats};

use super::flat::Placement;
use super::flat::floorplans::Floorplans;
use super::{bus, check, flat};
use crate::ReductionError;

/// Where corridors may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimensions {
    /// In one layer, so that the network must be planar.
    Two,
    /// In several layers, where they can pass over each other.
    Three,
}

/// Which router draws a board.
#[derive(Clone, Copy)]
pub(crate) enum Routing<'a> {
    Flat(Walls, Floorplans<'a>),
    Placed(&'a Placement, Floorplans<'a>),
    Layered,
}

impl Routing<'_> {
    pub(crate) fn of(dimensions: Dimensions) -> Self {
        match dimensions {
            Dimensions::Two => Self::Flat(Walls::Fixed, &[]),
            Dimensions::Three => Self::Layered,
        }
    }
}

/// A network of gadgets, drawn as a level whose goal is its exit.
///
/// ```
/// use puzzlekit_gadgets::{Design, Network};
/// use puzzlekit_reductions::{Board, Dimensions};
/// use puzzlekit_search::Budget;
///
/// let (mut network, rules) = (Network::new(), Design::OneWay.rules());
/// let ends = network.junctions();
/// network.add(&Design::OneWay.gadget(rules), ends);
/// let board = Board::new(network, ends, Dimensions::Two, rules, &Budget::unlimited())?;
/// assert_eq!(board.level().boxes().len(), 1);
/// # Ok::<(), puzzlekit_reductions::ReductionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    network: Network,
    ends: [Junction; 2],
    pieces: Dissection,
    stats: Stats,
}

impl Board {
    /// The most layouts in a board. Its level can have [`Level::MAX_CELLS`] cells.
    pub const MAX_GADGETS: usize = 100_000;

    /// Draws `network` with the robot at the first of `ends` and the exit at the second. The level
    /// is then cut into pieces again: each must behave as its gadget, and the corridors must join
    /// exactly the ports that the network joins.
    ///
    /// # Errors
    /// The network is too large, is not planar where it must be, or has a part without a layout or
    /// with a port that no corridor can reach; the check fails; or the budget ran out.
    pub fn new(
        network: Network,
        ends: [Junction; 2],
        dimensions: Dimensions,
        rules: Rules,
        budget: &Budget,
    ) -> Result<Self, ReductionError> {
        Self::new_within(network, ends, Routing::of(dimensions), rules, &mut budget.start())
    }

    /// As [`new`](Self::new), for a planar network of pieces with [boxes for walls](puzzlekit_gadgets::Drawing::with_boxes_for_walls):
    /// a `pull-1` level that has only boxes and floor inside its frame.
    ///
    /// ```
    /// use puzzlekit_gadgets::{Design, Network};
    /// use puzzlekit_reductions::Board;
    /// use puzzlekit_search::Budget;
    ///
    /// let mut network = Network::new();
    /// let ends = network.junctions();
    /// network.add(&Design::OneWay.gadget_without_walls().unwrap(), ends);
    /// let board = Board::without_walls(network, ends, &Budget::unlimited())?;
    /// let shape = board.level().shape();
    /// assert_eq!(board.level().interior().len() as u32, (shape.width() - 2) * (shape.height() - 2));
    /// # Ok::<(), puzzlekit_reductions::ReductionError>(())
    /// ```
    ///
    /// # Errors
    /// As for `new`.
    pub fn without_walls(
        network: Network,
        ends: [Junction; 2],
        budget: &Budget,
    ) -> Result<Self, ReductionError> {
        Self::new_within(
            network,
            ends,
            Routing::Flat(Walls::Boxes, &[]),
            Design::FreeEnd.rules(),
            &mut budget.start(),
        )
    }

    pub(crate) fn new_within(
        network: Network,
        ends: [Junction; 2],
        routing: Routing<'_>,
        rules: Rules,
        meter: &mut Meter,
    ) -> Result<Self, ReductionError> {
        let walls = if let Routing::Flat(walls, _) = routing { walls } else { Walls::Fixed };
        let flat = flattened(&network, walls)?;
        let routed = match routing {
            Routing::Flat(_, floorplans) => {
                flat::route(&network, &[&ends[..1], &ends[1..]], walls, floorplans, meter)?
            }
            Routing::Placed(placement, floorplans) => {
                flat::draw_placed(&network, placement, floorplans, meter)?
            }
            Routing::Layered => bus::route(&flat, &ends, meter)?,
        };
        let marks = [0, 1].map(|mark| (routed.marks[mark], ends[mark]));
        let pieces = check::checked_level(&flat, &routed, marks, rules, walls, meter)?;
        Ok(Self { network, ends, pieces, stats: meter.stats() })
    }

    /// The level.
    pub fn level(&self) -> &Level {
        self.pieces.level()
    }

    /// The work that it took to make the board and to check it.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The network that was drawn.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The network that was drawn, as a domain to search.
    ///
    /// # Errors
    /// The budget ran out.
    pub fn space(&self, budget: &Budget) -> Result<NetworkSpace<'_>, ReductionError> {
        Ok(NetworkSpace::new(&self.network, self.ends[0], self.ends[1], budget)?)
    }

    /// The network as it is read off the level's cells.
    pub fn dissection(&self) -> &Dissection {
        &self.pieces
    }

    /// The [network of the dissection](Dissection::network), with its parts [grouped](Network::grouped) as those of the drawn one
    /// are. Where walls are boxes, only this has few enough states to search, from the dissection's start to its exit.
    ///
    /// # Errors
    /// The budget ran out.
    pub fn read_back(&self, budget: &Budget) -> Result<Network, ReductionError> {
        let sizes = self
            .network
            .parts()
            .map(|(_, gadget, _)| gadget.network().map_or(1, Network::flat_part_count));
        Ok(self.pieces.network().grouped(
            sizes,
            &[self.pieces.start(), self.pieces.exit()],
            budget,
        )?)
    }

    /// The solution that makes `passages` through the [`network`](Self::network). It has been
    /// replayed on the level.
    ///
    /// # Errors
    /// The passages are no way to the exit, they need more than [`Plan::MAX_STEPS`] steps, or the
    /// budget ran out.
    pub fn plan(&self, passages: &[Passage], budget: &Budget) -> Result<Plan, ReductionError> {
        self.plan_within(passages, &mut budget.start())
    }

    pub(crate) fn plan_within(
        &self,
        passages: &[Passage],
        meter: &mut Meter,
    ) -> Result<Plan, ReductionError> {
        let passages = self.network.flat_passages_within(passages, meter)?;
        let plan = self.pieces.plan_within(&passages, meter)?;
        // The replay keeps a copy of the steps.
        meter.claim_memory(size_of_val(plan.steps()))?;
        Ok(self.level().verify_within(&plan, meter)??)
    }

    /// The passages that a solution makes through those parts of the network that are layouts.
    pub(crate) fn passages(
        &self,
        solution: &Plan,
        budget: &Budget,
    ) -> Result<Vec<Passage>, ReductionError> {
        let mut outer_parts = Vec::new();
        for (part, gadget, _) in self.network.parts() {
            match gadget.network() {
                Some(inner) => {
                    outer_parts.extend(std::iter::repeat_n(None, inner.flat_part_count()))
                }
                None => outer_parts.push(Some(part)),
            }
        }
        let outer = |it: Passage| Some(outer_parts[it.part.index()]?.passage(it.visit));
        Ok(self.pieces.passages(solution, budget)?.into_iter().filter_map(outer).collect())
    }
}

pub(crate) fn check_gadget_count(count: usize) -> Result<(), ReductionError> {
    ReductionError::at_most(Board::MAX_GADGETS, count, "gadgets")
}

pub(super) fn flattened(network: &Network, walls: Walls) -> Result<Network, ReductionError> {
    check_gadget_count(network.flat_part_count())?;
    let flat = network.flattened();
    if flat
        .parts()
        .filter_map(|(_, gadget, _)| gadget.drawing())
        .any(|drawing| drawing.walls() != walls)
    {
        return Err(ReductionError::Unroutable(
            "boxes for walls are for all parts of a level without walls, and for no others",
        ));
    }
    Ok(flat)
}

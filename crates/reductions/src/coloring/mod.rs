//! Planar 3-colouring to Pull-k and PullPull-k.
//!
//! The robot walks round a spanning tree of the embedded graph, and so along the rim of each vertex
//! in one or more arcs. An arc has a lane for each colour, and a fork that opens just one. Where
//! two arcs face each other across an edge, NANDs forbid equal colours; where two arcs of one
//! vertex face each other across its inside, they forbid unequal ones.
//!
//! No choice can be taken back. A fork opens at most one exit for good. So does a NAND or an XOR
//! crossing, and only one whose own entrance the robot has reached. Its other entrance leads only
//! to where the robot has been. So the lanes that the robot gets through are a proper colouring.

mod lanes;
mod tour;

use lanes::{Arc, Gadgets};
use puzzlekit_blocks::{Plan, Rules};
use puzzlekit_gadgets::{Design, Walls};
use puzzlekit_search::{Budget, Meter};

use crate::reduction::Steps;
use crate::route::{
    Routing, check_gadget_count, checked_gadget, checked_gadget_without_walls, floorplans,
};
use crate::{Board, Color, Coloring, Graph, Reduction, ReductionError};

/// An edge has at least three NANDs and six crossings, of four layouts each.
const FEWEST_GADGETS_AN_EDGE: usize = 36;

/// A flat pulling level, with no thin wall, that can be solved exactly when a
/// planar graph can be coloured in three colours.
///
/// ```
/// use puzzlekit_reductions::{ColoringReduction, Graph, Reduction};
/// use puzzlekit_search::Budget;
///
/// let (triangle, budget) = ("e 1 2\ne 2 3\ne 3 1".parse::<Graph>()?, Budget::unlimited());
/// let reduction = ColoringReduction::new(&triangle, "pullpull-1".parse()?, &budget)?;
/// let coloring = triangle.color(&budget)?.expect("three colours are enough");
/// assert_eq!(reduction.decode(&reduction.witness(&coloring, &budget)?, &budget)?, coloring);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ColoringReduction {
    graph: Graph,
    arcs: Vec<Arc>,
    board: Board,
}

impl ColoringReduction {
    /// Compiles `graph` for `rules`, which must be `pull-K` or `pullpull-K`.
    ///
    /// # Errors
    /// The graph is not planar, the rules are others, the level would be too large, or the budget
    /// ran out.
    pub fn new(graph: &Graph, rules: Rules, budget: &Budget) -> Result<Self, ReductionError> {
        Self::compile(graph, rules, Walls::Fixed, &mut budget.start())
    }

    /// Compiles `graph` for `pull-1`, into a level that has only boxes and floor inside its frame.
    ///
    /// ```
    /// use puzzlekit_reductions::{ColoringReduction, Reduction};
    /// use puzzlekit_search::Budget;
    ///
    /// let reduction = ColoringReduction::without_walls(&"e 1 2".parse()?, &Budget::unlimited())?;
    /// assert!(reduction.solve(&Budget::unlimited())?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The graph is not planar, the level would be too large, or the budget ran out.
    pub fn without_walls(graph: &Graph, budget: &Budget) -> Result<Self, ReductionError> {
        Self::compile(graph, Design::FreeEnd.rules(), Walls::Boxes, &mut budget.start())
    }

    fn compile(
        graph: &Graph,
        rules: Rules,
        walls: Walls,
        meter: &mut Meter,
    ) -> Result<Self, ReductionError> {
        check_gadget_count(graph.edges().len() * FEWEST_GADGETS_AN_EDGE)?;
        let stops = tour::stops(graph)?;
        let gadgets = Gadgets::new(|design| match walls {
            Walls::Fixed => checked_gadget(design, rules, meter),
            Walls::Boxes => checked_gadget_without_walls(design, meter),
        })?;
        let (network, ends, arcs) = lanes::network(&stops, &gadgets);
        let floorplans: &[_] = match walls {
            Walls::Fixed => &[],
            Walls::Boxes => &[
                (&gadgets.nand, &floorplans::NAND),
                (&gadgets.crossing, &floorplans::XOR_CROSSING),
            ],
        };
        let board =
            Board::new_within(network, ends, Routing::Flat(walls, floorplans), rules, meter)?;
        Ok(Self { graph: graph.clone(), arcs, board })
    }
}

impl Steps<Coloring> for ColoringReduction {
    fn answer_within(&self, meter: &mut Meter) -> Result<Option<Coloring>, ReductionError> {
        self.graph.color_within(meter)
    }

    fn witness_within(
        &self,
        coloring: &Coloring,
        meter: &mut Meter,
    ) -> Result<Plan, ReductionError> {
        if !self.graph.is_colored_by(coloring) {
            return Err(ReductionError::NotAnAnswer);
        }
        let lanes = self
            .arcs
            .iter()
            .map(|arc| arc.lanes[coloring.color_of(arc.vertex) as usize].as_slice());
        self.board.plan_within(&Vec::from_iter(lanes).concat(), meter)
    }
}

impl Reduction for ColoringReduction {
    type Answer = Coloring;

    fn board(&self) -> &Board {
        &self.board
    }

    /// The proper colouring whose lanes any `solution` of the level takes. A vertex with no edge
    /// is red.
    fn decode(&self, solution: &Plan, budget: &Budget) -> Result<Coloring, ReductionError> {
        let made =
            std::collections::HashSet::<_>::from_iter(self.board.passages(solution, budget)?);
        let mut colors = vec![Color::default(); self.graph.vertex_count()];
        for arc in &self.arcs {
            let is_taken = |color: &Color| {
                arc.lanes[*color as usize].last().is_some_and(|it| made.contains(it))
            };
            colors[arc.vertex.index()] = Color::ALL.into_iter().find(is_taken).unwrap_or_default();
        }
        let coloring = Coloring::from_iter(colors);
        Some(coloring).filter(|it| self.graph.is_colored_by(it)).ok_or(ReductionError::NotAnAnswer)
    }
}

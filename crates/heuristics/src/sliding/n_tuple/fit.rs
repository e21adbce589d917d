//! Fitting the weights to what a beam needs of them.

use std::hash::Hash;

use puzzlekit_grid::Cell;
use puzzlekit_search::{Beam, Budget, Cost, Observable, Placement, Rng, Visit};

use super::layout::{Arrangement, length};
use super::weights::LARGEST;
use super::{NTupleNetwork, NTupleWeights, tuples};
use crate::TileGoal;

/// The difference of scores that makes one board e times as likely as another to lead to the solution.
const UNIT: f32 = 64.0;
/// The boards of each layer that are compared with the solution's.
const RIVALS: usize = 3;
/// No board should score less than this for each step that its tiles are from home, or beams get stuck
/// there. That is enforced for the best boards of the last few layers.
const LEAST_PER_STEP: i64 = 32;
const LAST_LAYERS: usize = 20;
const PUSH: f32 = 0.2;
/// The share of a weight's mean squared gradient that one board leaves as it is.
const SMOOTHING: f32 = 0.998;
/// Keeps the steps of weights small that have hardly been seen.
const DAMPING: f32 = 0.1;

/// Fits [`NTupleWeights`] to a puzzle, one board at a time, with no data but its own solutions.
///
/// It solves the board with a beam. In each layer, the one state that led to the solution should have
/// ranked above the others, and the weights take a step down the softmax loss of that, by RMSProp.
///
/// ```
/// use puzzlekit_heuristics::{NTupleFitter, NTupleWeights, TileGoal};
/// use puzzlekit_search::Rng;
/// use puzzlekit_tiles::{Board, NamedGoal, SlidingTiles};
///
/// let goal = NamedGoal::Last.board("4x3".parse()?);
/// let (puzzle, mut rng) = (SlidingTiles::new(&goal), Rng::new("boards", 0));
/// let mut fitter = NTupleFitter::new(&NTupleWeights::unfitted(), 32);
/// for _ in 0..3 {
///     let start = puzzle.state(&Board::scramble(&goal, &mut rng))?;
///     fitter.learn(&puzzle, &TileGoal::from_puzzle(&puzzle)?, &start, 0.01);
/// }
/// assert_ne!(fitter.weights(), NTupleWeights::unfitted());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct NTupleFitter {
    weights: Vec<f32>,
    mean_squares: Vec<f32>,
    /// What the mean of ones would be by now.
    warmth: f32,
    width: usize,
    rng: Rng,
}

/// What is kept of one layer of a beam.
struct Layer<S> {
    size: usize,
    rivals: Vec<(Cost, S)>,
    best: (Cost, S),
}

impl NTupleFitter {
    /// Begins with `weights`, and solves with beams of this `width`. About a hundred does well.
    pub fn new(weights: &NTupleWeights, width: usize) -> Self {
        Self {
            weights: (0..tuples::count()).map(|feature| weights.get(feature) as f32).collect(),
            mean_squares: vec![0.0; tuples::count()],
            warmth: 0.0,
            width,
            rng: Rng::new("rivals", 0),
        }
    }

    /// The weights so far.
    pub fn weights(&self) -> NTupleWeights {
        let whole = |weight: &f32| (weight.round() as i16).clamp(-LARGEST, LARGEST);
        NTupleWeights::new(self.weights.iter().map(whole).collect())
    }

    /// Learns from solving `start`, and gives the cost of the solution, if the beam found one. A good
    /// `rate` falls evenly from 0.01 to zero over some thousands of boards.
    pub fn learn<D: Placement<Cell = Cell, State: Eq + Hash>>(
        &mut self,
        domain: &D,
        goal: &TileGoal,
        start: &D::State,
        rate: f32,
    ) -> Option<Cost> {
        let network = NTupleNetwork::new(goal, &self.weights());
        let layout = &network.layout;
        let (mut layers, starts) = (Vec::new(), std::slice::from_ref(start));
        // Several times what a solution takes.
        let depth = goal.shape.cell_count() * (goal.shape.width() + goal.shape.height()) as usize;
        let report = Beam::new(domain, &network, self.width).with_hash_compaction().solve_observed(
            starts,
            &Budget::unlimited().with_nodes((depth * self.width) as u64),
            &mut |visit: &Visit<'_, D>| sample(&mut layers, visit, &mut self.rng),
        );

        let mut gradient = vec![0.0; self.weights.len()];
        let mut add =
            |board: &Arrangement, slope: f32| layout.features(board, |at| gradient[at] += slope);
        for layer in layers.iter().flatten().rev().take(LAST_LAYERS) {
            let board = layout.board_in(domain, &layer.best.1);
            let steps =
                board.tiles.iter().map(|&(tile, cell)| length(layout.displacement(tile, cell)));
            if network.score(&board) < LEAST_PER_STEP * steps.sum::<usize>() as i64 {
                add(&board, -PUSH);
                add(&layout.solved(), PUSH);
            }
        }
        let (mut state, mut cost) = (start.clone(), Cost::ZERO);
        for &action in report.solution().map_or(&[][..], |solution| &solution.actions) {
            // A layer with room to spare has dropped nothing, and so says nothing.
            if let Some(Some(layer)) = layers.get(cost.get() as usize)
                && 2 * layer.size >= self.width
            {
                let board = layout.board_in(domain, &state);
                let score = network.score(&board).max(1) as f32;
                let odds =
                    |estimate: &Cost| ((score - estimate.get() as f32) / UNIT).min(30.0).exp();
                let total =
                    1.0 + layer.rivals.iter().map(|(estimate, _)| odds(estimate)).sum::<f32>();
                add(&board, 1.0 - 1.0 / total);
                for (estimate, rival) in &layer.rivals {
                    add(&layout.board_in(domain, rival), -odds(estimate) / total);
                }
            }
            cost += Cost::ONE;
            domain.apply(&mut state, action);
        }
        self.descend(&gradient, rate);
        report.solution().map(|solution| solution.cost)
    }

    fn descend(&mut self, gradient: &[f32], rate: f32) {
        self.warmth = SMOOTHING * self.warmth + (1.0 - SMOOTHING);
        for ((weight, mean_square), slope) in
            self.weights.iter_mut().zip(&mut self.mean_squares).zip(gradient)
        {
            *mean_square = SMOOTHING * *mean_square + (1.0 - SMOOTHING) * slope * slope;
            *weight -= UNIT * rate * slope / ((*mean_square / self.warmth).sqrt() + DAMPING);
        }
    }
}

/// Keeps the best state of each layer, and others at random, by reservoir sampling.
fn sample<D: Placement>(
    layers: &mut Vec<Option<Layer<D::State>>>,
    visit: &Visit<'_, D>,
    rng: &mut Rng,
) {
    let (depth, copy) = (visit.cost.get() as usize, || (visit.estimate, visit.state.clone()));
    layers.resize_with(layers.len().max(depth + 1), || None);
    let layer =
        layers[depth].get_or_insert_with(|| Layer { size: 0, rivals: Vec::new(), best: copy() });
    layer.size += 1;
    if visit.estimate < layer.best.0 {
        layer.best = copy();
    }
    if layer.rivals.len() < RIVALS {
        layer.rivals.push(copy());
    } else if let Some(rival) = layer.rivals.get_mut(rng.below(layer.size)) {
        *rival = copy();
    }
}

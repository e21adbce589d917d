//! The second proof of a board: a forward search from its printed text, and then a replay.

mod forward;
mod route;
mod steps;

use puzzlekit_blocks::{Level, Plan, ReadError};
use puzzlekit_search::{Bfs, Domain, Meter, StopReason};

use crate::moves::{Moves, Position};
use crate::{Figure, GenerateError, Settings};
use forward::ForwardRules;
use route::Route;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Proved {
    pub(crate) level: Level,
    pub(crate) solution: Plan,
    /// On the figure of the settings.
    pub(crate) lower_bound: u32,
    pub(crate) box_changes: usize,
    pub(crate) positions: u64,
}

/// A printed level, read again.
pub(crate) struct Prover<'a, const W: usize> {
    settings: &'a Settings,
    level: Level,
    rules: ForwardRules<W>,
}

type Layers<const W: usize> = Vec<Vec<Position<W>>>;

impl<'a, const W: usize> Prover<'a, W> {
    pub(crate) fn new(
        settings: &'a Settings,
        moves: Moves,
        text: &str,
    ) -> Result<Self, GenerateError> {
        let unreadable = |cause: ReadError| GenerateError::Disagreement {
            level: text.to_owned(),
            cause: cause.to_string(),
        };
        let level = text.parse().map_err(unreadable)?;
        Ok(Self { settings, rules: ForwardRules::new(&level, settings.size, moves), level })
    }

    /// Proves that the level's figure is exactly `depth`. `None` if that takes more `positions`, or if
    /// its solution should be unique and is not.
    pub(crate) fn prove(
        &self,
        depth: u32,
        positions: u64,
        meter: &mut Meter,
    ) -> Result<Option<Proved>, GenerateError> {
        let (rules, figure) = (&self.rules, self.settings.figure);
        let explored = meter.run_phase(positions, |phase| match figure {
            Figure::Pushes => self.push_layers(depth, phase),
            Figure::Moves => steps::layers(rules, depth, phase),
        });
        let Some(layers) = explored? else { return Ok(None) };
        let searched = layers.iter().map(|layer| layer.len() as u64).sum();
        let route = if figure == Figure::Pushes {
            route::route(rules, layers)
        } else {
            steps::route(rules, &layers)
        };
        let proved = Proved { positions: searched, ..self.replay(route, depth)? };
        if self.settings.unique {
            let layers = meter.run_phase(positions, |phase| {
                self.push_layers(proved.solution.pushes() as u32, phase)
            })?;
            return Ok(layers
                .is_some_and(|layers| route::is_only_route(rules, layers))
                .then_some(proved));
        }
        Ok(Some(proved))
    }

    /// The solution that pushes its way through `path`, of which only `lower_bound` is known to be needed.
    pub(crate) fn follow(
        &self,
        path: &[Position<W>],
        lower_bound: u32,
    ) -> Result<Proved, GenerateError> {
        Ok(Proved {
            lower_bound,
            ..self.replay(route::route_along(&self.rules, path), path.len() as u32)?
        })
    }

    /// The positions at each depth, up to the first that holds a solved one.
    fn push_layers(&self, most_pushes: u32, meter: &mut Meter) -> Result<Layers<W>, StopReason> {
        let (rules, mut layers) = (&self.rules, Vec::new());
        let keep = |depth: usize, layer: &[_]| {
            let is_solved = layer.iter().any(|position| rules.is_goal(position));
            rules.pushes_left.set(if is_solved { 0 } else { most_pushes - depth as u32 });
            layers.push(layer.to_vec());
        };
        let mut budget = meter.remaining();
        if let Some(bytes) = budget.memory() {
            // The rest is for the copy of the layers.
            budget = budget.with_memory(bytes / 3 * 2);
        }
        let exploration = Bfs::new(rules).explore_with(&[rules.spread(rules.start)], &budget, keep);
        meter.absorb(exploration.stats);
        exploration.stopped.map_or(Ok(layers), Err)
    }

    /// Checks, under the rules of `puzzlekit_blocks`, that `route` solves the level and has the figure `depth`.
    fn replay(&self, route: Option<Route>, depth: u32) -> Result<Proved, GenerateError> {
        let figure = self.settings.figure;
        let fail =
            |cause: String| GenerateError::Disagreement { level: self.level.to_string(), cause };
        let Route { plan, box_changes } =
            route.ok_or_else(|| fail(format!("there is no solution of {depth} {figure}")))?;
        let replayed = self.level.verify(&plan).map_err(|error| fail(error.to_string()))?;
        if replayed != plan || figure.of(&plan) != depth as usize {
            return Err(fail(format!(
                "{replayed} solves it, where {depth} {figure} were expected"
            )));
        }
        Ok(Proved {
            level: self.level.clone(),
            solution: plan,
            lower_bound: depth,
            box_changes,
            positions: 0,
        })
    }
}

#[cfg(test)]
mod tests {
    use puzzlekit_search::Budget;

    use super::*;

    #[test]
    fn a_wrong_claim_is_an_error() {
        for figure in [Figure::Pushes, Figure::Moves] {
            let generator =
                Settings::new("5x3".parse().unwrap(), 1).with_figure(figure).build().unwrap();
            let text = "#######\n#    ##\n#@$  .#\n#     #\n#######";
            let prover = Prover::<1>::new(&generator.settings, generator.moves, text).unwrap();
            let prove =
                |depth, positions| prover.prove(depth, positions, &mut Budget::unlimited().start());
            assert_eq!(prove(3, 100).unwrap().unwrap().solution.to_string(), "RRR");
            assert_eq!(prove(3, 2), Ok(None));
            for wrong in [2, 4, 5] {
                assert!(matches!(prove(wrong, 1000), Err(GenerateError::Disagreement { .. })));
            }
        }
    }
}

//! Running an algorithm on one board, under any metric.

use std::hash::Hash;

use puzzlekit_grid::Direction;
use puzzlekit_search::{
    AStar, AnytimeAStar, AnytimeBeam, Beam, Budget, Domain, Heuristic, Ibex, IdaStar, Pruner,
    Report, Search, Solution,
};
use puzzlekit_tiles::{LineSlide, Slide};

use super::TileError;
use super::automaton::MetricAutomaton;
use super::method::{Bounds, DepthFirst, Method};

type Searched = Result<Report<Direction>, TileError>;

/// A move of some metric.
pub(super) trait TileMove: Copy + Send + Sync {
    /// The same as single steps of the blank.
    fn steps(self) -> impl Iterator<Item = Direction>;
}

impl TileMove for Slide {
    fn steps(self) -> impl Iterator<Item = Direction> {
        std::iter::once(self.direction())
    }
}

impl TileMove for LineSlide {
    fn steps(self) -> impl Iterator<Item = Direction> {
        LineSlide::steps(self)
    }
}

fn in_steps(solution: &Solution<impl TileMove>) -> Solution<Direction> {
    let steps = solution.actions.iter().flat_map(|action| action.steps()).collect();
    Solution::new(steps, solution.cost, solution.lower_bound)
}

/// One board to search.
pub(super) struct Task<'a, D: Domain> {
    pub(super) domain: &'a D,
    pub(super) start: D::State,
    pub(super) budget: &'a Budget,
}

impl<D: Domain<State: Eq + Hash + Send + Sync, Action: TileMove> + Sync> Task<'_, D> {
    /// `pruner` turns the automaton of a depth-first method into the pruner for this domain. The two
    /// searches that need more than that domain are the caller's.
    pub(super) fn run<H, P>(
        &self,
        method: &Method<'_>,
        heuristic: &H,
        pruner: fn(&MetricAutomaton) -> &P,
        bfs: impl FnOnce() -> Searched,
        bae_star: impl FnOnce() -> Searched,
    ) -> Searched
    where
        H: Heuristic<D, Memo: Send + Sync> + Sync,
        P: Pruner<D, History: Sync> + Sync,
    {
        let domain = self.domain;
        Ok(match *method {
            Method::DepthFirst(ref ida) => self.deepen(ida, heuristic, pruner(ida.automaton)),
            Method::WeightedIda { automaton, threads, weight } => {
                let search = IdaStar::new(domain, heuristic)
                    .with_pruner(pruner(automaton))
                    .with_weight(weight);
                self.solve(&search.with_threads(threads))
            }
            Method::Beam { width, threads, weight } => {
                let search = Beam::new(domain, heuristic, width.get()).with_weight(weight);
                self.solve(&search.with_threads(threads))
            }
            Method::AnytimeBeam { widest, threads, down_to, on_improvement } => {
                let tell = |solution: &Solution<D::Action>| on_improvement(&in_steps(solution));
                let search = AnytimeBeam::new(domain, heuristic)
                    .with_widths(1..=widest.get())
                    .down_to(down_to);
                self.solve(&search.with_improvements(&tell).with_threads(threads))
            }
            Method::AnytimeAStar { down_to, on_improvement } => {
                let tell = |solution: &Solution<D::Action>| on_improvement(&in_steps(solution));
                let search = AnytimeAStar::new(domain, heuristic).down_to(down_to);
                self.solve(&search.with_improvements(&tell))
            }
            Method::AStar(weight) => self.solve(&AStar::new(domain, heuristic).with_weight(weight)),
            Method::Bfs => bfs()?,
            Method::BaeStar => bae_star()?,
        })
    }

    pub(super) fn deepen<H, P>(
        &self,
        &DepthFirst { threads, ref bounds, .. }: &DepthFirst<'_>,
        heuristic: &H,
        pruner: &P,
    ) -> Report<Direction>
    where
        H: Heuristic<D, Memo: Sync> + Sync,
        P: Pruner<D, History: Sync> + Sync,
    {
        match *bounds {
            Bounds::Ida { resume, on_checkpoint } => {
                let search = IdaStar::new(self.domain, heuristic)
                    .with_pruner(pruner)
                    .with_checkpoints(on_checkpoint);
                self.solve(
                    &resume.into_iter().fold(search, IdaStar::resuming).with_threads(threads),
                )
            }
            Bounds::Ibex => {
                self.solve(&Ibex::pruned(self.domain, heuristic, pruner).with_threads(threads))
            }
        }
    }

    pub(super) fn solve(&self, search: &dyn Search<D>) -> Report<Direction> {
        search.solve(&self.start, self.budget).map(|solution| in_steps(&solution))
    }
}

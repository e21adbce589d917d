//! A bound from the tiles that must cross each border between two lines.

use puzzlekit_grid::{Cell, Direction, Point};
use puzzlekit_search::{Cost, Guarantee, Heuristic, Placement};
use smallvec::{SmallVec, smallvec};

use super::turns;
use crate::sliding::{Axis, Explain, Explanation, Line, Reason, Term, TileGoal};

/// For the multi-tile metric, at any size and with no tables. A move takes at most one tile across
/// each border between two rows, so there are at least as many moves up as tiles that must go up
/// across any one border. The same holds in the other directions, and the axes take turns.
///
/// It is consistent on `AlternatingMultiTile`, and admissible on `MultiTile`. Up to 16 cells,
/// [`TileClasses`](crate::TileClasses) is far stronger.
///
/// ```
/// use puzzlekit_heuristics::{Crossings, TileGoal};
/// use puzzlekit_search::{Cost, Heuristic};
/// use puzzlekit_tiles::{MultiTile, SlidingTiles};
///
/// let puzzle = MultiTile::new(SlidingTiles::new(&"012/345/678".parse()?));
/// let heuristic = Crossings::new(&TileGoal::from_puzzle(&puzzle)?);
/// let state = puzzle.single_tile().state(&"678/543/012".parse()?)?;
/// // Two tiles must go up and three down, with a move along a row between any two of those moves.
/// assert_eq!(heuristic.estimate(&puzzle, &state), Cost::new(9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Crossings {
    goal: TileGoal,
    /// By cell.
    points: Vec<Point>,
    /// By label.
    homes: Vec<Point>,
}

/// What [`Crossings`] keeps for a node.
#[derive(Clone, Copy, Debug)]
pub struct CrossingsMemo {
    /// The moves that are needed along each axis.
    needed: [u32; 2],
    estimate: u32,
}

/// The border that the most tiles must cross in one direction.
#[derive(Clone, Copy, Default)]
struct Busiest {
    /// The line before it.
    line: u32,
    tiles: u32,
}

impl Crossings {
    /// The heuristic for `goal`.
    pub fn new(goal: &TileGoal) -> Self {
        Self { goal: goal.clone(), points: goal.points(), homes: goal.home_points() }
    }

    /// For the tiles that must go back along `axis`, and for those that must go forth.
    #[inline]
    fn busiest<D: Placement<Cell = Cell>>(
        &self,
        domain: &D,
        state: &D::State,
        axis: Axis,
    ) -> [Busiest; 2] {
        let lines = axis.pick(self.goal.shape.width(), self.goal.shape.height());
        // How many more tiles cross the border after each line than that before it.
        let mut rises: SmallVec<[[i32; 2]; 16]> = smallvec![[0; 2]; lines as usize];
        let rises = rises.as_mut_slice();
        for (tile, cell) in domain.pieces(state) {
            let [at, home] = [self.points[cell.index()], self.homes[tile.index()]]
                .map(|point| axis.pick(point.x, point.y) as usize);
            rises[at.min(home)][usize::from(at < home)] += 1;
            rises[at.max(home)][usize::from(at < home)] -= 1;
        }
        [0, 1].map(|way| {
            let (mut busiest, mut tiles) = (Busiest::default(), 0_u32);
            for (line, rise) in (0..).zip(&*rises) {
                tiles = tiles.wrapping_add_signed(rise[way]);
                busiest = if tiles > busiest.tiles { Busiest { line, tiles } } else { busiest };
            }
            busiest
        })
    }

    #[inline]
    fn needed<D: Placement<Cell = Cell>>(&self, domain: &D, state: &D::State, axis: Axis) -> u32 {
        self.busiest(domain, state, axis).iter().map(|border| border.tiles).sum()
    }
}

/// The fewest moves that start along `first`, take turns, and have the `needed` ones on each axis.
#[inline]
fn in_turns(needed: [u32; 2], first: Axis) -> u32 {
    (2 * needed[first.index()]).saturating_sub(1).max(2 * needed[first.other().index()])
}

impl<D: Placement<Cell = Cell>> Heuristic<D> for Crossings {
    type Memo = CrossingsMemo;

    fn init(&self, domain: &D, state: &D::State) -> CrossingsMemo {
        let needed = Axis::BOTH.map(|axis| self.needed(domain, state, axis));
        let axes = turns::open_axes(&self.goal, domain, state);
        let estimate = axes.iter().map(|&first| in_turns(needed, first)).min().unwrap_or(0);
        CrossingsMemo { needed, estimate }
    }

    #[inline]
    fn value(&self, memo: &CrossingsMemo) -> Cost {
        memo.estimate.into()
    }

    fn guarantee(&self) -> Guarantee {
        turns::guarantee::<D>(Guarantee::Admissible)
    }

    #[inline]
    fn update(
        &self,
        domain: &D,
        memo: &mut CrossingsMemo,
        parent: &D::State,
        _action: D::Action,
        child: &D::State,
    ) {
        if !turns::alternates::<D>() {
            return *memo = self.init(domain, child);
        }
        let blanks = [parent, child].map(|state| self.goal.blank_in(domain, state));
        let next = turns::axis_after(&self.goal, blanks);
        memo.needed[next.other().index()] = self.needed(domain, child, next.other());
        memo.estimate = in_turns(memo.needed, next);
    }
}

impl<D: Placement<Cell = Cell>> Explain<D> for Crossings {
    fn explain(&self, domain: &D, state: &D::State) -> Explanation {
        use Direction::{Down, Left, Right, Up};

        let mut terms = Vec::new();
        for axis in Axis::BOTH {
            let borders = self.busiest(domain, state, axis).into_iter();
            for (Busiest { line, tiles }, direction) in
                borders.zip(axis.pick([Left, Right], [Up, Down]))
            {
                let after = axis.pick(Line::Column(line), Line::Row(line));
                terms
                    .push(Term { cost: tiles.into(), reason: Reason::Border { after, direction } });
            }
        }
        let CrossingsMemo { needed, estimate } = self.init(domain, state);
        let between = estimate - needed.iter().sum::<u32>();
        terms.push(Term { cost: between.into(), reason: Reason::Alternation });
        Explanation::sum_of(terms.into_iter().filter(|term| term.cost > Cost::ZERO))
    }
}

//! How far a box is from the targets, as far as the rules alone can tell.

use std::collections::VecDeque;

use puzzlekit_grid::{Cell, CellSet, Direction, DirectionSet};
use puzzlekit_search::{Meter, Piece, StopReason};

use crate::polling::{Poll, unlimited};
use crate::{Layout, Level, Limit, MissingPromise, Mobility, RuleSet};

/// Lower bounds on the steps that must move a box to bring it to a target, wherever the other
/// boxes and the robot are. They follow from a rule set's [`Mobility`].
///
/// Boxes with different handles are different [`Piece`]s, numbered as in the search spaces.
///
/// ```
/// use puzzlekit_blocks::{BoxDistances, Level, Rules};
/// use puzzlekit_search::Piece;
///
/// let level: Level = "######\n# $ .#\n#@   #\n######".parse()?;
/// let dead = |rules| BoxDistances::new(&level, &rules).unwrap().dead_cells(Piece::new(0)).len();
/// assert_eq!(dead(Rules::SOKOBAN), 5);
/// assert_eq!(dead(Rules::PUKOBAN), 4);
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoxDistances {
    level: Level,
    mobility: Mobility,
    kinds: Vec<DirectionSet>,
}

impl BoxDistances {
    /// The distances in `level`.
    ///
    /// # Errors
    /// `rules` promise nothing about how boxes move.
    pub fn new(level: &Level, rules: &impl RuleSet) -> Result<Self, MissingPromise> {
        let mobility = rules.mobility().ok_or(MissingPromise::Mobility)?;
        let kinds = box_kinds(level.layout(), rules);
        Ok(Self { level: level.clone(), mobility, kinds })
    }

    /// The kinds of box that the level has.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = Piece> + use<> {
        (0..self.kinds.len() as u32).map(Piece::new)
    }

    /// The most boxes that one step can move in this level.
    pub fn boxes_per_step(&self) -> Limit {
        let shape = self.level.shape();
        let longest_line = (shape.width().max(shape.height()) - 2).max(shape.layers());
        let longest_row = longest_line.saturating_sub(2).min(self.level.boxes().len() as u32);
        Limit::new(longest_row).map_or(Limit::ONE, |row| row.min(self.mobility.limit()))
    }

    /// For each cell, the fewest steps that bring `piece` from there to one of `targets`, or
    /// `None` if nothing does. A piece that the level lacks has every handle.
    pub fn to_nearest(&self, piece: Piece, targets: &[Cell]) -> Vec<Option<u32>> {
        unlimited(|meter| self.to_nearest_within(piece, targets, meter))
    }

    /// What [`to_nearest`](Self::to_nearest) gives, unless `meter` stops it.
    ///
    /// # Errors
    /// The limit that has been reached.
    pub fn to_nearest_within(
        &self,
        piece: Piece,
        targets: &[Cell],
        meter: &Meter,
    ) -> Result<Vec<Option<u32>>, StopReason> {
        let (floor, handles) = (self.level.floor(), self.handles(piece));
        self.spread(targets, meter, |cell, direction| {
            self.mobility.origin(floor, cell, direction, handles)
        })
    }

    /// A lower bound on the steps that bring any box from one cell to another, for boards too large
    /// for a table of all pairs. It obeys the triangle inequality, and is at its best from one of
    /// `sources` or to one of `targets`.
    ///
    /// # Errors
    /// `meter` has stopped the two passes over the board.
    pub fn estimator(
        &self,
        sources: &[Cell],
        targets: &[Cell],
        meter: &Meter,
    ) -> Result<impl Fn(Cell, Cell) -> u32 + use<>, StopReason> {
        let (floor, shape, slides) =
            (self.level.floor(), self.level.shape(), self.mobility.slides());
        let origin =
            |cell, direction| self.mobility.origin(floor, cell, direction, DirectionSet::ALL);
        let to_targets = self.spread(targets, meter, origin)?;
        let from_sources = self.spread(sources, meter, |cell, direction| {
            floor.step(cell, direction).filter(|&next| origin(next, direction).is_some())
        })?;
        // Farther than any finite distance, which keeps both differences below valid.
        let far = shape.cell_count() as u32;
        Ok(move |from: Cell, to: Cell| {
            let at = |table: &[Option<u32>], cell: Cell| {
                table.get(cell.index()).copied().flatten().unwrap_or(far)
            };
            let (a, b) = (shape.point(from), shape.point(to));
            let gaps = [a.x.abs_diff(b.x), a.y.abs_diff(b.y), a.z.abs_diff(b.z)];
            let straight: u32 = gaps.iter().map(|&gap| if slides { gap.min(1) } else { gap }).sum();
            let nearer = at(&to_targets, from).saturating_sub(at(&to_targets, to));
            let farther = at(&from_sources, to).saturating_sub(at(&from_sources, from));
            straight.max(nearer).max(farther)
        })
    }

    /// The cells of the interior from which `piece` can reach no target. A level with only an
    /// exit has none.
    pub fn dead_cells(&self, piece: Piece) -> CellSet {
        let level = &self.level;
        if level.targets().is_empty() {
            return CellSet::new(level.shape());
        }
        let distances = self.to_nearest(piece, level.targets());
        let dead = level.interior().iter().filter(|cell| distances[cell.index()].is_none());
        CellSet::from_cells(level.shape(), dead)
    }

    fn handles(&self, piece: Piece) -> DirectionSet {
        self.kinds.get(piece.index()).copied().unwrap_or(DirectionSet::ALL)
    }

    /// Breadth first from `seeds`, where a step is one use of `next`, or a straight run of them.
    /// A `FloodFill` knows neither steps that go one way only, nor runs.
    fn spread(
        &self,
        seeds: &[Cell],
        meter: &Meter,
        next: impl Fn(Cell, Direction) -> Option<Cell>,
    ) -> Result<Vec<Option<u32>>, StopReason> {
        let (shape, mut poll) = (self.level.shape(), Poll::new(meter));
        let longest_run = if self.mobility.slides() { usize::MAX } else { 1 };
        let mut distances = vec![None; shape.cell_count()];
        let mut queue = VecDeque::new();
        for &seed in seeds.iter().filter(|&&seed| self.level.floor().contains(seed)) {
            poll.spend(1)?;
            distances[seed.index()] = Some(0);
            queue.extend(self.level.interior().contains(seed).then_some((seed, 0)));
        }
        while let Some((start, distance)) = queue.pop_front() {
            for &direction in shape.directions() {
                let run =
                    std::iter::successors(next(start, direction), |&cell| next(cell, direction));
                for cell in run.take(longest_run) {
                    poll.spend(1)?;
                    match distances[cell.index()] {
                        // The rest of this run is scanned from there.
                        Some(known) if known <= distance => break,
                        Some(_) => {}
                        None => {
                            distances[cell.index()] = Some(distance + 1);
                            queue.push_back((cell, distance + 1));
                        }
                    }
                }
            }
        }
        Ok(distances)
    }
}

/// The handles that tell boxes apart under `rules`, in order; a piece is an index into them.
pub(crate) fn box_kinds(layout: &Layout, rules: &impl RuleSet) -> Vec<DirectionSet> {
    if ignores_handles(rules) || layout.boxes().is_empty() {
        return vec![layout.all_handles()];
    }
    layout.box_kinds()
}

pub(crate) fn ignores_handles(rules: &impl RuleSet) -> bool {
    rules.mobility().is_some_and(|mobility| mobility.pull_limit().is_none())
}

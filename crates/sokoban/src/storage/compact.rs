//! The packing of positions.

use std::borrow::Cow;

use puzzlekit_grid::bitboard::{Bitboard, Square};
use puzzlekit_search::Packing;

use super::list::CompactList;
use super::symmetry::Mapping;
use crate::board::{Board, ExactPosition, MacroMove, Mode, Position};
use crate::knowledge::Knowledge;
use crate::technique::Technique;

/// The [`Packing`] of a level's positions, for its domains in either mode. A position that has a box on a dead square,
/// other than where one starts, stops the search.
///
/// ```
/// use puzzlekit_search::{BestFirst, Budget, LazyOpenList, Packing, Turn};
/// use puzzlekit_sokoban::domain::{Position, SingleMoves};
/// use puzzlekit_sokoban::{Knowledge, bound::MatchingBound, storage::CompactPacking};
///
/// let knowledge = Knowledge::<1>::new(&"#########\n#       #\n#.$ @ $.#\n#########".parse()?)?;
/// let (pushes, packing) = (SingleMoves::pushes(&knowledge), CompactPacking::up_to_symmetry(&knowledge));
/// assert_eq!(Packing::<Position<1>>::list(&packing).bytes_each(), 2);
///
/// let mut search = BestFirst::with_packing(LazyOpenList::new(), [knowledge.start()], packing.clone());
/// let turn = search.advance(&pushes, &mut MatchingBound::new(), 100, &mut Budget::unlimited().start())?;
/// let Turn::Found(goal) = turn else { unreachable!() };
/// let mut path = Vec::from_iter(search.tree().way_back(goal).map(|(before, push)| (before.exact(), push)));
/// path.reverse();
/// assert_eq!(knowledge.plan(&packing.unfold(&path).unwrap()).unwrap().pushes(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CompactPacking<'k, const W: usize> {
    board: &'k Board<W>,
    symmetries: Vec<Mapping>,
}

impl<'k, const W: usize> CompactPacking<'k, W> {
    /// The packing that keeps all positions apart.
    pub fn new(knowledge: &'k Knowledge<W>) -> Self {
        Self { board: &knowledge.tables(Mode::Push).board, symmetries: Vec::new() }
    }

    /// The packing that stores one position for all its images under the turns and reflections that keep the floor, the
    /// targets and the boxes' starts. A path of the search then jumps between images, and must be [unfolded](Self::unfold). The
    /// search must not tell images apart in its goal, its tests or its bounds, nor ask for the last action.
    pub fn up_to_symmetry(knowledge: &'k Knowledge<W>) -> Self {
        let packing = Self::new(knowledge);
        match knowledge.uses(Technique::Symmetries) {
            true => Self { symmetries: Mapping::all(packing.board), ..packing },
            false => packing,
        }
    }

    /// Whether it takes any two positions for one.
    pub fn folds(&self) -> bool {
        !self.symmetries.is_empty()
    }

    /// The pushes from the level's start that `path` stands for, which has each push with an image of the position before it.
    /// `None` if one is no such image.
    pub fn unfold(&self, path: &[(ExactPosition<W>, MacroMove)]) -> Option<Vec<MacroMove>> {
        if !self.folds() {
            return Some(path.iter().map(|&(_, push)| push).collect());
        }
        let mut now = self.board.start();
        let unfolded = |&(before, push): &(ExactPosition<W>, MacroMove)| {
            let image = |mapping: &Mapping| {
                (mapping.set(before.boxes), mapping.square(before.robot), mapping.action(push))
            };
            let images =
                self.symmetries.iter().map(image).chain([(before.boxes, before.robot, push)]);
            let reach = self.board.flooded(&now).reach;
            let fitting =
                images.filter(|&(boxes, robot, _)| boxes == now.boxes && reach.contains(robot));
            // Where moves count, the robot's own square is what must fit.
            let (_, _, push) = fitting.max_by_key(|&(_, robot, _)| robot == now.robot)?;
            now = push.moved(now.boxes);
            Some(push)
        };
        path.iter().map(unfolded).collect()
    }

    /// The least image of `own`, in which `robot` gives the robot's square under a symmetry.
    #[inline]
    fn least_image(
        &self,
        own: ExactPosition<W>,
        robot: impl Fn(&Mapping) -> Square,
    ) -> ExactPosition<W> {
        let mut least = own;
        for mapping in &self.symmetries {
            let boxes: Bitboard<W> = mapping.set(own.boxes);
            if boxes <= least.boxes {
                let image = ExactPosition { boxes, robot: robot(mapping) };
                least = std::cmp::min_by_key(least, image, |exact| (exact.boxes, exact.robot));
            }
        }
        least
    }
}

/// Stores one square in place of the robot's reach.
impl<const W: usize> Packing<Position<W>> for CompactPacking<'_, W> {
    type Packed = ExactPosition<W>;
    type List = CompactList;

    fn list(&self) -> CompactList {
        CompactList::new(self.board)
    }

    #[inline]
    fn pack<'a>(&self, position: &'a Position<W>) -> Cow<'a, ExactPosition<W>> {
        let lowest = |mapping: &Mapping| {
            position.reach.into_iter().map(|at| mapping.square(at)).min().unwrap_or_default()
        };
        Cow::Owned(self.least_image(position.exact(), lowest))
    }

    #[inline]
    fn unpack<'a>(&self, exact: &'a ExactPosition<W>) -> Cow<'a, Position<W>> {
        Cow::Owned(self.board.flooded(exact))
    }
}

impl<const W: usize> Packing<ExactPosition<W>> for CompactPacking<'_, W> {
    type Packed = ExactPosition<W>;
    type List = CompactList;

    fn list(&self) -> CompactList {
        CompactList::new(self.board)
    }

    #[inline]
    fn pack<'a>(&self, exact: &'a ExactPosition<W>) -> Cow<'a, ExactPosition<W>> {
        Cow::Owned(self.least_image(*exact, |mapping| mapping.square(exact.robot)))
    }

    #[inline]
    fn unpack<'a>(&self, exact: &'a ExactPosition<W>) -> Cow<'a, ExactPosition<W>> {
        Cow::Borrowed(exact)
    }
}

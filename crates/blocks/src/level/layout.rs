//! A floor with boxes on it, but no robot and no goal.

use std::sync::Arc;

use puzzlekit_grid::{Cell, DirectionSet, Floor, Shape};

use crate::Scene;

/// A floor with boxes on it: a [`Level`](crate::Level) without its robot and goal, such as a
/// gadget. Clones share their memory.
///
/// ```
/// use puzzlekit_blocks::Layout;
///
/// let layout: Layout = "#####\n# $ #\n#####\nHandles: 2,1 l".parse()?;
/// assert_eq!(layout.boxes().len(), 1);
/// assert_eq!(layout.handles()[0].len(), 1);
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout(Arc<Parts>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Parts {
    floor: Floor,
    boxes: Vec<Cell>,
    handles: Vec<DirectionSet>,
}

impl Layout {
    /// `boxes` are on different cells of the floor, lowest first.
    pub(super) fn new(floor: Floor, boxes: impl Iterator<Item = (Cell, DirectionSet)>) -> Self {
        let (boxes, handles) = boxes.unzip();
        Self(Arc::new(Parts { floor, boxes, handles }))
    }

    /// The size of the board: square if it has one layer, and cubic otherwise.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.0.floor.shape()
    }

    /// Every cell that is not a wall, also outside the outer wall, with the thin walls.
    #[inline]
    pub fn floor(&self) -> &Floor {
        &self.0.floor
    }

    /// The cells of the boxes, lowest first.
    #[inline]
    pub fn boxes(&self) -> &[Cell] {
        &self.0.boxes
    }

    /// The directions in which each of the [`boxes`](Self::boxes) can be pulled. A box without a
    /// list has all the directions of the board.
    #[inline]
    pub fn handles(&self) -> &[DirectionSet] {
        &self.0.handles
    }

    /// Whether any box has a list of [`handles`](Self::handles) that leaves out a direction.
    pub fn has_handle_lists(&self) -> bool {
        let all = self.all_handles();
        self.handles().iter().any(|&handles| handles != all)
    }

    /// The handles of a box without a list.
    pub(crate) fn all_handles(&self) -> DirectionSet {
        self.shape().directions().iter().copied().collect()
    }

    /// The different lists of handles, in order. There are at most 64.
    pub(crate) fn box_kinds(&self) -> Vec<DirectionSet> {
        let mut kinds = Vec::new();
        for &handles in self.handles() {
            if let Err(index) = kinds.binary_search(&handles) {
                kinds.insert(index, handles);
            }
        }
        kinds
    }

    pub(crate) fn boxes_with_handles(&self) -> impl Iterator<Item = (Cell, DirectionSet)> {
        self.boxes().iter().copied().zip(self.handles().iter().copied())
    }
}

impl Scene for Layout {
    fn floor(&self) -> &Floor {
        &self.0.floor
    }

    fn box_at(&self, cell: Cell) -> Option<DirectionSet> {
        self.boxes().binary_search(&cell).ok().map(|index| self.handles()[index])
    }
}

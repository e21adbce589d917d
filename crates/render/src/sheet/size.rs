//! The limits on a document, which is built in memory.

use puzzlekit_blocks::{Layout, Step};
use puzzlekit_grid::Cell;

use super::Sheet;
use crate::blocks::Mass;
use crate::card::{Card, Subject};

/// The shapes that a box, a target, a thin wall or a tile counts for.
const SYMBOL: usize = 8;

/// Which limit of a document is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// [`Sheet::MAX_CARDS`].
    #[error("a document takes at most {} boards", Sheet::MAX_CARDS)]
    Cards,
    /// [`Sheet::MAX_SHAPES`].
    #[error(
        "a document takes at most {} shapes: cells of Col and sides of walls, or an eighth as many \
         boxes, targets and tiles",
        Sheet::MAX_SHAPES
    )]
    Shapes,
    /// [`Sheet::MAX_STEPS`].
    #[error("a document takes at most {} steps of solutions", Sheet::MAX_STEPS)]
    Steps,
}

impl Sheet {
    /// The most cards of a document.
    pub const MAX_CARDS: usize = 10_000;
    /// The most shapes of a document. A cell of Col is one, and so is each side between wall and
    /// floor; a box, a target, a thin wall and a tile are eight. Where boxes are drawn as one mass, each other cell is one.
    pub const MAX_SHAPES: usize = 1 << 22;
    /// The most steps of all the solutions of a document.
    pub const MAX_STEPS: usize = 1 << 22;

    /// Checks the number of cards, before they are made.
    ///
    /// # Errors
    /// They are too many for a document.
    pub fn check_count(cards: usize) -> Result<(), TooLarge> {
        if cards > Self::MAX_CARDS { Err(TooLarge::Cards) } else { Ok(()) }
    }

    /// Checks that the sheet is within the limits of a document. Nothing else enforces them, so ask
    /// before drawing boards from a file: a few bytes of run lengths can stand for gigabytes.
    ///
    /// ```
    /// use puzzlekit_render::{Card, Sheet, TooLarge};
    ///
    /// let level = "300003#|#@300000*#|300003#".parse()?;
    /// assert_eq!(Sheet::new([Card::from_level(&level)]).check_size(), Err(TooLarge::Shapes));
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// The first limit that it breaks.
    pub fn check_size(&self) -> Result<(), TooLarge> {
        Self::check_count(self.cards.len())?;
        let total =
            |count: fn(&Card) -> usize| self.cards.iter().map(count).fold(0, usize::saturating_add);
        if total(shapes) > Self::MAX_SHAPES {
            Err(TooLarge::Shapes)
        } else if total(steps) > Self::MAX_STEPS {
            Err(TooLarge::Steps)
        } else {
            Ok(())
        }
    }
}

fn shapes(card: &Card) -> usize {
    match &card.subject {
        Subject::Level(level, _) => {
            let (in_mass, free) = Mass::of(level)
                .map_or((0, 0), |mass| (mass.len(), level.floor().cells().len() - mass.len()));
            layout_shapes(level.layout()) - SYMBOL * in_mass
                + free
                + SYMBOL * (level.targets().len() + card.highlights.len())
        }
        Subject::Layout(layout, labels) => layout_shapes(layout) + SYMBOL * labels.len(),
        Subject::Tiles(board, _) => SYMBOL * board.size().cell_count(),
        Subject::Col(board) => board.shape().cell_count(),
    }
}

fn layout_shapes(layout: &Layout) -> usize {
    let (floor, width) = (layout.floor(), layout.shape().width());
    let is_wall = |number| !floor.contains(Cell::new(number));
    let beside = |cell: Cell| {
        [1, width]
            .into_iter()
            .flat_map(move |step| [cell.get().wrapping_sub(step), cell.get() + step])
    };
    let sides = floor.cells().iter().map(|cell| beside(cell).filter(|&at| is_wall(at)).count());
    sides.sum::<usize>() + SYMBOL * (layout.boxes().len() + floor.thin_walls().count())
}

fn steps(card: &Card) -> usize {
    match &card.subject {
        // A step is written, and played back, with each box that it pulls.
        Subject::Level(_, Some(plan)) => plan
            .steps()
            .iter()
            .map(|step| match step {
                Step::Pull(_, boxes) => *boxes as usize,
                _ => 1,
            })
            .sum(),
        Subject::Tiles(_, Some(moves)) => moves.len(),
        _ => 0,
    }
}

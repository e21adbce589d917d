//! The choices that make one greedy search differ from another.

/// What each feature adds to the estimate of a position. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Weights {
    /// For each push in the best matching of boxes to goals.
    pub matching: u8,
    /// For each box that is not on a goal.
    pub misplaced: u8,
    /// For each unit of the free floor's Euler number: its regions, less the groups of boxes and walls that the
    /// robot could walk round. It falls as boxes stand clear of each other and of the walls.
    pub crowding: u8,
    /// For each region of the free floor.
    pub regions: u8,
    /// For a move that begins over two squares from where the last one ended.
    pub jump: u8,
    /// For each stage that is left of the [plan](super::GreedyOpenList::with_plan), if there is one.
    pub stage: u8,
    /// For each box that the plan cuts off.
    pub out_of_plan: u8,
}

/// Which of the listed moves is played next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The best one; among equals, the newest.
    Newest,
    /// The best one; among equals, the oldest.
    Oldest,
    /// The best one for each count of misplaced boxes and of regions in turn. Every second turn goes to the
    /// lowest counts.
    Cells,
    /// The best few at each depth in turn, as in a beam search, which cannot get stuck on a plateau. Once
    /// the estimate has not fallen for so many layers, a wider sweep starts from the top.
    Sweeps(u16),
}

/// Among which positions a move must be new. It is most novel if it has not been played among them, less so if it has
/// never been played with some other box where that is now, and otherwise not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Novelty {
    /// Novelty does not count.
    Ignored,
    /// Among all.
    Overall,
    /// Among those with as many misplaced boxes, or with a plan as many stages left.
    ByMisplaced,
    /// Among those at the same depth.
    ByDepth,
}

/// The options of a [`GreedyOpenList`](super::GreedyOpenList).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GreedyConfig {
    /// The parts of the estimate.
    pub weights: Weights,
    /// Which move comes next.
    pub order: Order,
    /// What makes a move novel.
    pub novelty: Novelty,
    /// If given, only the boxes within so many squares of a move make it new, and it is still somewhat new if they have
    /// never stood just so. Rooms that do not affect each other then add up their positions, and do not multiply them.
    pub novelty_radius: Option<u8>,
    /// What each step down in novelty adds to the estimate.
    pub staleness: u16,
    /// Whether a move takes a box any distance, or only one square.
    pub uses_macro_moves: bool,
}

impl Default for GreedyConfig {
    /// Novelty comes first, as in best-first width search.
    fn default() -> Self {
        Self {
            weights: Weights {
                matching: 1,
                misplaced: 2,
                crowding: 2,
                regions: 0,
                jump: 0,
                stage: 12,
                out_of_plan: 6,
            },
            order: Order::Newest,
            novelty: Novelty::ByMisplaced,
            novelty_radius: None,
            staleness: 10_000,
            uses_macro_moves: false,
        }
    }
}

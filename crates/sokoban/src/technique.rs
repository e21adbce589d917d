//! The techniques that can be switched off.

use std::fmt;

/// A part of the engine that can be [switched off](crate::Solver::without), to measure what it is
/// worth. None of them changes an optimum or a proof, only how soon it is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// Dropping positions in which a box off its target can never move.
    Freezes,
    /// Treating boxes that are frozen on targets as walls.
    FrozenWalls,
    /// Small searches that prove a closed-off area dead.
    Corrals,
    /// Small searches that prove that some boxes can never get clear of each other.
    Tangles,
    /// Shrinking those proofs to small box sets, and looking for them in other positions.
    LearntSets,
    /// Trying only the pushes into a corral, where one of them has to come first.
    PiCorrals,
    /// Keeping a box moving in a tunnel.
    Tunnels,
    /// Dropping a position that the robot could have walked to from another, where moves count.
    WalkDominance,
    /// Adding to the lower bound what it costs boxes to get out of each other's way.
    Conflicts,
    /// Adding to that what it costs to park boxes until others are on their targets.
    GoalRoom,
    /// Adding to the lower bound on moves the walks back from pushes.
    ReturnTrips,
    /// Taking a position and its mirror images for one, in a symmetric level.
    Symmetries,
    /// Looking for better and better solutions among those that waste few pushes.
    WasteGuided,
    /// Shortening a solution by searching a part of it, with some of its boxes.
    Windows,
    /// Shortening it by searching the positions near its own.
    Vicinities,
    /// Searching backwards from the solved position too.
    Backward,
    /// Filling the targets in an order that a backward search has found to work.
    PackingPlan,
    /// Playing first the moves that improve a feature.
    Advisors,
    /// Greedy searches with cheap nodes, beside the feature-space searches.
    Greedy,
    /// Playing first, in those, the moves that are new to the search.
    Novelty,
    /// Judging that, in some of them, by the boxes near a move alone.
    LocalNovelty,
    /// Looking, in those, for dead corrals and tangles in a sample of the positions.
    Probes,
    /// Aiming greedy searches from the two ends at each other's best positions.
    Retargeting,
}

impl Technique {
    /// Every technique.
    pub const ALL: &[Self] = &[
        Self::Freezes,
        Self::FrozenWalls,
        Self::Corrals,
        Self::Tangles,
        Self::LearntSets,
        Self::PiCorrals,
        Self::Tunnels,
        Self::WalkDominance,
        Self::Conflicts,
        Self::GoalRoom,
        Self::ReturnTrips,
        Self::Symmetries,
        Self::WasteGuided,
        Self::Windows,
        Self::Vicinities,
        Self::Backward,
        Self::PackingPlan,
        Self::Advisors,
        Self::Greedy,
        Self::Novelty,
        Self::LocalNovelty,
        Self::Probes,
        Self::Retargeting,
    ];
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Freezes => "freezes",
            Self::FrozenWalls => "frozen-walls",
            Self::Corrals => "corrals",
            Self::Tangles => "tangles",
            Self::LearntSets => "learnt-sets",
            Self::PiCorrals => "pi-corrals",
            Self::Tunnels => "tunnels",
            Self::WalkDominance => "walk-dominance",
            Self::Conflicts => "conflicts",
            Self::GoalRoom => "goal-room",
            Self::ReturnTrips => "return-trips",
            Self::Symmetries => "symmetries",
            Self::WasteGuided => "waste-guided",
            Self::Windows => "windows",
            Self::Vicinities => "vicinities",
            Self::Backward => "backward",
            Self::PackingPlan => "packing-plan",
            Self::Advisors => "advisors",
            Self::Greedy => "greedy",
            Self::Novelty => "novelty",
            Self::LocalNovelty => "local-novelty",
            Self::Probes => "probes",
            Self::Retargeting => "retargeting",
        })
    }
}

/// The techniques in use; by default, all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Techniques {
    off: u32,
}

impl Techniques {
    #[inline]
    pub(crate) fn has(self, technique: Technique) -> bool {
        self.off >> technique as u32 & 1 == 0
    }

    pub(crate) fn without(self, technique: Technique) -> Self {
        Self { off: self.off | 1 << technique as u32 }
    }
}

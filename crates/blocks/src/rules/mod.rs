//! The rule sets, a module each, and the trait that they share with those of other crates.

mod forced_pull;
mod illegal;
mod limit;
mod mobility;
mod name;
mod pull;
mod pull_pull;
mod push;
mod push_pull;
mod push_push;
pub(crate) mod reverse;
mod rule_set;
mod scene;

use puzzlekit_grid::{Cell, Direction};

pub use illegal::Illegal;
pub use limit::Limit;
pub use mobility::Mobility;
pub use name::UnknownRules;
pub use rule_set::{Effect, MissingPromise, RuleSet, Walking};
pub use scene::Scene;

use crate::Step;

/// The rule sets that have a name. The default is Sokoban.
///
/// ```
/// use puzzlekit_blocks::{Limit, Rules};
///
/// assert_eq!("Pukoban".parse(), Ok(Rules::PUKOBAN));
/// assert_eq!("Pull!-*".parse(), Ok(Rules::ForcedPull(Limit::UNLIMITED)));
/// assert_eq!(Rules::PUKOBAN.to_string(), "push-1-pull-1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// `push-K`: walk, and push a row by one cell.
    Push(Limit),
    /// `pushpush-K`: a pushed row slides on until it is blocked.
    PushPush(Limit),
    /// `pull-K`: walk, and drag boxes at will.
    Pull(Limit),
    /// `forced-pull-K`: every step drags as many boxes as it can.
    ForcedPull(Limit),
    /// `pullpull-K`: a robot that pulls travels on until it is blocked.
    PullPull(Limit),
    /// `push-K-pull-L`: walk, push up to the first limit, and pull up to the second.
    PushPull(Limit, Limit),
}

impl Rules {
    /// `push-1`.
    pub const SOKOBAN: Self = Self::Push(Limit::ONE);
    /// `push-1-pull-1`.
    pub const PUKOBAN: Self = Self::PushPull(Limit::ONE, Limit::ONE);

    pub(crate) fn known_mobility(self) -> Mobility {
        let still = Mobility::new();
        match self {
            Self::Push(limit) => still.with_pushes(limit),
            Self::PushPush(limit) => still.with_pushes(limit).with_slides(),
            Self::Pull(limit) | Self::ForcedPull(limit) => still.with_pulls(limit),
            Self::PullPull(limit) => still.with_pulls(limit).with_slides(),
            Self::PushPull(push, pull) => still.with_pushes(push).with_pulls(pull),
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::SOKOBAN
    }
}

impl RuleSet for Rules {
    #[inline]
    fn effect(&self, scene: &impl Scene, robot: Cell, step: Step) -> Result<Effect, Illegal> {
        match *self {
            Self::Push(limit) => push::effect(limit, scene, robot, step),
            Self::PushPush(limit) => push_push::effect(limit, scene, robot, step),
            Self::Pull(limit) => pull::effect(limit, scene, robot, step),
            Self::ForcedPull(limit) => forced_pull::effect(limit, scene, robot, step),
            Self::PullPull(limit) => pull_pull::effect(limit, scene, robot, step),
            Self::PushPull(push, pull) => push_pull::effect(push, pull, scene, robot, step),
        }
    }

    fn walking(&self) -> Walking {
        if matches!(self, Self::ForcedPull(_)) { Walking::Restricted } else { Walking::Free }
    }

    #[inline]
    fn mobility(&self) -> Option<Mobility> {
        Some(self.known_mobility())
    }

    #[inline]
    fn named(&self) -> Option<Rules> {
        Some(*self)
    }
}

/// The pulls in `direction` that are worth asking `rules` about.
#[inline]
pub(crate) fn pulls_to_try(
    rules: &impl RuleSet,
    scene: &impl Scene,
    robot: Cell,
    direction: Direction,
) -> impl Iterator<Item = Step> {
    let limit = rules.mobility().map_or(Some(Limit::UNLIMITED), Mobility::pull_limit);
    let longest = match limit.map_or(0, Limit::get) {
        short @ (0 | 1) => short,
        long => scene.row(robot, direction.opposite()).take(long as usize).count().max(1) as u32,
    };
    (1..longest + 1).map(move |boxes| Step::Pull(direction, boxes))
}

/// Every legal step of a robot on `robot`, with its effect.
pub(crate) fn legal_steps(
    rules: &impl RuleSet,
    scene: &impl Scene,
    robot: Cell,
) -> impl Iterator<Item = (Step, Effect)> {
    let directions = scene.floor().shape().directions().iter();
    directions
        .flat_map(move |&way| {
            [Step::Walk(way), Step::Push(way)]
                .into_iter()
                .chain(pulls_to_try(rules, scene, robot, way))
        })
        .filter_map(move |step| Some((step, rules.effect(scene, robot, step).ok()?)))
}

//! The gadgets of the hardness proofs, each with its specification.
//!
//! The pulling gadgets behave as those in Ritt, *Motion planning with pull moves*. The push-pull
//! gadgets follow Demaine, Grosof and Lynch, *Push-Pull Block Puzzles are Hard*.

mod chain;
mod crossover;
mod drawn;
mod free;
mod pull;
mod register;
mod set_verify;
mod toggle;

use std::fmt;
use std::str::FromStr;

pub use chain::{Lock, Quantifier, QuantifierChain};
use puzzlekit_blocks::Rules;

use crate::drawing::PULL_1;
use crate::{Automaton, Gadget};
use set_verify::Setting;

macro_rules! designs {
    ($($design:ident, $name:literal, $summary:literal;)*) => {
        /// A gadget of the library. It reads and prints as its name.
        ///
        /// ```
        /// use puzzlekit_gadgets::Design;
        /// use puzzlekit_search::Budget;
        ///
        /// let design: Design = "4-toggle".parse()?;
        /// let gadget = design.gadget("push-3-pull-3".parse()?);
        /// assert_eq!(gadget.check(&design.spec(), &Budget::unlimited())?, None);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Design {
            $(#[doc = $summary] $design,)*
        }

        impl Design {
            /// Every design.
            pub const ALL: &[Self] = &[$(Self::$design),*];

            /// The name.
            pub fn name(self) -> &'static str {
                match self { $(Self::$design => $name,)* }
            }

            /// What it does, in a line.
            pub fn summary(self) -> &'static str {
                match self { $(Self::$design => $summary,)* }
            }
        }
    };
}

designs! {
    OneWay, "one-way", "At first only A>B; then open both ways.";
    Fork, "fork", "A>B or A>C, which then stays open while the other is shut.";
    ThreeWayFork, "three-way-fork", "A fork to B, C or D.";
    Branch, "branch", "A>B shuts C for good; entering at B first opens everything.";
    XorCrossing, "xor-crossing", "A>B or C>D, which cross; the other exit is then shut.";
    Nand, "nand", "A>B or C>D, side by side; the other exit is then shut.";
    SetVerify, "set-verify", "Vi>Vo is open only after Si>So. Flat, with thin walls.";
    SetVerify3d, "set-verify-3d", "A Set-Verify in two layers, with no thin wall.";
    DestructiveCrossover, "destructive-crossover", "a>a' or b>b', which can be undone.";
    InOrderCrossover, "in-order-crossover", "a>a' and then b>b', undone last first.";
    TwoUseCrossover, "two-use-crossover", "a>a' and b>b' in either order, undone last first.";
    UndirectedCrossover, "undirected-crossover", "A crossover that can be entered from any side.";
    TwoToggle, "2-toggle", "Two one-way tunnels; each passage reverses both.";
    FourToggle, "4-toggle", "Four one-way tunnels; each passage reverses all.";
    Lock, "lock", "A 2-toggle with a way from 3a to 4a that is open in state A.";
    Existential, "existential", "A variable that is set from a hallway, with a lock for each value.";
    BinaryCounter, "binary-counter", "Two bits; each passage adds one and leaves by the bit it set.";
    QuantifierChain, "quantifier-chain", "The counter and locks for 'there is a y for all x'.";
    FreeEnd, "free-end", "A dead end, where walls are boxes.";
    FreeCorner, "free-corner", "A bend, where walls are boxes.";
    FreeJunction, "free-junction", "Three corridors that meet, where walls are boxes.";
    FreeOneWay, "free-one-way", "A one-way, where walls are boxes.";
    FreeShuttle, "free-shuttle", "One port is blocked, at first C; leaving by another may block that instead.";
    FreeChoice, "free-choice", "A fork whose B and C must each lead into a one-way.";
}

impl Design {
    /// The strongest robot that the toggles are drawn for.
    pub const MAX_TOGGLE_STRENGTH: u32 = 16;

    /// The weakest rules that it is made for: `pull-1` or `push-1-pull-1`.
    pub fn rules(self) -> Rules {
        use Design::*;
        match self {
            OneWay | Fork | ThreeWayFork | Branch | XorCrossing | Nand => PULL_1,
            _ if self.is_free_piece() => PULL_1,
            _ => Rules::PUKOBAN,
        }
    }

    /// Whether it is made for `rules`. The pulling gadgets are made for `pull-K` and `pullpull-K`, those
    /// with boxes for walls for `pull-1`,
    /// Set-Verify and the crossovers for `push-K-pull-L`, and all that is built of toggles for
    /// `push-K-pull-K` with K up to [`MAX_TOGGLE_STRENGTH`](Self::MAX_TOGGLE_STRENGTH).
    pub fn suits(self, rules: Rules) -> bool {
        use Design::*;
        match (self, rules) {
            _ if self.is_free_piece() => rules == PULL_1,
            (_, Rules::Pull(_) | Rules::PullPull(_)) => self.rules() != Rules::PUKOBAN,
            (
                TwoToggle | FourToggle | Lock | Existential | BinaryCounter | QuantifierChain,
                Rules::PushPull(push, pull),
            ) => push == pull && push.get() <= Self::MAX_TOGGLE_STRENGTH,
            (_, Rules::PushPull(..)) => self.rules() == Rules::PUKOBAN,
            _ => false,
        }
    }

    /// The gadget under `rules`, whether or not it [`suits`](Self::suits) them.
    pub fn gadget(self, rules: Rules) -> Gadget {
        match self {
            Self::OneWay => pull::one_way(rules),
            Self::Fork => pull::fork(rules),
            Self::ThreeWayFork => pull::three_way_fork(&pull::fork(rules)),
            Self::Branch => pull::branch(rules),
            Self::XorCrossing | Self::Nand => {
                pull::exclusion(&pull::one_way(rules), &pull::branch(rules))
            }
            Self::SetVerify => set_verify::flat(rules, Setting::Unset),
            Self::SetVerify3d => set_verify::layered(rules),
            Self::DestructiveCrossover => crossover::SetVerifies::new(rules).destructive(),
            Self::InOrderCrossover => crossover::SetVerifies::new(rules).in_order(),
            Self::TwoUseCrossover => crossover::SetVerifies::new(rules).two_use(),
            Self::UndirectedCrossover => crossover::SetVerifies::new(rules).undirected(),
            Self::TwoToggle => toggle::two(rules),
            Self::FourToggle => toggle::four(rules),
            Self::Lock => toggle::lock(rules),
            Self::Existential => chain::existential(rules),
            Self::BinaryCounter => toggle::binary_counter(rules),
            Self::QuantifierChain => chain::sample(rules),
            Self::FreeEnd => free::under(&free::END, rules),
            Self::FreeCorner => free::under(&free::CORNER, rules),
            Self::FreeJunction => free::under(&free::JUNCTION, rules),
            Self::FreeOneWay => free::under(&free::ONE_WAY, rules),
            Self::FreeShuttle => free::under(&free::SHUTTLE, rules),
            Self::FreeChoice => free::under(&free::CHOICE, rules),
        }
    }

    /// The gadget for `pull-1` with no fixed blocks, if it is one of the pulling gadgets.
    ///
    /// ```
    /// use puzzlekit_gadgets::Design;
    /// use puzzlekit_search::Budget;
    ///
    /// let branch = Design::Branch.gadget_without_walls().expect("it pulls");
    /// assert_eq!(branch.check(&Design::Branch.spec(), &Budget::unlimited())?, None);
    /// # Ok::<(), puzzlekit_gadgets::GadgetError>(())
    /// ```
    pub fn gadget_without_walls(self) -> Option<Gadget> {
        match self {
            Self::OneWay => Some(free::ONE_WAY.clone()),
            Self::Fork => Some(free::fork()),
            Self::ThreeWayFork => Some(pull::three_way_fork(&free::fork())),
            Self::Branch => Some(free::branch()),
            Self::XorCrossing | Self::Nand => {
                Some(pull::exclusion(&free::ONE_WAY, &free::branch()))
            }
            _ => self.is_free_piece().then(|| self.gadget(PULL_1)),
        }
    }

    fn is_free_piece(self) -> bool {
        use Design::*;
        matches!(self, FreeEnd | FreeCorner | FreeJunction | FreeOneWay | FreeShuttle | FreeChoice)
    }

    /// The least that it must do: all of its [specification](Self::spec), unless some of that takes a box dragged through a port.
    pub fn intended(self) -> Automaton {
        match self {
            Self::FreeShuttle => read(include_str!("specs/shuttle-intended.gadget")),
            _ => self.spec(),
        }
    }

    /// What it must do.
    pub fn spec(self) -> Automaton {
        let text = match self {
            Self::OneWay | Self::FreeOneWay => include_str!("specs/one-way.gadget"),
            Self::Fork | Self::FreeChoice => include_str!("specs/fork.gadget"),
            Self::ThreeWayFork => include_str!("specs/three-way-fork.gadget"),
            Self::Branch => include_str!("specs/branch.gadget"),
            Self::XorCrossing | Self::Nand => include_str!("specs/exclusion.gadget"),
            Self::SetVerify | Self::SetVerify3d => include_str!("specs/set-verify.gadget"),
            Self::DestructiveCrossover => include_str!("specs/destructive-crossover.gadget"),
            Self::InOrderCrossover => include_str!("specs/in-order-crossover.gadget"),
            Self::TwoUseCrossover => include_str!("specs/two-use-crossover.gadget"),
            Self::UndirectedCrossover => return crossover::undirected_spec(),
            Self::TwoToggle => include_str!("specs/2-toggle.gadget"),
            Self::FourToggle => include_str!("specs/4-toggle.gadget"),
            Self::Lock => include_str!("specs/lock.gadget"),
            Self::Existential => include_str!("specs/existential.gadget"),
            Self::BinaryCounter => include_str!("specs/binary-counter.gadget"),
            Self::QuantifierChain => include_str!("specs/quantifier-chain.gadget"),
            Self::FreeEnd => include_str!("specs/end.gadget"),
            Self::FreeCorner => include_str!("specs/corner.gadget"),
            Self::FreeJunction => include_str!("specs/junction.gadget"),
            Self::FreeShuttle => include_str!("specs/shuttle.gadget"),
        };
        read(text)
    }

    /// The ports in their order around the gadget, if it is a network that lies in the plane.
    /// Only this order tells an XOR crossing from a NAND.
    pub fn ports_around(self) -> Option<&'static [&'static str]> {
        match self {
            Self::ThreeWayFork => Some(&["A", "B", "C", "D"]),
            Self::XorCrossing => Some(&["A", "C", "B", "D"]),
            Self::Nand => Some(&["A", "B", "C", "D"]),
            Self::DestructiveCrossover
            | Self::InOrderCrossover
            | Self::TwoUseCrossover
            | Self::UndirectedCrossover => Some(&["a", "b", "a'", "b'"]),
            _ => None,
        }
    }
}

fn read(spec: &str) -> Automaton {
    spec.parse().expect("the tests read every specification of the library")
}

impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// No [`Design`] has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the library has no gadget named {0:?}; it has {names}",
    names = Vec::from_iter(Design::ALL.iter().map(|design| design.name())).join(", ")
)]
pub struct UnknownDesign(String);

/// Case, spaces and dashes do not matter.
impl FromStr for Design {
    type Err = UnknownDesign;

    fn from_str(name: &str) -> Result<Self, UnknownDesign> {
        let key = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        let wanted = match key(name).as_str() {
            "setverify2d" => key(Self::SetVerify.name()),
            "xor" => key(Self::XorCrossing.name()),
            other => other.to_owned(),
        };
        let found = Self::ALL.iter().find(|design| key(design.name()) == wanted);
        found.copied().ok_or_else(|| UnknownDesign(name.to_owned()))
    }
}

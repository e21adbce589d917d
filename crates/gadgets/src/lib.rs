//! Gadgets for hardness proofs of block puzzles: derive what a layout does, and check it.
//!
//! A gadget has ports. A [`Visit`] puts the robot on one port and takes it off at one, and two
//! gadgets are equal when they allow the same sequences of visits.
//!
//! | To | Use |
//! |---|---|
//! | Read a layout with ports | [`Drawing`] |
//! | Derive its states and visits | [`Gadget::automaton`] |
//! | Compare it with a specification | [`Gadget::check`], [`Automaton::from_bytes`] |
//! | Join gadgets into a larger one | [`Network`] |
//! | Search a network | [`NetworkSpace`] |
//! | Cut a level into gadgets and corridors | [`Dissection`] |
//! | Take a gadget that is already checked | [`Design`] |
//!
//! ```
//! use puzzlekit_gadgets::{Design, Drawing, Gadget};
//! use puzzlekit_search::Budget;
//!
//! let text = "######\n#  ###\n##$  #\n#    #\n######\nRules: pull-1\nPorts: A 1,3; B 1,1";
//! let gadget = Gadget::from(text.parse::<Drawing>()?);
//! let budget = Budget::unlimited();
//! assert_eq!(gadget.automaton(&budget)?.states().len(), 2);
//! assert!(gadget.check(&Design::OneWay.spec(), &budget)?.is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod automaton;
mod check;
mod dissection;
mod drawing;
mod error;
mod gadget;
mod interior;
mod library;
mod links;
mod network;
mod search;
mod spec;
mod visit;

pub use automaton::{Automaton, Difference, Side, State, Transition};
pub use check::Counterexample;
pub use dissection::{Claims, Dissection};
pub use drawing::{Drawing, Walls};
pub use error::{Escape, Fault, GadgetError};
pub use gadget::{Gadget, GadgetId, Network};
pub use library::{Design, Lock, Quantifier, QuantifierChain, UnknownDesign};
pub use network::{Junction, NetworkAction, NetworkSpace, NetworkState, Part, Passage};
pub use puzzlekit_grid::text::Place;
pub use spec::{ReadError, ReadErrorKind};
pub use visit::{Port, Visit};

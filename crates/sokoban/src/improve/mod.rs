//! Small searches for a shorter solution near a known one. [`Solver::improve`](crate::Solver::improve) uses them all.
//!
//! | Part | Is | Searches |
//! |---|---|---|
//! | [`Window`], with [`WindowBound`] | A `Domain`, and its `Evaluator` | A part of the solution, in which some boxes may go anywhere, or keep their ways and change their order |
//! | [`Vicinity`] | An `ActionPruner` | The positions that differ from the solution's in a few boxes |
//!
//! ```
//! use puzzlekit_blocks::Metric;
//! use puzzlekit_search::{Budget, LazyAStar, Search};
//! use puzzlekit_sokoban::Knowledge;
//! use puzzlekit_sokoban::improve::{PushSequence, Window, WindowBound};
//!
//! let knowledge = Knowledge::<1>::new(&"#######\n#     #\n#@$.  #\n#     #\n#######".parse()?)?;
//! let detour = PushSequence::new(&knowledge, &"RRurrdL".parse()?).unwrap();
//! let window = Window::new(&detour, 0..3, knowledge.start().boxes(), Metric::Moves).unwrap();
//! let found = LazyAStar::new(&window, WindowBound::default()).solve(&window.start(), &Budget::unlimited()).into_solution()?;
//! assert_eq!(window.spliced(&found.actions).unwrap().cost(Metric::Moves).get(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod sequence;
mod vicinity;
mod window;
mod window_bound;

pub use sequence::PushSequence;
pub use vicinity::Vicinity;
pub use window::{Window, WindowAction, WindowState};
pub use window_bound::WindowBound;

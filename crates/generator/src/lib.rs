//! Block-puzzle levels with proved optimal solutions.
//!
//! ```
//! use puzzlekit_generator::Settings;
//! use puzzlekit_search::Budget;
//!
//! let generator = Settings::new("6x6".parse()?, 3).build()?;
//! for index in 1..=3 {
//!     let board = generator.generate("friday club", index, &Budget::unlimited())?;
//!     println!("{}needs {} pushes: {}", board.level(), board.pushes(), board.solution());
//!     assert!(board.level().verify(board.solution()).is_ok());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A room's boxes are put on its targets and moved backwards, breadth first, and a position that
//! is reached last becomes the start. The room that gives most pushes is kept. A separate forward
//! search from the printed level proves the count again and writes the solution, which is then
//! replayed under the rules. Beyond 10x10 or six boxes, a beam goes farther back, and gives a bound where it
//! does not prove the optimum.
//!
//! A board depends only on its [`Settings`], seed and number, on every platform and in every
//! release. A [`Batch`] makes many, and with [`Distinct`] drops repeats. [`Generator::ramp`] makes each harder than the last.

mod backward;
mod batch;
mod distances;
mod distinct;
mod error;
mod fixed_point;
mod floor_size;
mod generated;
mod generator;
mod hill_climbing;
mod moves;
mod origin;
mod proof;
mod quota;
mod ramp;
mod rectangle;
mod room;
mod settings;
mod settings_error;

pub use batch::{Batch, GaveUp};
pub use distinct::Distinct;
pub use error::GenerateError;
pub use floor_size::FloorSize;
pub use generated::Generated;
pub use generator::Generator;
pub use origin::Method;
pub use settings::{Figure, Settings, Style};
pub use settings_error::SettingsError;

//! Level files: XSB, SOK and SLC.
//!
//! Reading goes from bytes to lines (`line`), to boards and the text between them
//! (`row`, `sections`), to entries with their titles, notes and saved games (`moves`, `titles`,
//! `text_reader`). An entry is loose; `drawing` and `keys` make it a level, or say what is wrong.

mod collection;
mod drawing;
mod entry;
mod error;
mod extent;
mod interpret;
mod keys;
mod line;
mod moves;
mod picture;
mod ration;
mod row;
mod saved_game;
mod sections;
mod slc_reader;
mod slc_writer;
mod solutions;
mod text_reader;
mod text_writer;
mod titles;

pub use collection::{Collection, Format, Loss, UnknownFormat, Written};
pub use entry::Entry;
pub use error::{ReadError, ReadErrorKind};
pub use interpret::ReadOptions;
pub use saved_game::{SavedGame, SavedGameError};
pub use solutions::SavedSolution;

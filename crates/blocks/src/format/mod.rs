//! Level files: XSB, SOK, SLC and JSON lines.
//!
//! Reading goes from text to lines (`source`), to boards and the text between them (`row`,
//! `sections`), to entries with their titles, notes and saved games (`moves`, `convention`,
//! `assemble`). Rows in another program's symbols are translated first (`legend_rows`, `json_arrays`). An entry is loose; `interpret` makes it a level, or says what is wrong.

mod alphabet;
mod assemble;
mod collection;
mod convention;
mod drawing;
mod entry;
mod error;
mod extent;
mod interpret;
mod json_arrays;
mod json_reader;
mod json_writer;
mod keys;
mod legend_rows;
mod line;
mod merge;
mod moves;
mod notes;
mod picture;
mod reader;
mod row;
mod saved_game;
mod sections;
mod single;
mod slc_instruction;
mod slc_reader;
mod slc_writer;
mod solutions;
mod source;
mod text_reader;
mod text_writer;
mod written;

pub use collection::Collection;
pub use entry::Entry;
pub use error::{ReadError, ReadErrorKind};
pub use interpret::ReadOptions;
pub use json_reader::ParseOptions;
pub use merge::DifferentLevels;
pub use saved_game::{SavedGame, SavedGameError};
pub use solutions::SavedSolution;
pub use written::{Format, Loss, UnknownFormat, Written};

//! Puzzle boards as text, SVG, HTML and PDF.
//!
//! | To | Use |
//! |---|---|
//! | Draw one board as SVG | [`Picture`] |
//! | Give a board a caption and a solution | [`Card`] |
//! | Mark dead cells, a hint and the like on a level | [`Highlight`] |
//! | Make cards of a file of any kind | [`Boards`] |
//! | Print boards and solutions, as PDF or HTML | [`Sheet`] |
//! | Play solutions back in a browser | [`Sheet::to_playback_html`] |
//! | Show a board, or step through its solution, in a terminal | [`Card::to_text`], [`Stepper`] |
//!
//! ```
//! use puzzlekit_render::{Card, Sheet};
//!
//! let level = "######\n#@$ .#\n######".parse()?;
//! let card = Card::from_solved_level(&level, &"RR".parse()?)?.with_title("<First>");
//! assert!(card.to_picture().to_svg().contains("&lt;First&gt;"));
//! let pdf: Vec<u8> = Sheet::new([card]).to_pdf();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Titles stay text in every format, and no output loads anything from elsewhere.

mod blocks;
mod card;
mod col;
mod drawing;
mod file;
mod font;
mod html;
mod legend;
mod markup;
mod pdf;
mod playback;
mod sheet;
mod svg;
mod terminal;
mod tiles;

pub use blocks::Highlight;
pub use card::Card;
pub use drawing::Picture;
pub use file::{Boards, Entry, Kind, ReadError, ReadErrorKind, ReadOptions};
pub use legend::{describe_hint, describe_rules};
pub use sheet::{Paper, Sheet, TooLarge};
pub use terminal::{Colors, Stepper, Viewport};

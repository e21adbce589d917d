//! What the readers of boards share: decoding, lines, JSON lines, directions in words, and places for error messages.
//!
//! ```
//! use puzzlekit_grid::text;
//!
//! let file = text::decode(b"caf\xe9\r\nau lait");
//! let words = text::lines(&file).flat_map(|line| line.split(text::is_blank));
//! let last = words.last().unwrap();
//! assert_eq!((last.as_str(), last.place().to_string().as_str()), ("lait", "line 2, column 4"));
//! ```

mod decode;
mod directions;
mod json;
mod place;
mod span;

pub use decode::{Encoding, UnknownEncoding, decode};
pub use directions::{bare_answer, leading_direction};
pub use json::{JsonError, JsonField, JsonRecord, json_lists, json_records};
pub use place::Place;
pub use span::{Span, is_blank, lines};

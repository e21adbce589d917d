//! With the feature `serde`, values are stored as the text that they print, and checked when read.

use serde_plain::{derive_deserialize_from_fromstr, derive_serialize_from_display};

use crate::{Board, Size};

derive_serialize_from_display!(Board);
derive_deserialize_from_fromstr!(Board, "a sliding-tile board");
derive_serialize_from_display!(Size);
derive_deserialize_from_fromstr!(Size, "a size such as 4x4");

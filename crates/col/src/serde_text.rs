//! With the feature `serde`, values are stored as the text that they print, and checked when read.

use serde_plain::{derive_deserialize_from_fromstr, derive_serialize_from_display};

use crate::{Board, Outcome, Player, Value};

derive_serialize_from_display!(Board);
derive_deserialize_from_fromstr!(Board, "a Col board");
derive_serialize_from_display!(Outcome);
derive_deserialize_from_fromstr!(Outcome, "an outcome of Col");
derive_serialize_from_display!(Player);
derive_deserialize_from_fromstr!(Player, "blue or red");
derive_serialize_from_display!(Value);
derive_deserialize_from_fromstr!(Value, "a value such as 1/2");

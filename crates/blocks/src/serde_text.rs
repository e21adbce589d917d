//! With the feature `serde`, values are stored as the text that they print, and checked when read.

use serde_plain::{derive_deserialize_from_fromstr, derive_serialize_from_display};

use crate::{Level, Metric, Plan, Rules};

derive_serialize_from_display!(Level);
derive_deserialize_from_fromstr!(Level, "a level");
derive_serialize_from_display!(Metric);
derive_deserialize_from_fromstr!(Metric, "the name of a metric");
derive_serialize_from_display!(Plan);
derive_deserialize_from_fromstr!(Plan, "a solution such as luRR");
derive_serialize_from_display!(Rules);
derive_deserialize_from_fromstr!(Rules, "the name of a rule set");

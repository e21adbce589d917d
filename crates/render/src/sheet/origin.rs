//! The line that says how a sheet's boards were generated.

use std::borrow::Cow;

use puzzlekit_search::Seed;

/// `note`, and if it is such a line, with its seed in a form that the typeface has.
pub(super) fn with_typable_seed(note: &str) -> Cow<'_, str> {
    match note.strip_prefix("Seed \"").and_then(|rest| rest.rsplit_once("\", floor ")) {
        Some((seed, rest)) => {
            format!("Seed \"{}\", floor {rest}", Seed::new(seed).for_paper()).into()
        }
        None => note.into(),
    }
}

//! One level of a typed or opened collection.

use puzzlekit::blocks::{Collection, Entry};
use puzzlekit::render::Picture;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::board;
use crate::fault::Fault;

#[derive(Deserialize)]
pub(crate) struct Pick {
    text: String,
    /// From 0. Beyond the end, the last is taken.
    index: usize,
}

impl Pick {
    /// The names of all the levels, and the one that is picked or its fault.
    pub(crate) fn run(self) -> Result<Value, Fault> {
        let collection: Collection = self.text.parse().map_err(Fault::at_its_place)?;
        let entries = collection.entries();
        let index = self.index.min(entries.len().saturating_sub(1));
        let mut answer = entries
            .get(index)
            .map(picked)
            .ok_or(Fault::new("there is no level"))?
            .unwrap_or_else(|fault| fault.to_json());
        let name = |(number, entry): (usize, &Entry)| {
            entry.title().map_or(format!("Level {number}"), |title| format!("{number}. {title}"))
        };
        answer["names"] = (1..).zip(entries).map(name).collect();
        answer["index"] = index.into();
        Ok(answer)
    }
}

fn picked(entry: &Entry) -> Result<Value, Fault> {
    let level = board::small(entry.level().map_err(Fault::at_its_place)?)?;
    Ok(json!({
        "title": entry.title().unwrap_or("Your board"),
        "board": level.to_string(),
        "svg": Picture::from_level(&level).with_title("The board").to_svg(),
    }))
}

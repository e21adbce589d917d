//! Reading a text in whichever of XSB, SOK and SLC it is.

use super::entry::{Contents, Entry};
use super::error::{ReadError, ReadErrorKind};
use super::{slc_reader, text_reader};
use crate::expansion::ExpansionBudget;
use crate::{Legend, Level, Place, Plan};

pub(super) fn read(text: &str, legend: Option<&Legend>) -> Result<Contents, ReadError> {
    if text.trim_end_matches('\0').contains('\0') {
        return Err(ReadError::new(ReadErrorKind::NotText, Place::START));
    }
    if let Some(start) = slc_reader::find_root(text).filter(|_| legend.is_none()) {
        return checked(slc_reader::read(text, start)?);
    }
    checked(text_reader::read(text, legend)).map_err(|no_level| {
        let in_legend = legend.map(|legend| ReadErrorKind::NoLevelInLegend(legend.to_string()));
        needed_legend(text)
            .or(in_legend.map(|kind| ReadError::new(kind, Place::START)))
            .unwrap_or(no_level)
    })
}

/// The refusal that names a preset, if `text` has a valid level in one.
fn needed_legend(text: &str) -> Option<ReadError> {
    Legend::PRESETS.iter().find_map(|preset| {
        let entries = text_reader::read(text, Some(preset)).entries;
        let valid = entries.iter().find(|entry| entry.drawing.is_level())?;
        Some(ReadError::new(ReadErrorKind::NeedsLegend(preset.name()?), valid.place()))
    })
}

/// Makes sure that there is a level, and holds the file to its limit of expansion.
pub(super) fn checked(mut contents: Contents) -> Result<Contents, ReadError> {
    if contents.entries.is_empty() {
        return Err(ReadError::new(ReadErrorKind::NoLevel, Place::START));
    }
    let mut budget = ExpansionBudget::default();
    for Entry { drawing, games, .. } in &mut contents.entries {
        drawing.expansion = budget.charge(drawing.size().cells, Level::MAX_CELLS, drawing.bytes());
        for game in games {
            game.expansion = budget.charge(game.most_steps(), Plan::MAX_STEPS, game.bytes());
        }
    }
    Ok(contents)
}

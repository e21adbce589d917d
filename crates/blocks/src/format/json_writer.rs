//! The writer for JSON lines.

use serde_json::Value;

use super::alphabet::FLOOR;
use super::entry::Entry;
use super::error::{ReadError, ReadErrorKind};
use super::keys::{self, Key, has_key};
use super::saved_game::SavedGame;
use crate::legend::Arrangement;
use crate::{Legend, Level, Rules};

pub(super) fn line(entry: &Entry, legend: Option<&Legend>) -> Result<String, ReadError> {
    let (keys, notes): (Vec<&str>, Vec<&str>) =
        entry.notes().partition(|note| has_key(note, Key::defines_puzzle));
    let (board, rules) = match legend {
        Some(legend) => {
            let level = entry.level()?;
            if !keys::lines_of(level.layout(), Some(&level.clone().with_rules(Rules::SOKOBAN)))
                .is_empty()
                || level.shape().layers() > 1
            {
                return Err(ReadError::new(ReadErrorKind::BeyondLegend, entry.place()));
            }
            (drawn(&level, legend), Some(level.rules()).filter(|&rules| rules != Rules::SOKOBAN))
        }
        None => {
            let layers = Vec::from_iter(entry.drawing.rows().iter().map(|rows| rows.join("\n")));
            let lines =
                [layers.join("\nLayer:\n")].into_iter().chain(keys.into_iter().map(String::from));
            (lines.map(|line| line + "\n").collect::<String>().into(), None)
        }
    };
    let mut games = Vec::from_iter(entry.saved_games());
    let solution =
        games.iter().position(|game| game.is_solution()).map(|first| games.remove(first));
    let list = |items: Vec<Value>| (!items.is_empty()).then(|| items.into());
    let fields: [(&str, Option<Value>); 6] = [
        ("title", entry.title().map(Value::from)),
        ("level", Some(board)),
        ("rules", rules.map(|rules| rules.to_string().into())),
        ("solution", solution.map(|game| game.text().into())),
        ("notes", list(notes.into_iter().map(Value::from).collect())),
        ("saved_games", list(games.into_iter().map(SavedGame::text).map(Value::from).collect())),
    ];
    let fields =
        fields.into_iter().filter_map(|(name, value)| Some(format!("\"{name}\":{}", value?)));
    Ok(format!("{{{}}}\n", Vec::from_iter(fields).join(",")))
}

/// A full rectangle, as environments need: what is only decoration outside the walls becomes wall.
fn tiles(level: &Level) -> Vec<u8> {
    level.plain_codes().into_iter().map(|code| b"# .*$@+"[code as usize]).collect()
}

fn drawn(level: &Level, legend: &Legend) -> Value {
    let number = |tile: u8| Value::from(legend.symbol(tile).parse::<u32>().ok());
    let planes = |tile: u8| match tile {
        b'*' => [b'$', b'.'],
        b'+' => [b'@', b'.'],
        b'$' | b'@' => [tile, FLOOR],
        _ => [FLOOR, tile],
    };
    let tiles = tiles(level);
    let rows = tiles.chunks(level.shape().width() as usize).map(|row| row.iter().copied());
    match legend.arrangement() {
        Arrangement::Text(gap) => {
            let rows =
                rows.map(|row| Vec::from_iter(row.map(|tile| legend.symbol(tile))).join(gap));
            Vec::from_iter(rows).join("\n").into()
        }
        Arrangement::Numbers => rows.map(|row| row.map(number).collect::<Value>()).collect(),
        Arrangement::Planes => rows
            .map(|row| {
                row.map(|tile| Value::from_iter(planes(tile).map(number))).collect::<Value>()
            })
            .collect(),
    }
}

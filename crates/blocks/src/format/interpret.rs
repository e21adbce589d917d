//! From an entry to a level, with every fault traced to its place in the file.

use std::collections::HashMap;

use puzzlekit_grid::{Cell, DirectionSet, Point};

use super::entry::Entry;
use super::error::{ReadError, ReadErrorKind as Kind};
use super::keys::{self, Key};
use super::line::Line;
use super::picture::Picture;
use crate::{Layout, Level, LevelBuilder, LevelError, LevelErrorKind, Rules};

const OTHER_GAMES: [&str; 4] = ["Hexoban", "Trioban", "Octoban", "Multiban"];

/// How an [`Entry`] becomes a [`Level`].
///
/// ```
/// use puzzlekit_blocks::{Collection, ReadOptions};
///
/// let collection: Collection = "#######\n#@$.#$#\n#######".parse()?;
/// let entry = &collection.entries()[0];
/// assert!(entry.level().is_err());
/// assert!(entry.level_with(ReadOptions::new().without_unreachable()).is_ok());
/// # Ok::<(), puzzlekit_blocks::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct ReadOptions {
    rules: Option<Rules>,
    ignore_unreachable: bool,
}

impl ReadOptions {
    /// The level as it is written.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses `rules`, and does not look at the `Rules:` line.
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// The rules that are used instead of those of the `Rules:` line, if any.
    pub fn rules(self) -> Option<Rules> {
        self.rules
    }

    /// Drops the boxes and targets that the robot could never reach.
    pub fn without_unreachable(self) -> Self {
        Self { ignore_unreachable: true, ..self }
    }
}

/// A value, or one of the `;`-separated items of a value, in its line.
#[derive(Clone, Copy)]
struct Item<'a> {
    line: &'a Line,
    text: &'a str,
}

impl Item<'_> {
    fn fault(self, kind: impl Into<Kind>) -> ReadError {
        ReadError::new(kind, self.line.place_of(self.text))
    }

    /// Blames the item for a fault that it has caused in `builder`.
    fn check(self, builder: &LevelBuilder) -> Result<(), ReadError> {
        builder.fault().map_or(Ok(()), |fault| Err(self.fault(fault.kind.clone())))
    }

    fn cell_and_directions(
        self,
        expected: &'static str,
    ) -> Result<(Point, DirectionSet), ReadError> {
        let read =
            keys::point(self.text).and_then(|(at, rest)| Some((at, keys::directions(rest)?)));
        read.ok_or_else(|| self.fault(Kind::Expected(expected)))
    }
}

impl Entry {
    /// The level.
    ///
    /// # Errors
    /// What is wrong with it, with the line and column.
    pub fn level(&self) -> Result<Level, ReadError> {
        self.level_with(ReadOptions::new())
    }

    /// The level, read with `options`.
    ///
    /// # Errors
    /// What is wrong with it, with the line and column.
    pub fn level_with(&self, options: ReadOptions) -> Result<Level, ReadError> {
        self.build_level(options).map_err(|error| self.drawing.needed_legend().unwrap_or(error))
    }

    fn build_level(&self, options: ReadOptions) -> Result<Level, ReadError> {
        let (picture, mut builder) = self.draft()?;
        builder.rules(options.rules.map_or_else(|| self.rules(), Ok)?);
        if options.ignore_unreachable {
            builder.drop_unreachable();
        }
        let exit = self.only(Key::Exit, "the exit", |text| match keys::point(text) {
            Some((point, "")) => Ok(point),
            _ => Err(Kind::Expected("one cell, as in Exit: 5,1")),
        })?;
        if let Some((item, point)) = exit {
            item.check(builder.exit(point))?;
        }
        builder.build().map_err(|error| match (&error.kind, exit) {
            (LevelErrorKind::NotFloor(_), Some((item, _))) => item.fault(error.kind),
            (LevelErrorKind::NotClosed, _) if picture.is_chequered() => {
                ReadError::new(Kind::Unsupported("Hexoban"), self.place())
            }
            _ => self.locate(error),
        })
    }

    /// Whether this is a gadget, which has [`ports`](Self::ports) instead of a robot and a goal.
    pub fn is_gadget(&self) -> bool {
        self.note("Ports").is_some()
    }

    /// Checks that this is a valid level, or a valid gadget.
    ///
    /// # Errors
    /// What is wrong with it, with the line and column.
    pub fn validate(&self) -> Result<(), ReadError> {
        if self.is_gadget() {
            self.ports().and(self.rules()).map(drop)
        } else {
            self.level().map(drop)
        }
    }

    /// The floor and the boxes alone, as for a gadget.
    ///
    /// # Errors
    /// What is wrong with them, with the line and column.
    pub fn layout(&self) -> Result<Layout, ReadError> {
        self.draft()?.1.build_layout().map_err(|error| self.locate(error))
    }

    /// The rules that the entry names; Sokoban if it names none.
    ///
    /// # Errors
    /// An unknown name, or two different ones.
    pub fn rules(&self) -> Result<Rules, ReadError> {
        let rules =
            self.only(Key::Rules, "the rule set", |name| name.parse().map_err(Kind::UnknownRules));
        Ok(rules?.map(|(_, rules)| rules).unwrap_or_default())
    }

    /// The named cells of the `Ports:` line, in order.
    ///
    /// ```
    /// use puzzlekit_blocks::Collection;
    ///
    /// let collection: Collection = "#####\n# $ #\n#####\nPorts: A 1,1; B 3,1".parse()?;
    /// let ports = collection.entries()[0].ports()?;
    /// assert_eq!((ports[1].0, ports[1].1.get()), ("B", 8));
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// A faulty layout, a port that is not on floor, or a name that is used twice.
    pub fn ports(&self) -> Result<Vec<(&str, Cell)>, ReadError> {
        let layout = self.layout()?;
        let (mut ports, mut cells) = (Vec::new(), HashMap::new());
        for item in self.items(Key::Ports) {
            let (name, rest) = item.text.split_once(char::is_whitespace).unwrap_or_default();
            let Some((point, "")) = keys::point(rest) else {
                return Err(
                    item.fault(Kind::Expected("a name and a cell, as in Ports: A 1,3; B 1,1"))
                );
            };
            let shape = layout.shape();
            let cell = shape
                .cell(point)
                .ok_or_else(|| item.fault(LevelErrorKind::OutsideBoard(point, shape)))?;
            match cells.insert(name, cell) {
                _ if !layout.floor().contains(cell) => {
                    return Err(item.fault(LevelErrorKind::NotFloor(point)));
                }
                Some(other) if other != cell => {
                    return Err(item.fault(Kind::Contradiction("a port")));
                }
                Some(_) => {}
                None => ports.push((name, cell)),
            }
        }
        Ok(ports)
    }

    /// Adds to `error` the place where its cell is drawn, or else where the board starts.
    fn locate(&self, error: LevelError) -> ReadError {
        let place = error.point.and_then(|point| self.drawing.place_of(point));
        ReadError::new(error.kind, place.unwrap_or(self.place()))
    }

    /// The picture, and a builder with all that a layout needs.
    fn draft(&self) -> Result<(Picture, LevelBuilder), ReadError> {
        for item in self.values(Key::Game) {
            if let Some(game) = OTHER_GAMES.iter().find(|game| game.eq_ignore_ascii_case(item.text))
            {
                return Err(item.fault(Kind::Unsupported(game)));
            }
        }
        let picture = self.drawing.picture()?;
        let mut builder = picture.builder();
        if let Some(fault) = builder.fault() {
            return Err(self.locate(fault.clone()));
        }
        for item in self.items(Key::ThinWalls) {
            let (point, sides) =
                item.cell_and_directions("a cell and a side, as in Thin-Walls: 1,1 r; 4,1 d")?;
            sides.iter().try_for_each(|side| item.check(builder.thin_wall(point, side)))?;
        }
        let mut lists = HashMap::new();
        for item in self.items(Key::Handles) {
            let (point, list) =
                item.cell_and_directions("a cell and directions, as in Handles: 3,1 lr; 3,2 none")?;
            if lists.insert(point, list).is_some_and(|other| other != list) {
                return Err(item.fault(Kind::Contradiction("a box's list of handles")));
            }
            item.check(builder.handles(point, list))?;
        }
        Ok((picture, builder))
    }

    /// The value of a key that may be repeated but not changed.
    fn only<T: PartialEq>(
        &self,
        key: Key,
        what: &'static str,
        read: impl Fn(&str) -> Result<T, Kind>,
    ) -> Result<Option<(Item<'_>, T)>, ReadError> {
        let mut found: Option<(Item<'_>, T)> = None;
        for item in self.values(key) {
            let value = read(item.text).map_err(|kind| item.fault(kind))?;
            if found.is_some_and(|(_, earlier)| earlier != value) {
                return Err(item.fault(Kind::Contradiction(what)));
            }
            found = Some((item, value));
        }
        Ok(found)
    }

    fn values(&self, key: Key) -> impl Iterator<Item = Item<'_>> {
        self.notes
            .iter()
            .filter_map(move |line| Some(Item { line, text: key.value(line.markup())? }))
    }

    fn items(&self, key: Key) -> impl Iterator<Item = Item<'_>> {
        self.values(key).flat_map(|Item { line, text }| {
            let items = text.split(';').map(str::trim).filter(|text| !text.is_empty());
            items.map(move |text| Item { line, text })
        })
    }
}

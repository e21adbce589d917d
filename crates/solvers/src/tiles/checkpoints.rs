//! The points that long searches have reached, and their text form.
//!
//! The first line is `puzzlekit tile checkpoints 1`. Each further line has, between tabs: the goal,
//! the board, the heuristic and the pruning that were asked for, and the metric unless it is
//! `single-tile`; the heuristic in use; the strings that its automaton learnt from; the search's own
//! checkpoint in hexadecimal; and the XXH3-64 of all that.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, Mutex, MutexGuard};

use puzzlekit_search::Checkpoint;
use puzzlekit_tiles::Board;
use xxhash_rust::xxh3::xxh3_64;

use super::schedule::{Stage, stages};
use super::{Metric, Pruning, TileHeuristic};

const HEADER: &str = "puzzlekit tile checkpoints ";
const VERSION: &str = "1";

/// Where IDA* has got to on each of some boards. Clones share it, so one thread can save it as text
/// while others search. A board that was solved is solved again at once.
///
/// ```
/// use puzzlekit_search::Budget;
/// use puzzlekit_solvers::tiles::{TileCheckpoints, TileSolver};
///
/// let (board, solver) = ("867/254/301".parse()?, TileSolver::new(&"123/456/780".parse()?));
/// let checkpoints = TileCheckpoints::new();
/// let _ = solver.clone().with_checkpoints(checkpoints.clone()).solve(&board, &Budget::unlimited().with_nodes(500))?;
/// let saved = checkpoints.to_string();
///
/// let resumed = solver.with_checkpoints(saved.parse()?).solve(&board, &Budget::unlimited())?;
/// assert_eq!(resumed.solution().unwrap().actions.len(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct TileCheckpoints(Arc<Mutex<BTreeMap<CheckpointKey, (Stage, Checkpoint)>>>);

/// What was asked: the first four or five fields of a line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CheckpointKey(String);

impl CheckpointKey {
    pub(super) fn new(
        goal: &Board,
        metric: Metric,
        board: &Board,
        heuristic: &TileHeuristic,
        pruning: Pruning,
    ) -> Self {
        let pruning = match pruning {
            Pruning::Automaton => "automaton",
            Pruning::Parent => "parent",
        };
        let metric =
            if metric == Metric::SingleTile { String::new() } else { format!("\t{metric}") };
        Self(format!("{goal}\t{board}\t{heuristic}\t{pruning}{metric}"))
    }

    /// How many heuristics the search had left behind when it came to that of `stage`.
    fn index_of(&self, stage: &Stage) -> Option<usize> {
        let mut fields = self.0.split('\t');
        let (goal, heuristic) = (fields.next()?.parse::<Board>().ok()?, fields.nth(1)?);
        let metric = match fields.nth(1) {
            None => Metric::SingleTile,
            Some(name) => [Metric::Heavy, Metric::MultiTile]
                .into_iter()
                .find(|metric| metric.to_string() == name)?,
        };
        let schedule = stages(&heuristic.parse().ok()?, Pruning::Automaton, metric, goal.size());
        schedule.iter().position(|known| known.heuristic == stage.heuristic)
    }

    fn is_further(&self, new: &(Stage, Checkpoint), old: &(Stage, Checkpoint)) -> bool {
        // A stronger heuristic starts again from its own estimate, so the bounds say nothing then.
        if new.0.heuristic != old.0.heuristic {
            return self.index_of(&new.0) > self.index_of(&old.0);
        }
        (new.1.bound(), new.1.expanded()) > (old.1.bound(), old.1.expanded())
    }
}

/// Why a text is not [`TileCheckpoints`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// It is something else.
    #[error("not a puzzlekit checkpoint file")]
    Foreign,
    /// It is in the format of a later release.
    #[error("a checkpoint file of format version {0}, which this release cannot read")]
    Version(String),
    /// This line, counting from 1, has changed since it was written.
    #[error("line {0} of the checkpoint file is damaged")]
    Damaged(usize),
}

impl TileCheckpoints {
    /// No checkpoints yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in the checkpoints of `other`, such as those of another shard. Where both have one for
    /// the same search, that which has got further stays.
    ///
    /// ```
    /// use puzzlekit_search::Budget;
    /// use puzzlekit_solvers::tiles::{TileCheckpoints, TileSolver};
    ///
    /// let (board, solver) = ("867/254/301".parse()?, TileSolver::new(&"123/456/780".parse()?));
    /// let [early, late] = [100, 1000].map(|nodes| {
    ///     let (checkpoints, budget) = (TileCheckpoints::new(), Budget::unlimited().with_nodes(nodes));
    ///     let _ = solver.clone().with_checkpoints(checkpoints.clone()).solve(&board, &budget);
    ///     checkpoints
    /// });
    /// let furthest = late.to_string();
    /// late.merge(&early);
    /// early.merge(&late);
    /// assert_eq!([early.to_string(), late.to_string()], [furthest.as_str(); 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn merge(&self, other: &Self) {
        // A copy, since the two may be one.
        let others = other.entries().clone();
        let mut entries = self.entries();
        for (key, new) in others {
            if entries.get(&key).is_none_or(|old| key.is_further(&new, old)) {
                entries.insert(key, new);
            }
        }
    }

    pub(super) fn get(&self, key: &CheckpointKey) -> Option<(Stage, Checkpoint)> {
        self.entries().get(key).cloned()
    }

    pub(super) fn set(&self, key: &CheckpointKey, stage: &Stage, checkpoint: Checkpoint) {
        self.entries().insert(key.clone(), (stage.clone(), checkpoint));
    }

    fn entries(&self) -> MutexGuard<'_, BTreeMap<CheckpointKey, (Stage, Checkpoint)>> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

impl fmt::Display for TileCheckpoints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}{VERSION}")?;
        self.entries().iter().try_for_each(|(CheckpointKey(key), (stage, checkpoint))| {
            let hex: String =
                checkpoint.to_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
            let line = format!("{key}\t{}\t{}\t{hex}", stage.heuristic, stage.strings);
            writeln!(f, "{line}\t{:016x}", xxh3_64(line.as_bytes()))
        })
    }
}

impl FromStr for TileCheckpoints {
    type Err = CheckpointError;

    fn from_str(text: &str) -> Result<Self, CheckpointError> {
        let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_end);
        match lines.next().and_then(|line| line.strip_prefix(HEADER)) {
            Some(VERSION) => {}
            Some(other) => {
                return Err(CheckpointError::Version(other.escape_debug().take(20).collect()));
            }
            None => return Err(CheckpointError::Foreign),
        }
        let lines = (2..).zip(lines).filter(|(_, line)| !line.is_empty());
        let entries =
            lines.map(|(number, line)| entry(line).ok_or(CheckpointError::Damaged(number)));
        Ok(Self(Arc::new(Mutex::new(entries.collect::<Result<_, _>>()?))))
    }
}

fn entry(line: &str) -> Option<(CheckpointKey, (Stage, Checkpoint))> {
    let (content, checksum) = line.rsplit_once('\t')?;
    if u64::from_str_radix(checksum, 16) != Ok(xxh3_64(content.as_bytes())) {
        return None;
    }
    let [hex, strings, heuristic, key] = content.rsplitn(4, '\t').collect::<Vec<_>>()[..] else {
        return None;
    };
    let byte = |start| u8::from_str_radix(hex.get(start..start + 2)?, 16).ok();
    let bytes = (0..hex.len()).step_by(2).map(byte).collect::<Option<Vec<_>>>()?;
    let stage = Stage::first(heuristic.parse().ok()?, strings.parse().ok()?);
    Some((CheckpointKey(key.to_owned()), (stage, Checkpoint::from_bytes(&bytes)?)))
}

//! The corpus, the yardstick, and the way that figures are taken and printed.

use std::path::PathBuf;
use std::time::Duration;

use cpu_time::ProcessTime;
use puzzlekit::tiles::{Board, read_boards};
use puzzlekit_benches::PeerBoard;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub(crate) struct Bench {
    folder: PathBuf,
    yardstick: Duration,
}

/// Runs `work`, and gives the processor time of all threads with its result.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = ProcessTime::now();
    (work(), start.elapsed())
}

/// Fails, saying `what`, unless it `holds`.
pub(crate) fn ensure(holds: bool, what: impl std::fmt::Display) -> Result<()> {
    if holds { Ok(()) } else { Err(format!("wrong answer: {what}").into()) }
}

impl Bench {
    /// Times the yardstick: `pathfinding`'s IDA* on `tiles/easy20.txt`.
    pub(crate) fn new(folder: PathBuf) -> Result<Self> {
        let mut bench = Self { folder, yardstick: Duration::ZERO };
        let boards: Vec<_> =
            bench.boards("tiles/easy20.txt")?.iter().filter_map(PeerBoard::new).collect();
        let (solved, time) = timed(|| boards.iter().filter_map(PeerBoard::ida_star).count());
        ensure(solved == 20, "the yardstick is twenty 15-puzzles")?;
        println!("1 Y = {:.2} s", time.as_secs_f64());
        bench.yardstick = time;
        Ok(bench)
    }

    /// So many Y, as a time limit.
    pub(crate) fn y(&self, count: f64) -> Duration {
        self.yardstick.mul_f64(count)
    }

    pub(crate) fn read(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.folder.join(name);
        Ok(std::fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?)
    }

    /// The names in a folder of the corpus, in order.
    pub(crate) fn files(&self, folder: &str) -> Result<Vec<String>> {
        let path = self.folder.join(folder);
        let entries = path.read_dir().map_err(|error| format!("{}: {error}", path.display()))?;
        let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        let mut names = names.collect::<Result<Vec<_>>>()?;
        names.sort();
        Ok(names)
    }

    pub(crate) fn boards(&self, name: &str) -> Result<Vec<Board>> {
        read_boards(&self.read(name)?, None).into_iter().map(|entry| Ok(entry.board?)).collect()
    }

    /// The column with this heading in a file of tab-separated values.
    pub(crate) fn column(&self, name: &str, heading: &str) -> Result<Vec<String>> {
        let text = String::from_utf8(self.read(name)?)?;
        let mut rows = text.lines().map(|line| line.split('\t'));
        let place =
            rows.next().and_then(|mut headings| headings.position(|found| found == heading));
        let place = place.ok_or_else(|| format!("{name} has no column {heading}"))?;
        Ok(rows.map(|mut row| row.nth(place).unwrap_or_default().to_owned()).collect())
    }

    /// Times `work` on the inputs of `size` and of ten times that, the quickest of three runs each.
    pub(crate) fn scale<T>(
        &self,
        name: &str,
        size: usize,
        make: impl Fn(usize) -> Result<T>,
        work: impl Fn(&T) -> Result<()>,
    ) -> Result<()> {
        let time = |size| -> Result<_> {
            let input = make(size)?;
            let runs = [(); 3].map(|()| timed(|| work(&input)));
            let quickest = runs.iter().map(|run| run.1).min().unwrap_or_default();
            runs.into_iter().try_for_each(|run| run.0).map(|()| quickest)
        };
        let (small, large) = (time(size)?, time(10 * size)?);
        let ratio = large.div_duration_f64(small);
        self.print(
            &format!("{name}, {}", 10 * size),
            large,
            format_args!("{ratio:.1} times a tenth"),
        );
        Ok(())
    }

    pub(crate) fn print(&self, work: &str, time: Duration, remark: impl std::fmt::Display) {
        let (seconds, y) = (time.as_secs_f64(), time.div_duration_f64(self.y(1.0)));
        println!("{work:<52} {y:>8.3} Y {seconds:>8.2} s  {remark}");
    }
}

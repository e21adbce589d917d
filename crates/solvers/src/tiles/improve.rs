//! Shortening a given solution: it is solved anew, as a whole and a window of moves at a time.

use puzzlekit_grid::{Cell, Direction};
use puzzlekit_search::Meter;
use puzzlekit_tiles::{Board, Size};

use super::constructive::{self, LARGEST_SEARCHED, without_reversals};
use super::job::Job;
use super::short::Shortening;
use super::{Metric, TileError};

/// The moves in a window, in turn. Short ones are cheap and often have a shortcut.
const WINDOWS: [usize; 4] = [16, 32, 64, 128];
/// One window may take this fraction of the effort, and all together this multiple of it.
const WINDOW_SHARE: u64 = 20;

const NOT_A_WINDOW: TileError = TileError::Internal("a window of moves made no board");

/// Windows do not make up for it if a solution is this many times as long as another.
const HOPELESS: usize = 2;

/// Makes `moves`, which solve the board, better. They are a solution whenever it returns, even with the
/// error of a limit.
pub(super) fn shorten(
    job: Job<'_>,
    moves: &mut Vec<Direction>,
    meter: &mut Meter,
) -> Result<(), TileError> {
    let mut given = without_reversals(moves.clone());
    keep_better(job, moves, given.clone());
    job.raise_to_formula(meter)?;
    if job.cost(moves) > meter.lower_bound() {
        let mut own = meter.remaining().without_share(2).start();
        own.raise_lower_bound(meter.lower_bound());
        let short = Shortening::begin(job, &mut own).and_then(|start| start.with_proofs(&mut own));
        meter.absorb(own.stats());
        meter.raise_lower_bound(own.lower_bound());
        match short {
            Ok(short) => keep_better(job, moves, short),
            Err(error) if error.limit().is_none() => return Err(error),
            Err(_) => {}
        }
    }
    if job.cost(moves) == meter.lower_bound() || given.len() > HOPELESS * moves.len() {
        return Ok(());
    }
    let result = job.counting_steps(meter, |meter| {
        shorten_windows(&mut given, job.board, job.metric(), job.config.effort, meter)
    });
    keep_better(job, moves, given);
    result
}

/// Takes `other` if it is no dearer, and has no more moves of the metric.
fn keep_better(job: Job<'_>, moves: &mut Vec<Direction>, other: Vec<Direction>) {
    let standing = |moves: &[Direction]| (job.cost(moves), moves.len());
    if standing(&other) < standing(moves) && job.metric().count(&other) <= job.metric().count(moves)
    {
        *moves = other;
    }
}

fn shorten_windows(
    moves: &mut Vec<Direction>,
    board: &Board,
    metric: Metric,
    effort: u64,
    meter: &mut Meter,
) -> Result<(), TileError> {
    let end = meter.stats().expanded.saturating_add(effort.saturating_mul(WINDOW_SHARE));
    for (length, offset) in
        WINDOWS.into_iter().flat_map(|length| [(length, 0), (length, length / 2)])
    {
        if metric.cost(board, moves) == Some(meter.lower_bound()) {
            break;
        }
        let (head, tail) = moves.split_at(offset.min(moves.len()));
        let (mut now, mut kept) = (board.clone(), Vec::with_capacity(moves.len()));
        let mut result = Ok(());
        for window in [head].into_iter().chain(tail.chunks(length)) {
            let mut found = None;
            if result.is_ok() && meter.stats().expanded < end {
                result = solve_window(&now, window, effort / WINDOW_SHARE, meter)
                    .map(|moves| found = moves);
            }
            let found = found.filter(|found| is_better(found, window, &now, metric));
            kept.extend_from_slice(found.as_deref().unwrap_or(window));
            now.play(window).map_err(|_| NOT_A_WINDOW)?;
        }
        *moves = without_reversals(kept);
        result?;
    }
    Ok(())
}

fn is_better(new: &[Direction], old: &[Direction], start: &Board, metric: Metric) -> bool {
    new.len() < old.len() && metric.cost(start, new) <= metric.cost(start, old)
}

/// Other moves with the effect of `window` on `board`, within the rectangle that its blank visits.
/// `None` if that is too large to search.
fn solve_window(
    board: &Board,
    window: &[Direction],
    effort: u64,
    meter: &mut Meter,
) -> Result<Option<Vec<Direction>>, TileError> {
    meter.expand()?;
    let shape = board.size().shape();
    let step = |cell: &mut Cell, &direction| {
        *cell = shape.neighbor(*cell, direction)?;
        Some(shape.point(*cell))
    };
    let blank = shape.point(board.blank());
    let (mut left, mut right, mut top, mut bottom) = (blank.x, blank.x, blank.y, blank.y);
    for point in window.iter().scan(board.blank(), step) {
        (left, right) = (left.min(point.x), right.max(point.x));
        (top, bottom) = (top.min(point.y), bottom.max(point.y));
    }
    let (width, height) = (right - left + 1, bottom - top + 1);
    let size = Size::new(width as usize, height as usize).ok();
    let Some(size) = size.filter(|size| (4..=LARGEST_SEARCHED).contains(&size.cell_count())) else {
        return Ok(None);
    };
    // Which tiles stand there makes no difference to the moves.
    let mut numbers = Vec::from_iter(0..width * height);
    numbers.swap(0, ((blank.y - top) * width + blank.x - left) as usize);
    let start = Board::new(size, numbers).map_err(|_| NOT_A_WINDOW)?;
    let mut end = start.clone();
    end.play(window).map_err(|_| NOT_A_WINDOW)?;
    // On a meter of its own, since a window's bound is not the board's.
    let mut own = meter.remaining().start();
    let moves = constructive::solve(&start, &end, effort, &mut own);
    meter.absorb(own.stats());
    moves.map(Some)
}

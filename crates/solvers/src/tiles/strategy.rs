//! Which searches each [`Optimize`] runs, and what is answered when time runs out.

use std::time::Duration;

use puzzlekit_grid::Direction;
use puzzlekit_search::{Meter, Report, StopReason};

use super::constructive::INSTANTLY_CONSTRUCTED;
use super::job::Job;
use super::short::{LARGEST_HOPEFUL, LARGEST_PROVED, Shortening};
use super::{Algorithm, Metric, Optimize, TileError, TileHeuristic};

/// The part of a time limit that is kept back for a short solution, should the search fail.
fn spare_time(job: Job<'_>, time: Duration) -> Duration {
    if job.board.size().cell_count() <= LARGEST_HOPEFUL {
        (time / 10).min(Duration::from_secs(1))
    } else {
        (time / 2).min(Duration::from_secs(10))
    }
}

/// Larger boards have no tables for multi-tile moves, so a search for the optimum would seldom end. It is
/// left to those who name an algorithm or a heuristic, or keep checkpoints.
fn optimize(job @ Job { config, board }: Job<'_>) -> Optimize {
    let is_default = (config.optimize, config.algorithm) == (Optimize::Moves, Algorithm::Auto)
        && config.heuristic == TileHeuristic::Auto
        && config.checkpoints.is_none();
    let is_hopeless =
        job.metric() == Metric::MultiTile && board.size().cell_count() > LARGEST_PROVED;
    if is_default && is_hopeless { Optimize::Short } else { config.optimize }
}

pub(super) fn solve(job: Job<'_>, meter: &mut Meter) -> Result<Report<Direction>, TileError> {
    job.raise_to_formula(meter)?;
    let (config, is_large) = (job.config, job.board.size().cell_count() > INSTANTLY_CONSTRUCTED);
    let reserve = match optimize(job) {
        Optimize::Any => return Ok(job.solved(job.construct(config.effort, meter)?, meter)),
        Optimize::Short => {
            let shortening =
                Shortening::begin(job, meter)?.telling(config.on_improvement.as_deref(), meter);
            return Ok(job.solved(shortening.with_proofs(meter)?, meter));
        }
        within @ Optimize::Within(_)
            if matches!(config.algorithm, Algorithm::Auto | Algorithm::AStar) =>
        {
            let solution = job.solution(job.construct(config.effort, meter)?, meter);
            if within.is_met_by(&solution) {
                return Ok(job.solved(solution.actions, meter));
            }
            Some(solution.actions)
        }
        // On a meter of its own, so that a time limit changes no count of nodes.
        _ if is_large && meter.remaining().time().is_some() => {
            Some(job.construct(0, &mut meter.remaining().start())?)
        }
        _ => None,
    };
    let Some(time) = meter.remaining().time() else { return job.search_in_stages(meter) };

    let mut shortened = meter.remaining().with_time(time - spare_time(job, time)).start();
    shortened.raise_lower_bound(meter.lower_bound());
    let result = job.search_in_stages(&mut shortened);
    meter.absorb(shortened.stats());
    meter.raise_lower_bound(shortened.lower_bound());
    let (moves, shortening) = match (&result, reserve) {
        // An anytime search answers with its best when its time is up.
        (Ok(report), _) if shortened.check() == Err(StopReason::TimeLimit) => {
            let unproved = report.solution().filter(|&best| !config.optimize.is_met_by(best));
            let Some(best) = unproved else { return result };
            (Some(best.actions.clone()), Shortening::begin(job, meter))
        }
        (Err(error), reserve) => match (error.limit(), reserve) {
            (Some(StopReason::TimeLimit), reserve) => (reserve, Shortening::begin(job, meter)),
            (Some(StopReason::Cancelled), Some(moves)) => return Ok(job.solved(moves, meter)),
            _ => return result,
        },
        (Ok(_), _) => return result,
    };
    let short = shortening.and_then(|shortening| shortening.with_beams(meter));
    let best = match (moves, short) {
        (Some(moves), Ok(short)) => std::cmp::min_by_key(moves, short, |moves| job.cost(moves)),
        (Some(moves), Err(error)) if error.limit().is_some() => moves,
        (_, short) => short?,
    };
    Ok(job.solved(best, meter))
}

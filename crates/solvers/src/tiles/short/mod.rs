//! A solution at once, which is then shortened: by beams of growing width, and by a search for the optimum.

mod descent;
mod guide;
mod sweep;

use std::time::{Duration, Instant};

use puzzlekit_grid::Direction;
use puzzlekit_search::{Budget, Cost, Meter};

use self::guide::{Guide, Width, suits_one_beam};
use super::config::{Config, OnImprovement};
use super::job::Job;
use super::schedule::Stage;
use super::{Algorithm, Optimize, TileError, TileHeuristic};

/// The width of the first beam, which is to be quick.
const NARROW: usize = 16;
/// On a board that takes several windows, each beam is up to this much wider than the last.
const GROWTH: f64 = 16.0;
/// It is planned to take this share of what is left.
const PLANNED_SHARE: f64 = 0.8;
/// The most memory of a beam, if the budget does not say.
const DEFAULT_MEMORY: usize = 1 << 30;

/// Without a limit, beams get this multiple of the effort in nodes.
const BEAM_SHARE: u64 = 5;
/// On large boards they get up to this multiple, so that the narrow one can finish.
const LARGEST_BEAM_SHARE: u64 = 256;
/// The most cells of a board whose optimum is likely to be proved soon.
pub(super) const LARGEST_PROVED: usize = 16;
/// The most cells of one whose optimum is likely to be proved at all.
pub(super) const LARGEST_HOPEFUL: usize = 25;
/// Without a limit a proof may take this multiple of the effort, since its nodes are far cheaper.
const PROOF_SHARE: u64 = 200;

/// The best solution of a board so far.
pub(super) struct Shortening<'a> {
    job: Job<'a>,
    moves: Vec<Direction>,
    cost: Cost,
    /// What is kept back of a time limit, to complete a solution by construction.
    reserve: Duration,
    on_improvement: Option<&'a OnImprovement>,
}

impl<'a> Shortening<'a> {
    /// Begins with a constructed solution.
    pub(super) fn begin(job: Job<'a>, meter: &mut Meter) -> Result<Self, TileError> {
        let start = meter.remaining().time().map(|_| Instant::now());
        let moves = job.construct(0, meter)?;
        let reserve = start.map_or(Duration::ZERO, |start| 2 * start.elapsed());
        Ok(Self { job, cost: job.cost(&moves), moves, reserve, on_improvement: None })
    }

    /// Tells `callback` of this solution, and of each better one.
    pub(super) fn telling(self, callback: Option<&'a OnImprovement>, meter: &Meter) -> Self {
        let shortening = Self { on_improvement: callback, ..self };
        shortening.tell(meter);
        shortening
    }

    /// The best solution of beams alone.
    pub(super) fn with_beams(self, meter: &mut Meter) -> Result<Vec<Direction>, TileError> {
        self.run(meter, |this, meter| {
            let beams = this.beam_budget(meter, Limit::of(meter)).start();
            this.run_beams(beams, meter, |_, _| Ok(()))
        })
    }

    /// The best solution of beams, and of searches for the optimum. Without a limit on time or nodes, each
    /// gets nodes in proportion to the effort.
    pub(super) fn with_proofs(self, meter: &mut Meter) -> Result<Vec<Direction>, TileError> {
        let (config, limit) = (self.job.config, Limit::of(meter));
        let (cells, formula) =
            (self.job.board.size().cell_count(), TileHeuristic::best_formula(self.job.metric()));
        let is_small = cells <= LARGEST_PROVED;
        self.run(meter, |this, meter| {
            // It settles boards that are nearly solved, however large.
            let glance = |this: &mut Self, meter: &mut Meter| {
                this.prove(formula.clone(), config.effort / 4, meter)
            };
            let mut beams = this.beam_budget(meter, limit);
            if is_small {
                beams = beams.with_nodes(
                    config.effort.min(meter.remaining().nodes().unwrap_or(u64::MAX) / 2),
                );
            }
            this.run_beams(beams.start(), meter, glance)?;
            match limit {
                // Tables would hardly help, and take what little time the beams have left.
                Limit::Given
                    if cells > LARGEST_HOPEFUL && config.heuristic == TileHeuristic::Auto =>
                {
                    this.prove(formula, u64::MAX, meter)
                }
                Limit::Given => this.prove(config.heuristic.clone(), u64::MAX, meter),
                // Which later tables are used depends on the cache, and the answer must not.
                Limit::None if is_small => {
                    let Stage { heuristic, .. } = config.first_tables();
                    this.prove(heuristic, config.effort.saturating_mul(PROOF_SHARE), meter)
                }
                Limit::None => Ok(()),
            }
        })
    }

    /// A limit only ends `work`.
    fn run(
        mut self,
        meter: &mut Meter,
        work: impl FnOnce(&mut Self, &mut Meter) -> Result<(), TileError>,
    ) -> Result<Vec<Direction>, TileError> {
        match work(&mut self, meter) {
            Err(error) if error.limit().is_none() => Err(error),
            _ => Ok(self.moves),
        }
    }

    fn beam_budget(&self, meter: &Meter, limit: Limit) -> Budget {
        let (effort, rest) = (self.job.config.effort, meter.remaining());
        let memory = rest.memory().unwrap_or(DEFAULT_MEMORY);
        let budget = match (limit, rest.time()) {
            (Limit::Given, Some(time)) => rest.with_time(time.saturating_sub(self.reserve)),
            (Limit::Given, None) => rest,
            (Limit::None, _) => {
                let for_narrow = (2 * NARROW * self.moves.len()) as u64;
                let [least, most] =
                    [BEAM_SHARE, LARGEST_BEAM_SHARE].map(|share| effort.saturating_mul(share));
                rest.with_nodes(for_narrow.clamp(least, most))
            }
        };
        budget.with_memory(memory)
    }

    /// Runs a narrow beam, then `between`, and then wide ones. The beams spend what `beams` has.
    fn run_beams(
        &mut self,
        mut beams: Meter,
        meter: &mut Meter,
        between: impl FnOnce(&mut Self, &mut Meter) -> Result<(), TileError>,
    ) -> Result<(), TileError> {
        let mut affordable = self.descend(Width::Fixed(NARROW), &mut beams, meter)?;
        between(self, meter)?;
        if suits_one_beam(self.job.board.size()) {
            return self.descend(Width::Paced(NARROW), &mut beams, meter).map(drop);
        }
        let mut width = NARROW;
        while affordable >= 2.0 {
            width = (width as f64 * affordable.min(GROWTH)) as usize;
            affordable = self.descend(Width::Fixed(width), &mut beams, meter)?;
        }
        Ok(())
    }

    /// Solves the board anew, unless its solution is proved. Gives how many times as much could follow.
    fn descend(
        &mut self,
        width: Width,
        beams: &mut Meter,
        meter: &mut Meter,
    ) -> Result<f64, TileError> {
        if self.is_proved(meter) {
            return Ok(0.0);
        }
        let (config, before) = (self.job.config, beams.remaining());
        let time_before = before.time();
        let mut own = before.start();
        let guide = Guide { metric: self.job.metric(), width, threads: config.threads };
        let moves = descent::solve(self.job.board, self.job.goal(), guide, &mut own, meter);
        beams.absorb(own.stats());
        meter.absorb(own.stats());
        self.offer(moves?, meter);

        let left = beams.remaining();
        let in_nodes = left.nodes().map(|nodes| nodes as f64 / own.stats().expanded as f64);
        let in_time = time_before
            .zip(left.time())
            .map(|(before, left)| left.div_duration_f64(before.saturating_sub(left)));
        let in_memory = left.memory().map(|bytes| bytes as f64 / own.stats().peak_memory as f64);
        let least =
            [in_nodes, in_time, in_memory].into_iter().flatten().fold(f64::INFINITY, f64::min);
        // Beams that had nothing to do would have no more if they were wider.
        Ok(if own.stats().expanded == 0 { 0.0 } else { PLANNED_SHARE * least })
    }

    /// Looks for the optimum for up to `nodes`.
    fn prove(
        &mut self,
        heuristic: TileHeuristic,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<(), TileError> {
        if self.is_proved(meter) {
            return Ok(());
        }
        let (algorithm, optimize) = (Algorithm::Auto, Optimize::Moves);
        let exact =
            Config { heuristic, algorithm, optimize, checkpoints: None, ..self.job.config.clone() };
        let mut own = meter.phase(nodes).budget().start();
        let result = Job { config: &exact, ..self.job }.search_in_stages(&mut own);
        meter.absorb(own.stats());
        meter.raise_lower_bound(own.lower_bound());
        match result.map(|report| report.into_solution()) {
            Ok(Ok(best)) => {
                meter.raise_lower_bound(best.lower_bound);
                self.offer(best.actions, meter);
                Ok(())
            }
            Err(error) if error.limit().is_none() => Err(error),
            _ => Ok(()),
        }
    }

    fn is_proved(&self, meter: &Meter) -> bool {
        self.cost <= meter.lower_bound()
    }

    fn offer(&mut self, moves: Vec<Direction>, meter: &Meter) {
        let cost = self.job.cost(&moves);
        if cost < self.cost {
            (self.moves, self.cost) = (moves, cost);
            self.tell(meter);
        }
    }

    fn tell(&self, meter: &Meter) {
        self.on_improvement
            .inspect(|callback| callback(&self.job.solution(self.moves.clone(), meter)));
    }
}

/// Whether a budget limits the time or the nodes.
#[derive(Clone, Copy)]
enum Limit {
    Given,
    None,
}

impl Limit {
    fn of(meter: &Meter) -> Self {
        let rest = meter.remaining();
        if rest.time().is_some() || rest.nodes().is_some() { Self::Given } else { Self::None }
    }
}

//! The width at which a beam just reaches its depth within the budget.

use std::time::Instant;

use crate::Meter;

/// The share of the measured speed that the past layers keep at each new one.
const SMOOTHING: f64 = 0.9;
/// The budget is planned for this many more layers than are expected, and a thirty-second more.
const SPARE_LAYERS: usize = 2;

/// How fast a beam goes.
#[derive(Default)]
pub(super) struct Pace {
    /// The count of expanded nodes when the clock was last read.
    last: Option<(u64, Instant)>,
    nodes: f64,
    seconds: f64,
}

impl Pace {
    /// The most states that each layer from `depth` to `goal_depth` can have. Without a time limit it
    /// reads no clock.
    pub(super) fn width(&mut self, depth: usize, goal_depth: usize, meter: &Meter) -> usize {
        let left = meter.remaining();
        let in_time = left.time().map(|time| (time.as_secs_f64() * self.speed(meter)) as u64);
        let Some(nodes) = left.nodes().into_iter().chain(in_time).min() else { return usize::MAX };
        let layers = goal_depth.saturating_sub(depth) + goal_depth / 32 + SPARE_LAYERS;
        usize::try_from(nodes / layers as u64).unwrap_or(usize::MAX).max(1)
    }

    /// In nodes a second; infinite until some have been timed.
    fn speed(&mut self, meter: &Meter) -> f64 {
        let (expanded, now) = (meter.stats().expanded, Instant::now());
        if let Some((before, then)) = self.last.replace((expanded, now)) {
            self.nodes = SMOOTHING * self.nodes + (expanded - before) as f64;
            self.seconds = SMOOTHING * self.seconds + (now - then).as_secs_f64();
        }
        if self.nodes > 0.0 { self.nodes / self.seconds } else { f64::INFINITY }
    }
}

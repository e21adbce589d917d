//! Several strategies that take turns on several threads.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::turns::{Strategy, take_turns};
use crate::threads::lock;
use crate::{CancelToken, Meter, StopReason, Threads, Turn};

type Sendable<'a, C, T> = Box<dyn Strategy<C, T> + Send + 'a>;

/// What a turn under way may spend, and nobody else.
#[derive(Clone, Copy, Default)]
struct Grant {
    nodes: u64,
    bytes: usize,
}

struct Schedule<'a, 'm, C, T> {
    /// Each with the bytes that it holds.
    waiting: VecDeque<(Sendable<'a, C, T>, usize)>,
    meter: &'m mut Meter,
    granted: Grant,
    ending: Option<Result<T, StopReason>>,
    /// Why the strategies are gone, once all are.
    reason: StopReason,
}

/// As [`take_turns`], with as many turns under way at once as there are `threads`. Each thread has a copy of
/// `context`, so strategies share what that refers to. On one thread the two are the same; on more, which strategy finds
/// something first can differ from run to run.
///
/// ```
/// use puzzlekit_search::portfolio::{Strategy, Turn, share_turns};
/// use puzzlekit_search::{Budget, Meter, Threads};
///
/// let count_by = |step: u32| -> Box<dyn Strategy<u32, u32> + Send> {
///     let mut total = 0;
///     Box::new(move |wanted: &mut u32, meter: &mut Meter| {
///         meter.expand()?;
///         total += step;
///         Ok(if total == *wanted { Turn::Found(step) } else { Turn::Paused })
///     })
/// };
/// assert_eq!(share_turns(Threads::ALL, vec![count_by(2), count_by(7)], 91, &mut Budget::unlimited().start()), Ok(7));
/// ```
///
/// # Errors
/// As for [`take_turns`].
pub fn share_turns<C: Clone + Sync, T: Send>(
    threads: Threads,
    strategies: Vec<Box<dyn Strategy<C, T> + Send + '_>>,
    mut context: C,
    meter: &mut Meter,
) -> Result<T, StopReason> {
    let count = threads.count().min(strategies.len());
    if cfg!(not(feature = "parallel")) || count <= 1 {
        let strategies = strategies.into_iter().map(|strategy| strategy as Box<dyn Strategy<C, T>>);
        return take_turns(strategies.collect(), &mut context, meter);
    }
    let schedule = Mutex::new(Schedule {
        waiting: strategies.into_iter().map(|strategy| (strategy, 0)).collect(),
        meter,
        granted: Grant::default(),
        ending: None,
        reason: StopReason::Incomplete,
    });
    let finish = CancelToken::new();
    Threads::at_most(count).run(|| {
        let mut context = context.clone();
        let mut shared = lock(&schedule);
        while shared.ending.is_none()
            && let Some((mut strategy, held)) = shared.waiting.pop_front()
        {
            let (mut own, grant) = shared.begin_turn(held, &finish);
            drop(shared);
            let turn = strategy.take_turn(&mut context, &mut own);
            shared = lock(&schedule);
            shared.end_turn(strategy, held, &own, grant, turn);
            if shared.ending.is_some() {
                finish.cancel();
            }
        }
    });
    let mut schedule = lock(&schedule);
    schedule.ending.take().unwrap_or(Err(schedule.reason))
}

impl<'a, C, T> Schedule<'a, '_, C, T> {
    /// A meter with half of what is left, for a strategy that has `held` some memory.
    fn begin_turn(&mut self, held: usize, finish: &CancelToken) -> (Meter, Grant) {
        let (mut budget, granted) =
            (self.meter.remaining().with_cancel(finish.clone()), &mut self.granted);
        let grant = Grant {
            nodes: budget.nodes.map_or(0, |left| left.saturating_sub(granted.nodes).div_ceil(2)),
            bytes: budget.memory.map_or(0, |left| left.saturating_sub(granted.bytes) / 2),
        };
        (granted.nodes, granted.bytes) = (granted.nodes + grant.nodes, granted.bytes + grant.bytes);
        budget.nodes = budget.nodes.map(|_| grant.nodes);
        budget.memory = budget.memory.map(|_| held + grant.bytes);
        let mut own = budget.start().holding(held);
        own.raise_lower_bound(self.meter.lower_bound());
        (own, grant)
    }

    fn end_turn(
        &mut self,
        strategy: Sendable<'a, C, T>,
        held: usize,
        own: &Meter,
        grant: Grant,
        turn: Result<Turn<T>, StopReason>,
    ) {
        let (meter, granted) = (&mut *self.meter, &mut self.granted);
        (granted.nodes, granted.bytes) = (granted.nodes - grant.nodes, granted.bytes - grant.bytes);
        let mut stats = own.stats();
        stats.peak_memory = stats.peak_memory.saturating_sub(held);
        meter.absorb(stats);
        meter.raise_lower_bound(own.lower_bound());
        let kept = if matches!(turn, Ok(Turn::Paused)) { own.held_memory() } else { 0 };
        let settled = meter.hold_memory(meter.held_memory() - held + kept);
        match settled.and(turn) {
            Ok(Turn::Paused) => self.waiting.push_back((strategy, kept)),
            Ok(Turn::Exhausted) => {}
            Err(StopReason::MemoryLimit) => self.reason = StopReason::MemoryLimit,
            // What is found in the last moment counts for more than the limit that another has met.
            Ok(Turn::Found(found)) if !matches!(self.ending, Some(Ok(_))) => {
                self.ending = Some(Ok(found))
            }
            Ok(Turn::Found(_)) => {}
            Err(limit) => _ = self.ending.get_or_insert(Err(limit)),
        }
    }
}

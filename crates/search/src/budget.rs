//! Limits on a piece of work, and the ways to watch and cancel it.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::threads::lock;
use crate::{Cost, Stats};

/// How much a search may spend. The default has no limits.
///
/// A budget can be used again: its limits hold for each search that is given it.
///
/// ```
/// use std::time::Duration;
/// use puzzlekit_search::{Budget, CancelToken};
///
/// let cancel = CancelToken::new();
/// let budget = Budget::unlimited()
///     .with_time(Duration::from_secs(10))
///     .with_memory(512 << 20)
///     .with_cancel(cancel.clone())
///     .with_progress(|progress| eprintln!("at least {}", progress.lower_bound));
/// assert_eq!(budget.memory(), Some(512 << 20));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Budget {
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<TimeLimit>,
    pub(crate) memory: Option<usize>,
    pub(crate) cancel: Vec<CancelToken>,
    pub(crate) progress: Option<ProgressCallback>,
}

pub(crate) type ProgressCallback = Arc<dyn Fn(&Progress) + Send + Sync>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum TimeLimit {
    /// Counted from when the work starts.
    After(Duration),
    /// The same for all work that is given the budget.
    At(Instant),
}

impl Budget {
    /// A budget with no limits.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// Allows `nodes` expansions.
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Allows `time` from the start of the search. Without this, no search reads the clock.
    pub fn with_time(mut self, time: Duration) -> Self {
        self.time = Some(TimeLimit::After(time));
        self
    }

    /// Allows time until `deadline`, in place of [`with_time`](Self::with_time): one limit for all the
    /// searches and tables that are given this budget.
    pub fn with_deadline(mut self, deadline: Instant) -> Self {
        self.time = Some(TimeLimit::At(deadline));
        self
    }

    /// Allows the search's tables `bytes` of memory, checked before they grow.
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Stops the search once `token` is cancelled, or any token given earlier.
    pub fn with_cancel(mut self, token: CancelToken) -> Self {
        self.cancel.push(token);
        self
    }

    /// Calls `callback` every few thousand nodes, and whenever the lower bound rises.
    pub fn with_progress(mut self, callback: impl FnMut(&Progress) + Send + 'static) -> Self {
        let callback = Mutex::new(callback);
        self.progress = Some(Arc::new(move |progress| lock(&callback)(progress)));
        self
    }

    /// Has the progress callback see each lower bound through `convert`: for a search whose costs
    /// are not in the unit that the caller knows.
    pub fn map_lower_bound(
        mut self,
        convert: impl Fn(Cost) -> Cost + Send + Sync + 'static,
    ) -> Self {
        let Some(callback) = self.progress.take() else { return self };
        self.with_progress(move |&progress| {
            callback(&Progress { lower_bound: convert(progress.lower_bound), ..progress })
        })
    }

    /// Keeps back one part in `parts` of the nodes and of the time, for work that is to follow.
    ///
    /// ```
    /// use puzzlekit_search::Budget;
    ///
    /// assert_eq!(Budget::unlimited().with_nodes(100).without_share(4).nodes(), Some(75));
    /// ```
    pub fn without_share(mut self, parts: u32) -> Self {
        let parts = parts.max(1);
        self.nodes = self.nodes.map(|nodes| nodes - nodes / u64::from(parts));
        self.time = self.time().map(|time| TimeLimit::After(time - time / parts));
        self
    }

    /// One part in `parts` of the nodes and of the time: for the first of so many tasks.
    ///
    /// ```
    /// use puzzlekit_search::Budget;
    ///
    /// assert_eq!(Budget::unlimited().with_nodes(100).share(4).nodes(), Some(25));
    /// ```
    pub fn share(mut self, parts: u32) -> Self {
        let parts = parts.max(1);
        self.nodes = self.nodes.map(|nodes| nodes / u64::from(parts));
        self.time = self.time().map(|time| TimeLimit::After(time / parts));
        self
    }

    /// The node limit, if any.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The time that a search started now would have, if it is limited.
    pub fn time(&self) -> Option<Duration> {
        self.time.map(|limit| match limit {
            TimeLimit::After(time) => time,
            TimeLimit::At(deadline) => deadline.saturating_duration_since(Instant::now()),
        })
    }

    /// The memory limit in bytes, if any.
    pub fn memory(&self) -> Option<usize> {
        self.memory
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.iter().any(CancelToken::is_cancelled)
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("nodes", &self.nodes)
            .field("time", &self.time)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

/// A switch that stops searches from any thread. Clones share the switch.
///
/// ```
/// use puzzlekit_search::CancelToken;
///
/// let token = CancelToken::new();
/// token.clone().cancel();
/// assert!(token.is_cancelled());
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search whose budget holds this token, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The state of a running search, as a progress callback sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done so far.
    pub stats: Stats,
    /// The best lower bound proved so far.
    pub lower_bound: Cost,
}

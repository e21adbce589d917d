//! What a command needs from the process: limits, signals, and the two output streams.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::MultiProgress;
use puzzlekit::grid::text::Encoding;
use puzzlekit::machine;
use puzzlekit::search::{Budget, CancelToken, Threads};

use super::options::Options;
use super::record::Record;
use super::status::{Failure, Status};
use super::{allocator, memory, signals, threads};

#[derive(Debug)]
pub(crate) struct Context {
    pub(super) options: Options,
    /// Drawn on standard error, and only if that is a terminal.
    bars: MultiProgress,
    cancel: OnceLock<CancelToken>,
    default_memory: OnceLock<usize>,
    thread_count: NonZeroUsize,
    outlives_standard_output: AtomicBool,
    /// Why standard output was given up, in a command that outlives it.
    lost_standard_output: OnceLock<io::Error>,
}

impl Context {
    pub(crate) fn new(options: Options) -> Self {
        if options.memory_limit.is_some() {
            allocator::map_large_blocks();
        }
        if let Some(cap) = machine::address_space_cap() {
            allocator::fit_arenas_into(cap);
        }
        let thread_count = threads::thread_count(options.threads);
        Threads::set_pool_size(thread_count);
        Self {
            options,
            bars: MultiProgress::new(),
            cancel: OnceLock::new(),
            default_memory: OnceLock::new(),
            thread_count,
            outlives_standard_output: AtomicBool::new(false),
            lost_standard_output: OnceLock::new(),
        }
    }

    pub(crate) fn encoding(&self) -> Option<Encoding> {
        self.options.encoding
    }

    pub(crate) fn wants_json(&self) -> bool {
        self.options.json
    }

    /// Whether the user has limited the time or the nodes.
    pub(crate) fn has_limit(&self) -> bool {
        self.options.time_limit.is_some() || self.options.node_limit.is_some()
    }

    pub(crate) fn thread_count(&self) -> NonZeroUsize {
        self.thread_count
    }

    pub(crate) fn bars(&self) -> &MultiProgress {
        &self.bars
    }

    /// The limits for a piece of work that has the process to itself.
    pub(crate) fn budget(&self) -> Budget {
        self.budget_among(1)
    }

    /// The limits for one of `jobs` pieces of work that run side by side.
    pub(super) fn budget_among(&self, jobs: usize) -> Budget {
        let share = || self.default_memory.get_or_init(machine::default_memory_limit) / jobs;
        let memory = self.options.memory_limit.map_or_else(share, memory::left_for_tables);
        let mut budget = Budget::unlimited().with_memory(memory).with_cancel(self.cancel().clone());
        if let Some(time) = self.options.time_limit {
            budget = budget.with_time(time);
        }
        if let Some(nodes) = self.options.node_limit {
            budget = budget.with_nodes(nodes);
        }
        budget
    }

    /// Signals are caught from the first call on, so that they still end a wait for input at once.
    pub(super) fn cancel(&self) -> &CancelToken {
        self.cancel.get_or_init(|| {
            let token = CancelToken::new();
            signals::cancel_on_signal(&token);
            token
        })
    }

    /// From now on a signal lets the command save, and ends the process only after that.
    pub(crate) fn catch_signals(&self) {
        self.cancel();
    }

    /// Whether a signal, or a failure to print, has stopped the work.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel().is_cancelled()
    }

    /// From now on the work goes on if standard output fails, since its result goes elsewhere.
    pub(crate) fn outlive_standard_output(&self) {
        self.outlives_standard_output.store(true, Ordering::Relaxed);
    }

    /// The error of a standard output that was outlived. A closed pipe is none.
    pub(crate) fn deferred_failure(&self) -> Option<Failure> {
        let failure = self.lost_standard_output.get().map(printing_failure);
        failure.filter(|failure| !matches!(failure, Failure::ClosedPipe))
    }

    /// `record` with the text of its `input` under `key`, so that another command can read it.
    pub(crate) fn with_input(&self, record: Record, key: &str, input: impl Display) -> Record {
        if self.wants_json() { record.with(key, input.to_string()) } else { record }
    }

    /// Prints `record` as JSON or as text, and gives its status back.
    pub(crate) fn print(&self, record: Record) -> Result<Status, Failure> {
        let mut text =
            if self.options.json { serde_json::to_string(&record.keys)? } else { record.text };
        if !text.is_empty() {
            text.push('\n');
        }
        self.write(text.as_bytes()).map(|()| record.status)
    }

    /// Writes `bytes` to standard output as they are.
    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        if self.lost_standard_output.get().is_some() {
            return Ok(());
        }
        let write = || io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        // Suspending takes the lock that warnings need, which a slow reader must not hold up.
        let is_among_bars = !self.bars.is_hidden() && io::stdout().is_terminal();
        let written = if is_among_bars { self.bars.suspend(write) } else { write() };
        match written {
            Err(error) if self.outlives_standard_output.load(Ordering::Relaxed) => {
                self.lost_standard_output.get_or_init(|| error);
                Ok(())
            }
            written => written.map_err(|error| printing_failure(&error)),
        }
    }

    /// Writes the text of `record` to standard error, and gives its status back.
    pub(crate) fn note_record(&self, record: Record) -> Status {
        self.note(record.text);
        record.status
    }

    /// Writes a line to standard error.
    pub(crate) fn note(&self, message: impl Display) {
        note(&self.bars, message);
    }
}

fn printing_failure(error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::new(format!("cannot write the output: {error}")),
    }
}

/// Writes a line to standard error, clear of `bars`: for callbacks that outlive a borrow.
pub(crate) fn note(bars: &MultiProgress, message: impl Display) {
    // There is nowhere left to report a failure to report.
    let _ = bars.suspend(|| writeln!(io::stderr(), "{message}"));
}

//! The options that every command takes.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::Duration;

use puzzlekit::grid::text::Encoding;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Options of all commands")]
pub(crate) struct Options {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub(super) json: bool,
    /// The encoding of the input, such as gbk, shift_jis or utf-16le [default: detected]
    #[arg(long, global = true, value_name = "LABEL")]
    pub(super) encoding: Option<Encoding>,
    /// Seconds for each input
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time_limit: Option<Duration>,
    /// Memory for each input, such as 512M or 4G [default: a share of the machine's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = super::memory::parse_size)]
    pub(super) memory_limit: Option<usize>,
    /// Expanded nodes for each input
    #[arg(long, global = true, value_name = "N")]
    pub(super) node_limit: Option<u64>,
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    pub(super) threads: Option<NonZeroUsize>,
    /// The inputs to take, counting from 1, such as 1,4-9
    #[arg(long, global = true, value_name = "LIST", value_delimiter = ',', value_parser = range)]
    pub(super) level: Vec<RangeInclusive<usize>>,
    /// Take every Nth input, from the Ith
    #[arg(long, global = true, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
}

/// The fields of JSON lines that a command reads.
#[derive(Debug, Default, clap::Args)]
pub(crate) struct FieldArgs {
    /// The field of JSON lines that holds the board; a.b is b within a [default: level or board]
    #[arg(long, value_name = "NAME")]
    pub(crate) field: Option<String>,
    /// The field that holds its solution, or an answer [default: solution]
    #[arg(long, value_name = "NAME")]
    pub(crate) answer_field: Option<String>,
}

#[derive(Clone, Copy, Debug)]
struct Shard {
    first: usize,
    stride: usize,
}

impl Options {
    /// Whether the input at `index`, counting from 1, is asked for.
    pub(super) fn selects(&self, index: usize) -> bool {
        (self.level.is_empty() || self.level.iter().any(|range| range.contains(&index)))
            && self.shard.is_none_or(|shard| index % shard.stride == shard.first % shard.stride)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok();
    let seconds =
        seconds.filter(|seconds| *seconds >= 0.0).ok_or("expected seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a number from 1; leave --threads out to use all cores")
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.trim().is_empty() { Ok(usize::MAX) } else { last.trim().parse() };
    match (first.trim().parse(), last) {
        (Ok(first), Ok(last)) if 1 <= first && first <= last => Ok(first..=last),
        _ => Err("expected numbers from 1 and rising ranges, such as 1,4-9 or 20-"),
    }
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let parts =
        text.split_once('/').and_then(|(i, n)| i.trim().parse().ok().zip(n.trim().parse().ok()));
    match parts {
        Some((first, stride)) if 1 <= first && first <= stride => Ok(Shard { first, stride }),
        _ => Err("expected I/N with I from 1 to N, such as 2/8"),
    }
}

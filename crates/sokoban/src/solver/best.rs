//! The search for the best solution: searches that raise the lower bound and searches that lower the upper one take turns, until the two meet.

use std::sync::Arc;

use puzzlekit_blocks::Metric;
use puzzlekit_search::portfolio::share_turns;
use puzzlekit_search::{Meter, Rendezvous, StopReason, Threads, Turn};

use super::any::{AnySolution, Opening};
use super::both_ways::{self, PushEnds};
use super::fewest_moves::{WalkEnds, Walking};
use super::fewest_pushes::{OneWay, StartConflicts};
use super::guided_runs::GuidedRuns;
use super::improver::improvers;
use super::meetings::Meetings;
use super::shares::{HAS_ALL_METHODS, Method, Shares};
use super::standing::{Contender, End, Standing, Track};
use crate::technique::Technique;

impl Method {
    /// The one or two that need little set-up, and decide most small levels.
    pub(crate) fn plain(metric: Metric) -> &'static [Self] {
        if metric == Metric::Pushes { &[Self::Forward, Self::Backward] } else { &[Self::Walking] }
    }

    fn proves(self) -> bool {
        !matches!(self, Self::Any | Self::Guided | Self::Improving)
    }

    /// All that are of use.
    pub(crate) fn all(metric: Metric) -> &'static [Self] {
        use Method::*;
        match metric {
            Metric::Pushes => {
                &[Conflicts, Guided, Any, Improving, Informed, BothWays, Forward, Backward]
            }
            Metric::PushesThenMoves => {
                &[Conflicts, Guided, Any, Improving, BothWays, WalkingBothWays, Walking]
            }
            _ => &[Conflicts, Guided, Any, Improving, WalkingBothWays, Walking],
        }
    }
}

/// Makes the improvers. It is handed in so that a program which never asks for them does not link them.
pub(crate) type Improvers<const W: usize> =
    for<'s, 'k> fn(&'s Standing<'k, W>, Shares, u64) -> Vec<Contender<'s, 'k, W>>;

/// Some methods, to take turns.
#[derive(Clone, Copy)]
pub(crate) struct Portfolio<'m, const W: usize> {
    pub(crate) methods: &'m [Method],
    pub(crate) shares: Shares,
    improvers: Option<Improvers<W>>,
}

impl<'m, const W: usize> Portfolio<'m, W> {
    pub(crate) fn proving(methods: &'m [Method]) -> Self {
        Self {
            methods,
            shares: Shares::Proving,
            improvers: if HAS_ALL_METHODS { Some(improvers) } else { None },
        }
    }

    pub(super) fn improving(methods: &'m [Method]) -> Self {
        Self { methods, shares: Shares::Improving, improvers: Some(improvers) }
    }

    pub(crate) fn run(
        self,
        standing: &Standing<'_, W>,
        threads: Threads,
        meter: &mut Meter,
    ) -> Result<End, StopReason> {
        let needs_any =
            self.methods.contains(&Method::Any) && standing.solution(Track::Best).is_none();
        let meetings = needs_any.then(|| Meetings::as_fallback(meter)).transpose()?;
        let fallback = meetings.as_ref().map(|meetings| (meetings, meter.remaining().memory()));
        // Each search that can end a proof holds one of these. Once memory has ended them all, the others stop too.
        let provers = Arc::new(());
        let mut contenders = Vec::<Contender<W>>::new();
        for &method in self.methods {
            for mut contender in self.contenders(method, standing, threads.count() as u64, fallback)
            {
                let (held, watched) =
                    (method.proves().then(|| Arc::clone(&provers)), Arc::downgrade(&provers));
                contenders.push(Box::new(move |standing: &mut _, meter: &mut Meter| {
                    let is_alone = held.is_none()
                        && watched.strong_count() == 0
                        && self.shares != Shares::Improving;
                    if is_alone {
                        Ok(Turn::Exhausted)
                    } else {
                        contender.take_turn(standing, meter)
                    }
                }));
            }
        }
        drop(provers);
        share_turns(threads, contenders, standing, meter)
    }

    /// The searches of `method`. Those that can share their work have a copy for each of `threads`.
    fn contenders<'s, 'k>(
        self,
        method: Method,
        standing: &'s Standing<'k, W>,
        threads: u64,
        fallback: Option<(&'s Meetings, Option<usize>)>,
    ) -> Vec<Contender<'s, 'k, W>> {
        let (&Standing { knowledge, extensions, .. }, shares) = (standing, self.shares);
        match (method, self.improvers, fallback) {
            (Method::Backward | Method::BothWays | Method::WalkingBothWays, ..)
                if !knowledge.uses(Technique::Backward) =>
            {
                Vec::new()
            }
            (Method::Forward | Method::Backward | Method::Informed, ..) => {
                vec![Box::new(OneWay::new(method, shares))]
            }
            (Method::BothWays, ..) => {
                both_ways::contenders(PushEnds, PushEnds::rendezvous(standing), standing, shares)
                    .into()
            }
            (Method::Walking, ..) => vec![Box::new(Walking::new(standing, shares))],
            (Method::WalkingBothWays, ..) if HAS_ALL_METHODS => both_ways::contenders(
                WalkEnds::new(standing),
                Rendezvous::default(),
                standing,
                shares,
            )
            .into(),
            (Method::Conflicts, ..) => (0..threads)
                .map(|seed| Box::new(StartConflicts::new(standing, shares, seed)) as Contender<W>)
                .collect(),
            (Method::Guided, ..) if HAS_ALL_METHODS && knowledge.uses(Technique::WasteGuided) => (0
                ..threads)
                .map(|series| Box::new(GuidedRuns::new(standing, shares, series)) as Contender<W>)
                .collect(),
            (Method::Improving, Some(improvers), _) => improvers(standing, shares, threads),
            (Method::Any, _, Some((meetings, memory))) => {
                vec![Box::new(
                    AnySolution {
                        knowledge,
                        extensions,
                        meetings,
                        openings: Opening::usual(knowledge),
                    }
                    .contender(memory),
                )]
            }
            (Method::WalkingBothWays | Method::Guided | Method::Improving | Method::Any, ..) => {
                Vec::new()
            }
        }
    }
}

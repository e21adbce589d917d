//! The searches for solutions that waste few pushes, one after another.

use puzzlekit_search::portfolio::{Strategy, luby};
use puzzlekit_search::{BestFirst, Cost, CyclicOpenList, Meter, Screened, StopReason, Turn};

use super::extensions::OwnTests;
use super::shares::{Allowance, Method, Shares};
use super::standing::{End, Standing, Track};
use crate::domain::{MacroMove, MacroMoves, Mode};
use crate::features::WasteGuided;

// These were tuned on XSokoban.

/// The nodes of the shortest run.
const SHORTEST_RUN: u64 = 2_000;
/// Run by run.
const STYLES: [Style; 6] = [
    Style { conflict_nodes: 200, aim: Aim::Best },
    Style { conflict_nodes: 0, aim: Aim::Good { penalty: 20 } },
    Style { conflict_nodes: 2_000, aim: Aim::Best },
    Style { conflict_nodes: 20, aim: Aim::Good { penalty: 8 } },
    Style { conflict_nodes: 20, aim: Aim::Best },
    Style { conflict_nodes: 2_000, aim: Aim::Good { penalty: 4 } },
];

const TRACK: Track = Track::FewestPushes;

#[derive(Clone, Copy, Debug)]
struct Style {
    /// For the conflicts of one position.
    conflict_nodes: u64,
    aim: Aim,
}

/// Which solution a run is after.
#[derive(Clone, Copy, Debug)]
enum Aim {
    Best,
    /// It makes room, and a move that is not preferred has this penalty.
    Good {
        penalty: u16,
    },
}

struct Run<'k, const W: usize> {
    guide: WasteGuided<'k, W>,
    search: BestFirst<MacroMoves<'k, W>, CyclicOpenList<MacroMove>>,
    spent: u64,
}

pub(super) struct GuidedRuns<'k, const W: usize> {
    shares: Shares,
    allowance: Allowance,
    /// Tells apart the series of different threads.
    series: u64,
    restarts: u32,
    run: Option<Run<'k, W>>,
}

impl<'k, const W: usize> Strategy<&Standing<'k, W>, End> for GuidedRuns<'k, W> {
    fn take_turn(
        &mut self,
        standing: &mut &Standing<'k, W>,
        meter: &mut Meter,
    ) -> Result<Turn<End>, StopReason> {
        let nodes = self.shares.nodes(standing, Method::Guided, TRACK, standing.informed_bound());
        let mut allowance = self.allowance;
        let turn =
            allowance.spend(nodes, meter, |nodes, meter| self.advance(standing, nodes, meter));
        self.allowance = allowance;
        turn.unwrap_or(Ok(Turn::Paused))
    }
}

impl<'k, const W: usize> GuidedRuns<'k, W> {
    pub(super) fn new(standing: &Standing<'k, W>, shares: Shares, series: u64) -> Self {
        Self { shares, allowance: shares.late_allowance(standing), series, restarts: 0, run: None }
    }

    fn advance(
        &mut self,
        standing: &Standing<'k, W>,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Turn<End>, StopReason> {
        let (knowledge, number) = (standing.knowledge, u64::from(self.restarts));
        let Run { mut guide, mut search, mut spent } = match self.run.take() {
            Some(run) => run,
            None => {
                let Some(guide) = WasteGuided::new(knowledge, self.series << 24 | number, meter)?
                else {
                    return Ok(Turn::Exhausted);
                };
                let Style { conflict_nodes, aim } =
                    STYLES[(number + self.series) as usize % STYLES.len()];
                let (guide, penalty) = match aim {
                    Aim::Best => (guide, 1),
                    Aim::Good { penalty } => (guide.making_room(), penalty),
                };
                let guide =
                    guide.with_effort(conflict_nodes).with_lower_bound(if conflict_nodes > 0 {
                        standing.lower_bound(TRACK)
                    } else {
                        Cost::ZERO
                    });
                Run {
                    guide,
                    search: BestFirst::new(
                        CyclicOpenList::new().with_penalty(penalty),
                        [knowledge.start()],
                    ),
                    spent: 0,
                }
            }
        };
        let domain = MacroMoves::new(knowledge, Mode::Push);
        search.open_list_mut().prune_at(standing.upper_bound(TRACK));
        let turn = search.advance(
            &domain,
            &mut Screened { tests: OwnTests(standing.extensions), evaluator: &mut guide },
            nodes,
            meter,
        )?;
        spent += nodes;
        if let Turn::Found(end) = turn {
            standing.offer_moves(Some(search.tree().path_to(&domain, end).actions))?;
        }
        if turn == Turn::Exhausted
            || spent >= SHORTEST_RUN.saturating_mul(luby(self.restarts / STYLES.len() as u32))
        {
            search.release(meter);
            self.restarts = self.restarts.saturating_add(1);
        } else {
            self.run = Some(Run { guide, search, spent });
        }
        Ok(standing.turn(TRACK))
    }
}

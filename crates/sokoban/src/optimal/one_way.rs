//! A* in one direction of time, turn by turn.

use puzzlekit_search::portfolio::{Strategy, Turn};
use puzzlekit_search::{Meter, StopReason};

use super::conflicts::Conflicts;
use super::matching::Matcher;
use super::pushes::{Method, Proof, Shared, Tree};
use super::space::{Guide, Space, Tools};
use crate::board::{Way, joined};
use crate::deadlock::Detector;
use crate::lives::Lives;
use crate::tunnel::Tunnels;
use crate::{Setup, Technique};

/// A search with a plan starts again with another, and keeps what it knows of conflicts.
const SHORTEST_LIFE: u64 = 3_000;
/// Corrals are searched only after so many nodes, since small levels are done sooner without.
const HASTY_NODES: u64 = 1_000;

pub(super) struct OneWay<const W: usize> {
    method: Method,
    has_plan: bool,
    lives: Lives,
    tools: Option<Tools<W>>,
    tree: Option<Tree<W>>,
}

impl<const W: usize> OneWay<W> {
    pub(super) fn new(method: Method, setup: Setup) -> Self {
        let has_plan = method == Method::Informed && setup.has(Technique::PackingPlan);
        let lives = if has_plan { Lives::new(SHORTEST_LIFE) } else { Lives::endless() };
        Self { method, has_plan, lives, tools: None, tree: None }
    }
}

fn tools<const W: usize>(method: Method, detector: &Detector<W>) -> Tools<W> {
    let has_conflicts = method == Method::Informed && detector.setup.has(Technique::Conflicts);
    Tools {
        matcher: Matcher::default(),
        tunnels: Tunnels::new(&detector.board, detector.setup.techniques),
        conflicts: has_conflicts
            .then(|| Conflicts::new(detector, &detector.board.start()))
            .flatten(),
        guide: None,
    }
}

impl<const W: usize> Strategy<Shared<W>, Proof> for OneWay<W> {
    fn take_turn(
        &mut self,
        shared: &mut Shared<W>,
        meter: &mut Meter,
    ) -> Result<Turn<Proof>, StopReason> {
        let method = self.method;
        let way = if method == Method::Backward { Way::Pull } else { Way::Push };
        let (nodes, held) = (shared.turn_nodes(method), meter.held_memory());
        let tree = self.tree.get_or_insert_with(|| shared.tree(way));
        let detector = shared.detector(way);
        let tools = self.tools.get_or_insert_with(|| tools(method, detector));
        if self.has_plan && tools.guide.is_none() {
            tools.guide = Some(Guide::new(&detector.board, self.lives.ended(), meter)?);
        }
        let pause = meter.stats().expanded + nodes;
        let mut space = Space { detector, tools, pause, is_thorough: pause > HASTY_NODES };
        let turn = tree.advance(&mut space, nodes, meter);
        let is_met = shared.prove(method, tree.lower_bound(), meter);
        let proof = match turn? {
            Turn::Found(end) => {
                tree.path_to(&end).map(|path| Proof::Best(joined(way, path, Vec::new())))
            }
            Turn::Exhausted => Some(Proof::Unsolvable),
            Turn::Paused => is_met,
        };
        if self.lives.spend(nodes, held, meter) {
            self.lives.end(meter);
            (self.tree, tools.guide) = (None, None);
        }
        Ok(proof.map_or(Turn::Paused, Turn::Found))
    }
}

//! The search for any solution: feature-space searches that take turns.
//!
//! A few searches keep their seats to the end, and the others [start again](crate::lives) and again
//! with new recipes. All share what has been learnt about deadlocks, and a search is done when it
//! meets one from the other end.

mod advisors;
mod hotspots;
mod plan;
mod planner;
mod recipe;
mod space;

use puzzlekit_search::portfolio::{Lane, Strategy, Turn, take_turns};
use puzzlekit_search::{Meter, StopReason};
use smallvec::SmallVec;

pub(crate) use plan::{Outlook, Plan};
use planner::{Exits, packing_order};
pub(crate) use recipe::Recipe;
use recipe::{Foresight, Order, Priority, Taste};
use space::{Space, Tree, Workshop};

use crate::board::{Board, Haul, View, Way, joined};
use crate::ground::Ground;
use crate::limits::Alarm;
use crate::lives::Lives;
use crate::{Setup, Technique};

/// The most threads that have something to do.
pub(crate) const SEATS: usize = 8;
/// The nodes of one turn. The first seat, whose recipe solves most levels, gets twice as many.
const TURN: u64 = 300;
/// The nodes for the shortest life of a search that starts again.
const SHORTEST_LIFE: u64 = 1_500;
/// The nodes for the plan of a search that keeps its seat. The others get more as they live longer.
const PLANNING_NODES: u64 = 3_000;
const SECOND_PLANNING_NODES: u64 = 30_000;

/// The hauls of a solution, or `None` for the proof that there is none.
type Answer = Option<Vec<Haul>>;

/// Packs features and a tie-breaker into one number, so that less is better in that order.
fn rank(features: [u16; 4], tie: u16) -> u64 {
    let packed =
        features.iter().fold(0, |rank, &feature| rank << 12 | u64::from(feature.min(0xfff)));
    packed << 16 | u64::from(tie)
}

/// What the searches of one thread share.
struct Table<const W: usize> {
    ground: Ground<W>,
    setup: Setup,
    /// By way.
    workshops: [Option<Workshop<W>>; 2],
    /// By seat. A search is taken out for its turn, and for good if that fails.
    trees: [Option<(Way, Tree<W>)>; SEATS],
}

struct Seat<const W: usize> {
    index: usize,
    recipe: Recipe,
    plan: Option<Plan<W>>,
    lives: Lives,
}

/// Searches with the seats of `lane`.
pub(crate) fn search<const W: usize>(
    ground: &Ground<W>,
    setup: Setup,
    lane: Lane,
    meter: &mut Meter,
) -> Result<Answer, StopReason> {
    let usual = Recipe::USUAL;
    let first: [Option<Recipe>; SEATS] = [
        Some(usual),
        Some(Recipe {
            order: Order::Packing(Exits::EachStart),
            foresight: Foresight::Now,
            priority: Priority::Distance,
            taste: Taste::FarFromGoals,
            ..usual
        }),
        Some(Recipe { way: Way::Pull, order: Order::Free, priority: Priority::Packing, ..usual }),
        Some(Recipe { order: Order::Free, priority: Priority::Packing, ..usual }),
        Some(Recipe { span: Some(6), ..usual }),
        None,
        None,
        None,
    ];
    search_with(ground, setup, lane.share(first.into_iter().enumerate()), meter)
}

/// Searches with these numbered seats. One with no recipe of its own starts again and again.
pub(crate) fn search_with<const W: usize>(
    ground: &Ground<W>,
    setup: Setup,
    seats: impl IntoIterator<Item = (usize, Option<Recipe>)>,
    meter: &mut Meter,
) -> Result<Answer, StopReason> {
    let seats = seats.into_iter().map(|(index, recipe)| {
        let lives = if recipe.is_some() { Lives::endless() } else { Lives::new(SHORTEST_LIFE) };
        let seat = Seat {
            index,
            recipe: recipe.unwrap_or_else(|| Recipe::drawn(index as u64)),
            plan: None,
            lives,
        };
        Box::new(seat) as Box<dyn Strategy<Table<W>, Answer>>
    });
    let mut table =
        Table { ground: ground.clone(), setup, workshops: [None, None], trees: Default::default() };
    take_turns(seats.collect(), &mut table, meter)
}

impl<const W: usize> Seat<W> {
    fn make_plan(
        &self,
        board: &Board<W>,
        table: &Table<W>,
        meter: &mut Meter,
    ) -> Result<Plan<W>, StopReason> {
        let Recipe { order, foresight, seed, .. } = self.recipe;
        let nodes = match self.lives.length() {
            Some(life) => life.saturating_mul(2),
            None if self.lives.ended() == 0 => PLANNING_NODES,
            None => SECOND_PLANNING_NODES,
        };
        let opposite = table.trees.iter().flatten().find(|(way, _)| *way != board.way);
        let echo = |(_, tree): &(Way, Tree<W>)| {
            let (end, _) = tree.best()?;
            let path = tree.path_to(end)?.into_iter().rev().map(|(position, _)| position.boxes);
            Some(std::iter::once(end.boxes).chain(path).collect::<Vec<_>>())
        };
        let (order, foresight) = match order {
            _ if !table.setup.has(Technique::PackingPlan) => return Ok(Plan::free(board)),
            Order::Packing(exits) => (packing_order(board, exits, seed, nodes, meter)?, foresight),
            Order::Echo => (opposite.and_then(echo).unwrap_or_default(), Foresight::None),
            Order::Free => return Ok(Plan::free(board)),
        };
        Plan::new(board, &order, foresight, meter)
    }

    /// Whether this is the first seat, and it has tried half a plan for long enough.
    fn wants_a_better_plan(&self, plan: &Plan<W>) -> bool {
        (self.index, self.lives.ended()) == (0, 0)
            && self.lives.age() >= PLANNING_NODES
            && !plan.is_whole()
    }
}

impl<const W: usize> Strategy<Table<W>, Answer> for Seat<W> {
    fn take_turn(
        &mut self,
        table: &mut Table<W>,
        meter: &mut Meter,
    ) -> Result<Turn<Answer>, StopReason> {
        let way = if table.setup.has(Technique::Backward) { self.recipe.way } else { Way::Push };
        let held = meter.held_memory();
        let (plan, mut tree) = match (self.plan.take(), table.trees[self.index].take()) {
            (Some(plan), Some((_, tree))) => (plan, tree),
            _ => {
                let board = table.ground.board.facing(way);
                (
                    self.make_plan(&board, table, meter)?,
                    Tree::new(board.openings().iter().map(View::position)),
                )
            }
        };
        let shop = match &mut table.workshops[way.index()] {
            Some(shop) => shop,
            none => {
                let detector = table.ground.detector(way, table.setup);
                none.insert(Workshop::new(detector, meter)?)
            }
        };
        let others = table.trees.iter().flatten();
        let opposite: SmallVec<[_; SEATS]> =
            others.filter(|(other, _)| *other != way).map(|(_, tree)| tree).collect();
        let mut space = Space {
            shop,
            plan: &plan,
            recipe: self.recipe,
            opposite: &opposite,
            outlook: Outlook::new(),
            alarm: Alarm::new(&meter.remaining()),
            last_moved: None,
        };
        let nodes = if self.index == 0 { 2 * TURN } else { TURN };
        let is_exhausted = match tree.advance(&mut space, nodes, meter)? {
            Turn::Found(end) => {
                let own = tree.path_to(&end).ok_or(StopReason::Incomplete)?;
                let other = opposite.iter().find_map(|tree| tree.path_to(&end));
                return Ok(Turn::Found(Some(joined(way, own, other.unwrap_or_default()))));
            }
            Turn::Exhausted if self.recipe.span.is_none() => return Ok(Turn::Found(None)),
            turn => turn == Turn::Exhausted,
        };
        drop(opposite);
        if self.lives.spend(nodes, held, meter) || is_exhausted {
            self.lives.end(meter);
            self.lives.shorten(SHORTEST_LIFE);
            self.recipe = Recipe::drawn(self.lives.ended() * SEATS as u64 + self.index as u64);
        } else if self.wants_a_better_plan(&plan) {
            self.lives.end(meter);
        } else {
            (self.plan, table.trees[self.index]) = (Some(plan), Some((way, tree)));
        }
        Ok(Turn::Paused)
    }
}

//! Sokoban as a feature space, with hauls for moves.

use puzzlekit_search::portfolio::{Appraisal, Candidate, FeatureSpace, Fess};
use puzzlekit_search::{Meter, StopReason};
use smallvec::SmallVec;

use super::advisors::{Advisors, Liked, Merits, advise};
use super::hotspots::Hotspots;
use super::plan::{Outlook, Plan};
use super::rank;
use super::recipe::{Cell, Features, Priority, Recipe, Taste};
use crate::Technique;
use crate::board::{Bits, Haul, Hauler, Position, Square, View};
use crate::deadlock::Detector;
use crate::limits::Alarm;
use crate::pi_corral::Boxes;

pub(super) type Tree<const W: usize> = Fess<Position<W>, Haul, Cell>;

/// What all searches of one board share.
#[derive(Debug)]
pub(super) struct Workshop<const W: usize> {
    pub(super) detector: Detector<W>,
    hauler: Hauler<W>,
    hotspots: Hotspots<W>,
    /// By square, the shoves to the nearest goal.
    remoteness: Vec<u16>,
    liked: Vec<Liked>,
}

impl<const W: usize> Workshop<W> {
    pub(super) fn new(detector: Detector<W>, meter: &Meter) -> Result<Self, StopReason> {
        let board = detector.board;
        Ok(Self {
            detector,
            hauler: Hauler::new(&board),
            hotspots: Hotspots::new(&board, meter)?,
            remoteness: board.layers(board.goals),
            liked: Vec::new(),
        })
    }
}

pub(super) struct Space<'a, const W: usize> {
    pub(super) shop: &'a mut Workshop<W>,
    pub(super) plan: &'a Plan<W>,
    pub(super) recipe: Recipe,
    /// The searches in the other direction of time; to meet one is to solve the level.
    pub(super) opposite: &'a [&'a Tree<W>],
    pub(super) outlook: Outlook<W>,
    pub(super) alarm: Alarm,
    pub(super) last_moved: Option<Square>,
}

impl<const W: usize> Space<'_, W> {
    fn features(&mut self, view: &View<W>) -> Features {
        let standing = self.plan.standing(view.boxes);
        let astray = (self.plan.astray(standing) & view.boxes).len() as u16;
        let far = |square: Square| u32::from(self.shop.remoteness[square.index()]);
        Features {
            left: standing.left,
            astray,
            distance: view.boxes.into_iter().map(far).sum(),
            blockers: self.shop.hotspots.among(view.boxes).count(),
            clutter: self.shop.hauler.survey(view),
        }
    }

    /// Adds every haul to `moves`, and notes those that an advisor likes.
    fn rate_hauls(&mut self, view: &View<W>, moves: &mut Vec<Candidate<Haul>>) {
        let (now, plan, recipe) = (self.features(view), self.plan, self.recipe);
        let Workshop { detector, hauler, hotspots, remoteness, liked } = &mut *self.shop;
        let outlook = &mut self.outlook;
        let Some(distances) = detector.distances(view) else { return };
        let (board, grid) = (&detector.board, &detector.board.grid);
        let shoves = if recipe.heeds_corrals {
            detector.shoves(view, Boxes::All)
        } else {
            board.shoves(view)
        };
        let closed = grid.floor - view.boxes - view.reach;
        let far = |square: Square| u32::from(remoteness[square.index()]);
        let heat = hotspots.among(view.boxes);
        let crowd = heat.hottest().map_or(Bits::EMPTY, |at| grid.around(grid.ring(Bits::of(at))));
        let placed = plan.boxes(plan.standing(view.boxes));
        let delay = |at| if placed.contains(at) { u16::MAX } else { remoteness[at.index()] };
        let mut boxes = shoves.boxes();
        if let Some(span) = recipe.span {
            let mut loose: SmallVec<[Square; 32]> = (boxes - placed).into_iter().collect();
            loose.sort_by_key(|&square| delay(square));
            boxes -= loose.into_iter().skip(span).collect();
        }
        for from in hauler.queue(boxes, delay) {
            plan.look(view.boxes, from, outlook);
            let lifted_heat = hotspots.among(view.boxes.without(from));
            let is_door = grid.around(Bits::of(from)).meets(closed);
            for prospect in hauler.hauls(view, from, distances.live).0 {
                let (haul, clutter) = (prospect.haul, prospect.clutter);
                let (left, astray) = outlook.with(plan, haul.to);
                let blockers = lifted_heat.count_with(haul.to);
                let distance = now.distance - far(from) + far(haul.to);
                let far = distance.min(1023) as u16;
                let taste = match recipe.taste {
                    Taste::NearGoals => far,
                    Taste::FarFromGoals => 1023 - far,
                    Taste::Short => prospect.shoves.min(1023),
                    Taste::Random => haul.noise(recipe.seed) % 1024,
                };
                let [first, second, third] =
                    recipe.cell(Features { left, astray, distance, blockers, clutter });
                let rank = rank(
                    [first, second, third, clutter.closed_loops],
                    blockers.min(63) << 10 | taste,
                );
                if left <= now.left {
                    let is_tidy = clutter.regions <= now.clutter.regions;
                    let merges_regions = clutter.regions < now.clutter.regions;
                    let gets_in = || {
                        !prospect.cuts || board.view(&haul.moved(view.boxes)).reach.meets(closed)
                    };
                    let by = Advisors::from(Merits {
                        packs: left < now.left,
                        merges_regions,
                        reopens_link: is_tidy && clutter.closed_loops < now.clutter.closed_loops,
                        clears_hotspot: is_tidy && blockers < heat.count(),
                        returns_to_plan: astray < now.astray,
                        explores: is_door && !merges_regions && gets_in(),
                        frees_blocker: is_tidy && crowd.contains(from) && !crowd.contains(haul.to),
                        draws_near: recipe.priority == Priority::Distance
                            && is_tidy
                            && distance < now.distance,
                    });
                    if by != Advisors::NONE {
                        liked.push(Liked { haul, rank, index: moves.len(), by });
                    }
                }
                moves.push(Candidate::new(haul, rank));
            }
        }
    }
}

impl<const W: usize> FeatureSpace for Space<'_, W> {
    type State = Position<W>;
    type Action = Haul;
    type Features = Cell;

    fn appraise(&mut self, position: &Position<W>) -> Appraisal<Cell> {
        let detector = &mut self.shop.detector;
        let view = detector.board.view(position);
        if detector.board.is_finished(&view)
            || self.opposite.iter().any(|tree| tree.contains(position))
        {
            return Appraisal::Goal;
        }
        if detector.is_dead(&view, self.last_moved)
            || self.last_moved.is_some_and(|moved| detector.has_dead_tangle(&view, moved))
        {
            return Appraisal::Dead;
        }
        let features = self.features(&view);
        Appraisal::Live(self.recipe.cell(features))
    }

    fn list_actions(&mut self, position: &Position<W>, moves: &mut Vec<Candidate<Haul>>) {
        let view = self.shop.detector.board.view(position);
        self.shop.liked.clear();
        self.rate_hauls(&view, moves);
        let Workshop { detector, liked, .. } = &mut *self.shop;
        if detector.setup.has(Technique::Advisors) {
            for index in advise(&view, liked, detector, &self.alarm) {
                moves[index] = moves[index].advised();
            }
        }
    }

    fn play(&mut self, position: &Position<W>, haul: Haul) -> Position<W> {
        self.last_moved = Some(haul.to);
        self.shop.detector.board.view(&haul.moved(position.boxes)).position()
    }
}

//! The network of a formula as a matrix, which is planar whatever the formula.
//!
//! Each hallway is a row, and the variables wind from left to right and back. Each clause has two trunks, which reach from its
//! first literal's row to its last: one branches out to the V tunnels, and one gathers them again. Wherever a trunk meets a row
//! there is a crossover. A solution passes each of those at most once either way.
//!
//! *Level* n is the gap above row n, along which a trunk is tapped.

use std::collections::HashMap;

use puzzlekit_gadgets::{Gadget, Junction, Network, Part, Visit};
use puzzlekit_grid::Direction::{self, Down, Left, Right, Up};

use super::roles::Roles;
use crate::ReductionError;
use crate::route::Spot::{self, At, Port};
use crate::route::{Placement, Planarized, check_gadget_count, floorplans};

/// The ports of a Set-Verify. A crossover has its hallway on the first two, and its trunk on the others.
const SI: usize = 0;
const SO: usize = 1;
const VI: usize = 2;
const VO: usize = 3;

/// How far a crossover reaches from its middle, and a Set-Verify with its corridors.
const CROSSOVER_REACH: [i32; 2] =
    [floorplans::CROSSOVER.terminals[SO][0], floorplans::CROSSOVER.terminals[VO][1]];
const TUNNEL_REACH: i32 = 5;
/// From a row to the level above it. Two cells above and below each level there is room for one more corridor.
const HALF_ROW: i32 = CROSSOVER_REACH[1] + 4;

pub(super) struct Matrix {
    pub(super) network: Network,
    pub(super) placement: Placement,
    pub(super) ends: [Junction; 2],
    /// With each hallway in the order in which it is passed.
    pub(super) roles: Roles,
    pub(super) crossed: Planarized,
}

/// The index of a Set-Verify, and its row.
type Tunnel = (usize, usize);
/// One way through a crossover: its index among all parts, and the port that it is entered by.
type Way = (usize, usize);
/// A junction on a trunk, and the ways between that and the trunk's root, from the root on.
type Tap = (Junction, Vec<Way>);

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    FromRoot,
    ToRoot,
}

#[derive(Default)]
struct Builder {
    network: Network,
    placement: Placement,
    /// For each part, the Set-Verifies first.
    joins: Vec<[Junction; 4]>,
    /// For each port of each Set-Verify.
    leads: Vec<[Vec<Way>; 4]>,
    /// The parts of each hallway, from the left.
    rows: Vec<Vec<usize>>,
    /// Where the next column starts.
    x: i32,
}

impl Matrix {
    /// `roles` are those of so many `set_verifies`, which keep their numbers.
    pub(super) fn new(
        mut roles: Roles,
        set_verifies: usize,
        set_verify: &Gadget,
        crossover: &Gadget,
    ) -> Result<Self, ReductionError> {
        let hallways = Vec::from_iter(roles.hallways.values().flatten());
        let bottom = hallways.len();
        // The tunnel of an empty clause is on a row below the others, which has no hallway.
        let mut row_of = vec![bottom; set_verifies];
        hallways
            .iter()
            .enumerate()
            .for_each(|(row, parts)| parts.iter().for_each(|part| row_of[part.index()] = row));
        let tunnels = |clause: &Vec<(_, Part)>| {
            Vec::from_iter(clause.iter().map(|(_, part)| (part.index(), row_of[part.index()])))
        };
        let empty = (0..set_verifies)
            .filter(|&part| row_of[part] == bottom)
            .map(|part| vec![(part, bottom)]);
        let clauses = Vec::from_iter(
            roles.clauses.iter().map(tunnels).filter(|tunnels| !tunnels.is_empty()).chain(empty),
        );

        let mut builder = Builder {
            leads: vec![Default::default(); set_verifies],
            rows: vec![Vec::new(); bottom + 1],
            x: 2,
            ..Builder::default()
        };
        (0..set_verifies).for_each(|_| _ = builder.part(Right, Down, [0, 0]));
        let mut is_dummy = vec![true; set_verifies];
        clauses.iter().flatten().for_each(|&(part, _)| is_dummy[part] = false);
        let x = builder.column(TUNNEL_REACH);
        (0..set_verifies)
            .filter(|&part| is_dummy[part])
            .for_each(|part| builder.place_tunnel((part, row_of[part]), x));

        // The clauses begin below all hallways, where the variables end.
        let first_clause = builder.network.junction();
        let (mut at, mut level, mut x) = (first_clause, bottom, 0);
        let parts_of_a_crossover = crossover.network().map_or(1, Network::flat_part_count);
        for (index, tunnels) in clauses.iter().enumerate() {
            let next = clauses.get(index + 1).map_or(level, |next| nearest(next, level));
            let exit = (builder.network.junction(), nearest(tunnels, next));
            x = builder.clause(tunnels, x, (at, level), exit);
            (at, level) = exit;
            check_gadget_count(
                set_verifies + parts_of_a_crossover * (builder.joins.len() - set_verifies),
            )?;
        }
        let start = builder.variables(first_clause);
        builder.placement.ends[1] = [x, level_y(level)];
        let order = |part: &Part| {
            builder.rows[row_of[part.index()]].iter().position(|&known| known == part.index())
        };
        roles.hallways.values_mut().flatten().for_each(|hallway| hallway.sort_by_cached_key(order));

        let Builder { mut network, placement, joins, leads, .. } = builder;
        let add = |(index, joins)| {
            network.add(if index < set_verifies { set_verify } else { crossover }, joins)
        };
        let parts = Vec::from_iter(joins.into_iter().enumerate().map(add));
        let passages = |ways: Vec<Way>| {
            ways.into_iter()
                .map(|(part, entry)| parts[part].passage(Visit::between(entry, entry + 1)))
                .collect()
        };
        let crossed = Planarized::from_leads(
            leads.into_iter().map(|ports| ports.map(passages).into()).collect(),
        );
        Ok(Self { network, placement, ends: [start, at], roles, crossed })
    }
}

fn level_y(level: usize) -> i32 {
    2 * HALF_ROW * level as i32
}

fn row_y(row: usize) -> i32 {
    level_y(row) + HALF_ROW
}

/// The level among those of `tunnels`, and between them, that is nearest to `level`.
fn nearest(tunnels: &[Tunnel], level: usize) -> usize {
    let rows = || tunnels.iter().map(|&(_, row)| row);
    level.clamp(rows().min().unwrap_or(level), rows().max().unwrap_or(level))
}

impl Builder {
    fn part(&mut self, right: Direction, down: Direction, origin: [i32; 2]) -> usize {
        self.placement.places.push((right, down, origin));
        self.joins.push(self.network.junctions());
        self.joins.len() - 1
    }

    fn corridor(&mut self, spots: impl Into<Vec<Spot>>) {
        self.placement.corridors.push(spots.into());
    }

    /// The middle of a new column for what has this `reach`.
    fn column(&mut self, reach: i32) -> i32 {
        self.x += 2 * reach + 2;
        self.x - reach - 2
    }

    /// The way that `row` is passed. The last variable runs to the left, where the first clause is.
    fn heading(&self, row: usize) -> Direction {
        let variables_below = ((self.rows.len() - 1) / 2).checked_sub(row / 2 + 1);
        if variables_below.is_some_and(|count| count.is_multiple_of(2)) { Left } else { Right }
    }

    /// Puts a Set-Verify on its row, with Si in line, Vi three cells before `x` and Vo one, and both of those facing up.
    fn place_tunnel(&mut self, (part, row): Tunnel, x: i32) {
        let heading = self.heading(row);
        self.placement.places[part] = (Down, heading, [x - 4 * heading.delta()[0], row_y(row) - 4]);
        self.rows[row].push(part);
    }

    fn crossover(&mut self, row: usize, x: i32, trunk: Direction) -> usize {
        let part = self.part(self.heading(row), trunk, [x, row_y(row)]);
        self.rows[row].push(part);
        part
    }

    /// Draws a clause that is entered from `from_x`, and is entered and left at these junctions and levels. Gives the x of its exit.
    fn clause(
        &mut self,
        tunnels: &[Tunnel],
        from_x: i32,
        entrance: (Junction, usize),
        exit: (Junction, usize),
    ) -> i32 {
        // Vi lies beside Si. Where that is on the right, the way from Vo is led round below, to the next level.
        let leaves = |&(part, row): &Tunnel| (part, row + usize::from(self.heading(row) == Left));
        let leaving = Vec::from_iter(tunnels.iter().map(leaves));
        let entry_x = self.column(CROSSOVER_REACH[0]);
        let detour_x = if leaving == tunnels { entry_x } else { self.column(CROSSOVER_REACH[0]) };
        let (x, exit_x) = (self.column(TUNNEL_REACH), self.column(CROSSOVER_REACH[0]));

        self.corridor([from_x, entry_x].map(|x| At([x, level_y(entrance.1)])));
        let entries = self.trunk(tunnels, entry_x, entrance, Flow::FromRoot);
        let mut detours = Vec::new();
        for &(part, row) in tunnels {
            detours.push((self.heading(row) == Left).then(|| self.crossover(row, detour_x, Down)));
            self.place_tunnel((part, row), x);
        }
        let exits = self.trunk(&leaving, exit_x, exit, Flow::ToRoot);
        for ((&(part, row), &(_, level)), detour) in tunnels.iter().zip(&leaving).zip(detours) {
            let ((before, ways_in), (after, mut ways_out)) =
                (entries[&row].clone(), exits[&level].clone());
            let ([vi_x, vo_x], y) =
                ([3, 1].map(|cells| x - cells * self.heading(row).delta()[0]), level_y(row));
            self.corridor([At([entry_x, y]), At([vi_x, y]), Port(part, VI)]);
            self.joins[part][VI] = before;
            if let Some(detour) = detour {
                let below = level_y(level);
                self.corridor([
                    Port(part, VO),
                    At([vo_x, y + 2]),
                    At([detour_x, y + 2]),
                    Port(detour, VI),
                ]);
                self.corridor([
                    Port(detour, VO),
                    At([detour_x, below - 2]),
                    At([exit_x, below - 2]),
                    At([exit_x, below]),
                ]);
                (self.joins[part][VO], self.joins[detour][VO]) = (self.joins[detour][VI], after);
                ways_out.push((detour, VI));
            } else {
                self.corridor([Port(part, VO), At([vo_x, y]), At([exit_x, y])]);
                self.joins[part][VO] = after;
            }
            ways_out.reverse();
            (self.leads[part][VI], self.leads[part][VO]) = (ways_in, ways_out);
        }
        exit_x
    }

    /// Draws a trunk from `root` up and down to the levels of `tunnels`, and gives a tap on each level.
    fn trunk(
        &mut self,
        tunnels: &[Tunnel],
        x: i32,
        (root, level): (Junction, usize),
        flow: Flow,
    ) -> HashMap<usize, Tap> {
        let upwards = (nearest(tunnels, 0)..level).rev().map(|row| (row, Up, [row + 1, row]));
        let downwards =
            (level..nearest(tunnels, usize::MAX)).map(|row| (row, Down, [row, row + 1]));
        let mut taps = HashMap::from([(level, (root, Vec::new()))]);
        for (row, outwards, [from, to]) in upwards.chain(downwards) {
            let (way, near, far) = if flow == Flow::FromRoot {
                (outwards, VI, VO)
            } else {
                (outwards.opposite(), VO, VI)
            };
            let ((junction, mut ways), crossover) =
                (taps[&from].clone(), self.crossover(row, x, way));
            self.corridor([At([x, level_y(from)]), Port(crossover, near)]);
            self.corridor([Port(crossover, far), At([x, level_y(to)])]);
            self.joins[crossover][near] = junction;
            ways.push((crossover, VI));
            taps.insert(to, (self.joins[crossover][far], ways));
        }
        taps
    }

    /// Draws all hallways, from the last, which ends at `end`. Gives the junction where the first begins.
    fn variables(&mut self, mut end: Junction) -> Junction {
        let bottom = self.rows.len() - 1;
        let mut end_spot = [0, level_y(bottom)];
        self.corridor([At(end_spot); 2]);
        for row in (0..bottom).step_by(2).rev() {
            let (start, start_x) = (self.network.junction(), self.x - end_spot[0]);
            self.corridor([At(end_spot), At([end_spot[0], row_y(row)])]);
            self.corridor([row, row + 1].map(|row| At([start_x, row_y(row)])));
            (row..row + 2)
                .for_each(|row| self.hallway(row, [(start, start_x), (end, end_spot[0])]));
            (end, end_spot) = (start, [start_x, row_y(row)]);
        }
        self.placement.ends[0] = end_spot;
        end
    }

    /// Joins the parts of `row` between two junctions, each at its x, and leaves them in the order in which they are passed.
    fn hallway(&mut self, row: usize, [(mut at, start_x), (end, end_x)]: [(Junction, i32); 2]) {
        let (heading, y) = (self.heading(row), row_y(row));
        if heading == Left {
            self.rows[row].reverse();
        }
        let (mut spots, mut ways, mut last_tunnel) = (vec![At([start_x, y])], Vec::new(), None);
        for &part in &self.rows[row] {
            spots.push(Port(part, SI));
            self.placement.corridors.push(std::mem::replace(&mut spots, vec![Port(part, SO)]));
            (self.joins[part][SI], at) = (at, self.joins[part][SO]);
            let Some(leads) = self.leads.get_mut(part) else {
                ways.push((part, SI));
                continue;
            };
            (leads[SI], last_tunnel) = (std::mem::take(&mut ways), Some(part));
            // So is three cells off the row.
            let x = self.placement.places[part].2[0] + 8 * heading.delta()[0];
            spots.extend([At([x, y - 3]), At([x, y])]);
        }
        self.corridor([spots, vec![At([end_x, y])]].concat());
        if let Some((&last, tunnel)) = self.rows[row].last().zip(last_tunnel) {
            (self.joins[last][SO], self.leads[tunnel][SO]) = (end, ways);
        }
    }
}

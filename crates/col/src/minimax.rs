//! The slow, obvious solver that the tests trust, and random positions for it. The corpus tests
//! include this file too, so it uses only what is public.

use std::collections::HashMap;

use puzzlekit_grid::Shape;
use puzzlekit_search::{Budget, Rng};

use crate::{Graph, Outcome, Player, Position, Solver, Value, Vertex};

const UNIT: u64 = Value::MAX_DENOMINATOR;

/// The vertices that Blue and Red may colour.
pub(crate) type Sides = [u64; 2];

pub(crate) struct Minimax {
    neighbors: Vec<u64>,
    wins: HashMap<(Sides, Player), bool>,
    values: HashMap<Sides, Value>,
}

pub(crate) fn sides(position: &Position) -> Sides {
    Player::BOTH.map(|player| position.moves(player).map(|vertex| 1 << vertex.get()).sum())
}

impl Minimax {
    pub(crate) fn new(neighbors: impl Iterator<Item = u64>) -> Self {
        Self { neighbors: neighbors.collect(), wins: HashMap::new(), values: HashMap::new() }
    }

    pub(crate) fn on(graph: &Graph) -> Self {
        Self::new(graph.vertices().map(|v| graph.neighbors(v).map(|other| 1 << other.get()).sum()))
    }

    pub(crate) fn options(&self, sides: Sides, player: Player) -> Vec<(u32, Sides)> {
        let open = (0..64).filter(|vertex| sides[player as usize] >> vertex & 1 != 0);
        open.map(|vertex| {
            let mut after = sides.map(|side| side & !(1 << vertex));
            after[player as usize] &= !self.neighbors[vertex as usize];
            (vertex, after)
        })
        .collect()
    }

    /// By play alone, with no theory of values.
    pub(crate) fn outcome(&mut self, sides: Sides) -> Outcome {
        match Player::BOTH.map(|mover| self.wins(sides, mover)) {
            [true, true] => Outcome::First,
            [true, false] => Outcome::Blue,
            [false, true] => Outcome::Red,
            [false, false] => Outcome::Second,
        }
    }

    fn wins(&mut self, sides: Sides, mover: Player) -> bool {
        if let Some(&wins) = self.wins.get(&(sides, mover)) {
            return wins;
        }
        let options = self.options(sides, mover);
        let wins = options.into_iter().any(|(_, after)| !self.wins(after, mover.opponent()));
        self.wins.insert((sides, mover), wins);
        wins
    }

    /// The simplest number that fits between the options, or else their number plus star.
    pub(crate) fn value(&mut self, sides: Sides) -> Value {
        if let Some(&value) = self.values.get(&sides) {
            return value;
        }
        let [blue, red] = Player::BOTH.map(|player| -> Vec<_> {
            self.options(sides, player).into_iter().map(|(_, after)| self.value(after)).collect()
        });
        let fits =
            |x: &Value| !blue.iter().any(|left| left >= x) && !red.iter().any(|right| right <= x);
        let numerators = |scale: i64| (0..64 * scale).flat_map(|numerator| [numerator, -numerator]);
        let (low, high) = (blue.iter().map(units).max(), red.iter().map(units).min());
        let value = match low.filter(|_| low == high).and_then(|n| Value::number(n, UNIT)) {
            Some(number) if fits(&number) => Some(number),
            Some(number) => number.checked_add(Value::STAR).filter(fits),
            None => (0..16).find_map(|power| {
                numerators(1 << power).filter_map(|n| Value::number(n, 1 << power)).find(fits)
            }),
        };
        let value = value.expect("every position is a number, or a number plus star");
        self.values.insert(sides, value);
        value
    }

    /// As [`value`](Self::value), adding up the connected parts: for larger positions.
    pub(crate) fn value_by_parts(&mut self, sides: Sides) -> Value {
        let live = sides[0] | sides[1];
        if live == 0 || self.values.contains_key(&sides) {
            return self.value(sides);
        }
        let mut part = live & live.wrapping_neg();
        for _ in 0..live.count_ones() {
            for (vertex, neighbors) in self.neighbors.iter().enumerate() {
                let open = sides.iter().filter(|&side| (side & part) >> vertex & 1 != 0);
                part |= open.fold(0, |all, side| all | side & neighbors);
            }
        }
        if part == live {
            for player in Player::BOTH {
                self.options(sides, player)
                    .into_iter()
                    .for_each(|(_, after)| _ = self.value_by_parts(after));
            }
            return self.value(sides);
        }
        let [first, rest] =
            [part, !part].map(|part| self.value_by_parts(sides.map(|side| side & part)));
        *self.values.entry(sides).or_insert(first.checked_add(rest).unwrap())
    }
}

/// The number in `value`, in steps of one over [`UNIT`].
fn units(value: &Value) -> i64 {
    value.numerator() * (UNIT / value.denominator()) as i64
}

/// Requires the solver to find the outcome, the value and the best moves that `value` gives.
pub(crate) fn compare(position: &Position, value: fn(&mut Minimax, Sides) -> Value) -> Value {
    let (budget, start) = (Budget::unlimited(), sides(position));
    let mut minimax = Minimax::on(position.graph());
    let expected = value(&mut minimax, start);
    let mut solver = Solver::new(position);
    assert_eq!(solver.outcome(&budget).result, Ok(expected.outcome()), "{position:?}");
    assert_eq!(solver.value(&budget).result, Ok(expected), "{position:?}");
    for (player, sign) in Player::BOTH.into_iter().zip([1, -1]) {
        let options = minimax.options(start, player).into_iter();
        let options: Vec<_> =
            options.map(|(v, after)| (Vertex::new(v), value(&mut minimax, after))).collect();
        let rank = |value: &Value| (sign * units(value), !value.has_star());
        let best = options.iter().map(|option| option.1).max_by_key(rank).map(|value| {
            let vertices = options.iter().filter(|option| option.1 == value).map(|option| option.0);
            (value, vertices.collect())
        });
        let found = solver.best_moves(player, &budget).result.unwrap();
        assert_eq!(found.map(|best| (best.value, best.vertices)), best, "{position:?}");
    }
    expected
}

/// Compares a random position of up to ten vertices, also with play that knows no values.
pub(crate) fn compare_small(seed: &str, stream: u64) {
    let position = random_position(&mut Rng::new(seed, stream), 1 + stream as usize % 10);
    let (mut minimax, start) = (Minimax::on(position.graph()), sides(&position));
    let value = compare(&position, Minimax::value);
    assert_eq!((minimax.outcome(start), minimax.value_by_parts(start)), (value.outcome(), value));
}

/// A grid, a tree with a few more edges or a dense graph, with some vertices closed to a player.
pub(crate) fn random_position(rng: &mut Rng, vertices: usize) -> Position {
    let width = 1 + rng.below(4.min(vertices)) as u32;
    let height = vertices as u32 / width;
    let graph = match rng.below(5) {
        0 => Graph::from_shape(Shape::square(width, height).unwrap()),
        1 => Graph::from_shape(Shape::triangular(width, height).unwrap()),
        kind => {
            let extra = rng.below([2, vertices / 2 + 1, 3 * vertices][kind - 2]);
            let mut ends: Vec<_> = (1..vertices).collect();
            ends.extend((0..extra).map(|_| rng.below(vertices)).filter(|&end| end > 0));
            Graph::from_edges(
                vertices,
                ends.into_iter().map(|end| (end as u32, rng.below(end) as u32)),
            )
        }
    };
    let mut position = Position::new(graph.unwrap());
    for player in Player::BOTH {
        let tenths = [0, 1, 3, 7][rng.below(4)];
        for vertex in (0..vertices as u32).filter(|_| rng.below(10) < tenths) {
            position.forbid(player, Vertex::new(vertex));
        }
    }
    position
}

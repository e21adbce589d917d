//! Seeded small levels, and all that a plain search of single steps can tell about them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use puzzlekit_blocks::{Level, Metric};
use puzzlekit_search::{Cost, Rng};
use smallvec::SmallVec;

/// The boxes as bits and the robot, both by cell number.
pub(super) type State = (u128, usize);

type Edges = SmallVec<[(usize, bool); 4]>;

pub(super) struct Model {
    pub(super) level: Level,
    /// Every state that can be reached; the first is the start.
    pub(super) states: Vec<State>,
    /// By state, the states one step on and one step back, and whether that step pushes.
    onward: Vec<Edges>,
    back: Vec<Edges>,
    solved: Vec<usize>,
}

/// The width and height of a room of random walls, and its floor in the order of its digging.
fn random_floor(rng: &mut Rng) -> ([usize; 2], Vec<usize>) {
    let (width, height) = (5 + rng.below(7), 5 + rng.below(6));
    let inner = |cell: &usize| {
        (1..width - 1).contains(&(cell % width)) && (1..height - 1).contains(&(cell / width))
    };
    let inner: Vec<_> = (0..width * height).filter(inner).collect();
    let steps = [1, -1, width as isize, -(width as isize)];
    // A random walk that tends to go straight digs rooms and tunnels.
    let (mut floor, mut step) = (vec![inner[rng.below(inner.len())]], 1);
    let (mut at, size) = (floor[0], (10 + rng.below(17)).min(inner.len() - rng.below(3)));
    while floor.len() < size {
        step = if rng.below(2) == 0 { steps[rng.below(4)] } else { step };
        at = Some(at.wrapping_add_signed(step)).filter(|next| inner.contains(next)).unwrap_or(at);
        if !floor.contains(&at) {
            floor.push(at);
        }
    }
    ([width, height], floor)
}

/// Its boxes are pulled off the targets, so that it can be solved; but now and then one is put down anywhere.
fn random_level(seed: u64) -> Option<Level> {
    let rng = &mut Rng::new("soundness", seed);
    let ([width, height], mut floor) = random_floor(rng);
    let (size, steps) = (floor.len(), [1, -1, width as isize, -(width as isize)]);
    rng.shuffle(&mut floor);
    let count = 1 + rng
        .below(if size > 22 {
            3
        } else if size > 17 {
            4
        } else {
            5
        })
        .max(rng.below(3));
    let targets = floor[..count].to_vec();
    let (mut boxes, mut robot) = (targets.clone(), floor[count]);
    for _ in 0..400 {
        let step = steps[rng.below(4)];
        let (ahead, behind) = (robot.wrapping_add_signed(step), robot.wrapping_add_signed(-step));
        if floor.contains(&ahead) && !boxes.contains(&ahead) {
            boxes
                .iter_mut()
                .filter(|at| **at == behind && rng.below(3) > 0)
                .for_each(|at| *at = robot);
            robot = ahead;
        }
    }
    let spare = floor
        .iter()
        .find(|&cell| *cell != robot && !boxes.contains(cell) && !targets.contains(cell));
    if rng.below(5) == 0 {
        boxes[0] = *spare?;
    }
    // Some levels get a mirror image of their right half in place of the left.
    if seed >> 16 & 7 == 5 {
        let mirrored = |cell: usize| cell - cell % width + width - 1 - cell % width;
        let symmetric = |cells: &[usize]| {
            let right = cells.iter().copied().filter(|&cell| cell >= mirrored(cell));
            Vec::from_iter(right.flat_map(|cell| [cell, mirrored(cell)]).collect::<BTreeSet<_>>())
        };
        let (floor, boxes, targets) = (symmetric(&floor), symmetric(&boxes), symmetric(&targets));
        let fits = boxes.len() == targets.len()
            && boxes.len() <= 4
            && floor.len() <= 24
            && floor.contains(&robot)
            && !boxes.contains(&robot);
        let level = fits.then(|| drawn([width, height], &floor, &boxes, &targets, robot))??;
        return (level.interior().len() == floor.len()).then_some(level);
    }
    drawn([width, height], &floor, &boxes, &targets, robot)
}

pub(super) fn drawn(
    [width, height]: [usize; 2],
    floor: &[usize],
    boxes: &[usize],
    targets: &[usize],
    robot: usize,
) -> Option<Level> {
    let letter = |cell: usize| {
        let letters = if cell == robot {
            ["@", "+"]
        } else if boxes.contains(&cell) {
            ["$", "*"]
        } else {
            ["-", "."]
        };
        if floor.contains(&cell) { letters[usize::from(targets.contains(&cell))] } else { "#" }
    };
    let rows =
        (0..height).map(|y| (0..width).map(|x| letter(y * width + x)).collect::<String>() + "\n");
    (boxes.iter().any(|at| !targets.contains(at)))
        .then(|| rows.collect::<String>().parse().unwrap())
}

impl Model {
    /// The model of level number `seed`.
    pub(super) fn new(seed: u64) -> Self {
        let level = (0..).find_map(|attempt| random_level(seed << 16 | attempt)).unwrap();
        let bits = |cells: &[puzzlekit_grid::Cell]| {
            cells.iter().map(|cell| 1u128 << cell.index()).sum::<u128>()
        };
        let floor: u128 = level.interior().iter().map(|cell| 1 << cell.index()).sum();
        let (targets, width) = (bits(level.targets()), level.shape().width() as isize);
        let mut states = vec![(bits(level.boxes()), level.robot().index())];
        let mut numbers = HashMap::<_, _, FixedState>::from_iter([(states[0], 0)]);
        let (mut onward, mut back) = (Vec::new(), vec![Edges::new()]);
        while let Some(&(boxes, robot)) = states.get(onward.len()) {
            let mut edges = Edges::new();
            for step in [1, -1, width, -width] {
                let ahead = robot.wrapping_add_signed(step);
                let pushes = boxes >> ahead & 1 == 1;
                let needed = if pushes { ahead.wrapping_add_signed(step) } else { ahead };
                if (floor & !boxes) >> needed & 1 == 1 {
                    let state =
                        (if pushes { boxes ^ 1 << ahead ^ 1 << needed } else { boxes }, ahead);
                    let number = *numbers.entry(state).or_insert(states.len());
                    if number == states.len() {
                        states.push(state);
                        back.push(Edges::new());
                    }
                    edges.push((number, pushes));
                    back[number].push((onward.len(), pushes));
                }
            }
            onward.push(edges);
        }
        let solved = (0..states.len()).filter(|&number| states[number].0 == targets).collect();
        Self { level, states, onward, back, solved }
    }

    /// The start and the states just after a push: at least one for each position.
    pub(super) fn arrivals(&self) -> impl Iterator<Item = usize> {
        (0..self.states.len())
            .filter(|&state| state == 0 || self.back[state].iter().any(|edge| edge.1))
    }

    /// A solution that first strays for a while, in letters; `None` if there is none.
    pub(super) fn wandering_solution(&self, rng: &mut Rng) -> Option<String> {
        let (costs, mut state, mut letters) = (self.costs_to_go(Metric::Moves), 0, String::new());
        while costs[state] > Cost::ZERO {
            let is_fit = |&(next, _): &(usize, bool)| {
                costs[next] < if letters.len() < 40 { Cost::INFINITE } else { costs[state] }
            };
            let steps = Vec::from_iter(self.onward[state].iter().copied().filter(is_fit));
            let (next, pushes) = *steps.get(rng.below(steps.len().max(1)))?;
            let letter = match self.states[next].1 as isize - self.states[state].1 as isize {
                ..-1 => 'u',
                -1 => 'l',
                1 => 'r',
                _ => 'd',
            };
            letters.push(if pushes { letter.to_ascii_uppercase() } else { letter });
            state = next;
        }
        Some(letters)
    }

    /// By state, the cost of getting there from the start.
    pub(super) fn costs_from_start(&self, metric: Metric) -> Vec<Cost> {
        cheapest(&self.onward, &[0], metric)
    }

    /// By state, the cost of solving it.
    pub(super) fn costs_to_go(&self, metric: Metric) -> Vec<Cost> {
        cheapest(&self.back, &self.solved, metric)
    }
}

fn cheapest(edges: &[Edges], starts: &[usize], metric: Metric) -> Vec<Cost> {
    let mut costs = vec![Cost::INFINITE; edges.len()];
    let mut open: BinaryHeap<_> =
        starts.iter().map(|&start| Reverse((Cost::ZERO, start))).collect();
    while let Some(Reverse((cost, state))) = open.pop() {
        if cost < costs[state] {
            costs[state] = cost;
            let next = edges[state].iter().filter(|(next, _)| !costs[*next].is_finite());
            open.extend(
                next.map(|&(next, pushes)| Reverse((cost + metric.cost(pushes.into(), 1), next))),
            );
        }
    }
    costs
}

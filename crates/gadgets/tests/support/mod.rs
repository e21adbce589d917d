//! A slow, obvious model of a layout, and the comparison of the crate's answers with it.

use std::collections::BTreeSet;

use puzzlekit_blocks::{LevelBuilder, Plan, RuleSet, Rules, Scene, Step};
use puzzlekit_gadgets::{Automaton, Drawing, Gadget, GadgetError, Side, Visit};
use puzzlekit_grid::{Cell, DirectionSet, Floor};
use puzzlekit_search::Budget;

pub(crate) type Boxes = BTreeSet<Cell>;

struct Plain<'a>(&'a Drawing, &'a Boxes);

impl Scene for Plain<'_> {
    fn floor(&self) -> &Floor {
        self.0.layout().floor()
    }

    fn box_at(&self, cell: Cell) -> Option<DirectionSet> {
        self.1.contains(&cell).then_some(DirectionSet::ALL)
    }
}

pub(crate) fn start(drawing: &Drawing) -> Boxes {
    drawing.layout().boxes().iter().copied().collect()
}

fn play(drawing: &Drawing, (robot, boxes): &(Cell, Boxes), step: Step) -> Option<(Cell, Boxes)> {
    let effect = drawing.rules().effect(&Plain(drawing, boxes), *robot, step).ok()?;
    let stay = boxes.iter().copied().filter(|&cell| effect.boxes().iter().all(|b| b.0 != cell));
    Some((effect.robot(), stay.chain(effect.boxes().iter().map(|b| b.1)).collect()))
}

/// Every position that follows from entering at `entry` with any of these placements.
pub(crate) fn reach(
    drawing: &Drawing,
    placements: &BTreeSet<Boxes>,
    entry: usize,
) -> BTreeSet<(Cell, Boxes)> {
    let robot = drawing.port_cells()[entry];
    let mut open: Vec<_> = placements.iter().map(|boxes| (robot, boxes.clone())).collect();
    let mut seen = BTreeSet::new();
    while let Some(position) = open.pop() {
        if seen.insert(position.clone()) {
            for &way in drawing.layout().shape().directions() {
                let pulls = (1..=3).map(|boxes| Step::Pull(way, boxes));
                let steps = pulls.chain([Step::Walk(way), Step::Push(way)]);
                open.extend(steps.filter_map(|step| play(drawing, &position, step)));
            }
        }
    }
    seen
}

fn left_behind(
    drawing: &Drawing,
    positions: &BTreeSet<(Cell, Boxes)>,
    visit: Visit,
) -> BTreeSet<Boxes> {
    let exit = drawing.port_cells()[visit.exit.index()];
    positions.iter().filter(|it| it.0 == exit).map(|it| it.1.clone()).collect()
}

/// Plays each plan from its visit's entry, and gives the boxes and where each plan ended.
fn replay(drawing: &Drawing, visits: &[Visit], plans: &[Plan]) -> (Boxes, Vec<Cell>) {
    let (mut boxes, mut ends) = (start(drawing), Vec::new());
    for (visit, plan) in visits.iter().zip(plans) {
        let entered = (drawing.port_cells()[visit.entry.index()], boxes);
        let legal = |position, &step| play(drawing, &position, step).expect("a legal step");
        let (robot, left) = plan.steps().iter().fold(entered, legal);
        boxes = left;
        ends.push(robot);
    }
    (boxes, ends)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Equal,
    Differs,
    Escapes,
}

/// Checks `drawing` against `spec`, and confirms any counterexample on the plain model.
pub(crate) fn confirmed_verdict(drawing: &Drawing, spec: &Automaton) -> Verdict {
    let exits = |visits: &[Visit]| {
        Vec::from_iter(visits.iter().map(|visit| drawing.port_cells()[visit.exit.index()]))
    };
    match Gadget::from(drawing.clone()).check(spec, &Budget::unlimited()) {
        Ok(None) => Verdict::Equal,
        Ok(Some(found)) => {
            let visits = &found.difference.visits;
            let is_extra = found.difference.allowed_by == Side::Gadget;
            let played = &visits[..visits.len() - usize::from(!is_extra)];
            assert_eq!(replay(drawing, played, &found.moves).1, exits(played), "{drawing}");

            // The replay has shown a visit too many. One too few takes a search of all positions.
            let follow = |placements, &visit: &Visit| {
                left_behind(drawing, &reach(drawing, &placements, visit.entry.index()), visit)
            };
            let left = || visits.iter().fold(BTreeSet::from([start(drawing)]), follow);
            assert!(is_extra || left().is_empty(), "{drawing}");
            assert_eq!(spec.allows(visits), !is_extra, "{drawing}");
            Verdict::Differs
        }
        Err(GadgetError::Escape(escape)) => {
            let last = Visit { entry: escape.entry, exit: escape.entry };
            let (boxes, ends) =
                replay(drawing, &[&escape.visits[..], &[last]].concat(), &escape.moves);
            assert_eq!(ends[..ends.len() - 1], exits(&escape.visits), "{drawing}");
            assert!(boxes.contains(&drawing.port_cells()[escape.port.index()]), "{drawing}");
            Verdict::Escapes
        }
        Err(error) => panic!("{error}\n{drawing}"),
    }
}

/// The copies of `drawing` that lack one box or one thin wall, or have other rules.
pub(crate) fn damaged_copies(drawing: &Drawing) -> Vec<Drawing> {
    let (layout, shape) = (drawing.layout(), drawing.layout().shape());
    let walls: Vec<_> = layout.floor().thin_walls().collect();
    let ports = drawing.ports().iter().map(String::as_str).zip(drawing.port_cells().to_vec());
    let ports: Vec<_> = ports.collect();
    let without = |missing: usize| {
        let mut builder =
            LevelBuilder::from_floor(&Floor::new(shape, |c| layout.floor().contains(c)));
        for (_, &cell) in (0..).zip(layout.boxes()).filter(|it| it.0 != missing) {
            builder.add_box(shape.point(cell));
        }
        for (_, &(cell, side)) in (layout.boxes().len()..).zip(&walls).filter(|it| it.0 != missing)
        {
            builder.thin_wall(shape.point(cell), side);
        }
        Drawing::new(builder.build_layout().unwrap(), drawing.rules(), &ports).unwrap()
    };
    let rules = ["push-1", "pull-1", "forced-pull-1", "pushpush-1", "push-pull", "push-2-pull-2"];
    let others = rules.map(|name| drawing.clone().with_rules(name.parse::<Rules>().unwrap()));
    (0..layout.boxes().len() + walls.len()).map(without).chain(others).collect()
}

/// Asserts that `automaton` and the plain model agree on all sequences of up to `depth` visits.
pub(crate) fn assert_agrees(drawing: &Drawing, automaton: &Automaton, depth: usize) {
    let ports = drawing.ports().len();
    let mut open = vec![(Vec::new(), BTreeSet::from([start(drawing)]))];
    while let Some((visits, placements)) = open.pop() {
        for entry in 0..ports {
            let positions = reach(drawing, &placements, entry);
            for visit in (0..ports).map(|exit| Visit::between(entry, exit)) {
                let visits = [&visits[..], &[visit]].concat();
                let left = left_behind(drawing, &positions, visit);
                assert_eq!(automaton.allows(&visits), !left.is_empty(), "{visits:?}\n{drawing}");
                if visits.len() < depth && !left.is_empty() && left != placements {
                    open.push((visits, left));
                }
            }
        }
    }
}

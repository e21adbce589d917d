//! From the graph of a gadget's inner states to a table of visits.
//!
//! With n placements of the boxes there can be n² visits, so they are never listed. Inner states
//! that reach each other form a zone, the zones form an acyclic graph, and placements are sorted
//! into classes of identical behaviour on that graph. Only the classes get rows.

use std::collections::HashMap;
use std::rc::Rc;

use puzzlekit_search::{Meter, StopReason};

use super::components::strong_components;
use crate::automaton::Table;
use crate::{Port, State, Visit};

/// The ports that the robot can leave by, each with the contents, or their class, that it leaves.
type Exits = [(Port, State)];

/// An inner state, or a zone of them.
#[derive(Default)]
pub(super) struct Node {
    pub(super) next: Vec<usize>,
    pub(super) exits: Vec<(Port, State)>,
}

pub(crate) struct Chart {
    /// Each leads only to earlier ones.
    zones: Vec<Node>,
    /// For all contents, the zone behind each port.
    entries: Vec<Vec<usize>>,
}

/// All the exits that can be reached from each zone. Equal sets have one number.
struct Outcomes {
    of_zone: Vec<usize>,
    sets: Vec<Rc<Exits>>,
}

impl Chart {
    pub(super) fn new(
        nodes: &[Node],
        mut entries: Vec<Vec<usize>>,
        meter: &Meter,
    ) -> Result<Self, StopReason> {
        let (zone_of, count) = strong_components(nodes, meter)?;
        let mut zones = Vec::from_iter(std::iter::repeat_with(Node::default).take(count));
        for (node, &own) in nodes.iter().zip(&zone_of) {
            meter.check()?;
            zones[own].exits.extend(&node.exits);
            zones[own].next.extend(node.next.iter().map(|&n| zone_of[n]).filter(|&z| z != own));
        }
        entries.iter_mut().flatten().for_each(|node| *node = zone_of[*node]);
        Ok(Self { zones, entries })
    }

    /// Every visit, idle ones too, with a row for all contents.
    pub(crate) fn full_table(&self, meter: &mut Meter) -> Result<Table, StopReason> {
        let classes: Vec<_> = (0..self.entries.len()).map(State::new).collect();
        let outcomes = self.outcomes(&classes, meter)?;
        self.entries.iter().map(|zones| outcomes.row(zones, meter)).collect()
    }

    /// Every visit, idle ones too, with a row for each class. One class of all contents is split
    /// until the members of each have the same row.
    pub(crate) fn class_table(&self, meter: &mut Meter) -> Result<Table, StopReason> {
        let (mut classes, mut count) = (vec![State::START; self.entries.len()], 1);
        let held = meter.held_memory();
        loop {
            let outcomes = self.outcomes(&classes, meter)?;
            let (mut numbers, mut first_members) = (HashMap::new(), Vec::new());
            for (zones, class) in self.entries.iter().zip(&mut classes) {
                meter.check()?;
                let behaviour: Vec<_> = zones.iter().map(|&zone| outcomes.of_zone[zone]).collect();
                *class = *numbers.entry(behaviour).or_insert_with(|| {
                    first_members.push(zones);
                    State::new(first_members.len() - 1)
                });
            }
            if std::mem::replace(&mut count, numbers.len()) == numbers.len() {
                return first_members.iter().map(|zones| outcomes.row(zones, meter)).collect();
            }
            meter.hold_memory(held)?;
        }
    }

    fn outcomes(&self, classes: &[State], meter: &mut Meter) -> Result<Outcomes, StopReason> {
        let mut all = Outcomes { of_zone: Vec::new(), sets: Vec::new() };
        let mut numbers = HashMap::<Rc<Exits>, usize>::new();
        for zone in &self.zones {
            meter.check()?;
            let mut further: Vec<_> = zone.next.iter().map(|&next| all.of_zone[next]).collect();
            further.sort_unstable();
            further.dedup();
            let own = zone.exits.iter().map(|&(port, left)| (port, classes[left.index()]));
            let mut exits: Vec<_> = own.collect();
            further.into_iter().for_each(|set| exits.extend(&*all.sets[set]));
            // The stable sort merges the runs that are sorted already.
            exits.sort();
            exits.dedup();
            let number = match numbers.get(exits.as_slice()) {
                Some(&known) => known,
                None => {
                    meter.claim_memory(size_of_val(exits.as_slice()))?;
                    all.sets.push(exits.into());
                    numbers.insert(Rc::clone(&all.sets[numbers.len()]), numbers.len());
                    numbers.len() - 1
                }
            };
            all.of_zone.push(number);
        }
        Ok(all)
    }
}

impl Outcomes {
    fn row(&self, zones: &[usize], meter: &mut Meter) -> Result<Vec<(Visit, State)>, StopReason> {
        meter.check()?;
        let mut row = Vec::new();
        for (entry, &zone) in (0..).map(Port::new).zip(zones) {
            for &(exit, left) in self.sets[self.of_zone[zone]].iter() {
                meter.push(&mut row, (Visit { entry, exit }, left))?;
            }
        }
        Ok(row)
    }
}

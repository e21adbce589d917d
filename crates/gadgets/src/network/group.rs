//! From a flat network to one of networks, which has far fewer states to search.

use std::collections::HashMap;

use puzzlekit_search::Budget;

use super::Junction;
use crate::{Drawing, Gadget, GadgetError, Network};

impl Network {
    /// The same network with the first so many parts as one, and the next, for each of `sizes`. The states of each group are
    /// then merged. The junctions between groups, the network's own ports and those that are `kept` keep their meaning.
    ///
    /// ```
    /// use puzzlekit_gadgets::{Design, Gadget};
    /// use puzzlekit_search::Budget;
    ///
    /// let (design, budget) = (Design::Nand, &Budget::unlimited());
    /// let grouped = design.gadget(design.rules()).network().unwrap().grouped([2, 2], &[], budget)?;
    /// assert_eq!(grouped.parts().len(), 2);
    /// assert_eq!(Gadget::from(grouped).check(&design.spec(), budget)?, None);
    /// # Ok::<(), puzzlekit_gadgets::GadgetError>(())
    /// ```
    ///
    /// # Errors
    /// A part is faulty, or the budget ran out.
    pub fn grouped(
        &self,
        sizes: impl IntoIterator<Item = usize>,
        kept: &[Junction],
        budget: &Budget,
    ) -> Result<Self, GadgetError> {
        let (meter, mut degrees) = (&mut budget.start(), HashMap::<Junction, usize>::new());
        let joins = self.parts.iter().flat_map(|(_, joins)| joins);
        joins
            .chain(kept)
            .chain(&self.port_junctions)
            .for_each(|&junction| *degrees.entry(junction).or_default() += 1);

        let mut grouped = Self { parts: Vec::new(), flat_part_count: 0, ..self.clone() };
        let (mut rest, mut sizes, mut known) = (&self.parts[..], sizes.into_iter(), HashMap::new());
        while !rest.is_empty() {
            let members;
            (members, rest) = rest.split_at(sizes.next().unwrap_or(1).clamp(1, rest.len()));
            let own = || members.iter().flat_map(|(_, joins)| joins);
            let (mut group, mut inner, mut outer, mut wiring) =
                (Self::new(), HashMap::new(), Vec::new(), Vec::new());
            for (gadget, joins) in members {
                let mut rename = |junction: Junction| {
                    if own().filter(|&&other| other == junction).count() == degrees[&junction] {
                        return group.junction();
                    }
                    outer.push(junction);
                    group.port(&outer.len().to_string())
                };
                let joins =
                    Vec::from_iter(joins.iter().map(|&junction| {
                        *inner.entry(junction).or_insert_with(|| rename(junction))
                    }));
                group.add(gadget, joins.iter().copied());
                wiring.push((
                    gadget.automaton_within(meter)?,
                    gadget.drawing().map(Drawing::guarded_ports),
                    joins,
                ));
            }
            // Groups that are wired alike are explored once. One with no port is out of the robot's reach.
            if !outer.is_empty() {
                grouped.add(
                    known
                        .entry((wiring, group.port_junctions.clone()))
                        .or_insert_with(|| Gadget::from(group)),
                    outer,
                );
            }
        }
        Ok(grouped)
    }
}

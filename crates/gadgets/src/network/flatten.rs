//! From a network of networks to one of layouts, and from the passages of one to the other's.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use puzzlekit_search::{Budget, Meter};

use super::{Junction, Part, Passage};
use crate::{Gadget, GadgetError, Network, Visit};

impl Network {
    /// The same network with each part that is a network replaced by its own parts, in order.
    /// The junctions and ports of this network keep their meaning.
    #[must_use]
    pub fn flattened(&self) -> Self {
        self.flattened_except(|_| false)
    }

    /// As [`flattened`](Self::flattened), but a part that `stays_whole` is not taken apart.
    #[must_use]
    pub fn flattened_except(&self, stays_whole: impl Fn(&Gadget) -> bool) -> Self {
        let mut flat = Self { parts: Vec::new(), ..self.clone() };
        self.parts().for_each(|(_, gadget, joins)| flat.add_flat(gadget, joins, &stays_whole));
        flat
    }

    /// The number of parts of the [`flattened`](Self::flattened) network, up to `usize::MAX`.
    pub fn flat_part_count(&self) -> usize {
        self.flat_part_count
    }

    /// The passages through the [`flattened`](Self::flattened) network that make up `passages`.
    ///
    /// # Errors
    /// A part is faulty or does not allow its visits, or the budget ran out.
    pub fn flat_passages(
        &self,
        passages: &[Passage],
        budget: &Budget,
    ) -> Result<Vec<Passage>, GadgetError> {
        self.flat_passages_within(passages, &mut budget.start())
    }

    /// As [`flat_passages`](Self::flat_passages), as a part of the work that `meter` counts.
    ///
    /// # Errors
    /// As for `flat_passages`.
    pub fn flat_passages_within(
        &self,
        passages: &[Passage],
        meter: &mut Meter,
    ) -> Result<Vec<Passage>, GadgetError> {
        // Without inner networks there is nothing to expand, however many the passages.
        let is_flat = self.parts.iter().all(|(gadget, _)| gadget.network().is_none());
        if is_flat && passages.iter().all(|passage| passage.part.index() < self.parts.len()) {
            meter.claim_memory(size_of_val(passages))?;
            return Ok(passages.to_vec());
        }
        Ok(self.expand(passages, meter)?.concat())
    }

    fn add_flat(
        &mut self,
        gadget: &Gadget,
        joins: &[Junction],
        stays_whole: &impl Fn(&Gadget) -> bool,
    ) {
        let Some(inner) = gadget.network().filter(|_| !stays_whole(gadget)) else {
            return self.parts.push((gadget.clone(), joins.to_vec()));
        };
        let mut outer: HashMap<_, _> = inner.port_junctions.iter().zip(joins.to_vec()).collect();
        for (_, gadget, joins) in inner.parts() {
            let rename = |junction| *outer.entry(junction).or_insert_with(|| self.junction());
            let joins: Vec<_> = joins.iter().map(rename).collect();
            self.add_flat(gadget, &joins, stays_whole);
        }
    }

    /// The flat passages for each of `passages`.
    fn expand(
        &self,
        passages: &[Passage],
        meter: &mut Meter,
    ) -> Result<Vec<Vec<Passage>>, GadgetError> {
        let mut legs = self.per_part(passages, |gadget, visits| {
            let Some(inner) = gadget.network() else {
                return Ok(visits.iter().map(|&visit| vec![Part::new(0).passage(visit)]).collect());
            };
            let legs = inner.passages(visits, meter)?;
            let mut flat = inner.expand(&legs.concat(), meter)?.into_iter();
            Ok(legs.iter().map(|leg| flat.by_ref().take(leg.len()).flatten().collect()).collect())
        })?;
        let mut offsets = vec![0];
        for (gadget, _) in &self.parts {
            offsets.push(gadget.flat_part_count().saturating_add(offsets[offsets.len() - 1]));
        }
        for (leg, outer) in legs.iter_mut().zip(passages) {
            let offset = offsets[outer.part.index()];
            leg.iter_mut().for_each(|inner| inner.part = Part::new(offset + inner.part.index()));
        }
        Ok(legs)
    }

    /// Shows `work` all the visits of each part at once, and deals its answers, one a visit, out
    /// to the passages. Copies of a gadget that have the same visits share the work.
    pub(crate) fn per_part<T: Clone>(
        &self,
        passages: &[Passage],
        mut work: impl FnMut(&Gadget, &[Visit]) -> Result<Vec<T>, GadgetError>,
    ) -> Result<Vec<T>, GadgetError> {
        let mut visits = vec![Vec::new(); self.parts.len()];
        for passage in passages {
            visits
                .get_mut(passage.part.index())
                .ok_or(GadgetError::NotAllowed)?
                .push(passage.visit);
        }
        let mut known = HashMap::new();
        let mut answers = Vec::new();
        for ((gadget, _), visits) in self.parts.iter().zip(&visits) {
            let answer = match known.entry((gadget.id(), visits)) {
                Entry::Occupied(found) => found.into_mut(),
                Entry::Vacant(room) => room.insert(Rc::new(work(gadget, visits)?)),
            };
            answers.push((Rc::clone(answer), 0));
        }
        let deal = |passage: &Passage| {
            let (answer, dealt) = &mut answers[passage.part.index()];
            *dealt += 1;
            answer[*dealt - 1].clone()
        };
        Ok(passages.iter().map(deal).collect())
    }
}

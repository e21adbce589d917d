//! Gadgets that are joined at their ports.

mod flatten;
mod machine;
mod space;

pub use machine::{NetworkAction, NetworkState};
pub use space::NetworkSpace;

use crate::{Gadget, Port, Visit};

/// A corridor of a [`Network`], along which the robot walks freely between any number of ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Junction(u32);

impl Junction {
    /// The index, from 0 in the order of making.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One copy of a gadget in a [`Network`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Part(u32);

impl Part {
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// The index, from 0 in the order of adding.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The passage that makes `visit` in this part.
    pub const fn passage(self, visit: Visit) -> Passage {
        Passage { part: self, visit }
    }
}

/// A visit to one part of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Passage {
    /// The part.
    pub part: Part,
    /// The visit.
    pub visit: Visit,
}

/// Gadgets that are joined at their ports. With ports of its own, it is a [`Gadget`] again; with
/// a start and an exit, a [`NetworkSpace`] to search.
///
/// ```
/// use puzzlekit_gadgets::{Design, Gadget, Network};
/// use puzzlekit_search::Budget;
///
/// // Two one-ways in a row are a one-way.
/// let one_way = Gadget::from(Design::OneWay.spec());
/// let mut network = Network::new();
/// let (a, b, middle) = (network.port("A"), network.port("B"), network.junction());
/// network.add(&one_way, [a, middle]);
/// network.add(&one_way, [middle, b]);
/// assert!(Gadget::from(network).check(&Design::OneWay.spec(), &Budget::unlimited())?.is_none());
/// # Ok::<(), puzzlekit_gadgets::GadgetError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Network {
    parts: Vec<(Gadget, Vec<Junction>)>,
    /// Kept up to date, since networks that share their parts can be exponentially large.
    flat_part_count: usize,
    junction_count: u32,
    port_names: Vec<String>,
    port_junctions: Vec<Junction>,
}

impl Network {
    /// A network with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a junction.
    pub fn junction(&mut self) -> Junction {
        self.junction_count += 1;
        Junction(self.junction_count - 1)
    }

    /// Makes several junctions.
    pub fn junctions<const N: usize>(&mut self) -> [Junction; N] {
        std::array::from_fn(|_| self.junction())
    }

    /// The junction that is the network's own port `name`. It is made when first asked for.
    pub fn port(&mut self, name: &str) -> Junction {
        if let Some(port) = Port::named(&self.port_names, name) {
            return self.port_junctions[port.index()];
        }
        let junction = self.junction();
        self.port_names.push(name.to_owned());
        self.port_junctions.push(junction);
        junction
    }

    /// Adds a copy of `gadget`, with its ports joined to `junctions` in order. Ports beyond the
    /// end of the list are dead ends, and junctions beyond the last port are not used.
    pub fn add(&mut self, gadget: &Gadget, junctions: impl IntoIterator<Item = Junction>) -> Part {
        let mut joins: Vec<_> = junctions.into_iter().take(gadget.ports().len()).collect();
        self.junction_count = joins.iter().map(|j| j.0 + 1).fold(self.junction_count, u32::max);
        joins.resize_with(gadget.ports().len(), || self.junction());
        self.flat_part_count = self.flat_part_count.saturating_add(flatten::flat_count(gadget));
        self.parts.push((gadget.clone(), joins));
        Part::new(self.parts.len() - 1)
    }

    /// Each part with its gadget, and the junction at each of its ports.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (Part, &Gadget, &[Junction])> + Clone {
        let parts = self.parts.iter().enumerate();
        parts.map(|(index, (gadget, joins))| (Part::new(index), gadget, joins.as_slice()))
    }

    /// The number of junctions.
    pub fn junction_count(&self) -> usize {
        self.junction_count as usize
    }

    /// The names of the network's own ports.
    pub fn ports(&self) -> &[String] {
        &self.port_names
    }

    /// The junctions that are the network's own ports.
    pub fn port_junctions(&self) -> &[Junction] {
        &self.port_junctions
    }
}

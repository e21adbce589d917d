//! Pattern databases for any puzzle: an abstraction, a ranking, and a table.

use std::num::NonZeroUsize;

use puzzlekit_search::{Budget, Cost, Domain, Guarantee, Heuristic, Ranked, Reversible};

use xxhash_rust::xxh3::xxh3_64;

use super::{DistanceTable, distance_table_spec};
use crate::table::{Identity, Table, TableError, TableSource, TableSpec};

/// A table this large misses the cache often enough that prefetching saves IDA* more than its batches cost.
const LARGE_TABLE: usize = 4 << 20;

/// The exact distance of a state's image in an abstract space, from a table with an entry a rank.
///
/// The abstract space is an ordinary domain that is [`Ranked`] and [`Reversible`];
/// [`Permutations`](puzzlekit_search::Permutations) and
/// [`Combinations`](puzzlekit_search::Combinations) help with the ranks. Actions may cost anything,
/// zero included. Entries take one byte if all distances are below 254, and otherwise the fewest of
/// two, four or eight that hold them.
///
/// It declares itself consistent, or admissible if compressed. That is true if goals map to goals,
/// and each action to no move or to a path that costs no more; [`audit`](crate::audit()) checks it
/// on a small case. To name its type in a struct, make `F` a `fn` pointer or a `Box<dyn Fn>`.
///
/// ```
/// use puzzlekit_heuristics::PatternDatabase;
/// use puzzlekit_heuristics::table::TableBuilder;
/// use puzzlekit_search::sample::Pancakes;
/// use puzzlekit_search::{Budget, Cost, Heuristic};
///
/// // Leave out the three largest of eight pancakes: a flip then flips some of the others, or none.
/// let small = |stack: &[u8; 8]| {
///     let mut sizes = stack.iter().copied().filter(|&size| size < 5);
///     [(); 5].map(|()| sizes.next().unwrap())
/// };
/// let database = PatternDatabase::builder("five pancakes", Pancakes::<5>)
///     .build(small, &TableBuilder::new(), &Budget::unlimited())?;
/// assert_eq!(database.estimate(&Pancakes, &[7, 2, 1, 6, 0, 3, 5, 4]), Cost::ONE);
/// # Ok::<(), puzzlekit_heuristics::table::TableError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PatternDatabase<A, F> {
    space: A,
    project: F,
    table: DistanceTable,
    group: NonZeroUsize,
}

/// The options of a [`PatternDatabase`].
#[derive(Clone, Debug)]
#[must_use]
pub struct PatternDatabaseBuilder<A> {
    name: String,
    version: Option<String>,
    space: A,
    group: NonZeroUsize,
}

/// What a [`PatternDatabase`] keeps for a node.
#[derive(Clone, Copy, Debug)]
pub struct PatternMemo {
    index: usize,
    distance: Cost,
}

impl<A: Ranked + Reversible + Sync> PatternDatabase<A, ()> {
    /// Starts on a database over `space`. Its `name` is that of its saved table. Before such a table is
    /// used it is checked in full, which takes as long as building it, unless you give a
    /// [version](PatternDatabaseBuilder::with_version).
    pub fn builder(name: &str, space: A) -> PatternDatabaseBuilder<A> {
        PatternDatabaseBuilder {
            name: name.to_owned(),
            version: None,
            space,
            group: NonZeroUsize::MIN,
        }
    }
}

impl<A: Ranked + Reversible + Sync> PatternDatabaseBuilder<A> {
    /// Lets a saved table with the same name and `version` be used without a check. Give a new
    /// version whenever you change the space's goals, actions, costs or ranks.
    pub fn with_version(self, version: &str) -> Self {
        Self { version: Some(version.to_owned()), ..self }
    }

    /// Shrinks the table by `factor`: each run of so many ranks shares the least of their distances.
    /// That loses little if neighbouring ranks are close states. Building still takes an entry a rank.
    pub fn with_compression(self, factor: NonZeroUsize) -> Self {
        Self { group: factor, ..self }
    }

    /// The table that is needed, to learn its size or to build it ahead.
    ///
    /// # Errors
    /// If the space has more ranks than an address can hold.
    pub fn spec(&self) -> Result<TableSpec<'_>, TableError> {
        let spec = |name: &str| distance_table_spec(name, &self.space, self.group);
        match &self.version {
            Some(version) => {
                // The digest comes first, since a long name is cut short.
                let digest = xxh3_64(format!("{}\0{version}", self.name).as_bytes());
                spec(&format!("{digest:016x} {}", self.name))
            }
            None => Ok(spec(&self.name)?.with_identity(Identity::Contents)),
        }
    }

    /// Gets the table from `source`. `project` maps the real puzzle's states into the space.
    ///
    /// # Errors
    /// If the table can neither be found nor be built within `budget`.
    pub fn build<S, F: Fn(&S) -> A::State>(
        self,
        project: F,
        source: &(impl TableSource + ?Sized),
        budget: &Budget,
    ) -> Result<PatternDatabase<A, F>, TableError> {
        let spec = self.spec()?;
        let table = DistanceTable::new(Table::fetch(&spec, source, budget)?, &spec);
        drop(spec);
        Ok(PatternDatabase { space: self.space, project, table, group: self.group })
    }
}

impl<A: Ranked, F> PatternDatabase<A, F> {
    /// The table.
    pub fn table(&self) -> &Table {
        self.table.table()
    }

    #[inline]
    fn index<S>(&self, state: &S) -> usize
    where
        F: Fn(&S) -> A::State,
    {
        self.space.rank(&(self.project)(state)) as usize / self.group
    }
}

impl<D: Domain, A: Ranked, F: Fn(&D::State) -> A::State> Heuristic<D> for PatternDatabase<A, F> {
    type Memo = PatternMemo;

    #[inline]
    fn init(&self, _domain: &D, state: &D::State) -> PatternMemo {
        let index = self.index(state);
        PatternMemo { index, distance: self.table.distance(index) }
    }

    #[inline]
    fn value(&self, memo: &PatternMemo) -> Cost {
        memo.distance
    }

    fn guarantee(&self) -> Guarantee {
        if self.group.get() == 1 { Guarantee::Consistent } else { Guarantee::Admissible }
    }

    #[inline]
    fn begin_update(
        &self,
        _: &D,
        memo: &mut PatternMemo,
        _: &D::State,
        _: D::Action,
        child: &D::State,
    ) {
        memo.index = self.index(child);
        self.table.prefetch(memo.index);
    }

    #[inline]
    fn finish_update(
        &self,
        _: &D,
        memo: &mut PatternMemo,
        _: &D::State,
        _: D::Action,
        _: &D::State,
        _: Cost,
    ) -> Cost {
        memo.distance = self.table.distance(memo.index);
        memo.distance
    }

    fn prefetches(&self) -> bool {
        self.table().size() >= LARGE_TABLE
    }
}

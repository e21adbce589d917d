//! A search of several subtrees at once, which expands the top of one stack a batch at a time.
//!
//! The reads of a batch wait for memory together, and its loops have few branches. The stack is in
//! depth-first order, but nodes are expanded ahead of their turn. That makes no difference to the tally of a
//! subtree without a goal. So this search only rules subtrees out, and keeps no paths. One that turns out to
//! have a goal, or an action that costs nothing, is given back to be searched in order.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::checkpoint::Tally;
use super::problem::Problem;
use super::pruner::Pruner;
use super::resumable::Node;
use crate::{Batch, BatchChild, Budget, Cost, Domain, Heuristic, MemoPolicy, Meter, StopReason};

/// The fewest and the most nodes that are expanded at once. More hide more of the wait, but crowd the cache,
/// and more are in vain when there is a goal.
const BATCH: [usize; 2] = [12, 64];
/// So a batch grows by one node for each so many that have been expanded.
const NODES_PER_PLACE: usize = 512;

/// A subtree that has been taken on.
#[derive(Clone, Copy)]
struct Task {
    subtree: usize,
    expanded: u64,
    generated: u64,
    is_given_back: bool,
}

/// What the stack holds of a node, besides its state and memo.
#[derive(Clone, Copy)]
struct Entry<A, T> {
    history: T,
    cost: Cost,
    action: Option<A>,
    task: u32,
}

pub(super) struct BatchedDfs<D: Domain, H: Heuristic<D>, P: Pruner<D>> {
    /// The stack has this many nodes. Beyond them its lists have spares, whose heap memory is used again.
    len: usize,
    expanded: usize,
    entries: Vec<Entry<D::Action, P::History>>,
    states: Vec<D::State>,
    memos: Vec<H::Memo>,
    children: Vec<BatchChild<D>>,
    child_entries: Vec<Entry<D::Action, P::History>>,
    child_memos: Vec<H::Memo>,
    /// Room for the places of the children that are within the bound.
    within: Vec<u32>,
    /// In depth-first order.
    tasks: Vec<Task>,
    /// How many of those have been reported as ended.
    reported: usize,
    /// The subtrees that must be searched in order, the first last.
    pub(super) given_back: Vec<usize>,
    /// What has been cut off in any subtree. It all goes into the same iteration's tally.
    cut_off: Tally,
    /// The nodes that have been generated since this was last taken.
    pub(super) generated: u64,
    /// Holds this search's share of the memory limit.
    memory: Meter,
}

impl<D: Domain, H: Heuristic<D>, P: Pruner<D>> BatchedDfs<D, H, P> {
    pub(super) fn new(memory_limit: Option<usize>) -> Self {
        Self {
            len: 0,
            expanded: 0,
            entries: Vec::new(),
            states: Vec::new(),
            memos: Vec::new(),
            children: Vec::new(),
            child_entries: Vec::new(),
            child_memos: Vec::new(),
            within: Vec::new(),
            tasks: Vec::new(),
            reported: 0,
            given_back: Vec::new(),
            cut_off: Tally::EMPTY,
            generated: 0,
            memory: Budget { memory: memory_limit, ..Budget::default() }.start(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether a batch would have room to spare.
    pub(super) fn has_room(&self) -> bool {
        self.len < self.batch_size()
    }

    fn batch_size(&self) -> usize {
        (BATCH[0] + self.expanded / NODES_PER_PLACE).min(BATCH[1])
    }

    pub(super) fn peak_memory(&self) -> usize {
        self.memory.stats().peak_memory
    }

    /// Takes on subtrees while there is room. They come in order, with roots that are within the bound.
    pub(super) fn fill<'r>(
        &mut self,
        search: &Problem<'_, D, H, P>,
        subtrees: impl Iterator<Item = (usize, &'r Node<D, H, P>)>,
    ) -> Result<(), StopReason>
    where
        Node<D, H, P>: 'r,
    {
        let old = self.len;
        for (subtree, root) in subtrees.take(self.batch_size().saturating_sub(old)) {
            let entry = Entry {
                history: root.history,
                cost: root.cost,
                action: root.action,
                task: self.tasks.len() as u32,
            };
            self.memory.push(
                &mut self.tasks,
                Task { subtree, expanded: 0, generated: 0, is_given_back: false },
            )?;
            if self.len == self.entries.len() {
                self.add_spare(search, entry, root.state.clone(), root.memo.clone())?;
            }
            self.entries[self.len] = entry;
            self.states[self.len].clone_from(&root.state);
            self.memos[self.len].clone_from(&root.memo);
            self.len += 1;
        }
        move_to_bottom(&mut self.entries[..self.len], old);
        move_to_bottom(&mut self.states[..self.len], old);
        move_to_bottom(&mut self.memos[..self.len], old);
        Ok(())
    }

    /// The subtrees that have been ruled out since the last call, as far as all before them have been.
    pub(super) fn take_ruled_out(&mut self) -> impl Iterator<Item = (usize, Tally)> {
        let open =
            self.entries[..self.len].last().map_or(self.tasks.len(), |top| top.task as usize);
        let (ended, cut_off) =
            (&self.tasks[std::mem::replace(&mut self.reported, open)..open], self.cut_off);
        let tally = move |&Task { subtree, expanded, generated, .. }| {
            (subtree, Tally { expanded, generated, ..cut_off })
        };
        ended.iter().filter(|task| !task.is_given_back).map(tally)
    }

    /// Gives up the subtrees that are not `wanted`, which are the last.
    pub(super) fn retain(&mut self, wanted: impl Fn(usize) -> bool) {
        let unwanted =
            self.tasks[self.reported..].iter_mut().rev().take_while(|task| !wanted(task.subtree));
        if unwanted.map(|task| task.is_given_back = true).count() > 0 {
            self.drop_given_back();
        }
    }

    #[cold]
    fn drop_given_back(&mut self) {
        for index in 0..std::mem::take(&mut self.len) {
            if !self.tasks[self.entries[index].task as usize].is_given_back {
                self.entries.swap(self.len, index);
                self.states.swap(self.len, index);
                self.memos.swap(self.len, index);
                self.len += 1;
            }
        }
    }

    /// Expands one batch of up to `allowance` nodes, and takes them off that.
    #[inline(never)]
    pub(super) fn expand(
        &mut self,
        search: &Problem<'_, D, H, P>,
        bound: Cost,
        allowance: &mut u64,
    ) -> Result<(), StopReason> {
        let (mut first, mut count, given_back) = (self.len, 0, self.given_back.len());
        let lowest = self.len - self.len.min(self.batch_size().min(*allowance as usize));
        while first > lowest {
            (first, count) = self.generate(search, lowest..first, count, bound);
            if first > lowest {
                self.add_spare_child(search, first - 1)?;
            }
        }
        *allowance -= (self.len - first) as u64;
        self.expanded = self.expanded.saturating_add(self.len - first);
        self.generated += count as u64;
        let batch = Batch {
            parents: &self.states[first..self.len],
            parent_memos: &self.memos[first..self.len],
            children: &mut self.children[..count],
            memos: &mut self.child_memos[..count],
        };
        search.heuristic.update_batch(search.domain, batch);
        while self.entries.len() < first + count {
            self.add_spare(search, self.entries[0], self.states[0].clone(), self.memos[0].clone())?;
        }
        self.push_within(search, first, count, bound);
        if self.given_back.len() > given_back {
            self.given_back.reverse();
            self.drop_given_back();
        }
        Ok(())
    }

    /// Makes the children of `parents`, from the top down, after the `count` that there are. Gives the
    /// lowest whose children there was room for, and the new count.
    #[inline(always)]
    fn generate(
        &mut self,
        search: &Problem<'_, D, H, P>,
        parents: Range<usize>,
        mut count: usize,
        bound: Cost,
    ) -> (usize, usize) {
        let (domain, lowest) = (search.domain, parents.start);
        let mut spares = self.children[count..].iter_mut().zip(&mut self.child_entries[count..]);
        for (place, (entry, state)) in
            self.entries[parents.clone()].iter().zip(&self.states[parents]).enumerate().rev()
        {
            let family = Family { search, entry, state, place, bound };
            let made = match entry.action {
                Some(last) => family.make(domain.actions_after(state, last), &mut spares),
                None => family.make(domain.actions(state), &mut spares),
            };
            let Some((made, has_free_action)) = made else { return (lowest + place + 1, count) };
            let task = &mut self.tasks[entry.task as usize];
            task.expanded += 1;
            task.generated += made as u64;
            count += made;
            if (has_free_action || domain.is_goal(state))
                && !std::mem::replace(&mut task.is_given_back, true)
            {
                self.given_back.push(task.subtree);
            }
        }
        (lowest, count)
    }

    /// Puts the children that are within `bound` in the place of their parents.
    #[inline(always)]
    fn push_within(
        &mut self,
        search: &Problem<'_, D, H, P>,
        first: usize,
        count: usize,
        bound: Cost,
    ) {
        let (children, entries) = (&mut self.children[..count], &self.child_entries[..count]);
        let (within, memos) = (&mut self.within[..count], &mut self.child_memos[..count]);
        let (mut kept, mut next_bound) = (0, self.cut_off.next_bound);
        for (place, (child, entry)) in children.iter().zip(entries).enumerate().rev() {
            let total = entry.cost + child.estimate;
            if !total.is_finite() {
                self.cut_off.cut_off(total, child.estimate, || search.heuristic.guarantee());
                continue;
            }
            within[kept] = place as u32;
            kept += usize::from(total <= bound);
            next_bound =
                next_bound.min(select_unpredictable(total <= bound, Cost::INFINITE, total));
        }
        (self.len, self.cut_off.next_bound) = (first + kept, next_bound);
        let stack = self.entries[first..]
            .iter_mut()
            .zip(&mut self.states[first..])
            .zip(&mut self.memos[first..]);
        for (&place, ((entry, state), memo)) in within[..kept].iter().zip(stack) {
            *entry = entries[place as usize];
            std::mem::swap(state, &mut children[place as usize].state);
            std::mem::swap(memo, &mut memos[place as usize]);
        }
    }

    #[cold]
    fn add_spare(
        &mut self,
        search: &Problem<'_, D, H, P>,
        entry: Entry<D::Action, P::History>,
        state: D::State,
        memo: H::Memo,
    ) -> Result<(), StopReason> {
        self.memory.claim_memory(heap_bytes(search, &state))?;
        self.memory.push(&mut self.entries, entry)?;
        self.memory.push(&mut self.states, state)?;
        self.memory.push(&mut self.memos, memo)
    }

    /// Makes room for the children of the node at `place`.
    #[cold]
    fn add_spare_child(
        &mut self,
        search: &Problem<'_, D, H, P>,
        place: usize,
    ) -> Result<(), StopReason> {
        let state = &self.states[place];
        for action in search.domain.actions(state) {
            let (limit, estimate) = (Cost::ZERO, Cost::ZERO);
            self.memory.claim_memory(heap_bytes(search, state))?;
            self.memory.push(
                &mut self.children,
                BatchChild { parent: 0, action, state: state.clone(), limit, estimate },
            )?;
            self.memory.push(&mut self.child_entries, self.entries[place])?;
            self.memory.push(&mut self.child_memos, self.memos[place].clone())?;
            self.memory.push(&mut self.within, 0)?;
        }
        // Otherwise `actions_after` has actions that `actions` has not, and there would never be room.
        search.domain.actions(state).next().map(drop).ok_or(StopReason::BrokenContract)
    }
}

/// A node whose children are to be made.
struct Family<'a, D: Domain, H, P: Pruner<D>> {
    search: &'a Problem<'a, D, H, P>,
    entry: &'a Entry<D::Action, P::History>,
    state: &'a D::State,
    /// In its batch.
    place: usize,
    bound: Cost,
}

impl<'a, D: Domain, H, P: Pruner<D>> Family<'a, D, H, P> {
    /// Writes the children over `spares`. Gives their count and whether one was free; `None` if there are
    /// too few spares.
    #[inline(always)]
    fn make(
        &self,
        actions: impl Iterator<Item = D::Action>,
        spares: &mut impl Iterator<Item = (&'a mut BatchChild<D>, &'a mut Entry<D::Action, P::History>)>,
    ) -> Option<(usize, bool)> {
        let &Self { search: &Problem { domain, pruner, .. }, entry: &parent, state, place, bound } =
            self;
        let (mut count, mut has_free_action) = (0, false);
        for action in actions {
            let Some(history) = pruner.next(parent.history, action) else { continue };
            let ((child, entry), step) = (spares.next()?, domain.cost(state, action));
            *entry = Entry {
                history,
                cost: parent.cost + step,
                action: Some(action),
                task: parent.task,
            };
            (child.parent, child.action, child.limit) =
                (place, action, bound.saturating_sub(entry.cost));
            child.state.clone_from(state);
            domain.apply(&mut child.state, action);
            has_free_action |= step == Cost::ZERO;
            count += 1;
        }
        Some((count, has_free_action))
    }
}

/// Puts the items from `old` on below the others, the last lowest.
fn move_to_bottom<T>(stack: &mut [T], old: usize) {
    stack[old..].reverse();
    stack.rotate_left(old);
}

/// What a node like that of `state` owns.
fn heap_bytes<D: Domain, H: Heuristic<D>, P>(
    search: &Problem<'_, D, H, P>,
    state: &D::State,
) -> usize {
    let memo = match search.heuristic.memo_policy() {
        MemoPolicy::Store { heap_bytes } => heap_bytes,
        MemoPolicy::Recompute => 0,
    };
    search.domain.heap_bytes(state) + memo
}

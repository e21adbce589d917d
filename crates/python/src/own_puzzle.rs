//! A puzzle written in Python, as a domain for the searches.

use std::cell::{OnceCell, RefCell};
use std::hash::{Hash, Hasher};
use std::num::NonZeroUsize;
use std::time::Instant;

use puzzlekit::search::{
    AStar, BatchAStar, BatchHeuristic, Beam, Bfs, CancelToken, Cost, Domain, FnHeuristic, Greedy,
    Guarantee, IdaStar, Search, StopReason,
};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::error::{choose, invalid, positive};
use crate::guide::{Guide, guarantee_of, weight_of};
use crate::keys::{self, Keys, set};
use crate::limits::Limits;

/// The first exception from the user's code. A domain cannot fail, so it cancels the search, and is raised after it.
#[derive(Default)]
struct Failure {
    error: OnceCell<PyErr>,
    cancel: CancelToken,
}

impl Failure {
    /// What `call` gives, unless it or an earlier one has raised.
    fn guard<T>(&self, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        let keep = |error| {
            _ = self.error.set(error);
            self.cancel.cancel();
        };
        self.error.get().is_none().then(call)?.map_err(keep).ok()
    }
}

#[derive(Clone)]
struct State<'a, 'py> {
    object: Bound<'py, PyAny>,
    hash: isize,
    failure: &'a Failure,
}

impl<'a, 'py> State<'a, 'py> {
    fn new(object: Bound<'py, PyAny>, failure: &'a Failure) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object, failure })
    }
}

impl PartialEq for State<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (self.object.is(&other.object)
                || self.failure.guard(|| self.object.eq(&other.object)) == Some(true))
    }
}

impl Eq for State<'_, '_> {}

impl Hash for State<'_, '_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

/// An action's place among those that have been seen.
#[derive(Clone, Copy)]
struct ActionId(usize);

struct Puzzle<'a, 'py> {
    object: Bound<'py, PyAny>,
    cost: Option<Bound<'py, PyAny>>,
    actions: RefCell<Vec<Bound<'py, PyAny>>>,
    ids: Bound<'py, PyDict>,
    state_bytes: usize,
    failure: &'a Failure,
}

impl<'py> Puzzle<'_, 'py> {
    fn id_of(&self, action: Bound<'py, PyAny>) -> PyResult<ActionId> {
        if let Some(id) = self.ids.get_item(&action)? {
            return id.extract().map(ActionId);
        }
        let id = self.actions.borrow().len();
        self.ids.set_item(&action, id)?;
        self.actions.borrow_mut().push(action);
        Ok(ActionId(id))
    }

    fn action(&self, ActionId(id): ActionId) -> Bound<'py, PyAny> {
        self.actions.borrow()[id].clone()
    }
}

impl<'a, 'py> Domain for Puzzle<'a, 'py> {
    type State = State<'a, 'py>;
    type Action = ActionId;

    fn actions(&self, state: &Self::State) -> impl Iterator<Item = ActionId> {
        let py = self.object.py();
        let ids = self.failure.guard(|| {
            py.check_signals()?;
            let actions = self.object.call_method1(intern!(py, "actions"), (&state.object,))?;
            actions.try_iter()?.map(|action| self.id_of(action?)).collect::<PyResult<Vec<_>>>()
        });
        ids.into_iter().flatten()
    }

    fn apply(&self, state: &mut Self::State, action: ActionId) {
        let arguments = (&state.object, self.action(action));
        let next = || {
            State::new(
                self.object.call_method1(intern!(self.object.py(), "apply"), arguments)?,
                self.failure,
            )
        };
        if let Some(next) = self.failure.guard(next) {
            *state = next;
        }
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.failure.guard(|| {
            self.object
                .call_method1(intern!(self.object.py(), "is_goal"), (&state.object,))?
                .is_truthy()
        }) == Some(true)
    }

    fn cost(&self, state: &Self::State, action: ActionId) -> Cost {
        let of = |function: &Bound<'py, PyAny>| {
            let cost = function.call1((&state.object, self.action(action)))?;
            cost.extract().map(Cost::new).map_err(|_| {
                invalid(format_args!("a cost is a whole number of zero or more, and not {cost}"))
            })
        };
        self.cost
            .as_ref()
            .and_then(|function| self.failure.guard(|| of(function)))
            .unwrap_or(Cost::ONE)
    }

    fn heap_bytes(&self, _: &Self::State) -> usize {
        self.state_bytes
    }
}

/// A guide that is shown lists of states.
struct ListGuide<'a, 'py>(&'a Guide, Python<'py>);

impl<'py> BatchHeuristic<State<'_, 'py>> for ListGuide<'_, 'py> {
    fn estimate_all(&self, states: &[State<'_, 'py>]) -> Result<Vec<f64>, StopReason> {
        self.0.call_attached(
            PyList::new(self.1, states.iter().map(|state| &state.object)).map(Bound::into_any),
        )
    }

    fn guarantee(&self) -> Guarantee {
        self.0.guarantee
    }

    fn batch_size(&self) -> NonZeroUsize {
        self.0.batch_size
    }
}

#[derive(Clone, Copy)]
enum Algorithm {
    AStar,
    Ida,
    Greedy,
    Beam,
    Bfs,
}

/// Rounded down, so that what is admissible stays so.
fn estimate(function: &Bound<'_, PyAny>, state: &State<'_, '_>) -> PyResult<Cost> {
    match function.call1((&state.object,))?.extract::<f64>()? {
        estimate if estimate.is_nan() => {
            Err(invalid(format_args!("the heuristic gave nan for {}", state.object)))
        }
        estimate => Ok(Cost::new(estimate as u64)),
    }
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "those of the Python function")]
pub(crate) fn search<'py>(
    puzzle: Bound<'py, PyAny>,
    start: Bound<'py, PyAny>,
    algorithm: &str,
    heuristic: Option<Bound<'py, PyAny>>,
    admissible: bool,
    weight: f64,
    width: i64,
    limits: &Limits,
) -> PyResult<Keys<'py>> {
    let (py, failure, began) = (puzzle.py(), &Failure::default(), Instant::now());
    let state_bytes = py.import("sys")?.call_method1("getsizeof", (&start,))?.extract()?;
    let (start, budget) =
        (&State::new(start, failure)?, &limits.budget.clone().with_cancel(failure.cancel.clone()));
    let (cost, actions, ids) = (puzzle.getattr_opt("cost")?, RefCell::default(), PyDict::new(py));
    let puzzle = &Puzzle { object: puzzle, cost, actions, ids, state_bytes, failure };

    let guide =
        heuristic.as_ref().and_then(|heuristic| heuristic.cast::<Guide>().ok()).map(Bound::get);
    let estimate = |state: &State<'_, 'py>| {
        heuristic
            .as_ref()
            .and_then(|function| failure.guard(|| estimate(function, state)))
            .unwrap_or(Cost::ZERO)
    };
    let estimates = &FnHeuristic::new(guarantee_of(admissible || heuristic.is_none()), estimate);
    let algorithms = [
        ("astar", Algorithm::AStar),
        ("ida", Algorithm::Ida),
        ("greedy", Algorithm::Greedy),
        ("beam", Algorithm::Beam),
        ("bfs", Algorithm::Bfs),
    ];
    let weight = weight_of(weight)?;
    let report = match (choose("algorithm", algorithm, &algorithms)?, guide) {
        (_, Some(guide)) => {
            BatchAStar::new(puzzle, &ListGuide(guide, py)).with_weight(weight).solve(start, budget)
        }
        (Algorithm::AStar, _) => {
            AStar::new(puzzle, estimates).with_weight(weight).solve(start, budget)
        }
        (Algorithm::Ida, _) => {
            IdaStar::new(puzzle, estimates).with_weight(weight).solve(start, budget)
        }
        (Algorithm::Greedy, _) => Greedy::new(puzzle, estimates).solve(start, budget),
        (Algorithm::Beam, _) => Beam::new(puzzle, estimates, positive("width", width)?.get())
            .with_weight(weight)
            .solve(start, budget),
        (Algorithm::Bfs, _) => Bfs::new(puzzle).solve(start, budget),
    };
    guide.map_or(Ok(()), |guide| guide.check(py))?;
    failure.error.get().map_or(Ok(()), |error| Err(error.clone_ref(py)))?;
    let keys = keys::of_search(py, &report, began.elapsed())?;
    if let Some(solution) = report.solution() {
        set!(
            keys,
            solution = Vec::from_iter(solution.actions.iter().map(|&id| puzzle.action(id))),
            cost = solution.cost.get()
        );
    }
    Ok(keys)
}

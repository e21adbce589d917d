//! What the symbols, the rules and the letters of some cards mean.

use puzzlekit_blocks::{Layout, Level, Limit, Rules, Step};
use puzzlekit_grid::{Direction, DirectionSet};

use crate::blocks::{self, Highlight, Symbol};
use crate::card::{Card, Subject};
use crate::col;
use crate::drawing::Picture;

#[derive(Debug, Default)]
pub(crate) struct Legend {
    pub(crate) symbols: Vec<(Picture, &'static str)>,
    /// What to do, and by which rules.
    pub(crate) tasks: Vec<String>,
    /// How solutions are written.
    pub(crate) notation: Vec<&'static str>,
}

impl Legend {
    pub(crate) fn of(cards: &[Card]) -> Self {
        let (mut legend, mut symbols, mut signs) = (Self::default(), Vec::new(), Vec::new());
        for card in cards {
            match &card.subject {
                Subject::Level(level, _) => {
                    add(&mut symbols, level_symbols(level).chain(layout_symbols(level.layout())));
                    add(&mut symbols, highlight_symbols(card));
                    add(&mut legend.tasks, [goal(level).to_owned(), describe_rules(level.rules())]);
                    add(&mut legend.notation, notation(level));
                }
                Subject::Layout(layout, _) => add(&mut symbols, layout_symbols(layout)),
                Subject::Tiles(..) => {
                    let task = "Slide one tile at a time into the gap, until all are in order.";
                    add(&mut legend.tasks, [task.to_owned()]);
                    add(&mut legend.notation, ["U, D, L and R give the way that the gap goes."]);
                }
                Subject::Col(_) => {
                    add(&mut signs, col::legend());
                    add(&mut legend.tasks, [col::RULES.to_owned()]);
                }
            }
        }
        legend.symbols =
            symbols.into_iter().map(|(symbol, name)| (symbol.picture(), name)).collect();
        legend.symbols.extend(signs);
        legend
    }
}

fn add<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

fn only_if<T, const N: usize>(items: [(bool, T); N]) -> impl Iterator<Item = T> {
    items.into_iter().filter_map(|(applies, item)| applies.then_some(item))
}

fn level_symbols(level: &Level) -> impl Iterator<Item = (Symbol, &'static str)> {
    let has_targets = !level.targets().is_empty();
    only_if([
        (true, (Symbol::Robot { on_target: false }, "robot")),
        (level.is_target(level.robot()), (Symbol::Robot { on_target: true }, "robot on a target")),
        (has_targets, (Symbol::Target, "target")),
        (has_targets, (Symbol::Box { on_target: true, handles: None }, "box on a target")),
        (level.exit().is_some(), (Symbol::Exit, "exit")),
    ])
}

pub(crate) fn highlight_symbols(card: &Card) -> Vec<(Symbol, &'static str)> {
    let (mut symbols, kinds) = (Vec::new(), card.highlights.iter().map(|&(_, kind)| kind));
    add(
        &mut symbols,
        kinds
            .filter(|kind| !matches!(kind, Highlight::Step(_)))
            .map(|kind| (Symbol::Highlight(kind), kind.name())),
    );
    symbols
}

fn layout_symbols(layout: &Layout) -> impl Iterator<Item = (Symbol, &'static str)> {
    let a_box = |handles| Symbol::Box { on_target: false, handles };
    let has_list = |wanted: fn(DirectionSet) -> bool| {
        let is_listed = |handles| blocks::box_symbol(layout.shape(), handles, false) != a_box(None);
        layout.handles().iter().any(|&handles| is_listed(handles) && wanted(handles))
    };
    let has_wall = |between_layers: bool| {
        let mut sides = layout.floor().thin_walls().map(|(_, side)| side);
        sides.any(|side| matches!(side, Direction::Above | Direction::Below) == between_layers)
    };
    let right = DirectionSet::EMPTY.with(Direction::Right);
    only_if([
        (!layout.boxes().is_empty(), (a_box(None), "box")),
        (has_list(|list| !list.is_empty()), (a_box(Some(right)), "pulled only as marked")),
        (has_list(DirectionSet::is_empty), (a_box(Some(DirectionSet::EMPTY)), "never pulled")),
        (has_wall(false), (Symbol::ThinWall(Direction::Left), "thin wall")),
        (has_wall(true), (Symbol::ThinWall(Direction::Above), "closed above")),
        (has_wall(true), (Symbol::ThinWall(Direction::Below), "closed below")),
    ])
}

fn goal(level: &Level) -> &'static str {
    match (level.targets().is_empty(), level.exit()) {
        (true, _) => "Bring the robot to the exit.",
        (false, None) => "Bring every box onto a target.",
        (false, Some(_)) => "Bring every box onto a target, and end on the exit.",
    }
}

fn notation(level: &Level) -> impl Iterator<Item = &'static str> {
    let pulls = !matches!(level.rules(), Rules::Push(_) | Rules::PushPush(_));
    only_if([
        (true, "l, u, r and d are steps left, up, right and down; a capital moves a box."),
        (pulls, "A capital with ~ pulls, one box for each ~."),
        (
            level.shape().layers() > 1,
            "a goes to the layer above (one less), and b to the one below.",
        ),
    ])
}

/// A sentence for players on what `rules` allow.
///
/// ```
/// use puzzlekit_blocks::Rules;
///
/// let sentence = puzzlekit_render::describe_rules(Rules::SOKOBAN);
/// assert_eq!(sentence, "Sokoban: the robot can push one box at a time, and cannot pull.");
/// ```
pub fn describe_rules(rules: Rules) -> String {
    let row = |limit: Limit| match limit {
        Limit::ONE => "one box at a time".to_owned(),
        Limit::UNLIMITED => "any row of boxes".to_owned(),
        _ => format!("a row of up to {limit} boxes"),
    };
    let allowed = match rules {
        Rules::Push(k) => format!("can push {}, and cannot pull", row(k)),
        Rules::PushPush(k) => format!("can push {}, which slides on until it is blocked", row(k)),
        Rules::Pull(k) => format!("can pull {}, and cannot push", row(k)),
        Rules::ForcedPull(k) => format!("cannot push, and must drag {} if it can", row(k)),
        Rules::PullPull(k) => format!("can pull {}, and then goes on until it is blocked", row(k)),
        Rules::PushPull(k, l) if k == l => format!("can push or pull {}", row(k)),
        Rules::PushPull(k, l) => format!("can push {}, or pull {}", row(k), row(l)),
        _ => "moves boxes by the rules of that name".to_owned(),
    };
    let name = if rules == Rules::SOKOBAN { "Sokoban".to_owned() } else { rules.to_string() };
    format!("{name}: the robot {allowed}.")
}

/// `steps` in words for players, who may take a letter for a key.
///
/// ```
/// use puzzlekit_blocks::Plan;
///
/// assert_eq!(puzzlekit_render::describe_hint("uuRL~~".parse::<Plan>()?.steps()), "up twice, push right, pull 2 boxes left");
/// # Ok::<(), puzzlekit_blocks::PlanError>(())
/// ```
pub fn describe_hint(steps: &[Step]) -> String {
    let runs = steps.chunk_by(|step, next| step == next).map(|run| {
        let action = match run[0] {
            Step::Walk(way) => way.to_string(),
            Step::Push(way) => format!("push {way}"),
            Step::Pull(way, 1) => format!("pull {way}"),
            Step::Pull(way, boxes) => format!("pull {boxes} boxes {way}"),
        };
        match run.len() {
            1 => action,
            2 => format!("{action} twice"),
            times => format!("{action} {times} times"),
        }
    });
    Vec::from_iter(runs).join(", ")
}

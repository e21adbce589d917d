//! The options that say which boards and which goal are meant.

use std::collections::HashMap;
use std::path::Path;

use puzzlekit::solvers::tiles::TileSolver;
use puzzlekit::tiles::{
    Board, Entry, FieldNames, MoveReader, NamedGoal, Size, parse_boards, parse_boards_with,
};

use crate::common::{Context, Failure, FieldArgs, read_as};

#[derive(Debug, clap::Args)]
pub(crate) struct GoalArgs {
    /// Width and height, such as 4x3; needed for a board on one line that is not square
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// last (1 2 3 ... blank), first (blank 1 2 ...), snail, or a board
    #[arg(long, default_value = "last", allow_hyphen_values = true)]
    goal: String,
}

#[derive(Debug)]
enum Goal {
    Named(NamedGoal),
    Drawn(Board),
}

/// The boards of a file, and a solver for each size among them.
pub(super) struct Boards {
    pub(super) entries: Vec<Entry>,
    pub(super) solvers: HashMap<Size, TileSolver>,
}

impl GoalArgs {
    fn parse(&self) -> Result<Goal, Failure> {
        let text = self.goal.trim();
        if let Some(&named) =
            NamedGoal::ALL.iter().find(|named| text.eq_ignore_ascii_case(&named.to_string()))
        {
            return Ok(Goal::Named(named));
        }
        let cause = match &parse_boards(text, self.size)[..] {
            [Entry { board: Ok(board), .. }] => return Ok(Goal::Drawn(board.clone())),
            [Entry { board: Err(error), .. }] => format!(": {}", error.kind),
            _ => String::new(),
        };
        Err(Failure::new(format!("--goal is last, first, snail or one board{cause}")))
    }

    /// The goal, for a command that reads no boards.
    pub(super) fn board(&self) -> Result<Board, Failure> {
        match (self.parse()?, self.size) {
            (Goal::Drawn(board), _) => Ok(board),
            (Goal::Named(named), Some(size)) => Ok(named.board(size)),
            (Goal::Named(_), None) => Err(Failure::new("--size is needed, such as --size 4x4")),
        }
    }

    /// The board that `moves` make of the goal, and its solver.
    pub(super) fn scrambled(
        &self,
        moves: &str,
        reader: MoveReader,
        make_solver: impl Fn(&Board) -> TileSolver,
    ) -> Result<Boards, Failure> {
        let goal = self.board()?;
        let replay = reader
            .play(&goal, moves)
            .map_err(|error| Failure::new(format!("--scramble: {error}")))?;
        let solvers = HashMap::from([(goal.size(), make_solver(&goal))]);
        Ok(Boards { entries: vec![replay.end.into()], solvers })
    }

    /// Reads `file`, and has `make_solver` make a solver for each goal.
    pub(super) fn read(
        &self,
        file: &Path,
        context: &Context,
        make_solver: impl Fn(&Board) -> TileSolver,
    ) -> Result<Boards, Failure> {
        self.read_fields(file, &FieldArgs::default(), context, make_solver)
    }

    /// The same, with other `fields` for JSON lines.
    pub(super) fn read_fields(
        &self,
        file: &Path,
        fields: &FieldArgs,
        context: &Context,
        make_solver: impl Fn(&Board) -> TileSolver,
    ) -> Result<Boards, Failure> {
        let names =
            fields.field.as_deref().into_iter().fold(FieldNames::new(), FieldNames::with_board);
        let names =
            &fields.answer_field.as_deref().into_iter().fold(names, FieldNames::with_solution);
        let goal = self.parse()?;
        let text = read_as(file, context.encoding(), str::parse::<String>)?;
        let mut entries = parse_boards_with(&text, self.size, names);
        if let Goal::Drawn(goal) = &goal {
            // The goal's size settles what the boards' own text leaves open.
            let sized = parse_boards_with(&text, Some(goal.size()), names);
            let readable =
                |entries: &[Entry]| entries.iter().filter(|entry| entry.board.is_ok()).count();
            entries = if readable(&sized) >= readable(&entries) { sized } else { entries };
        }
        if entries.is_empty() {
            return Err(Failure::new(format!("there are no boards in {}", file.display())));
        }
        let mut solvers = HashMap::new();
        for size in entries.iter().filter_map(|entry| entry.board.as_ref().ok()).map(Board::size) {
            solvers.entry(size).or_insert_with(|| match &goal {
                Goal::Named(named) => make_solver(&named.board(size)),
                Goal::Drawn(board) => make_solver(board),
            });
        }
        Ok(Boards { entries, solvers })
    }
}

/// Why `board` cannot reach its goal, with a hint at a goal that it can reach.
pub(super) fn why_unsolvable(board: &Board) -> String {
    let size = board.size();
    let cause = if size.width().min(size.height()) == 1 {
        "the tiles are not in the goal's order, and cannot pass each other"
    } else {
        "the board has the wrong parity for this goal"
    };
    let reachable = NamedGoal::ALL.iter().filter(|goal| board.can_reach(&goal.board(size)));
    let hints: Vec<String> = reachable.map(|goal| format!("--goal {goal}")).collect();
    if hints.is_empty() {
        cause.to_owned()
    } else {
        format!("{cause}; it can be solved with {}", hints.join(" or "))
    }
}

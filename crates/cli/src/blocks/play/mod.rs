//! `blocks play`.

mod adviser;
mod keys;
mod screen;
mod session;
mod view;

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use crossterm::event;
use puzzlekit::blocks::{Collection, Game, Metric};
use puzzlekit::search::Cost;

use super::input::{Input, explain};
use super::level_file::{LevelFile, OverwriteArgs};
use super::solution_file::{Keep, SolutionFile, Solved};
use crate::common::{Context, Failure, Status, counted, interrupt};
use crate::pictures::ColorChoice;
use adviser::{Adviser, Message};
use keys::Command;
use screen::Screen;
use session::{Board, Session};

/// How soon a signal is noticed.
const TICK: Duration = Duration::from_millis(50);

#[derive(Debug, clap::Args)]
#[command(after_long_help = keys::LONG_HELP)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// Write the levels to this SOK, XSB or SLC file, and add each solution that you find
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteArgs,
    /// Whether the board has colours
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Status, Failure> {
    let collection = args.input.read(context)?;
    let open = |path| LevelFile::open(Some(path), None, &args.overwrite, &args.input.file, context);
    let file = args.output.as_deref().map(open).transpose()?;
    let mut session = Session::new(boards(&collection, &args.input, context)?);
    if context.wants_json() || file.as_ref().is_some_and(|file| file.output.is_dash()) {
        return Err(Failure::new(
            "standard output is for the game, so --json and --output - do not apply",
        ));
    }
    Screen::check()?;
    let status = match &file {
        None => play(&mut session, args.color, context, |_| {}),
        Some(file) => {
            args.input.reading.source.keep_from(&file.output, &args.input.file)?;
            let solutions =
                SolutionFile::new(file, collection, args.input.reading.options(), Keep::All);
            file.output.keep_up_to_date(&solutions, |save_if_due| {
                play(&mut session, args.color, context, |solved| {
                    solutions.add(solved);
                    save_if_due();
                })
            })
        }
    }?;
    context.note(format_args!("{} solved", counted(session.solved_count(), "level")));
    Ok(status)
}

/// The valid ones of the levels that are asked for.
fn boards(
    collection: &Collection,
    input: &Input,
    context: &Context,
) -> Result<Vec<Board>, Failure> {
    let mut boards = Vec::new();
    for (index, entry) in context.select(collection.entries().iter())? {
        match entry.level_with(input.reading.options()) {
            Ok(level) => boards.push(Board::new(index, entry.title(), level)),
            Err(error) => context.note(format_args!(
                "warning: level {index} is invalid, and is left out: {}",
                explain(&error)
            )),
        }
    }
    if boards.is_empty() {
        return Err(Failure::new("there is no valid level to play"));
    }
    Ok(boards)
}

fn play(
    session: &mut Session,
    color: ColorChoice,
    context: &Context,
    keep: impl Fn(Solved),
) -> Result<Status, Failure> {
    // Before the terminal is changed, so that no signal leaves it so.
    context.catch_signals();
    let (screen, (sender, messages)) = (Screen::open()?, mpsc::channel());
    let mut adviser = Adviser::new(context.budget(), sender.clone());
    std::thread::Builder::new().spawn(move || {
        while event::read().is_ok_and(|event| sender.send(Message::Terminal(event)).is_ok()) {}
        let _ = sender.send(Message::Hangup);
    })?;
    session.open(&mut adviser);
    loop {
        screen.show(&view::lines(session, color.colors(), screen.size()))?;
        let message = loop {
            match messages.recv_timeout(TICK) {
                _ if context.is_cancelled() => return Err(Failure::Interrupted),
                Ok(message) => break message,
                Err(_) if Screen::check().is_err() => break Message::Hangup,
                Err(_) => {}
            }
        };
        let command = match message {
            Message::Terminal(event) => event.as_key_press_event().and_then(Command::of),
            Message::Advice(advice) => {
                session.heed(advice, &mut adviser);
                None
            }
            Message::Hangup => Some(Command::Quit),
        };
        match command {
            Some(Command::Quit) => return Ok(Status::Success),
            Some(Command::Interrupt) => {
                interrupt();
                return Err(Failure::Interrupted);
            }
            Some(Command::Play(action)) => {
                session.act(action, &mut adviser);
                let (index, game) = (session.board().index, session.game());
                if game.is_solved() && !game.steps().is_empty() {
                    keep(solved(index, game));
                }
            }
            None => {}
        }
    }
}

fn solved(index: usize, game: &Game) -> Solved {
    let level = game.level().clone();
    let solution = Metric::Pushes.bounded_solution(&level, level.rules(), game.plan(), Cost::ZERO);
    Solved { index, level, solution }
}

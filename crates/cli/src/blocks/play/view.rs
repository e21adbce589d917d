//! What is on the screen.

use puzzlekit::blocks::{Limit, RuleSet};
use puzzlekit::render::{Card, Colors, Highlight, Viewport, describe_hint, describe_rules};

use super::keys::HELP;
use super::session::Session;

/// The title and the rules.
const CAPTION_LINES: u16 = 2;

pub(super) fn lines(
    session: &Session,
    colors: Colors,
    (columns, lines): (u16, u16),
) -> Vec<String> {
    let (board, game) = (session.board(), session.game());
    let at_fault = session
        .lost
        .iter()
        .flat_map(|reason| reason.cells())
        .map(|&cell| (cell, Highlight::AtFault));
    let card = Card::from_level(&game.to_level())
        .with_title(board.title.as_deref().unwrap_or_default())
        .with_number(board.index)
        .with_note(&describe_rules(*game.rules()))
        .with_highlights(at_fault.chain(Highlight::of_steps(game, &session.hint)));
    let [news, advice] = news(session);
    let footer = [counts(session), news, advice, HELP.to_owned()];
    let room = lines.saturating_sub(CAPTION_LINES + footer.len() as u16).max(1);
    let text = card.to_text_within(colors, Viewport::new(columns.into(), room.into()));
    text.lines().map(str::to_owned).chain(footer).collect()
}

fn counts(session: &Session) -> String {
    let game = session.game();
    let may_pull = game.rules().mobility().is_some_and(|mobility| mobility.pull_limit().is_some());
    let pulling = match session.pulling {
        _ if !may_pull => String::new(),
        None => " Shift or p: pull.".to_owned(),
        Some(Limit::UNLIMITED) => " Arrows pull; p: stop.".to_owned(),
        Some(limit) => format!(" Arrows pull up to {limit}; p: stop."),
    };
    let layer = match game.level().shape() {
        shape if shape.layers() > 1 => {
            format!(" Layer {}; Page Up, Page Down.", shape.point(game.robot()).z)
        }
        _ => String::new(),
    };
    format!("Moves: {}. Pushes: {}.{pulling}{layer}", game.steps().len(), game.plan().pushes())
}

/// How the game stands, and what there is to say besides.
fn news(session: &Session) -> [String; 2] {
    let or_else = |advice: &str| {
        if session.remark.is_empty() { advice.to_owned() } else { session.remark.clone() }
    };
    match &session.lost {
        _ if session.game().is_solved() => ["Solved!".to_owned(), or_else("n: next level")],
        Some(reason) => {
            [format!("Deadlock: {reason}."), or_else("g: go back to the last live position")]
        }
        None if session.hint.is_empty() => [String::new(), or_else("")],
        None => [format!("Hint: {}.", describe_hint(&session.hint)), or_else("")],
    }
}

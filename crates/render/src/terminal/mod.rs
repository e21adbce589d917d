//! Boards as text for a terminal, and stepping through a solution there.

mod blocks;
mod colors;
mod viewport;

use std::fmt::Write;

use puzzlekit_blocks::Game;
use puzzlekit_tiles::Board;

use crate::card::{Card, Subject};
use crate::markup::printable;
pub use colors::Colors;
pub use viewport::Viewport;

impl Card {
    /// The caption and the board as it starts, as lines of text.
    pub fn to_text(&self, colors: Colors) -> String {
        self.to_text_within(colors, Viewport::UNLIMITED)
    }

    /// The same, with no more of a block level than fits `viewport`.
    ///
    /// ```
    /// use puzzlekit_render::{Card, Colors, Viewport};
    ///
    /// let card = Card::from_level(&"#########\n#    @$.#\n#########".parse()?);
    /// assert_eq!(card.to_text_within(Colors::Off, Viewport::new(6, 1)), "  @ $\n");
    /// # Ok::<(), puzzlekit_blocks::ReadError>(())
    /// ```
    pub fn to_text_within(&self, colors: Colors, viewport: Viewport) -> String {
        let mut text = self.caption(colors);
        match &self.subject {
            Subject::Level(level, _) => {
                blocks::level(&mut text, level, &self.highlights, colors, viewport)
            }
            Subject::Layout(layout, labels) => blocks::layout(&mut text, layout, labels, colors),
            Subject::Tiles(board, _) => tiles(&mut text, board, colors),
            Subject::Col(board) => crate::col::text(&mut text, board, colors),
        }
        text
    }

    fn caption(&self, colors: Colors) -> String {
        let mut text = String::new();
        for (style, line) in [("1", &self.title), ("", &self.note)] {
            if !line.is_empty() {
                colors.paint(&mut text, style, &printable(line).collect::<String>());
                text.push('\n');
            }
        }
        text
    }
}

/// A place in the solution of a [`Card`], to show in a terminal.
///
/// ```
/// use puzzlekit_render::{Card, Colors, Stepper};
///
/// let card = Card::from_solved_level(&"######\n#@$ .#\n######".parse()?, &"RR".parse()?)?;
/// let mut stepper = Stepper::new(&card);
/// stepper.go_to(1);
/// assert_eq!(
///     stepper.to_text(Colors::Off),
///     "############\n##  @ $ . ##\n############\nStep 1 of 2: [R]R\n",
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stepper<'a> {
    card: &'a Card,
    letters: Vec<String>,
    step: usize,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    Blocks(Box<Game>),
    Tiles(Board),
    Still,
}

impl<'a> Stepper<'a> {
    /// At the start of `card`.
    pub fn new(card: &'a Card) -> Self {
        let state = match &card.subject {
            Subject::Level(level, _) => State::Blocks(Box::new(Game::new(level))),
            Subject::Tiles(board, _) => State::Tiles(board.clone()),
            Subject::Layout(..) | Subject::Col(_) => State::Still,
        };
        Self { card, letters: card.letters().unwrap_or_default(), step: 0, state }
    }

    /// The number of steps played.
    pub fn step(&self) -> usize {
        self.step
    }

    /// The number of steps in the solution; zero if there is none.
    pub fn last_step(&self) -> usize {
        self.letters.len()
    }

    /// Plays or takes back steps until `step` are played, or all.
    pub fn go_to(&mut self, step: usize) {
        let step = step.min(self.last_step());
        let (ahead, behind) = (self.step..step.max(self.step), step.min(self.step)..self.step);
        match (&mut self.state, &self.card.subject) {
            (State::Blocks(game), Subject::Level(_, Some(plan))) => {
                behind.for_each(|_| _ = game.undo());
                // The card has replayed them, so all are legal.
                plan.steps()[ahead].iter().for_each(|&step| _ = game.play(step));
            }
            (State::Tiles(board), Subject::Tiles(_, Some(moves))) => {
                let back = moves[behind].iter().rev().map(|way| way.opposite());
                back.chain(moves[ahead].iter().copied()).for_each(|way| _ = board.slide(way));
            }
            _ => {}
        }
        self.step = step;
    }

    /// The caption, the board as it is now, and the steps around this one.
    pub fn to_text(&self, colors: Colors) -> String {
        const CONTEXT: usize = 20;
        let (mut text, step, last) = (self.board(colors), self.step, self.last_step());
        if self.card.has_solution() {
            let now = step.saturating_sub(1);
            let before = self.letters[now.saturating_sub(CONTEXT)..now].concat();
            let _ = write!(text, "Step {step} of {last}: {before}");
            colors.paint(&mut text, "1", &format!("[{}]", self.letters[now..step].concat()));
            let _ = writeln!(text, "{}", self.letters[step..last.min(step + CONTEXT)].concat());
        }
        text
    }

    fn board(&self, colors: Colors) -> String {
        let mut text = self.card.caption(colors);
        match &self.state {
            State::Blocks(game) => {
                blocks::level(&mut text, &game.to_level(), &[], colors, Viewport::UNLIMITED)
            }
            State::Tiles(board) => tiles(&mut text, board, colors),
            State::Still => return self.card.to_text(colors),
        }
        text
    }
}

fn tiles(out: &mut String, board: &Board, colors: Colors) {
    let digits = (board.size().cell_count() - 1).to_string().len();
    for (place, number) in (1..).zip(board.numbers()) {
        match number {
            0 => colors.paint(out, "38;5;250;48;5;240", &format!(" {:>digits$} ", "_")),
            _ => colors.paint(out, "38;5;16;48;5;230", &format!(" {number:>digits$} ")),
        }
        out.extend((place % board.size().width() == 0).then_some('\n'));
    }
}

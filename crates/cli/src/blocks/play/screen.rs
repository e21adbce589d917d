//! The terminal, for as long as a game has it.

use std::io::{self, IsTerminal, Write};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use crate::common::Failure;

/// The columns and lines of a terminal that does not tell its own.
const USUAL_SIZE: (u16, u16) = (80, 24);

/// Dropping it gives the terminal back as it was, also in a panic.
pub(super) struct Screen(());

impl Screen {
    pub(super) fn check() -> Result<(), Failure> {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if io::stdout().is_terminal() && !is_dumb {
            return Ok(());
        }
        Err(Failure::new(
            "playing needs a terminal that can move its cursor; `blocks verify --solution` replays steps without one",
        ))
    }

    pub(super) fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self(());
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide).map(|()| screen)
    }

    /// The columns and the lines.
    pub(super) fn size(&self) -> (u16, u16) {
        terminal::size()
            .ok()
            .filter(|&(columns, lines)| columns > 0 && lines > 0)
            .unwrap_or(USUAL_SIZE)
    }

    /// Writes over what was there, all at once, so that nothing flickers.
    pub(super) fn show(&self, lines: &[String]) -> io::Result<()> {
        let mut bytes = Vec::new();
        for (row, line) in
            (0..self.size().1).zip(lines.iter().map(String::as_str).chain(std::iter::repeat("")))
        {
            queue!(bytes, MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
        }
        io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // A terminal that has gone needs no restoring.
        let _ = execute!(io::stdout(), Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

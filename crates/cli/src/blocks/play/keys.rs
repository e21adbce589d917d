//! What the keys do.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use puzzlekit::grid::Direction;

pub(super) const HELP: &str =
    "arrows: move, u: undo, y: redo, r: restart, h: hint, n/b: next/back, q: quit";
pub(super) const LONG_HELP: &str = "\
Keys:
  arrows              Move or push; Page Up and Page Down change layer
  Shift and an arrow  Pull as many boxes as the rules allow
  p, or 0 to 9        Pull with every arrow: as many as can be, or up to so many
  u, z, Backspace     Undo a step, a restart or a going back
  y, Ctrl-R           Redo
  r                   Restart
  h                   Hint
  g                   In a deadlock, go back to the last live position
  n, b                Next level, and the one before; each keeps its game
  q, Esc              Quit";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Play(Action),
    Quit,
    Interrupt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Go(Direction),
    Pull(Direction),
    TogglePulling,
    /// Up to so many boxes.
    SetPulling(u32),
    Undo,
    Redo,
    Restart,
    Hint,
    GoBack,
    NextLevel,
    PreviousLevel,
}

impl Command {
    pub(super) fn of(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Self> {
        let go = if modifiers.contains(KeyModifiers::SHIFT) { Action::Pull } else { Action::Go };
        Some(Self::Play(match code {
            KeyCode::Char(letter) if modifiers.contains(KeyModifiers::CONTROL) => match letter {
                'c' => return Some(Self::Interrupt),
                'd' => return Some(Self::Quit),
                'z' => Action::Undo,
                'r' | 'y' => Action::Redo,
                _ => return None,
            },
            KeyCode::Char(letter) => match letter.to_ascii_lowercase() {
                'q' => return Some(Self::Quit),
                'u' | 'z' => Action::Undo,
                'y' => Action::Redo,
                'r' => Action::Restart,
                'h' => Action::Hint,
                'g' => Action::GoBack,
                'n' => Action::NextLevel,
                'b' => Action::PreviousLevel,
                'p' => Action::TogglePulling,
                other => Action::SetPulling(other.to_digit(10)?),
            },
            KeyCode::Esc => return Some(Self::Quit),
            KeyCode::Backspace => Action::Undo,
            KeyCode::Up => go(Direction::Up),
            KeyCode::Left => go(Direction::Left),
            KeyCode::Right => go(Direction::Right),
            KeyCode::Down => go(Direction::Down),
            KeyCode::PageUp => go(Direction::Above),
            KeyCode::PageDown => go(Direction::Below),
            _ => return None,
        }))
    }
}

//! A list of steps, and its notation.

use std::fmt;
use std::str::FromStr;

use puzzlekit_grid::text;
use puzzlekit_search::Solution;

use crate::expansion::FILE_LIMIT;
use crate::run_length::{self, Placed, RunLengthError, Token};
use crate::step::direction_of;
use crate::{Place, Step};

/// A list of steps: a solution, or an attempt at one.
///
/// It prints in LURD notation without run lengths. It reads counts, groups, spaces and line
/// breaks too. Reading takes a capital for a push; [`Level::verify`](crate::Level::verify)
/// corrects that where the rules leave no doubt.
///
/// ```
/// use puzzlekit_blocks::Plan;
///
/// let plan: Plan = "3r 2(lU) D~~".parse()?;
/// assert_eq!(plan.to_string(), "rrrlUlUD~~");
/// assert_eq!((plan.moves(), plan.pushes()), (8, 3));
/// # Ok::<(), puzzlekit_blocks::PlanError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan(Vec<Step>);

impl Plan {
    /// The most steps that are read from a text.
    pub const MAX_STEPS: usize = 1 << 25;

    /// The steps, in playing order.
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// The steps, in playing order.
    pub fn into_steps(self) -> Vec<Step> {
        self.0
    }

    /// The number of steps.
    pub fn moves(&self) -> usize {
        self.0.len()
    }

    /// The number of steps that push or pull.
    pub fn pushes(&self) -> usize {
        self.0.iter().filter(|step| step.moves_boxes()).count()
    }

    /// The first walk and the pushes that follow it straight away: what a hint shows.
    ///
    /// ```
    /// use puzzlekit_blocks::Plan;
    ///
    /// assert_eq!("ulRRdL".parse::<Plan>()?.first_leg().to_string(), "ulRR");
    /// # Ok::<(), puzzlekit_blocks::PlanError>(())
    /// ```
    #[must_use]
    pub fn first_leg(&self) -> Self {
        let mut legs = self.0.chunk_by(|step, next| !step.moves_boxes() || next.moves_boxes());
        legs.next().unwrap_or_default().iter().copied().collect()
    }

    /// Reads pieces of text as one, each from its own place in a file.
    pub(crate) fn read<'a>(
        lines: impl Iterator<Item = (Place, &'a str)>,
    ) -> Result<Self, PlanError> {
        run_length::expand(&tokens(lines)?, Self::MAX_STEPS, |_, step| step)
            .map(Self)
            .map_err(|(place, error)| PlanError { place, kind: PlanErrorKind::RunLength(error) })
    }

    /// The steps that [`read`](Self::read) would give, if it would succeed.
    pub(crate) fn measure<'a>(lines: impl Iterator<Item = (Place, &'a str)>) -> Option<usize> {
        run_length::measure(&tokens(lines).ok()?, Self::MAX_STEPS, |_| 1).ok()
    }
}

fn tokens<'a>(
    lines: impl Iterator<Item = (Place, &'a str)>,
) -> Result<Vec<Placed<Place, Step>>, PlanError> {
    let mut tokens = Vec::new();
    for (start, text) in lines {
        for (offset, character) in text.chars().enumerate() {
            let place = start.after(offset);
            add_token(&mut tokens, place, character).map_err(|kind| PlanError { place, kind })?;
        }
    }
    Ok(tokens)
}

fn add_token(
    tokens: &mut Vec<(Place, Token<Step>)>,
    place: Place,
    character: char,
) -> Result<(), PlanErrorKind> {
    if let Some(direction) = direction_of(character) {
        let step = if character.is_ascii_uppercase() { Step::Push } else { Step::Walk };
        tokens.push((place, Token::Item(step(direction))));
    } else if let Some(token) = Token::structural(character) {
        tokens.push((place, token));
    } else if character == '~' {
        let Some((_, Token::Item(step))) = tokens.last_mut() else {
            return Err(PlanErrorKind::StrayTilde);
        };
        *step = match *step {
            Step::Walk(_) => return Err(PlanErrorKind::StrayTilde),
            Step::Push(direction) => Step::Pull(direction, 1),
            Step::Pull(direction, boxes) => Step::Pull(direction, boxes.saturating_add(1)),
        };
    } else {
        match character {
            '[' | ']' => return Err(PlanErrorKind::ReverseMode),
            '{' | '}' => return Err(PlanErrorKind::Multiban),
            // A star marks where the player of a saved game stood.
            '*' => {}
            _ if text::is_blank(character) => {}
            _ => return Err(PlanErrorKind::UnknownCharacter(character)),
        }
    }
    Ok(())
}

impl FromStr for Plan {
    type Err = PlanError;

    fn from_str(text: &str) -> Result<Self, PlanError> {
        Self::read(text::lines(text).map(|line| (Place::new(line.line(), 1), line.as_str())))
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| step.fmt(f))
    }
}

impl From<Vec<Step>> for Plan {
    fn from(steps: Vec<Step>) -> Self {
        Self(steps)
    }
}

impl From<Solution<Step>> for Plan {
    fn from(solution: Solution<Step>) -> Self {
        Self(solution.actions)
    }
}

impl From<&Solution<Step>> for Plan {
    fn from(solution: &Solution<Step>) -> Self {
        Self(solution.actions.clone())
    }
}

impl IntoIterator for Plan {
    type Item = Step;
    type IntoIter = std::vec::IntoIter<Step>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Plan {
    type Item = &'a Step;
    type IntoIter = std::slice::Iter<'a, Step>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl FromIterator<Step> for Plan {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl Extend<Step> for Plan {
    fn extend<I: IntoIterator<Item = Step>>(&mut self, steps: I) {
        self.0.extend(steps);
    }
}

/// Why a text is not a [`Plan`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {kind}")]
#[non_exhaustive]
pub struct PlanError {
    /// Where the fault is.
    pub place: Place,
    /// What it is.
    pub kind: PlanErrorKind,
}

/// The faults that a written solution can have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanErrorKind {
    /// A character is not part of the notation.
    #[error("{0:?} is not a step; the steps are l, u, r, d, a and b, and their capitals")]
    UnknownCharacter(char),
    /// A word of an answer that is read leniently is no direction.
    #[error("{0:?} is not a step; expected up, down, left, right, their first letters or arrows")]
    UnknownWord(String),
    /// A number of such an answer is none of the actions of its legend.
    #[error(
        "{0} is not an action; numbers are those of the legend gym-sokoban, ragen or jumanji, whichever is named"
    )]
    UnknownAction(String),
    /// A `~` does not follow a capital.
    #[error("a '~' must follow a capital letter, as in R~")]
    StrayTilde,
    /// The game was recorded backwards, with jumps.
    #[error("this is a reverse-mode game, with jumps in [ ], which cannot be replayed")]
    ReverseMode,
    /// The game changes between robots.
    #[error("this is a Multiban game, with changes of robot in {{ }}, which is not supported")]
    Multiban,
    /// The solution is refused for the sake of [`Collection::MAX_EXPANSION`](crate::Collection::MAX_EXPANSION).
    #[error(
        "with this solution, the file expands beyond the limit of {} cells and steps; split it",
        FILE_LIMIT
    )]
    FileTooLarge,
    /// A count or a group is faulty.
    #[error(transparent)]
    RunLength(RunLengthError),
}

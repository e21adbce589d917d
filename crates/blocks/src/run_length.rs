//! Counts and groups, as in `3r` and `2(3(#-)#)`, for boards and solutions alike.

/// The deepest that groups may nest.
pub(crate) const MAX_NESTING: usize = 100;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Token<T> {
    Digit(u8),
    Open,
    Close,
    Item(T),
}

impl<T> Token<T> {
    /// The token for a digit or a parenthesis.
    pub(crate) fn structural(character: char) -> Option<Self> {
        match character {
            '0'..='9' => Some(Self::Digit(character as u8 - b'0')),
            '(' => Some(Self::Open),
            ')' => Some(Self::Close),
            _ => None,
        }
    }
}

/// What is wrong with the counts and groups of a board or a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunLengthError {
    /// A count has nothing to repeat.
    #[error("this count has nothing to repeat")]
    DanglingCount,
    /// A count is zero.
    #[error("a count cannot be 0")]
    ZeroCount,
    /// A parenthesis has no partner.
    #[error("this parenthesis has no partner")]
    Unbalanced,
    /// Groups nest more than 100 deep.
    #[error("groups nest more than {MAX_NESTING} deep")]
    TooDeep,
    /// The text stands for more than this many cells or steps.
    #[error("this expands beyond the limit of {0} cells or steps")]
    TooLong(usize),
}

/// A token with its place in the text.
pub(crate) type Placed<P, T> = (P, Token<T>);

/// What is known of some items that are not expanded. The default is that of none.
pub(crate) trait Amount: Copy + Default {
    fn items(self) -> usize;
    fn then(self, next: Self) -> Self;
    /// The same items, once or more.
    fn times(self, times: usize) -> Self;
}

impl Amount for usize {
    fn items(self) -> usize {
        self
    }

    fn then(self, next: Self) -> Self {
        self.saturating_add(next)
    }

    fn times(self, times: usize) -> Self {
        self.saturating_mul(times)
    }
}

/// The amount that `tokens` stand for, found without expanding them.
pub(crate) fn measure<P: Copy, T, A: Amount>(
    tokens: &[Placed<P, T>],
    limit: usize,
    amount_of: impl Fn(&T) -> A,
) -> Result<A, (P, RunLengthError)> {
    let mut groups: Vec<(P, usize, A)> = Vec::new();
    let mut count: Option<(P, usize)> = None;
    let mut length = A::default();
    for (place, token) in tokens {
        if let Token::Digit(digit) = token {
            let (start, value) = count.unwrap_or((*place, 0));
            count = Some((start, value.saturating_mul(10).saturating_add(usize::from(*digit))));
            continue;
        }
        let (mut start, times) = match (count.take(), token) {
            (Some((start, _)), Token::Close) => return Err((start, RunLengthError::DanglingCount)),
            (Some((start, 0)), _) => return Err((start, RunLengthError::ZeroCount)),
            (count, _) => count.unwrap_or((*place, 1)),
        };
        match token {
            Token::Open if groups.len() == MAX_NESTING => {
                return Err((*place, RunLengthError::TooDeep));
            }
            Token::Open => groups.push((start, times, std::mem::take(&mut length))),
            Token::Close => {
                let (opened, times, before) =
                    groups.pop().ok_or((*place, RunLengthError::Unbalanced))?;
                length = before.then(length.times(times));
                start = opened;
            }
            Token::Item(item) => length = length.then(amount_of(item).times(times)),
            Token::Digit(_) => {}
        }
        if length.items() > limit {
            return Err((start, RunLengthError::TooLong(limit)));
        }
    }
    match (count, groups.pop()) {
        (Some((start, _)), _) => Err((start, RunLengthError::DanglingCount)),
        (_, Some((start, ..))) => Err((start, RunLengthError::Unbalanced)),
        _ => Ok(length),
    }
}

/// The items that `tokens` stand for, each made from its place and value.
pub(crate) fn expand<P: Copy, T: Copy, U: Copy>(
    tokens: &[Placed<P, T>],
    limit: usize,
    make: impl Fn(P, T) -> U,
) -> Result<Vec<U>, (P, RunLengthError)> {
    let mut items = Vec::with_capacity(measure(tokens, limit, |_| 1)?);
    let mut groups = Vec::new();
    let mut count = 0usize;
    for &(place, token) in tokens {
        let times = count.max(1);
        match token {
            Token::Digit(digit) => {
                count = count.saturating_mul(10).saturating_add(usize::from(digit));
                continue;
            }
            Token::Item(item) => items.extend(std::iter::repeat_n(make(place, item), times)),
            Token::Open => groups.push((items.len(), times)),
            Token::Close => {
                let end = items.len();
                if let Some((start, times)) = groups.pop().filter(|&(start, _)| start < end) {
                    (1..times).for_each(|_| items.extend_from_within(start..end));
                }
            }
        }
        count = 0;
    }
    Ok(items)
}

//! Playing a board: one step more, and the picture after it.

use puzzlekit::blocks::{Game, Limit, Plan, RuleSet, Step};
use puzzlekit::render::{Card, Highlight, describe_hint, describe_rules};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::board;
use crate::fault::Fault;

#[derive(Deserialize)]
pub(crate) struct Play {
    board: String,
    #[serde(default)]
    steps: Vec<String>,
    /// The way that the player wants to go next, as the letter of a walk.
    go: Option<String>,
    /// The most boxes that the player wants to pull.
    #[serde(default)]
    drag: u32,
    hint: Option<Hint>,
}

/// The steps that were advised, and those that had been played by then.
#[derive(Deserialize)]
struct Hint {
    after: Vec<String>,
    steps: Vec<String>,
}

impl Hint {
    /// What is left of it, for as long as `game` follows it.
    fn rest(&self, game: &Game) -> Option<Vec<Step>> {
        let whole: Plan = (self.after.concat() + &self.steps.concat()).parse().ok()?;
        whole
            .steps()
            .strip_prefix(game.steps())
            .filter(|rest| rest.len() <= self.steps.len())
            .map(<[Step]>::to_vec)
    }
}

impl Play {
    pub(crate) fn run(self) -> Result<Value, Fault> {
        let mut game = board::game(&self.board, &self.steps)?;
        let way = self.go.as_deref().unwrap_or_default().parse::<Plan>()?;
        let refusal = way.steps().first().filter(|_| !game.is_solved()).and_then(|walk| {
            let played = match Limit::new(self.drag) {
                Some(limit) => game.go_pulling(walk.direction(), limit),
                None => game.go(walk.direction()),
            };
            played.err().map(|why| why.to_string())
        });
        let (level, plan) = (game.to_level(), game.plan());
        let pulls = level.rules().mobility().and_then(|mobility| mobility.pull_limit());
        let hint = self.hint.and_then(|hint| hint.rest(&game)).unwrap_or_default();
        let card = Card::from_level(&level)
            .with_title("The board")
            .with_highlights(Highlight::of_steps(&game, &hint));
        Ok(json!({
            "svg": card.to_picture().to_svg(),
            "hint": describe_hint(&hint),
            "steps": board::letters(&plan),
            "pushes": plan.pushes(),
            "solved": game.is_solved(),
            "refusal": refusal,
            "rules": describe_rules(level.rules()),
            "pulls": pulls.is_some(),
            "layered": level.shape().layers() > 1,
        }))
    }
}

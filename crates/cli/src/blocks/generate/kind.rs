//! The options that say what kind of board is made.

use puzzlekit::blocks::Rules;
use puzzlekit::generator::{Figure, FloorSize, Settings};

use crate::common::Failure;

#[derive(Debug, clap::Args)]
pub(super) struct KindArgs {
    /// What the rooms look like
    #[arg(long, ignore_case = true, default_value = "open")]
    style: StyleName,
    /// The floor inside the outer wall, from 3x3 to 16x16 [default: 7]
    #[arg(long, value_name = "N|WxH")]
    size: Option<FloorSize>,
    /// How many boxes, from 1 to 10 [default: 3, or 4 for boxoban]
    #[arg(long, value_name = "N")]
    boxes: Option<u32>,
    /// sokoban, push-K, pushpush-K, pull-K, forced-pull-K, pullpull-K, push-K-pull-L or push-pull
    #[arg(long, value_name = "NAME", default_value = "sokoban")]
    rules: Rules,
    /// How long to improve each room, up to 1000; at 0, random rooms are taken as they are
    #[arg(long, value_name = "N", default_value_t = 1)]
    effort: u32,
    /// The figure that is proved, and made large [default: pushes, or moves with a bound on those]
    #[arg(long, value_name = "FIGURE", ignore_case = true)]
    optimize: Option<FigureName>,
    /// Only boards that need at least so many pushes
    #[arg(long, value_name = "N")]
    min_pushes: Option<u32>,
    /// Only boards that need at most so many pushes
    #[arg(long, value_name = "N")]
    max_pushes: Option<u32>,
    /// Only boards that need at least so many moves
    #[arg(long, value_name = "N")]
    min_moves: Option<u32>,
    /// Only boards that need at most so many moves
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Let no box start on a target
    #[arg(long)]
    targets_empty: bool,
    /// Only boards on which a single sequence of pushes has the fewest
    #[arg(long)]
    unique: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum StyleName {
    /// A floor with some walls in it
    Open,
    /// As in DeepMind's Boxoban: 10x10 with the wall, and about 30 cells of floor
    Boxoban,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum FigureName {
    Pushes,
    Moves,
}

impl KindArgs {
    pub(super) fn settings(&self) -> Result<Settings, Failure> {
        let settings = match (self.style, self.size) {
            (StyleName::Open, size) => {
                Settings::new(size.map_or(FloorSize::new(7, 7), Ok)?, self.boxes.unwrap_or(3))
            }
            (StyleName::Boxoban, None | Some(FloorSize::BOXOBAN)) => {
                Settings::boxoban(self.boxes.unwrap_or(4))
            }
            (StyleName::Boxoban, Some(_)) => {
                return Err(Failure::new(
                    "the floor of --style boxoban is 8x8, which is 10x10 with the wall; leave --size out",
                ));
            }
        };
        let settings = self.min_pushes.into_iter().fold(settings, Settings::with_min_pushes);
        let settings = self.max_pushes.into_iter().fold(settings, Settings::with_max_pushes);
        let settings = self.min_moves.into_iter().fold(settings, Settings::with_min_moves);
        let settings = self.max_moves.into_iter().fold(settings, Settings::with_max_moves);
        let figure = self.optimize.map(|name| match name {
            FigureName::Pushes => Figure::Pushes,
            FigureName::Moves => Figure::Moves,
        });
        let settings = figure.into_iter().fold(settings, Settings::with_figure);
        let settings = if self.targets_empty { settings.with_targets_empty() } else { settings };
        let settings = if self.unique { settings.with_unique_solution() } else { settings };
        Ok(settings.with_rules(self.rules).with_effort(self.effort))
    }
}

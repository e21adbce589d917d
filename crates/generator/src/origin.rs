//! The line that says how to make a board again.

use std::num::NonZeroU64;

use puzzlekit_search::Seed;

use crate::{Figure, Settings, Style};

/// The name of a method. Under one name, the boards of a seed never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Open rooms of up to 10x10 and six boxes, by their pushes.
    V1,
    /// All other settings, and ramps.
    V2,
}

impl Method {
    pub(crate) fn of(settings: &Settings, ramp: Option<NonZeroU64>) -> Self {
        let is_plain =
            settings.figure == Figure::Pushes && settings.style == Style::Open && !settings.unique;
        if is_plain && settings.is_small() && ramp.is_none() { Self::V1 } else { Self::V2 }
    }
}

pub(crate) fn origin(settings: &Settings, ramp: Option<NonZeroU64>, seed: &str) -> String {
    let Settings { size, boxes, rules, effort, figure, style, targets_empty, unique, .. } =
        *settings;
    let (seed, (least, most)) = (Seed::new(seed), settings.bounds().into_inner());
    let parts = [
        Some(format!("Seed \"{seed}\", floor {size}, boxes {boxes}, {rules}, effort {effort}")),
        (style == Style::Boxoban).then(|| "style boxoban".to_owned()),
        (figure == Figure::Moves).then(|| "optimize moves".to_owned()),
        (least > 1).then(|| format!("min {figure} {least}")),
        (most < u32::MAX).then(|| format!("max {figure} {most}")),
        targets_empty.then(|| "targets empty".to_owned()),
        unique.then(|| "unique".to_owned()),
        ramp.map(|count| format!("ramp of {count}")),
        Some(
            if Method::of(settings, ramp) == Method::V1 { "generator v1" } else { "generator v2" }
                .to_owned(),
        ),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

//! An [`Analysis`] for people: in words, and drawn on its level.
//!
//! ```
//! use puzzlekit::overview::Overview;
//! use puzzlekit::render::Colors;
//! use puzzlekit::search::Budget;
//! use puzzlekit::solvers::blocks::Analysis;
//!
//! let level = "#######\n#*@$ .#\n#######".parse()?;
//! let overview = Overview::new(&level, &Analysis::of(&level, &Budget::unlimited()));
//! assert!(overview.sentences().contains(&"Boxes that need not move: 1.".to_owned()));
//! assert!(overview.card().to_text(Colors::Off).contains("##*=@ $   . ##"));
//! # Ok::<(), puzzlekit::blocks::ReadError>(())
//! ```

use puzzlekit_blocks::Level;
use puzzlekit_grid::Cell;
use puzzlekit_render::{Card, Highlight};
use puzzlekit_solvers::blocks::Analysis;

/// What a figure is called where a limit has cut its search short.
const UNKNOWN: &str = "not known";

/// The [module](self) has an example.
#[derive(Clone, Debug)]
pub struct Overview {
    sentences: Vec<String>,
    card: Card,
}

impl Overview {
    /// That of `level`, whose `analysis` it is.
    pub fn new(level: &Level, analysis: &Analysis) -> Self {
        let at_fault = analysis.reason.as_ref().map(|reason| reason.cells());
        let kinds = [
            (at_fault, Highlight::AtFault),
            (analysis.idle_boxes.as_deref(), Highlight::IdleBox),
            (analysis.unneeded_floor.as_deref(), Highlight::UnneededFloor),
            (Some(&analysis.dead_cells[..]), Highlight::DeadCell),
        ];
        let highlights = kinds
            .into_iter()
            .flat_map(|(cells, kind)| cells.into_iter().flatten().map(move |&cell| (cell, kind)));
        let sentences = sentences(level, analysis);
        Self { card: Card::from_level(level).with_highlights(highlights), sentences }
    }

    /// One for each finding.
    pub fn sentences(&self) -> &[String] {
        &self.sentences
    }

    /// The level with its dead cells, idle boxes, unneeded floor and boxes at fault, and no caption.
    pub fn card(&self) -> Card {
        self.card.clone()
    }
}

fn sentences(level: &Level, analysis: &Analysis) -> Vec<String> {
    let shape = level.shape();
    let layers = if shape.layers() > 1 { format!("x{}", shape.layers()) } else { String::new() };
    let count = |cells: &Option<Vec<Cell>>| cells.as_ref().map(|cells| cells.len().to_string());
    let lost = analysis.positions.zip(analysis.lost_share());
    let mut findings = vec![
        ("Size", Some(format!("{}x{}{layers}", shape.width(), shape.height()))),
        ("Floor", Some(level.interior().len().to_string())),
        ("Boxes", Some(level.boxes().len().to_string())),
        ("Dead cells", Some(analysis.dead_cells.len().to_string())),
    ];
    match &analysis.reason {
        Some(reason) => findings.push(("Unsolvable", Some(reason.to_string()))),
        None => findings.extend([
            ("Fewest pushes", analysis.fewest_pushes.map(|pushes| pushes.to_string())),
            ("Fewest moves", analysis.fewest_moves.map(|moves| moves.to_string())),
            (
                "Solutions with the fewest pushes",
                analysis.optimal_solutions.map(|count| count.to_string()),
            ),
            ("Boxes that need not move", count(&analysis.idle_boxes)),
            ("Floor that is not needed", count(&analysis.unneeded_floor)),
            (
                "Lost positions",
                lost.map(|(census, share)| {
                    format!("{} of {} ({:.1}%)", census.lost, census.reachable, 100.0 * share)
                }),
            ),
        ]),
    }
    findings
        .into_iter()
        .map(|(name, value)| format!("{name}: {}.", value.as_deref().unwrap_or(UNKNOWN)))
        .collect()
}

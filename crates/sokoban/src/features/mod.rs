//! What leads a search to some solution: progress with a [packing plan](crate::packing), and room for the robot.

mod advisors;
mod config;
mod plan_features;
mod plan_guided;
mod waste_guided;

pub use config::{FeatureCell, FeatureConfig, Priority, TieBreak};
pub use plan_features::PlanFeatures;
pub use plan_guided::PlanGuided;
pub use waste_guided::WasteGuided;

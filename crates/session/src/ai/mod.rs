//! The computer opponent.

mod attempt;
mod memory;
mod player;
mod tiers;

pub use attempt::ClaimPlan;
pub(crate) use player::AiPlayer;
pub use tiers::{AiDifficulty, AiTier, AiTiers};

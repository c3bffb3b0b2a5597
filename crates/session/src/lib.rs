//! Plays a match: [`GameCommand`]s go in, [`GameStateSnapshot`]s and [`MatchEvent`]s come out.
//!
//! Nothing here does I/O or reads a clock. The caller says how much time has passed with
//! [`MatchOrchestrator::advance`], and [`MatchOrchestrator::next_wake`] says when to call again.

mod ai;
mod command;
mod event;
mod game_session;
mod hint;
pub mod online;
mod orchestrator;
mod record;
mod seat_state;
mod setup;
mod shared_device;
mod snapshot;
mod tutorial;

pub use ai::{AiDifficulty, AiTier, AiTiers};
pub use command::GameCommand;
pub use event::MatchEvent;
pub use game_session::{GameSession, REFILL_TIME};
pub use orchestrator::MatchOrchestrator;
pub use record::{MatchRecord, RecordError, TimedCommand};
pub use set3d_rules::DEAL_TIME;
pub use setup::{AiSeat, Claiming, MatchSetup, Mode, Seat};
pub use shared_device::{CALL_COOLDOWN, CALL_TIME};
pub use snapshot::{GameStateSnapshot, MatchResult, MatchState, PlayerSnapshot, Tally, Turn};
pub use tutorial::{Lesson, Tutorial};

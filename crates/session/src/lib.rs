//! Plays a match: [`GameCommand`]s go in, [`GameStateSnapshot`]s and [`MatchEvent`]s come out.
//!
//! Nothing here does I/O or reads a clock. The caller says how much time has passed with
//! [`MatchOrchestrator::advance`], and [`MatchOrchestrator::next_wake`] says when to call again.

mod ai;
mod blind_spots;
mod command;
mod event;
mod find_clock;
mod game_session;
mod ghost;
mod guessing;
mod hint;
pub mod online;
mod orchestrator;
mod record;
mod review;
mod seat_state;
mod set_kind;
mod setup;
mod shared_device;
mod snapshot;
mod training;
mod tutorial;

pub use ai::{AiDifficulty, AiTier, AiTiers};
pub use blind_spots::{Finding, Sightings};
pub use command::GameCommand;
pub use event::MatchEvent;
pub use game_session::{GameSession, REFILL_TIME};
pub use ghost::{Ghost, NoGhost, Pace, Run};
pub use guessing::is_guesswork;
pub use orchestrator::{GameStateProvider, MatchOrchestrator};
pub use record::{MatchRecord, RecordError, TimedCommand};
pub use review::{Review, ReviewedBoard};
pub use set_kind::SetKind;
pub use set3d_rules::DEAL_TIME;
pub use setup::{AiSeat, Claiming, MatchSetup, Mode, Seat};
pub use shared_device::{CALL_COOLDOWN, CALL_TIME};
pub use snapshot::{
    GameStateSnapshot, MatchResult, MatchState, PlayerSnapshot, Spotlight, Tally, Turn,
};
pub use training::{Drill, DrillScore, Training};
pub use tutorial::{Lesson, Tutorial};

//! Plays a match: [`GameCommand`]s go in, [`GameStateSnapshot`]s and [`MatchEvent`]s come out.
//!
//! Nothing here does I/O or reads a clock. The caller says how much time has passed with
//! [`MatchOrchestrator::advance`], and [`MatchOrchestrator::next_wake`] says when to call again.
//!
//! # Playing
//!
//! A player picks cards one at a time, and the last one makes the Claim.
//!
//! ```
//! use set3d_rules::{GameRules, PlayerId};
//! use set3d_session::*;
//!
//! let setup = MatchSetup::new(7, "classic", GameRules::default(), vec![Seat::human("Ana")]);
//! let mut session = GameSession::start_match(setup)?;
//! for card in session.snapshot().sets()[0] {
//!     session.handle_command(PlayerId(0), GameCommand::SelectCard(card));
//! }
//! assert_eq!(session.snapshot().players[0].score, 1);
//! let mut events = std::iter::from_fn(|| session.poll_event());
//! assert!(events.any(|event| matches!(event, MatchEvent::SetClaimed { .. })));
//! # Ok::<(), set3d_rules::PlayerCountError>(())
//! ```
//!
//! # Time, the AI and records
//!
//! The AI moves as time passes, so a whole match can be played without waiting. Its
//! [`MatchRecord`] then plays it again exactly.
//!
//! ```
//! use set3d_rules::{GameRules, PlayerId};
//! use set3d_session::*;
//!
//! let difficulty =
//!     AiDifficulty { min_delay_sec: 2.0, max_delay_sec: 4.0, miss_rate: 0.1, false_start_rate: 0.0 };
//! let rival = Seat::ai("Mira", AiSeat::new("Medium", difficulty));
//! let setup = MatchSetup::new(7, "classic", GameRules::default(), vec![Seat::human("Ana"), rival]);
//! let mut session = GameSession::start_match(setup)?;
//! while let Some(wait) = session.next_wake() {
//!     session.advance(wait);
//! }
//! assert_eq!(session.snapshot().result.map(|it| it.winners), Some(vec![PlayerId(1)]));
//! assert_eq!(GameSession::replay(&session.record())?.snapshot(), session.snapshot());
//! # Ok::<(), RecordError>(())
//! ```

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

pub use ai::{AiDifficulty, AiTier, AiTiers, ClaimPlan};
pub use blind_spots::{BlindSpots, Finding, PackedSightings, Sightings};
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
pub use setup::{AiSeat, Claiming, DailyGame, MatchSetup, Mode, Seat, SoloMode};
pub use shared_device::{CALL_COOLDOWN, CALL_TIME};
pub use snapshot::{
    GameStateSnapshot, MatchResult, MatchState, PlayerSnapshot, Spotlight, Tally, Turn,
};
pub use training::{Drill, DrillScore, Training};
pub use tutorial::{Lesson, Tutorial};

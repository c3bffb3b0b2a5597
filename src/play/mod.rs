//! Runs whatever is on the table: a local match, a server's, a review, a drill or the tutorial.
//! Input reaches it as [`PlayerInput`]; everything else sees only the [`Snapshot`] and what [`Happened`].

mod choices;
mod io;
mod keeping;
mod last_played;
mod local;
mod online;
mod review;
mod rewards;
mod seating;
mod series;
mod snapshot;
mod training;
mod tutorial;

use bevy::prelude::*;
use set3d_rules::{Card, PlayerId};
use set3d_session::{GameCommand, MatchEvent};

pub use choices::{chosen_rules, guest_name, preset_named, tier_of};
pub use keeping::{MatchOnTable, match_to_continue};
pub use local::{ActiveMatch, StartMatch};
pub use review::{ActiveReview, LeaveReview, StartReview};
pub use rewards::{Rewards, RunReport};
pub use seating::NextSeed;
pub use snapshot::Snapshot;
pub use training::{ActiveTraining, DrillEnded, StartDrill};
pub use tutorial::{ActiveTutorial, StartTutorial};

/// The player who owns this device.
pub const OWNER: PlayerId = PlayerId(0);

pub fn plugin(app: &mut App) {
    app.add_message::<PlayerInput>().add_message::<Happened>().add_message::<Stalled>();
    app.add_plugins((
        seating::plugin,
        local::plugin,
        online::plugin,
        review::plugin,
        training::plugin,
        tutorial::plugin,
        keeping::plugin,
        last_played::plugin,
        series::plugin,
    ));
}

/// Something the player did.
#[derive(Message, Clone, Copy, Debug)]
pub enum PlayerInput {
    /// Selects a card, or lets it go if it is selected.
    Toggle(Card),
    /// In Pass & Play, a tap on this player's zone.
    Zone(PlayerId),
    /// Anything else.
    Command(GameCommand),
}

/// An event of the present frame.
#[derive(Message, Clone, Copy, Debug, Deref)]
pub struct Happened(pub MatchEvent);

/// The game has not run for some seconds, and a local match should be paused.
#[derive(Message)]
pub struct Stalled;

/// Whether the match has just ended. It serves as a run condition too.
pub fn has_ended(mut happened: MessageReader<Happened>) -> bool {
    happened.read().filter(|event| event.0 == MatchEvent::MatchEnded).count() > 0
}

//! The match as the table and the screens see it, and the questions that they ask of it.

use std::time::Duration;

use bevy::prelude::*;
use set3d_protocol::daily;
use set3d_rules::{PlayerId, PlayerType};
use set3d_session::{GameStateSnapshot, Mode, PlayerSnapshot};

use super::OWNER;

/// The match on the table, or the last one that was.
#[derive(Resource, PartialEq, Deref)]
pub struct Snapshot(pub(super) GameStateSnapshot);

impl Snapshot {
    /// One of the players.
    pub fn player(&self, id: PlayerId) -> &PlayerSnapshot {
        &self.players[id.index()]
    }

    /// The seat whose colour a player has.
    pub fn seat(&self, id: PlayerId) -> PlayerId {
        self.players.get(id.index()).map_or(id, PlayerSnapshot::seat)
    }

    /// The seconds that the HUD's clock counts down: the most that a person here has left or, for a
    /// spectator, that anyone has.
    pub fn time_left_sec(&self) -> Option<u64> {
        let counted = self.players.iter().filter(|it| self.is_here(it.id) || self.is_watched());
        counted.filter_map(|it| it.time_left_sec).max()
    }

    /// Whether the match is over and the owner had given it up.
    pub fn was_conceded(&self) -> bool {
        self.result.is_some() && self.is_here(OWNER) && self.player(OWNER).conceded
    }

    /// A time played, with what wrong Claims add to it in the Daily Challenge.
    pub fn with_added_time(&self, played: Duration) -> Duration {
        daily::time(
            played,
            if self.mode.is_daily() { self.player(OWNER).tally.wrong_claims } else { 0 },
        )
    }

    /// Whether one press can deal it afresh.
    pub fn can_restart(&self) -> bool {
        matches!(self.mode, Mode::Free | Mode::Solo(_) | Mode::Campaign { .. } | Mode::Race)
            && self.mode != Mode::ZEN
    }

    /// Whether it is a run against the clock alone, whose HUD offers to restart it.
    pub fn is_speed_run(&self) -> bool {
        self.can_restart() && self.players.len() == 1
    }

    /// Whether a server referees it.
    pub fn is_online(&self) -> bool {
        matches!(self.mode, Mode::Online(_))
    }

    /// Whether this device only watches it.
    pub fn is_watched(&self) -> bool {
        self.is_online() && !self.is_here(OWNER)
    }

    /// Whether it is Pass & Play.
    pub fn is_shared(&self) -> bool {
        matches!(self.mode, Mode::PassAndPlay(_))
    }

    /// Whether a slot holds one of the last Set's cards, in a chain.
    pub fn is_link(&self, slot: usize) -> bool {
        self.variant.link_slots().contains(&slot)
    }

    /// Whether penalties have left the players with different times.
    pub fn clocks_differ(&self) -> bool {
        self.players.windows(2).any(|pair| pair[0].time_left_sec != pair[1].time_left_sec)
    }

    /// Whether a wrong Claim by this player is something to warn a person here of. In Memory it is
    /// only the way to look at cards.
    pub fn is_own_mistake(&self, id: PlayerId) -> bool {
        self.is_here(id) && !self.variant.is_face_down()
    }

    /// Whether a player is a person at this device.
    pub fn is_here(&self, id: PlayerId) -> bool {
        self.player(id).player_type == PlayerType::Human
    }
}

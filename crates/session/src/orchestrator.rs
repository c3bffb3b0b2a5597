//! What the table needs from whatever runs the cards.

use std::time::Duration;

use set3d_rules::PlayerId;

use crate::{GameCommand, GameStateSnapshot, MatchEvent};

/// Commands and time in. It is the only way to change a match.
pub trait MatchOrchestrator: GameStateProvider {
    /// Carries out a player's command now. One that cannot be played is ignored.
    fn handle_command(&mut self, player: PlayerId, command: GameCommand);

    /// Pass & Play: these players tapped their zones at the same moment. One of those who may is
    /// drawn by lot, and the other taps are dropped.
    fn tap_zones(&mut self, _players: &[PlayerId]) {}

    /// Lets time pass.
    fn advance(&mut self, elapsed: Duration);

    /// How long the snapshot will stay as it is if no command comes; `None` for ever.
    fn next_wake(&self) -> Option<Duration>;
}

/// Snapshots and events out.
pub trait GameStateProvider {
    /// The oldest event that has not been taken yet.
    fn poll_event(&mut self) -> Option<MatchEvent>;

    /// The match as it stands.
    fn snapshot(&self) -> GameStateSnapshot;
}

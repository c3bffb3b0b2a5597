//! The traits through which the game drives a match and reads its state.

use std::time::Duration;

use set3d_rules::PlayerId;

use crate::{GameCommand, GameStateSnapshot, MatchEvent};

/// Takes commands and elapsed time. It is the only way to change a match.
pub trait MatchOrchestrator: GameStateProvider {
    /// Carries out a player's command now. One that cannot be played is ignored.
    fn handle_command(&mut self, player: PlayerId, command: GameCommand);

    /// Pass & Play: these players tapped their zones at the same moment. One of those who may claim
    /// is chosen at random, and the other taps are dropped.
    fn tap_zones(&mut self, _players: &[PlayerId]) {}

    /// Lets time pass.
    fn advance(&mut self, elapsed: Duration);

    /// How long the snapshot will stay as it is if no command comes; `None` for ever.
    fn next_wake(&self) -> Option<Duration>;
}

/// Provides a match's snapshots and events.
pub trait GameStateProvider {
    /// The oldest event that has not been taken yet.
    fn poll_event(&mut self) -> Option<MatchEvent>;

    /// The match as it stands.
    fn snapshot(&self) -> GameStateSnapshot;
}

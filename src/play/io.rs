//! Joins whatever runs the cards to the rest of the game.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use set3d_session::{GameCommand, MatchOrchestrator};

use super::{Happened, OWNER, PlayerInput, Snapshot, Stalled};
use crate::frames::Frames;

/// A frame that comes later than this after it was due has been held up by something other than
/// drawing: a stopped process, or a sleeping laptop. No local clock counts that time.
const STALL: Duration = Duration::from_secs(1);
/// After one this long, the player may no longer be looking.
const LONG_STALL: Duration = Duration::from_secs(5);

/// The two ends of whatever runs the cards: input on its way in, and news on its way out.
#[derive(SystemParam)]
pub struct MatchIo<'w, 's> {
    inputs: MessageReader<'w, 's, PlayerInput>,
    happened: MessageWriter<'w, Happened>,
    snapshot: ResMut<'w, Snapshot>,
    stalls: MessageWriter<'w, Stalled>,
    frames: ResMut<'w, Frames>,
    time: Res<'w, Time<Real>>,
}

impl MatchIo<'_, '_> {
    /// Lets the time since the last frame pass, unless the game was stalled for it.
    pub fn advance(&mut self, orchestrator: &mut impl MatchOrchestrator) {
        let elapsed = self.time.delta();
        let overdue =
            orchestrator.next_wake().map_or(Duration::ZERO, |due| elapsed.saturating_sub(due));
        orchestrator.advance(if overdue > STALL { elapsed - overdue } else { elapsed });
        if overdue > LONG_STALL {
            self.stalls.write(Stalled);
            self.frames.follow_up();
        }
    }

    /// Hands over this frame's commands.
    pub fn feed(&mut self, orchestrator: &mut impl MatchOrchestrator) {
        let mut zones = Vec::new();
        for &input in self.inputs.read() {
            let command = match input {
                PlayerInput::Command(command) => command,
                PlayerInput::Toggle(card)
                    if orchestrator.snapshot().own_selection().any(|it| it == card) =>
                {
                    GameCommand::DeselectCard(card)
                }
                PlayerInput::Toggle(card) => GameCommand::SelectCard(card),
                PlayerInput::Zone(player) => {
                    zones.push(player);
                    continue;
                }
            };
            orchestrator.handle_command(OWNER, command);
        }
        orchestrator.tap_zones(&zones);
    }

    /// Announces what has happened, and asks for the frame in which something next will.
    pub fn publish(&mut self, orchestrator: &mut impl MatchOrchestrator) {
        self.happened.write_batch(std::iter::from_fn(|| orchestrator.poll_event()).map(Happened));
        self.snapshot.set_if_neq(Snapshot(orchestrator.snapshot()));
        if let Some(wait) = orchestrator.next_wake() {
            self.frames.wake_in(wait);
        }
    }
}

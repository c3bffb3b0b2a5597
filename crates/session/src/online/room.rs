//! One match on a server as a client knows it, through all of its deals.

use std::time::Duration;

use set3d_protocol::{Emote, Lobby, LobbyPlayer, PlayerTag, RoundStart, ServerMessage};

use super::{InconsistentMessage, RemoteSession};
use crate::{MatchOrchestrator, snapshot::seconds_until};

/// Something that the screens have to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomEvent {
    /// There is a new [`Room::round`] to put on the table.
    Dealt,
    /// A player said something.
    Emoted(PlayerTag, Emote),
}

/// The lobby, and the latest deal.
#[derive(Debug, Default)]
pub struct Room {
    me: Option<PlayerTag>,
    lobby: Option<Lobby>,
    countdown: Option<Duration>,
    /// A deal that has been announced, and whose cards come next.
    announced: Option<RoundStart>,
    round: Option<RemoteSession>,
}

impl Room {
    /// Who is here, once the server has said.
    pub fn lobby(&self) -> Option<&Lobby> {
        self.lobby.as_ref()
    }

    /// This device's player; `None` for a spectator.
    pub fn me(&self) -> Option<&LobbyPlayer> {
        self.lobby()?.player(self.me?)
    }

    /// Whether this device's player may change the rules.
    pub fn is_host(&self) -> bool {
        self.me.is_some() && self.lobby().is_some_and(|lobby| lobby.host == self.me)
    }

    /// During the countdown, the seconds that it shows. It stays at 1 until the cards come.
    pub fn countdown_sec(&self) -> Option<u64> {
        self.countdown.map(|left| seconds_until(left, Duration::ZERO).max(1))
    }

    /// How long it will be until [`Room::countdown_sec`] changes.
    pub fn next_wake(&self) -> Option<Duration> {
        let (left, shown) = self.countdown.zip(self.countdown_sec().filter(|&shown| shown > 1))?;
        Some(left - Duration::from_secs(shown - 1))
    }

    /// The deal in play, or the last one.
    pub fn round(&self) -> Option<&RemoteSession> {
        self.round.as_ref()
    }

    /// Mutable access to the deal in play, or to the last one.
    pub fn round_mut(&mut self) -> Option<&mut RemoteSession> {
        self.round.as_mut()
    }

    /// Lets time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        self.countdown = self.countdown.map(|left| left.saturating_sub(elapsed));
        self.round.iter_mut().for_each(|round| round.advance(elapsed));
    }

    /// Takes in what the referee said. After an error the room is not to be used.
    pub fn receive(
        &mut self,
        message: ServerMessage,
    ) -> Result<Option<RoomEvent>, InconsistentMessage> {
        match (message, &mut self.round) {
            (ServerMessage::Welcome { player_id, .. }, _) => self.me = player_id,
            (ServerMessage::Lobby(lobby), round) => {
                round.iter_mut().for_each(|round| round.note_connections(&lobby));
                self.countdown = lobby.starts_in_ms.map(|ms| Duration::from_millis(ms.into()));
                self.lobby = Some(lobby);
            }
            (ServerMessage::Start(start), Some(round)) if round.number() == start.round => {
                round.catch_up(start.moves)?
            }
            (ServerMessage::Start(start), Some(round)) if start.round < round.number() => {
                return Err(InconsistentMessage);
            }
            (ServerMessage::Start(start), _) => self.announced = Some(start),
            (ServerMessage::State(state), round) => match (self.announced.take(), round) {
                // A deal that was over before this device joined is not shown.
                (Some(start), round) if start.is_over => *round = None,
                (Some(start), round) => {
                    let round = round.insert(RemoteSession::new(start, self.me, state)?);
                    self.lobby.iter().for_each(|lobby| round.note_connections(lobby));
                    self.countdown = None;
                    return Ok(Some(RoomEvent::Dealt));
                }
                (None, round) => round.as_mut().ok_or(InconsistentMessage)?.take_state(state)?,
            },
            (ServerMessage::ClaimResult(result), Some(round)) => round.take_result(&result),
            (ServerMessage::Conceded(concession), Some(round)) => round.take_move(concession),
            (ServerMessage::End(end), Some(round)) => round.finish(&end)?,
            (ServerMessage::Emote { player_id, emote }, round) => {
                round.iter_mut().for_each(|round| round.hear(player_id, emote));
                return Ok(Some(RoomEvent::Emoted(player_id, emote)));
            }
            _ => {}
        }
        Ok(None)
    }
}

//! One match on a server as a client knows it, through all of its deals.

use std::time::Duration;

use set3d_protocol::{
    ClaimResult, Emote, Lobby, LobbyPlayer, MatchKind, MemberId, PlayerTag, RoomCode, RoundStart,
    ServerMessage,
    social::Person,
    tournament::{Entrant, TournamentState},
};

use super::{Chat, InconsistentMessage, Remark, RemoteSession, Said};
use crate::{MatchOrchestrator, snapshot::seconds_until};

/// Something that the screens have to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomEvent {
    /// There is a new [`Room::round`] to put on the table.
    Dealt,
    /// A player said something.
    Emoted(PlayerTag, Emote),
    /// There is a new remark in [`Room::chat`].
    Remarked,
    /// The tournament's deal that was on the table will never end, so there is no [`Room::round`].
    Voided,
}

/// The lobby, and the latest deal.
#[derive(Debug, Default)]
pub struct Room {
    /// What has been said.
    pub chat: Chat,
    me: Option<PlayerTag>,
    member_id: MemberId,
    tournament: Option<TournamentState>,
    entrant_id: Option<MemberId>,
    /// In a tournament's break, the time until its next round.
    break_left: Option<Duration>,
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

    /// This device's number in the room or the tournament.
    pub fn own_id(&self) -> MemberId {
        self.entrant_id.unwrap_or(self.member_id)
    }

    /// What kind of match it is, once the server has said.
    pub fn kind(&self) -> Option<MatchKind> {
        self.entrant_id.map(|_| MatchKind::Tournament).or(self.lobby().map(|it| it.kind))
    }

    /// What others join the room or the tournament with.
    pub fn code(&self) -> Option<&RoomCode> {
        self.tournament().map(|it| &it.code).or(self.lobby().map(|it| &it.code))?.as_ref()
    }

    /// The tournament, if the match is one. The lobby is then that of this device's latest table.
    pub fn tournament(&self) -> Option<&TournamentState> {
        self.tournament.as_ref()
    }

    /// This device's player in the tournament.
    pub fn entrant(&self) -> Option<&Entrant> {
        self.tournament()?.entrant(self.entrant_id?)
    }

    /// Whether this device runs the room or the tournament.
    pub fn is_host(&self) -> bool {
        let host_id = self.tournament().map(|it| it.host_id).or(self.lobby().map(|it| it.host_id));
        // The first release's servers name only a host's seat.
        host_id == Some(Some(self.own_id()))
            || (self.me.is_some() && self.lobby().is_some_and(|lobby| lobby.host == self.me))
    }

    /// While this device waits for a seat, how many have to come free first. Zero means the next deal.
    pub fn seats_to_wait_for(&self) -> Option<usize> {
        let lobby = self.lobby()?;
        let mut waiting = lobby.watchers.iter().filter(|it| it.wants_seat);
        let place = waiting.position(|it| it.member_id == self.member_id)? + 1;
        let people = lobby.players.iter().filter(|it| it.identity.ai.is_none()).count();
        Some((people + place).saturating_sub(PlayerTag::all().count()))
    }

    /// In a tournament's break, the seconds until its next round.
    pub fn break_sec(&self) -> Option<u64> {
        self.break_left.map(shown_seconds)
    }

    /// During the countdown, the seconds that it shows. It stays at 1 until the cards come.
    pub fn countdown_sec(&self) -> Option<u64> {
        self.countdown.map(shown_seconds)
    }

    /// How long it will be until [`Room::countdown_sec`] or [`Room::break_sec`] changes.
    pub fn next_wake(&self) -> Option<Duration> {
        let left = self.countdown.or(self.break_left).filter(|&left| shown_seconds(left) > 1)?;
        Some(left - Duration::from_secs(shown_seconds(left) - 1))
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
        for left in self.countdown.iter_mut().chain(&mut self.break_left) {
            *left = left.saturating_sub(elapsed);
        }
        self.round.iter_mut().for_each(|round| round.advance(elapsed));
    }

    /// Takes in what the referee said. After an error the room is not to be used.
    pub fn receive(
        &mut self,
        message: ServerMessage,
    ) -> Result<Option<RoomEvent>, InconsistentMessage> {
        match (message, &mut self.round) {
            (ServerMessage::Welcome { player_id, member_id, .. }, _) => {
                (self.me, self.member_id) = (player_id, member_id)
            }
            (ServerMessage::Entered { member_id }, _) => self.entrant_id = Some(member_id),
            (ServerMessage::Tournament(state), _) => return Ok(self.take_tournament(state)),
            (ServerMessage::Chat { member_id, text }, _) => {
                return Ok(self.hear(member_id, Said::Text(text)));
            }
            (ServerMessage::WatcherEmote { member_id, emote }, _) => {
                return Ok(self.hear(member_id, Said::Emote(emote)));
            }
            (ServerMessage::ClaimResult(it), _)
                if it.card_ids.is_empty()
                    && it.reason.as_deref() == Some(ClaimResult::TOO_FAST) =>
            {
                return Ok(self.hear(self.member_id, Said::TooFast));
            }
            (ServerMessage::Emote { player_id, .. }, _)
                if self.lobby.iter().filter_map(|it| it.player(player_id)).any(|it| {
                    self.chat.muted.contains(&it.member_id)
                        || self.chat.blocked.contains(&it.user_id)
                }) => {}
            (ServerMessage::Lobby(lobby), round) => {
                round.iter_mut().for_each(|round| round.note_lobby(&lobby));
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
                    self.lobby.iter().for_each(|lobby| round.note_lobby(lobby));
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

    fn hear(&mut self, by: MemberId, said: Said) -> Option<RoomEvent> {
        let Person { user_id, name } = self.lobby()?.person(by)?;
        (!self.chat.blocked.contains(&user_id) && self.chat.add(Remark { by, name, said }))
            .then_some(RoomEvent::Remarked)
    }

    fn take_tournament(&mut self, state: TournamentState) -> Option<RoomEvent> {
        let deal = state.deal;
        self.break_left = state.starts_in_ms.map(|ms| Duration::from_millis(ms.into()));
        self.tournament = Some(state);
        let has_a_table = self.entrant().is_some_and(|it| it.table.is_some());
        self.countdown = self.countdown.filter(|_| has_a_table);
        let is_void = |round: &mut RemoteSession| {
            !round.is_over() && (!has_a_table || round.number() != deal)
        };
        self.round.take_if(is_void).map(|_| RoomEvent::Voided)
    }
}

fn shown_seconds(left: Duration) -> u64 {
    seconds_until(left, Duration::ZERO).max(1)
}

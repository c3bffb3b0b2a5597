//! One match on a server, from its first lobby to its last rematch.

mod members;
mod messages;
mod outbox;
mod round;

use set3d_protocol::{
    CloseReason, JoinMetadata, JoinRefusal, Lobby, LobbyPhase, MatchKind, Name, PROTOCOL_VERSION,
    SEAT_HOLD, ServerMessage, nakama::socket::Presence,
};

use crate::{Connection, Host, MatchHost, Terms, daily::Attempt, rating::Rating, services::rooms};
use members::Members;
pub use messages::Incoming;
use outbox::Outbox;
use round::Round;

const COUNTDOWN_MS: u64 = 3000;

/// How long matched players have to join, and a new room's first player.
const GATHER_MS: u64 = 10_000;
const ROOM_GATHER_MS: u64 = 30_000;

/// How long a match lasts in which nobody comes, gets ready or takes a Set.
const IDLE_MS: u64 = 30 * 60_000;

/// How many deals one Ranked pairing plays, so that two accounts cannot trade wins without end.
const RANKED_DEALS: u32 = 3;

/// How a client went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    /// On purpose. A deal in play is conceded.
    Left,
    /// The socket closed. The seat is held.
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Waiting,
    Countdown {
        until: u64,
    },
    Playing,
    /// There will be no other deal. It stays for a player whose line died before the result came.
    Over {
        until: u64,
    },
    Closed,
}

/// The authority over one match. Call [`Referee::tick`] on each Tick that has messages or is past
/// [`Referee::next_deadline`]; on any other it would do nothing. What follows from a join or a
/// leave waits for the next Tick too, so that neither overtakes a Claim that came before it.
#[derive(Debug)]
pub struct Referee {
    terms: Terms,
    members: Members,
    phase: Phase,
    /// The deal in play, or the last one.
    round: Option<Round>,
    /// In the Daily Challenge, the run that the deal is stored as.
    run: Option<Attempt>,
    outbox: Outbox,
    /// The latest time that has been seen, so that a clock that is set back does no harm.
    now: u64,
    /// Until when the first players are waited for; zero once they are not.
    gathering_until: u64,
    active_at: u64,
    lobby_changed: bool,
}

impl Referee {
    /// An empty lobby.
    pub fn new(terms: Terms, now: u64) -> Self {
        let wait = if terms.kind == MatchKind::Room { ROOM_GATHER_MS } else { GATHER_MS };
        Self {
            terms,
            members: Members::default(),
            phase: Phase::Waiting,
            round: None,
            run: None,
            outbox: Outbox::default(),
            now,
            gathering_until: now + wait,
            active_at: now,
            lobby_changed: false,
        }
    }

    /// Whether [`Referee::join`] would let this user in now.
    pub fn admits(&self, user_id: &str, metadata: &JoinMetadata) -> Result<(), JoinRefusal> {
        if self.phase == Phase::Closed {
            Err(JoinRefusal::Over)
        } else if !metadata.protocol.is_empty() && metadata.protocol.parse() != Ok(PROTOCOL_VERSION)
        {
            Err(JoinRefusal::Incompatible)
        } else if !self.is_room() && !self.terms.users.iter().any(|it| it == user_id) {
            Err(JoinRefusal::NotInvited)
        } else if !self.members.has_room_for(user_id, metadata.spectate == "true") {
            Err(JoinRefusal::Full)
        } else {
            Ok(())
        }
    }

    /// Lets a client in, or back in, and tells it everything it needs. One that is not admitted is
    /// kicked.
    pub fn join(
        &mut self,
        host: &mut impl MatchHost,
        now: u64,
        connection: Connection,
        presence: Presence,
        metadata: JoinMetadata,
    ) {
        if self.admits(&presence.user_id, &metadata).is_err() {
            return host.kick(connection);
        }
        self.now = self.now.max(now);
        let (is_room, is_playing) = (self.is_room(), self.phase == Phase::Playing);
        let (member, replaced) = self.members.connect(connection, presence, metadata, is_room);
        if let Some(old) = replaced {
            self.outbox.send(
                host,
                Some(old),
                ServerMessage::Closed { reason: CloseReason::Replaced },
            );
            host.kick(old);
        }
        // Being matched is consent enough for the first deal.
        member.ready |= !is_room && self.round.is_none();
        if self.terms.kind == MatchKind::Ranked && member.rating.is_none() {
            member.rating = Rating::of(host.host(), &member.user_id).ok().map(Rating::shown);
        }
        if let Some(round) = self.round.as_ref().filter(|_| is_playing) {
            member.tag = round.tag_of(&member.user_id);
        } else {
            self.members.fill_seats();
        }
        self.members.welcome(host, &mut self.outbox);
        if let Some(round) = &self.round {
            for message in round.story(self.now) {
                self.outbox.send(host, Some(connection), message);
            }
        }
        if is_room || self.members.connected_players().count() == self.terms.users.len() {
            self.gathering_until = 0;
        }
        (self.active_at, self.lobby_changed) = (self.now, true);
    }

    /// Notes that a client has gone.
    pub fn leave(&mut self, now: u64, connection: Connection, how: Departure) {
        self.now = self.now.max(now);
        if let Some(member) = self.members.by_connection(connection) {
            member.disconnect(self.now, how);
            self.lobby_changed = true;
        }
    }

    /// Judges the messages that have come since the last Tick, and lets the time pass.
    pub fn tick(&mut self, host: &mut impl MatchHost, now: u64, messages: &mut [Incoming]) {
        if self.phase == Phase::Closed {
            return;
        }
        self.now = self.now.max(now);
        self.read_messages(host, messages);
        self.settle(host);
    }

    /// When the referee next has something to do if nothing comes. `None` once it has closed, when
    /// the host should end the match.
    pub fn next_deadline(&self) -> Option<u64> {
        let of_phase = match self.phase {
            Phase::Closed => return None,
            _ if self.lobby_changed => Some(self.now),
            Phase::Waiting => Some(self.gathering_until).filter(|&it| it > self.now),
            Phase::Countdown { until } | Phase::Over { until } => Some(until),
            Phase::Playing => self.round.as_ref().and_then(Round::time_up_at),
        };
        let others = of_phase.into_iter().chain(self.members.next_expiry());
        Some(others.fold(self.active_at + IDLE_MS, u64::min))
    }

    /// Ends the match for everyone. A deal in play is void, and unrated.
    pub fn close(&mut self, host: &mut impl MatchHost, reason: CloseReason) {
        if std::mem::replace(&mut self.phase, Phase::Closed) != Phase::Closed {
            self.outbox.send(host, None, ServerMessage::Closed { reason });
            // A code that stays behind is cleared when it is next tried.
            self.terms.code.as_ref().map(|code| host.host().delete(&rooms::key(code)));
        }
    }

    fn is_room(&self) -> bool {
        self.terms.kind == MatchKind::Room
    }

    fn fewest_players(&self) -> usize {
        if self.terms.kind == MatchKind::Daily { 1 } else { 2 }
    }

    fn has_dealt_its_last(&self) -> bool {
        let deals = self.round.as_ref().map_or(0, Round::number);
        match self.terms.kind {
            MatchKind::Ranked => deals >= RANKED_DEALS,
            MatchKind::Daily => deals >= 1,
            MatchKind::Quick | MatchKind::Room => false,
        }
    }

    fn round_in_play(&mut self) -> Option<&mut Round> {
        self.round.as_mut().filter(|_| self.phase == Phase::Playing)
    }

    /// Draws the consequences of whatever just happened, and tells everyone.
    fn settle(&mut self, host: &mut impl MatchHost) {
        if self.phase == Phase::Closed {
            return;
        }
        self.give_up_seats(host);
        self.publish_round(host);
        if let Some(reason) = self.reason_to_close() {
            return self.close(host, reason);
        }
        if matches!(self.phase, Phase::Waiting | Phase::Countdown { .. }) {
            self.members.fill_seats();
            self.members.welcome(host, &mut self.outbox);
            self.follow_readiness(host);
        }
        if std::mem::take(&mut self.lobby_changed) && self.phase != Phase::Closed {
            let lobby = self.lobby();
            self.outbox.send(host, None, ServerMessage::Lobby(lobby));
        }
    }

    /// Removes those who have left or stayed away too long. In a deal, each concedes.
    fn give_up_seats(&mut self, host: &mut impl MatchHost) {
        let now = self.now;
        while let Some(gone) = self.members.take_expired(now) {
            self.lobby_changed = true;
            let nobody_is_here = self.members.connected_players().next().is_none();
            // A Daily run waits for its player, with its clock running.
            let seat = gone.tag.filter(|_| self.run.is_none());
            let Some((round, tag)) = self.round_in_play().zip(seat) else { continue };
            // When everyone is cut off, the fault is more likely the server's than the first one's.
            if nobody_is_here && gone.departure == Departure::Dropped && round.is_playing(tag, now)
            {
                return self.close(host, CloseReason::Abandoned);
            }
            if let Some(message) = round.concede(tag, now) {
                self.outbox.send(host, None, message);
            }
        }
    }

    fn publish_round(&mut self, host: &mut impl MatchHost) {
        let now = self.now;
        let Some(round) = self.round.as_mut().filter(|_| self.phase == Phase::Playing) else {
            return;
        };
        if let Some(state) = round.take_news(now) {
            self.outbox.send(host, None, ServerMessage::State(state));
        }
        if let Some(end) = round.finish(host.host(), self.run.as_ref().and_then(Attempt::result)) {
            self.members.after_round(&end.ratings);
            self.outbox.send(host, None, ServerMessage::End(end));
            (self.phase, self.active_at, self.lobby_changed) = (Phase::Waiting, now, true);
        }
    }

    fn reason_to_close(&self) -> Option<CloseReason> {
        match self.phase {
            _ if self.now < self.gathering_until => None,
            _ if self.members.is_empty() => Some(CloseReason::Abandoned),
            Phase::Over { until } => (until <= self.now).then_some(CloseReason::Finished),
            _ if self.round.is_none() && self.is_short_of_players() => {
                Some(CloseReason::NotEnoughPlayers)
            }
            _ => (self.now >= self.active_at + IDLE_MS).then_some(CloseReason::Idle),
        }
    }

    /// Nobody new comes to a match that is not a room.
    fn is_short_of_players(&self) -> bool {
        !self.is_room() && self.members.len() < self.fewest_players()
    }

    fn follow_readiness(&mut self, host: &mut impl MatchHost) {
        let players = || self.members.connected_players();
        // A rematch waits for a player who may not have seen the last result.
        let all_here = self.round.is_none() || self.members.players().iter().all(|it| it.connected);
        let all_ready = all_here
            && players().count() >= self.fewest_players()
            && players().all(|player| player.ready);
        let is_over =
            self.has_dealt_its_last() || (self.round.is_some() && self.is_short_of_players());
        let next = match self.phase {
            _ if is_over => Phase::Over { until: self.now + SEAT_HOLD.as_secs() * 1000 },
            _ if !all_ready || self.now < self.gathering_until => Phase::Waiting,
            Phase::Waiting if self.terms.day.is_some() => self.deal(host),
            Phase::Waiting => Phase::Countdown { until: self.now + COUNTDOWN_MS },
            Phase::Countdown { until } if until <= self.now => self.deal(host),
            phase => phase,
        };
        self.lobby_changed |= std::mem::replace(&mut self.phase, next) != next;
    }

    fn deal(&mut self, host: &mut impl MatchHost) -> Phase {
        let number = self.round.as_ref().map_or(1, |last| last.number() + 1);
        let players = self.members.deal_in();
        let round = match (self.terms.day, &players[..]) {
            (Some(day), [(identity, user_id)]) => {
                let run =
                    match Attempt::take_up(host.host(), user_id, &identity.name, day, self.now) {
                        Ok(Some(run)) => self.run.insert(run),
                        Ok(None) => return self.closed(host, CloseReason::Finished),
                        Err(error) => return self.closed(host, error.into()),
                    };
                Round::deal(number, &self.terms, players, run.seed, self.now)
                    .map(|it| it.resumed(run.began_at(), run.moves()))
            }
            _ => Round::deal(number, &self.terms, players, host.host().random(), self.now),
        };
        let Some(round) = round else { return Phase::Waiting };
        for message in round.story(self.now) {
            self.outbox.send(host, None, message);
        }
        (self.round, self.active_at) = (Some(round), self.now);
        Phase::Playing
    }

    fn closed(&mut self, host: &mut impl MatchHost, reason: CloseReason) -> Phase {
        self.close(host, reason);
        Phase::Closed
    }

    /// Tells everyone of a move. A Daily run is stored first, so that nothing that a player has
    /// seen can be taken back by a restart, or by playing in a second match.
    fn announce(&mut self, host: &mut impl MatchHost, message: ServerMessage) {
        let stored = self.run.as_mut().zip(self.round.as_ref()).map(|(run, round)| {
            run.keep(host.host(), round.moves(), round.game(), round::millis(round.game().now()))
        });
        match stored {
            Some(Err(error)) => self.close(host, error.into()),
            _ if self.phase == Phase::Closed => {}
            _ => self.outbox.send(host, None, message),
        }
    }

    fn lobby(&self) -> Lobby {
        let (phase, starts_in_ms) = match self.phase {
            Phase::Countdown { until } => (LobbyPhase::Countdown, Some((until - self.now) as u32)),
            Phase::Playing => (LobbyPhase::Playing, None),
            Phase::Waiting => (LobbyPhase::Waiting, None),
            Phase::Over { .. } | Phase::Closed => (LobbyPhase::Over, None),
        };
        Lobby {
            kind: self.terms.kind,
            code: self.terms.code.clone(),
            preset: Name::new(&self.terms.preset),
            rules: self.terms.rules,
            phase,
            starts_in_ms,
            host: self.room_host(),
            players: self.members.players(),
            spectators: self.members.spectators(),
        }
    }

    fn room_host(&self) -> Option<set3d_protocol::PlayerTag> {
        self.members.host(self.terms.users.first().filter(|_| self.is_room())?)
    }
}

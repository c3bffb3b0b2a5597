//! One match on a server, from its first lobby to its last rematch.

mod absences;
mod attendance;
mod members;
mod messages;
mod outbox;
mod phases;
mod races;
mod ranked;
mod round;
mod round_trip;

use set3d_protocol::{
    CloseReason, JoinMetadata, JoinRefusal, MatchKind, Name, PROTOCOL_VERSION, PlayerTag,
    ServerMessage, nakama::socket::Presence,
};

use crate::{
    Connection, MatchHost, ObjectStore, Terms, daily::ActiveRun, rating::Rating, services::rooms,
    standing::Standing,
};
use attendance::Attendance;
use members::Members;
use outbox::SeqCounter;
pub use races::Incoming;
use races::Queued;
use round::Round;

/// How long matched players have to join, and a new room's first player.
const GATHER_MS: u64 = 10_000;
const ROOM_GATHER_MS: u64 = 30_000;

/// A match closes after this long without a join, a change of readiness or a Set.
const IDLE_MS: u64 = 30 * 60_000;

/// How a client disconnected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    /// The client left on purpose, which concedes a deal in play.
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
    /// The last deal is over. The match stays open so that a player who dropped can fetch the result.
    Over {
        until: u64,
    },
    Closed,
}

/// The authority over one match. Call [`Referee::tick`] on each Tick that has messages or is past
/// [`Referee::next_deadline`]; on any other it would do nothing. What follows from a join or a
/// leave waits for the next Tick too, so that neither overtakes a Claim that came before it. Only
/// a player who leaves and is back before that Tick concedes sooner.
#[derive(Debug)]
pub struct Referee {
    match_id: String,
    terms: Terms,
    members: Members,
    /// The messages that are waiting for their turn, in order.
    queue: Vec<Queued>,
    attendance: Attendance,
    phase: Phase,
    /// The deal in play, or the last one.
    round: Option<Round>,
    /// In the Daily Challenge, the run that the deal is stored as.
    run: Option<ActiveRun>,
    outbox: SeqCounter,
    created_at: u64,
    /// The latest time that has been seen.
    now: u64,
    /// The deadline for the first players to join; zero once the wait is over.
    gathering_until: u64,
    active_at: u64,
    lobby_changed: bool,
}

impl Referee {
    /// An empty lobby.
    pub fn new(match_id: String, terms: Terms, now: u64) -> Self {
        let wait = if terms.kind == MatchKind::Room { ROOM_GATHER_MS } else { GATHER_MS };
        Self {
            match_id,
            attendance: Attendance::of(&terms.users),
            terms,
            members: Members::default(),
            queue: Vec::new(),
            phase: Phase::Waiting,
            round: None,
            run: None,
            outbox: SeqCounter::default(),
            created_at: now,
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
        mut metadata: JoinMetadata,
    ) {
        self.now = self.now.max(now);
        // A pending leave is applied before the next Tick, because rejoining would otherwise cancel it.
        if self.members.has_left(&presence.user_id) {
            self.give_up_seats(host);
        }
        if self.admits(&presence.user_id, &metadata).is_err() {
            return host.kick(connection);
        }
        let (user_id, wall_time) = (&presence.user_id, self.wall_time());
        // If storage fails, the match goes on. A ban is checked again before any result is stored.
        let standing = Standing::of(host.host(), user_id).unwrap_or_default();
        // A ticket can have been handed in before its owner left another match.
        let must_wait = self.terms.kind == MatchKind::Ranked
            && self.attendance.is_yet_to_come(user_id)
            && standing.wait_ms(wall_time) > 0;
        if standing.is_banned || must_wait {
            let reason = if standing.is_banned {
                CloseReason::Banned
            } else {
                CloseReason::NotEnoughPlayers
            };
            self.outbox.send(host, Some(connection), ServerMessage::Closed { reason });
            return host.kick(connection);
        }
        if standing.was_in(&self.match_id) {
            self.release_seat(host.host(), user_id);
        }
        if let Some(name) = &standing.name {
            metadata.name = Name::new(name);
        }
        self.attendance.arrive(user_id);
        if self.members.may_have_missed_the_end(user_id) {
            self.keep_result_for(host.host(), user_id);
        }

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
        // Players who did not come through a room are ready for the first deal automatically.
        member.ready |= !is_room && self.round.is_none();
        if self.terms.kind == MatchKind::Ranked && member.rating.is_none() {
            member.rating =
                Rating::of(host.host(), &member.user_id, wall_time).ok().map(Into::into);
        }
        if let Some(round) = self.round.as_ref().filter(|_| is_playing) {
            member.tag = round.tag_of(&member.user_id);
        } else {
            self.members.fill_seats();
        }
        self.members.welcome(host, &mut self.outbox);
        if let Some(round) = &self.round {
            for message in round.catch_up_messages(self.now) {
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
            self.attendance.go(&member.user_id, self.now);
            self.lobby_changed = true;
        }
    }

    /// Takes in the messages that have come since the last Tick, judges those whose turn it is, and
    /// lets the time pass.
    pub fn tick(&mut self, host: &mut impl MatchHost, now: u64, messages: &[Incoming]) {
        if self.phase == Phase::Closed {
            return;
        }
        self.now = self.now.max(now);
        messages.iter().for_each(|incoming| self.enqueue(incoming));
        self.release(host, self.now);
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
            Phase::Playing => {
                let time_up_at = self.round.as_ref().and_then(Round::time_up_at);
                time_up_at.map(|at| at + u64::from(self.farthest_ms(None)))
            }
        };
        let all =
            [of_phase, self.members.next_expiry(), self.members.next_ping(), self.next_release()];
        Some(all.into_iter().flatten().fold(self.active_at + IDLE_MS, u64::min))
    }

    /// Ends the match for everyone. A deal in play is void, and unrated.
    pub fn close(&mut self, host: &mut impl MatchHost, reason: CloseReason) {
        if std::mem::replace(&mut self.phase, Phase::Closed) != Phase::Closed {
            self.outbox.send(host, None, ServerMessage::Closed { reason });
            // If this fails, the stale code is deleted when someone next tries it.
            self.terms.code.as_ref().map(|code| host.host().delete(&rooms::key(code)));
        }
    }

    /// The wall clock's time, as far as the match knows it.
    fn wall_time(&self) -> u64 {
        self.terms.created_at + (self.now - self.created_at)
    }

    fn is_room(&self) -> bool {
        self.terms.kind == MatchKind::Room
    }

    fn round_in_play(&mut self) -> Option<&mut Round> {
        self.round.as_mut().filter(|_| self.phase == Phase::Playing)
    }

    fn room_host(&self) -> Option<PlayerTag> {
        self.members.host(self.terms.users.first().filter(|_| self.is_room())?)
    }
}

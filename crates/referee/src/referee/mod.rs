//! One match on a server, from its first lobby to its last rematch.

mod absences;
mod ai_rivals;
mod attendance;
mod clock;
mod guests;
mod hosting;
mod lobby;
mod members;
mod messages;
mod outbox;
mod phases;
mod races;
mod ranked;
mod records;
mod round;
mod round_trip;
mod table;

use set3d_protocol::{
    CloseReason, JoinMetadata, JoinRefusal, MatchKind, MemberId, Name, RoomOptions, ServerMessage,
    nakama::socket::Presence,
    social::{ChallengeOffer, Listing},
};

use crate::{
    Connection, Host, MatchHandler, MatchHost, ObjectStore, Terms, contacts::ContactLists,
    daily::ActiveRun, rating::Rating, services::rooms, standing::Standing,
};
use ai_rivals::AiRival;
use attendance::Attendance;
use members::Members;
pub(crate) use messages::Refused;
pub(crate) use outbox::SeqCounter;
pub use races::Incoming;
use races::Queued;
use round::Round;
pub(crate) use table::Placing;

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

/// The authority over one table. What follows from a join or a leave waits for the next Tick, so
/// that neither overtakes a Claim that came before it. Only a player who leaves and is back before
/// that Tick concedes sooner.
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
    /// The AIs of the latest deal.
    ais: Vec<AiRival>,
    /// In a room, its creator, or whom they have handed it over to.
    host_user: Option<String>,
    options: RoomOptions,
    is_on_lan: bool,
    /// Whether the host has asked for the next deal without those who are not ready.
    starts_without_unready: bool,
    /// The people of a room's last deal, who are already among each other's recent rivals.
    last_company: Vec<MemberId>,
    /// Whether a player has hidden their profile, which keeps the match out of sight too.
    has_hidden_player: bool,
    listing: Option<Listing>,
    /// The number after which its deals are counted.
    deals_before: u32,
}

impl MatchHandler for Referee {
    fn open(host: &mut impl Host, match_id: String, terms: Terms, now: u64) -> Self {
        let is_room = terms.kind == MatchKind::Room;
        let is_on_lan = is_room && host.is_on_lan();
        let wait = match terms.is_challenge {
            true => ChallengeOffer::LIFE.as_secs() * 1000,
            false if is_room => ROOM_GATHER_MS,
            false => GATHER_MS,
        };
        Self {
            host_user: terms.users.first().filter(|_| is_room).cloned(),
            options: RoomOptions { chat: is_room, listed: is_on_lan, ..RoomOptions::default() },
            is_on_lan,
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
            ais: Vec::new(),
            starts_without_unready: false,
            last_company: Vec::new(),
            has_hidden_player: false,
            listing: None,
            deals_before: 0,
        }
    }

    fn admits(&self, user_id: &str, metadata: &JoinMetadata) -> Result<(), JoinRefusal> {
        let (guest, to_watch) = (self.members.guests.of_user(user_id), metadata.wants_to_watch());
        let may_watch = || to_watch && (self.is_live() || guest.is_some());
        if self.phase == Phase::Closed {
            Err(JoinRefusal::Over)
        } else if !metadata.is_compatible() {
            Err(JoinRefusal::Incompatible)
        } else if !self.is_room() && !self.is_invited(user_id) && !may_watch() {
            Err(JoinRefusal::NotInvited)
        } else if guest.is_some_and(|it| it.is_removed) {
            Err(JoinRefusal::Removed)
        } else if self.options.locked && guest.is_none() {
            Err(JoinRefusal::Locked)
        } else if !self.members.has_room_for(user_id, to_watch) {
            Err(JoinRefusal::Full)
        } else {
            Ok(())
        }
    }

    fn join(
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
        if let Some(reason) = self.reason_to_turn_away(host.host(), user_id, &standing) {
            return self.outbox.dismiss(host, connection, reason);
        }
        let is_invited = self.is_invited(user_id);
        self.has_hidden_player |= is_invited && standing.is_hidden;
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
        let (member, replaced) =
            self.members.connect(connection, presence, metadata, is_room || !is_invited);
        if let Some(old) = replaced {
            self.outbox.dismiss(host, old, CloseReason::Replaced);
        }
        // Players who did not come through a room are ready for the first deal automatically.
        member.ready |= !is_room && is_invited && self.round.is_none();
        if self.terms.kind == MatchKind::Ranked && is_invited && member.rating.is_none() {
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

    fn leave(&mut self, now: u64, connection: Connection, how: Departure) {
        self.now = self.now.max(now);
        if let Some(member) = self.members.by_connection(connection) {
            member.disconnect(self.now, how);
            self.attendance.go(&member.user_id, self.now);
            self.lobby_changed = true;
        }
    }

    fn tick(&mut self, host: &mut impl MatchHost, now: u64, messages: &[Incoming]) {
        if self.phase == Phase::Closed {
            return;
        }
        self.now = self.now.max(now);
        messages.iter().for_each(|incoming| self.enqueue(incoming));
        self.release(host, self.now);
        self.settle(host);
    }

    fn next_deadline(&self) -> Option<u64> {
        let of_phase = match self.phase {
            Phase::Closed => return None,
            _ if self.lobby_changed => Some(self.now),
            Phase::Waiting => Some(self.gathering_until).filter(|&it| it > self.now),
            Phase::Countdown { until } | Phase::Over { until } => Some(until),
            Phase::Playing => {
                let time_up_at = self.round.as_ref().and_then(Round::time_up_at);
                let resumes_at = self.round.as_ref().and_then(Round::resumes_at);
                resumes_at.or(time_up_at.map(|at| at + u64::from(self.farthest_ms(None))))
            }
        };
        let all =
            [of_phase, self.members.next_expiry(), self.members.next_ping(), self.next_release()];
        Some(all.into_iter().flatten().fold(self.active_at + IDLE_MS, u64::min))
    }

    fn close(&mut self, host: &mut impl MatchHost, reason: CloseReason) {
        // The players of a tournament's table stay in the tournament.
        if std::mem::replace(&mut self.phase, Phase::Closed) != Phase::Closed
            && self.terms.kind != MatchKind::Tournament
        {
            self.listing.take().into_iter().for_each(|_| host.publish(None));
            self.outbox.send(host, None, ServerMessage::Closed { reason });
            // If this fails, the stale code is deleted when someone next tries it.
            self.terms.code.as_ref().map(|code| host.host().delete(&rooms::key(code)));
        }
    }
}

impl Referee {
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

    fn is_invited(&self, user_id: &str) -> bool {
        self.terms.users.iter().any(|it| it == user_id)
    }

    /// What is stored that keeps a user out.
    fn reason_to_turn_away(
        &self,
        host: &mut impl ObjectStore,
        user_id: &str,
        standing: &Standing,
    ) -> Option<CloseReason> {
        // A ticket can have been handed in before its owner left another match.
        let must_wait = self.terms.kind == MatchKind::Ranked
            && self.attendance.is_yet_to_come(user_id)
            && standing.wait_ms(self.wall_time()) > 0;
        let room_host = self.room_host().filter(|_| self.members.of_user(user_id).is_none());
        let is_blocked = room_host.is_some_and(|it| {
            ContactLists::of(host, &it.user_id).is_ok_and(|it| it.blocks(user_id))
        });
        match standing.is_banned {
            true => Some(CloseReason::Banned),
            false if is_blocked => Some(CloseReason::Removed),
            false => must_wait.then_some(CloseReason::NotEnoughPlayers),
        }
    }
}

//! A tournament: one match on its host, with a referee for each of its tables inside it. Everyone
//! keeps one socket and one seat from the first round to the podium.

mod commands;
mod progress;
mod rounds;
mod seating;
mod table;

use set3d_protocol::{
    CloseReason, JoinMetadata, JoinRefusal, MemberId, Name, ServerMessage,
    nakama::socket::Presence,
    tournament::{TournamentPhase, TournamentState},
};

use crate::{
    Connection, Departure, Host, Incoming, MatchHandler, MatchHost, Terms, referee::SeqCounter,
    services::rooms, standing::Standing, stored::Versioned,
};
use progress::Progress;
use table::Table;

/// The standings go to everyone, so changes that come close together are sent as one.
const PUBLISH_EVERY_MS: u64 = 500;

/// The match closes after this long without a socket, or without a change. Its code opens it again.
const EMPTY_MS: u64 = 60_000;
const IDLE_MS: u64 = 3 * 3_600_000;

/// The authority over one tournament. Its progress is stored after every result.
#[derive(Debug)]
pub struct Tournament {
    match_id: String,
    terms: Terms,
    progress: Progress,
    /// Where `progress` is stored; `None` once the match has closed.
    stored: Option<Versioned<Progress>>,
    sockets: Vec<Socket>,
    /// The latest round's tables. One that is over still answers late Claims.
    tables: Vec<Table>,
    outbox: SeqCounter,
    /// In a break, when the next tables are seated.
    break_ends_at: u64,
    opened_at: u64,
    /// The latest time that has been seen.
    now: u64,
    changed_at: u64,
    published_at: u64,
    /// Whether there is a change that has not been stored and published.
    has_news: bool,
}

#[derive(Debug)]
struct Socket {
    connection: Connection,
    member_id: MemberId,
    presence: Presence,
}

impl MatchHandler for Tournament {
    fn open(host: &mut impl Host, match_id: String, terms: Terms, now: u64) -> Self {
        let creator = terms.users.first().cloned().unwrap_or_default();
        let key = terms.code.as_ref().map(|code| rooms::tournament_key(code, &creator));
        let mut stored = key.and_then(|key| Versioned::<Progress>::read(host, key).ok());
        let mut progress = stored.as_mut().and_then(|it| it.value.take()).unwrap_or_default();
        if progress.host.is_empty() {
            progress.host = creator;
        }
        // The deals that were in play are lost. Their tables deal again after a break.
        if progress.phase == TournamentPhase::Playing {
            progress.phase = TournamentPhase::Break;
        }
        for person in &mut progress.people {
            (person.entrant.away, person.entrant.table) = (true, None);
        }
        Self {
            match_id,
            terms,
            progress,
            stored,
            sockets: Vec::new(),
            tables: Vec::new(),
            outbox: SeqCounter::default(),
            break_ends_at: now + rounds::BREAK_MS,
            opened_at: now,
            now,
            changed_at: now,
            published_at: 0,
            has_news: false,
        }
    }

    fn admits(&self, user_id: &str, metadata: &JoinMetadata) -> Result<(), JoinRefusal> {
        let is_new = self.progress.of_user(user_id).is_none() && self.progress.host != user_id;
        if self.stored.is_none() {
            Err(JoinRefusal::Over)
        } else if !metadata.is_compatible() {
            Err(JoinRefusal::Incompatible)
        } else if self.progress.removed.iter().any(|it| it == user_id) {
            Err(JoinRefusal::Removed)
        } else if is_new && self.progress.locked {
            Err(JoinRefusal::Locked)
        } else if is_new && self.progress.is_full() {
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
        metadata: JoinMetadata,
    ) {
        self.now = self.now.max(now);
        let user_id = &presence.user_id;
        if self.admits(user_id, &metadata).is_err() {
            return host.kick(connection);
        }
        let standing = Standing::of(host.host(), user_id).unwrap_or_default();
        if standing.is_banned {
            return self.outbox.dismiss(host, connection, CloseReason::Banned);
        }
        let known = self.progress.of_user(user_id).map(|it| it.entrant.member_id);
        if let Some(id) = known {
            self.dismiss(host, id, CloseReason::Replaced, Departure::Dropped);
        }
        let watching = metadata.wants_to_watch();
        let given =
            if metadata.name.is_empty() { Name::new(&presence.username) } else { metadata.name };
        let (name, avatar) = (standing.name.map_or(given, Name::from), metadata.avatar);
        let name = self.progress.distinct_name(name, user_id);
        let member_id = known
            .unwrap_or_else(|| self.progress.enter(user_id, watching, host.host().random() as u32));
        if let Some(entrant) = self.progress.entrant_mut(member_id) {
            (entrant.name, entrant.avatar, entrant.away) = (name, avatar, false);
        }
        self.sockets.push(Socket { connection, member_id, presence });
        self.outbox.send(host, Some(connection), ServerMessage::Entered { member_id });
        let last_seq = self.progress.get(member_id).and_then(|it| it.last_seq).unwrap_or(0);
        let welcome = ServerMessage::Welcome { player_id: None, last_seq, member_id };
        self.outbox.send(host, Some(connection), welcome);
        self.take_seat(host, member_id);
        self.note_change();
    }

    fn leave(&mut self, now: u64, connection: Connection, how: Departure) {
        self.now = self.now.max(now);
        let Some(index) = self.sockets.iter().position(|it| it.connection == connection) else {
            return;
        };
        let id = self.sockets.remove(index).member_id;
        self.progress.entrant_mut(id).into_iter().for_each(|entrant| entrant.away = true);
        for table in self.tables.iter_mut().filter(|it| it.connections.contains(&connection)) {
            table.connections.retain(|&it| it != connection);
            table.referee.leave(self.now, connection, how);
        }
        self.note_change();
    }

    fn tick(&mut self, host: &mut impl MatchHost, now: u64, messages: &[Incoming]) {
        if self.stored.is_none() {
            return;
        }
        self.now = self.now.max(now);
        let for_tables = Vec::from_iter(messages.iter().filter(|it| !self.obey(host, it)));
        let has_result = self.run_tables(host, &for_tables);
        let has_begun = self.follow_schedule(host);
        if has_result
            || has_begun
            || (self.has_news && self.published_at + PUBLISH_EVERY_MS <= self.now)
        {
            self.publish(host);
        }
        if self.closes_at() <= self.now {
            self.close(host, CloseReason::Idle);
        }
    }

    fn next_deadline(&self) -> Option<u64> {
        self.stored.as_ref()?;
        let own =
            [self.has_news.then_some(self.published_at + PUBLISH_EVERY_MS), self.next_round_at()];
        let of_tables = self.tables.iter().map(|table| table.referee.next_deadline());
        Some(of_tables.chain(own).flatten().fold(self.closes_at(), u64::min))
    }

    fn close(&mut self, host: &mut impl MatchHost, reason: CloseReason) {
        if self.stored.take().is_some() {
            self.outbox.send(host, None, ServerMessage::Closed { reason });
        }
    }
}

impl Tournament {
    fn note_change(&mut self) {
        (self.has_news, self.changed_at) = (true, self.now);
    }

    fn closes_at(&self) -> u64 {
        self.changed_at + if self.sockets.is_empty() { EMPTY_MS } else { IDLE_MS }
    }

    /// Takes an entrant's socket out, if they have one.
    fn dismiss(
        &mut self,
        host: &mut impl MatchHost,
        id: MemberId,
        reason: CloseReason,
        how: Departure,
    ) {
        if let Some(connection) =
            self.sockets.iter().find(|it| it.member_id == id).map(|it| it.connection)
        {
            self.outbox.dismiss(host, connection, reason);
            self.leave(self.now, connection, how);
        }
    }

    /// Stores the progress, and then tells everyone.
    fn publish(&mut self, host: &mut impl MatchHost) {
        // Those who were here before a restart have the break in which to come back.
        if self.now >= self.opened_at + rounds::BREAK_MS {
            self.progress.forget_passers_by();
        }
        (self.has_news, self.published_at) = (false, self.now);
        if let Some(Err(error)) =
            self.stored.as_mut().map(|it| it.store(host.host(), &self.progress))
        {
            return self.close(host, error.into());
        }
        let (progress, schedule) = (&self.progress, self.terms.schedule.unwrap_or_default());
        let state = TournamentState {
            code: self.terms.code.clone(),
            rules: self.terms.rules,
            schedule,
            phase: progress.phase,
            round: (progress.rounds_played + 1).min(schedule.rounds),
            deal: progress.deal,
            starts_in_ms: self.next_round_at().map(|at| at.saturating_sub(self.now) as u32),
            held: progress.held,
            locked: progress.locked,
            host_id: progress.of_user(&progress.host).map(|it| it.entrant.member_id),
            entrants: progress.people.iter().map(|it| it.entrant.clone()).collect(),
        };
        self.outbox.send(host, None, ServerMessage::Tournament(state));
    }
}

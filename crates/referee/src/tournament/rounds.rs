//! How a tournament goes from round to round.

use set3d_protocol::{CloseReason, JoinMetadata, MatchKind, MemberId, tournament::TournamentPhase};

use super::{Tournament, table::Table};
use crate::{Departure, Incoming, MatchHandler, MatchHost, Referee, Terms};

/// The time between rounds, in which to look at the standings, or to reconnect after a restart.
pub const BREAK_MS: u64 = 20_000;

impl Tournament {
    /// Gives each table its messages and its time. Returns whether any has a new result.
    pub(super) fn run_tables(&mut self, host: &mut impl MatchHost, messages: &[&Incoming]) -> bool {
        let (now, mut has_result) = (self.now, false);
        for table in &mut self.tables {
            let own = messages.iter().filter(|it| table.connections.contains(&it.connection));
            let own = Vec::from_iter(own.map(|&it| it.clone()));
            if !own.is_empty() || table.referee.next_deadline().is_some_and(|due| due <= now) {
                table.run(host, &mut self.outbox, |referee, sockets| {
                    referee.tick(sockets, now, &own)
                });
            }
            if let Some(placings) = (!table.is_counted).then(|| table.referee.placings()).flatten()
            {
                self.progress.count(&table.players, &placings);
                (table.is_counted, has_result, self.changed_at) = (true, true, now);
            }
        }
        has_result
    }

    /// When a break ends, unless the host is holding it or too few are here.
    pub(super) fn next_round_at(&self) -> Option<u64> {
        let is_due = self.progress.phase == TournamentPhase::Break
            && !self.progress.held
            && self.progress.available().count() >= 2;
        is_due.then_some(self.break_ends_at)
    }

    /// Ends a round that has all its results, or a break whose time is up. Returns whether it did.
    pub(super) fn follow_schedule(&mut self, host: &mut impl MatchHost) -> bool {
        let schedule = self.terms.schedule.unwrap_or_default();
        if self.progress.phase == TournamentPhase::Playing && self.progress.unplayed.is_empty() {
            self.progress.rounds_played += 1;
            self.progress.phase = match self.progress.rounds_played < schedule.rounds {
                true => TournamentPhase::Break,
                false => TournamentPhase::Finished,
            };
            self.break_ends_at = self.now + BREAK_MS;
        } else if self.next_round_at().is_some_and(|at| at <= self.now) {
            if self.progress.unplayed.is_empty() {
                self.progress.seat_round(schedule.table_size);
            }
            self.open_tables(host);
        } else {
            return false;
        }
        self.note_change();
        true
    }

    fn open_tables(&mut self, host: &mut impl MatchHost) {
        self.progress.phase = TournamentPhase::Playing;
        self.progress.deal += 1;
        self.tables.clear();
        let wall_time = self.terms.created_at + (self.now - self.opened_at);
        for (number, players) in (1..).zip(self.progress.unplayed.clone()) {
            let is_here = |id: &MemberId| self.sockets.iter().find(|it| it.member_id == *id);
            let users = players.iter().filter_map(is_here).map(|it| it.presence.user_id.clone());
            let rules = (&*self.terms.preset, self.terms.rules);
            let terms = Terms::new(MatchKind::Tournament, rules, wall_time, users.collect());
            let referee = Referee::open(host.host(), self.match_id.clone(), terms, self.now)
                .numbered(self.progress.deal);
            self.tables.push(Table {
                referee,
                players: players.clone(),
                connections: Vec::new(),
                is_counted: false,
            });
            for id in players {
                if self.take_seat(host, id) {
                    self.progress
                        .entrant_mut(id)
                        .into_iter()
                        .for_each(|it| it.table = Some(number));
                }
            }
        }
    }

    /// Joins an entrant's socket to their table. Returns whether they have one that is still open.
    pub(super) fn take_seat(&mut self, host: &mut impl MatchHost, id: MemberId) -> bool {
        let socket = self.sockets.iter().find(|it| it.member_id == id);
        let table = self.tables.iter_mut().find(|it| it.players.contains(&id));
        let (Some(socket), Some(table), Some(person)) = (socket, table, self.progress.get(id))
        else {
            return false;
        };
        let (name, avatar) = (person.entrant.name.clone(), person.entrant.avatar.clone());
        let metadata = JoinMetadata { name, avatar, ..JoinMetadata::default() };
        let (now, connection, presence) = (self.now, socket.connection, socket.presence.clone());
        if table.referee.admits(&presence.user_id, &metadata).is_err() {
            return false;
        }
        table.connections.push(connection);
        table.run(host, &mut self.outbox, |referee, sockets| {
            referee.join(sockets, now, connection, presence, metadata)
        });
        // A table turns away only a player who has been banned since they entered.
        let is_seated = table.connections.contains(&connection);
        if !is_seated {
            self.dismiss(host, id, CloseReason::Banned, Departure::Left);
        }
        is_seated
    }
}

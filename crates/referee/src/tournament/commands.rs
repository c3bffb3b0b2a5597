//! The messages that are for the tournament itself, and not for the sender's table.

use set3d_protocol::{
    ClientMessage, CloseReason, Envelope, MemberId, OP_CODE, RoomOption, Target,
    tournament::{ENTRANTS, TournamentPhase},
};

use super::{Tournament, rounds::BREAK_MS};
use crate::{Departure, Incoming, MatchHandler, MatchHost, referee::Refused};

impl Tournament {
    /// Deals with a message, unless it is for a table. Returns whether it did.
    pub(super) fn obey(&mut self, host: &mut impl MatchHost, incoming: &Incoming) -> bool {
        let connection = incoming.connection;
        let is_at_a_table = self
            .tables
            .iter()
            .any(|it| it.connections.contains(&connection) && it.referee.next_deadline().is_some());
        let socket = self.sockets.iter().find(|it| it.connection == connection);
        let person = socket.and_then(|it| self.progress.get_mut(it.member_id));
        let read = ClientMessage::read(&incoming.data, self.terms.rules.variant);
        let (Some(person), Ok(Envelope { seq, message: Ok(message) }), OP_CODE) =
            (person, read, incoming.op_code)
        else {
            return !is_at_a_table;
        };
        // An invitation's Ready means nothing here, and neither does a Pong for a table that has gone.
        if matches!(message, ClientMessage::Pong { .. } | ClientMessage::Ready { .. }) {
            return !is_at_a_table;
        }
        let (sender, is_repeated) = (person.entrant.member_id, person.last_seq >= Some(seq));
        person.last_seq = person.last_seq.max(Some(seq));
        let is_for_a_table = matches!(
            message,
            ClientMessage::Claim { .. } | ClientMessage::Concede {} | ClientMessage::Emote { .. }
        );
        if is_for_a_table && is_at_a_table {
            return false;
        }
        match if is_repeated {
            Err("seq is repeated".into())
        } else {
            self.carry_out(host, sender, message)
        } {
            Ok(()) => self.note_change(),
            Err(refused) => self.outbox.send(
                host,
                Some(connection),
                refused.answer(None, Some(seq), Vec::new()),
            ),
        }
        true
    }

    fn carry_out(
        &mut self,
        host: &mut impl MatchHost,
        sender: MemberId,
        message: ClientMessage,
    ) -> Result<(), Refused> {
        let progress = &mut self.progress;
        let is_host = progress.get(sender).is_some_and(|it| it.user_id == progress.host);
        let other =
            |id| progress.get(id).filter(|_| id != sender).ok_or("there is no such entrant");
        match message {
            ClientMessage::Spectate { spectate } => {
                let has_a_place = progress.takes_more_players();
                let entrant = progress.entrant_mut(sender).ok_or("there is no such entrant")?;
                (spectate || has_a_place || entrant.competes())
                    .then_some(())
                    .ok_or("there is no place left to play")?;
                entrant.watching = spectate;
            }
            _ if !is_host => Err("only the tournament's host can do that")?,
            ClientMessage::StartNow {} => {
                let fewest = match progress.phase {
                    TournamentPhase::Gathering => *ENTRANTS.start(),
                    TournamentPhase::Break => 2,
                    TournamentPhase::Playing | TournamentPhase::Finished => Err("no round is due")?,
                };
                (progress.available().count() >= fewest)
                    .then_some(())
                    .ok_or("too few players are here")?;
                (progress.phase, progress.held, self.break_ends_at) =
                    (TournamentPhase::Break, false, self.now);
            }
            ClientMessage::Pause { paused } => {
                progress.held = paused;
                self.break_ends_at = self.break_ends_at.max(self.now + BREAK_MS / 2);
            }
            ClientMessage::Option(RoomOption::Locked(on)) => progress.locked = on,
            ClientMessage::HandOver(Target::Member(id)) => {
                progress.host = other(id)?.user_id.clone()
            }
            ClientMessage::Remove(Target::Member(id)) => {
                other(id)?;
                self.dismiss(host, id, CloseReason::Removed, Departure::Left);
                self.progress.remove(id);
            }
            _ => Err("that has no place in a tournament")?,
        }
        Ok(())
    }
}

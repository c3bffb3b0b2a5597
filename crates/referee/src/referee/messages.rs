//! What the referee does about each message from a client.

use set3d_protocol::{
    ClaimResult, ClaimVerdict, ClientMessage, Envelope, JoinRefusal, OP_CODE, PlayerTag, Rate,
    RoomTerms, ServerMessage,
};
use set3d_rules::CardGroup;

use super::{Phase, Referee, races::Queued, round};
use crate::{Connection, MatchHost};

const EMOTES: Rate = Rate { burst: 3, every_ms: 4000 };

/// Where a message came from, and when it counts.
#[derive(Clone, Copy)]
struct Sent {
    connection: Connection,
    seq: u64,
    at: u64,
    compensation_ms: u32,
}

/// Why a message changed nothing.
struct Refused(String);

impl<E: ToString> From<E> for Refused {
    fn from(reason: E) -> Self {
        Self(reason.to_string())
    }
}

impl Referee {
    /// Obeys a message whose turn has come, or tells its sender why not.
    pub(super) fn handle(&mut self, host: &mut impl MatchHost, queued: Queued) {
        let Queued { connection, op_code, envelope, at, compensation_ms, .. } = queued;
        let Some(member) = self.members.by_connection(connection) else { return };
        let player_id = member.tag;
        let claim_seq = envelope.as_ref().ok().map(|it| it.seq);
        let card_ids = match &envelope {
            Ok(Envelope { message: Ok(ClientMessage::Claim { card_ids }), .. }) => {
                card_ids.to_vec()
            }
            _ => Vec::new(),
        };
        let obeyed = match envelope {
            _ if op_code != OP_CODE => Err("the op code must be 1".into()),
            Err(malformed) => Err(malformed.into()),
            Ok(Envelope { seq, .. }) if member.last_seq >= Some(seq) => {
                Err("seq is repeated".into())
            }
            Ok(Envelope { seq, message }) => {
                member.last_seq = Some(seq);
                let sent = Sent { connection, seq, at, compensation_ms };
                message.map_err(Refused::from).and_then(|it| self.apply_message(host, sent, it))
            }
        };
        if let Err(Refused(reason)) = obeyed {
            let result = ClaimResult {
                player_id,
                card_ids,
                outcome: ClaimVerdict::Rejected,
                reason: Some(reason),
                claim_seq,
                at_ms: 0,
                lost_by_ms: None,
            };
            self.outbox.send(host, Some(connection), ServerMessage::ClaimResult(result));
        }
    }

    fn apply_message(
        &mut self,
        host: &mut impl MatchHost,
        sent @ Sent { connection, at, .. }: Sent,
        message: ClientMessage,
    ) -> Result<(), Refused> {
        let (in_play, is_room) = (self.phase == Phase::Playing, self.is_room());
        let has_room_to_watch = self.members.has_room_to_watch();
        let Some(member) = self.members.by_connection(connection) else { return Ok(()) };
        match (message, member.tag) {
            (ClientMessage::Spectate { spectate: true }, _) if !has_room_to_watch => {
                Err(JoinRefusal::Full)?
            }
            (ClientMessage::Spectate { spectate }, _) if is_room && !in_play => {
                self.lobby_changed |=
                    std::mem::replace(&mut member.prefers_watching, spectate) != spectate;
                self.members.fill_seats();
            }
            (ClientMessage::Spectate { .. }, _) => {
                Err("places change only in a room, between deals")?
            }
            (ClientMessage::Pong { .. }, _) => {}
            (_, None) => Err("spectators only watch")?,
            (ClientMessage::Ready { .. }, _) if in_play => {}
            (ClientMessage::Ready { .. }, _) if !is_room && self.round.is_none() => {}
            (ClientMessage::Ready { ready }, _) => {
                self.lobby_changed |= std::mem::replace(&mut member.ready, ready) != ready;
                self.active_at = self.now;
            }
            (ClientMessage::Emote { emote }, Some(player_id)) => {
                member.emotes.take(EMOTES, at).then_some(()).ok_or("too fast")?;
                self.outbox.send(host, None, ServerMessage::Emote { player_id, emote });
            }
            (ClientMessage::Rules(wanted), Some(player)) => self.change_rules(player, &wanted)?,
            (ClientMessage::Claim { card_ids }, Some(player)) => {
                self.claim(host, sent, player, card_ids)?
            }
            (ClientMessage::Concede {}, Some(player)) => {
                let message = self.round_in_play().and_then(|round| round.concede(player, at));
                self.announce(host, message.ok_or("there is nothing to concede")?);
            }
        }
        Ok(())
    }

    /// Broadcasts a move. A Daily run is stored first, so that a player cannot undo a move by a
    /// server restart or by playing the run in a second match.
    fn announce(&mut self, host: &mut impl MatchHost, message: ServerMessage) {
        let stored = self.run.as_mut().zip(self.round.as_ref()).map(|(run, round)| {
            let is_human = || round.players().all(|(it, _)| round.is_human(it.player_id));
            let played_ms = round::millis(round.game().now());
            run.keep(host.host(), round.moves(), round.game(), played_ms, is_human)
        });
        match stored {
            Some(Err(error)) => self.close(host, error.into()),
            _ if self.phase == Phase::Closed => {}
            _ => self.outbox.send(host, None, message),
        }
    }

    fn change_rules(&mut self, player: PlayerTag, wanted: &RoomTerms) -> Result<(), Refused> {
        if self.room_host() != Some(player) || self.phase == Phase::Playing {
            Err("only a room's host changes the rules, between deals")?;
        }
        let (preset, rules) = wanted.resolve()?;
        if (preset, rules) != (&self.terms.preset, self.terms.rules) {
            (self.terms.preset, self.terms.rules) = (preset.into(), rules);
            // The players were ready for the old rules, so they have to confirm again.
            self.members.unready_all();
            self.lobby_changed = true;
        }
        Ok(())
    }

    fn claim(
        &mut self,
        host: &mut impl MatchHost,
        Sent { connection, seq, at, compensation_ms }: Sent,
        player: PlayerTag,
        cards: CardGroup,
    ) -> Result<(), Refused> {
        // A finished deal still answers Claims, so that the loser of a race for its last Set is told so.
        let round = self.round.as_mut().ok_or("no cards have been dealt")?;
        let result = ClaimResult { claim_seq: Some(seq), ..round.claim(player, cards, at)? };
        if result.outcome == ClaimVerdict::Valid {
            self.active_at = self.now;
            // A Daily run pays a round trip for each new Board, which its clock leaves out.
            if let Some(run) = &mut self.run {
                run.credit(compensation_ms);
                round.credit(compensation_ms);
            }
        }
        let stopped = round.stop_guesser(player, at);
        if result.outcome == ClaimVerdict::TooLate && !round.is_newly_late(player) {
            self.outbox.send(host, Some(connection), ServerMessage::ClaimResult(result));
        } else {
            self.announce(host, ServerMessage::ClaimResult(result));
        }
        stopped.into_iter().for_each(|message| self.announce(host, message));
        Ok(())
    }
}

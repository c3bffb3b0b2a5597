//! What the referee does about each message from a client.

use set3d_protocol::{
    ClaimResult, ClaimVerdict, ClientMessage, Envelope, JoinRefusal, OP_CODE, PlayerTag, Rate,
    RoomTerms, ServerMessage,
};
use set3d_rules::CardGroup;

use super::{Phase, Referee, round};
use crate::{Connection, MatchHost};

const EMOTES: Rate = Rate { burst: 3, every_ms: 4000 };

/// Match data as it reached the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incoming {
    /// The connection that sent it.
    pub connection: Connection,
    /// When it arrived.
    pub received_at: u64,
    /// Nakama's op code.
    pub op_code: i64,
    /// The bytes.
    pub data: Vec<u8>,
}

/// Why a message changed nothing.
struct Refused(String);

impl<E: ToString> From<E> for Refused {
    fn from(reason: E) -> Self {
        Self(reason.to_string())
    }
}

impl Referee {
    /// Handles a Tick's messages in order of arrival. The lower session id wins a tie.
    pub(super) fn read_messages(&mut self, host: &mut impl MatchHost, messages: &mut [Incoming]) {
        // An insertion sort: it is stable, a Tick has few messages, and they are nearly in order.
        for end in 1..messages.len() {
            let order = |it: &Incoming| (it.received_at, self.members.session_id(it.connection));
            let place = messages[..end].partition_point(|it| order(it) <= order(&messages[end]));
            (place..end).rev().for_each(|index| messages.swap(index, index + 1));
        }
        for incoming in messages {
            if self.phase == Phase::Closed {
                return;
            }
            let rules = self.round.as_ref().map_or(&self.terms.rules, |round| round.game().rules());
            let envelope = ClientMessage::read(&incoming.data, rules.variant);
            let Some(member) = self.members.by_connection(incoming.connection) else { continue };
            let player_id = member.tag;
            let claim_seq = envelope.as_ref().ok().map(|it| it.seq);
            let card_ids = match &envelope {
                Ok(Envelope { message: Ok(ClientMessage::Claim { card_ids }), .. }) => {
                    card_ids.to_vec()
                }
                _ => Vec::new(),
            };
            let obeyed = match envelope {
                _ if incoming.op_code != OP_CODE => Err("the op code must be 1".into()),
                Err(malformed) => Err(malformed.into()),
                Ok(Envelope { seq, .. }) if member.last_seq >= Some(seq) => {
                    Err("seq is repeated".into())
                }
                Ok(Envelope { seq, message }) => {
                    member.last_seq = Some(seq);
                    message
                        .map_err(Refused::from)
                        .and_then(|it| self.apply_message(host, incoming, seq, it))
                }
            };
            if let Err(Refused(reason)) = obeyed {
                let (outcome, reason) = (ClaimVerdict::Rejected, Some(reason));
                let result =
                    ClaimResult { player_id, card_ids, outcome, reason, claim_seq, at_ms: 0 };
                self.outbox.send(
                    host,
                    Some(incoming.connection),
                    ServerMessage::ClaimResult(result),
                );
            }
        }
    }

    fn apply_message(
        &mut self,
        host: &mut impl MatchHost,
        incoming: &Incoming,
        seq: u64,
        message: ClientMessage,
    ) -> Result<(), Refused> {
        let (at, in_play, is_room) =
            (incoming.received_at.min(self.now), self.phase == Phase::Playing, self.is_room());
        let has_room_to_watch = self.members.has_room_to_watch();
        let Some(member) = self.members.by_connection(incoming.connection) else { return Ok(()) };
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
                self.claim(host, incoming.connection, player, card_ids, seq, at)?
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
            run.keep(host.host(), round.moves(), round.game(), round::millis(round.game().now()))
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
        from: Connection,
        player: PlayerTag,
        cards: CardGroup,
        seq: u64,
        at: u64,
    ) -> Result<(), Refused> {
        // A finished deal still answers Claims, so that the loser of a race for its last Set is told so.
        let round = self.round.as_mut().ok_or("no cards have been dealt")?;
        let result = ClaimResult { claim_seq: Some(seq), ..round.claim(player, cards, at)? };
        if result.outcome == ClaimVerdict::Valid {
            self.active_at = self.now;
        }
        let stopped = round.stop_guesser(player, at);
        if result.outcome == ClaimVerdict::TooLate && !round.is_newly_late(player) {
            self.outbox.send(host, Some(from), ServerMessage::ClaimResult(result));
        } else {
            self.announce(host, ServerMessage::ClaimResult(result));
        }
        stopped.into_iter().for_each(|message| self.announce(host, message));
        Ok(())
    }
}

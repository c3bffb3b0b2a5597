//! What the referee does about each message from a client.

use set3d_protocol::{
    ClaimResult, ClaimVerdict, ClientMessage, Envelope, JoinRefusal, MemberId, OP_CODE, PlayerTag,
    Rate, ServerMessage,
};
use set3d_rules::{Card, CardGroup};

use super::{Phase, Referee, clock::millis, races::Queued};
use crate::{Connection, MatchHandler, MatchHost};

const EMOTES: Rate = Rate { burst: 3, every_ms: 4000 };
const CHAT: Rate = Rate { burst: 5, every_ms: 2000 };

/// Where a message came from, and when it counts.
#[derive(Clone, Copy)]
struct Sent {
    connection: Connection,
    seq: u64,
    at: u64,
    compensation_ms: u32,
}

/// Why a message changed nothing.
pub(crate) struct Refused(String);

impl<E: ToString> From<E> for Refused {
    fn from(reason: E) -> Self {
        Self(reason.to_string())
    }
}

impl Refused {
    /// The answer to the message with this `seq`, which may have been a Claim of these cards.
    pub fn answer(
        self,
        player_id: Option<PlayerTag>,
        claim_seq: Option<u64>,
        card_ids: Vec<Card>,
    ) -> ServerMessage {
        ServerMessage::ClaimResult(ClaimResult {
            player_id,
            card_ids,
            outcome: ClaimVerdict::Rejected,
            reason: Some(self.0),
            claim_seq,
            at_ms: 0,
            lost_by_ms: None,
        })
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
        if let Err(refused) = obeyed {
            self.outbox.send(
                host,
                Some(connection),
                refused.answer(player_id, claim_seq, card_ids),
            );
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
        let member_id = member.id;
        match (message, member.tag) {
            (ClientMessage::Spectate { spectate: true }, _) if !has_room_to_watch => {
                Err(JoinRefusal::Full)?
            }
            (ClientMessage::Spectate { spectate }, tag)
                if is_room && (!in_play || tag.is_none()) =>
            {
                self.lobby_changed |=
                    std::mem::replace(&mut member.prefers_watching, spectate) != spectate;
                if !in_play {
                    self.members.fill_seats();
                }
            }
            (ClientMessage::Spectate { .. }, _) => {
                Err("places change only in a room, between deals")?
            }
            (ClientMessage::Pong { .. }, _) => {}
            (
                command @ (ClientMessage::Rules(_)
                | ClientMessage::StartNow {}
                | ClientMessage::Remove(_)
                | ClientMessage::HandOver(_)
                | ClientMessage::Option(_)
                | ClientMessage::Handicap { .. }
                | ClientMessage::AddAi { .. }
                | ClientMessage::ResetStandings {}),
                _,
            ) => self.obey_host(host, member_id, command)?,
            (ClientMessage::Chat { .. }, _) if !self.options.chat => Err("there is no chat here")?,
            (ClientMessage::Chat { text }, _) => {
                member.chat.take(CHAT, at).then_some(()).ok_or(ClaimResult::TOO_FAST)?;
                self.outbox.send(host, None, ServerMessage::Chat { member_id, text });
            }
            (ClientMessage::Emote { emote }, tag) if is_room || tag.is_some() => {
                member.emotes.take(EMOTES, at).then_some(()).ok_or(ClaimResult::TOO_FAST)?;
                let said = match tag {
                    Some(player_id) => ServerMessage::Emote { player_id, emote },
                    None => ServerMessage::WatcherEmote { member_id, emote },
                };
                self.outbox.send(host, None, said);
            }
            (ClientMessage::Pause { paused }, tag) => {
                self.pause(member_id, tag.is_some(), paused)?
            }
            (_, None) | (ClientMessage::Emote { .. }, _) => Err("spectators only watch")?,
            (ClientMessage::Ready { .. }, _) if in_play => {}
            (ClientMessage::Ready { .. }, _) if !is_room && self.round.is_none() => {}
            (ClientMessage::Ready { ready }, _) => {
                self.lobby_changed |= std::mem::replace(&mut member.ready, ready) != ready;
                self.active_at = self.now;
            }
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
            let is_human = || round.seats().all(|(it, _)| round.is_human(it.identity.player_id));
            let played_ms = millis(round.game().now());
            run.keep(host.host(), round.moves(), round.game(), played_ms, is_human)
        });
        match stored {
            Some(Err(error)) => self.close(host, error.into()),
            _ if self.phase == Phase::Closed => {}
            _ => self.outbox.send(host, None, message),
        }
    }

    fn pause(&mut self, by: MemberId, is_seated: bool, paused: bool) -> Result<(), Refused> {
        let may_pause =
            self.options.pause && (is_seated || self.room_host().is_some_and(|it| it.id == by));
        let now = self.now;
        let round = self.round_in_play().filter(|_| may_pause).ok_or("you cannot pause here")?;
        match paused {
            true => round.pause(by, now).then_some(()).ok_or("the cards are being dealt")?,
            false => round.resume(now),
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
        self.show_ais_the_board();
        Ok(())
    }
}

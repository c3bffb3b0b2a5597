//! Applies the referee's messages to a deal, and rejects any that contradict the rules or earlier moves.

use set3d_protocol::{
    ClaimResult, ClaimVerdict, Emote, Lobby, MatchKind, Move, PlayerTag, RoundEnd, RoundState,
};
use set3d_rules::{Card, ClaimedSet, Judgement, Match, PlayerId};

use super::{OWN, RemoteSession, millis};
use crate::{
    GameCommand, GameSession, GameStateProvider, MatchEvent, MatchResult, Mode, TimedCommand,
    online::InconsistentMessage, seat_state::note_set,
};

/// The most moves accepted in a deal. It is more than the referee lets eight players make.
const MAX_MOVES: usize = 4096;

impl RemoteSession {
    fn id_of(&self, tag: PlayerTag) -> Option<PlayerId> {
        self.ids().find(|id| self.standings[id.index()].tag == tag)
    }

    pub(in crate::online) fn note_lobby(&mut self, lobby: &Lobby) {
        self.options = lobby.options;
        for standing in &mut self.standings {
            let player = lobby.player(standing.tag);
            standing.is_away = self.result.is_none() && player.is_some_and(|it| !it.connected);
            standing.ping_ms = player.and_then(|it| it.ping_ms);
        }
    }

    pub(in crate::online) fn hear(&mut self, tag: PlayerTag, emote: Emote) {
        let Some(player) = self.id_of(tag) else { return };
        // Only a player's latest emote is kept, because nothing drains events while a review is open.
        self.events
            .retain(|it| !matches!(*it, MatchEvent::Emoted { player: by, .. } if by == player));
        self.events.push_back(MatchEvent::Emoted { player, emote });
    }

    /// Resynchronizes after a reconnection, from the deal's full list of moves. Pending Claims are
    /// cleared, because each is either answered in the list or being sent again.
    pub(in crate::online) fn catch_up(
        &mut self,
        moves: Vec<Move>,
    ) -> Result<(), InconsistentMessage> {
        self.queued_moves = moves.get(self.moves_seen..).ok_or(InconsistentMessage)?.into();
        self.is_catching_up = true;
        self.pending.clear();
        Ok(())
    }

    pub(in crate::online) fn take_move(&mut self, made: Move) {
        if self.queued_moves.len() <= MAX_MOVES {
            self.queued_moves.push(made);
        }
    }

    pub(in crate::online) fn take_result(&mut self, result: &ClaimResult) {
        if let Some(made) = result.as_move() {
            return self.take_move(made);
        }
        let is_own = self.is_seated && result.player_id == Some(self.standings[OWN.index()].tag);
        if is_own && !result.card_ids.is_empty() && !self.is_over() {
            let claim = self.pending.extract_if(.., |cards| **cards == *result.card_ids).last();
            let judgement = claim.map(|cards| self.variant().judge(cards, &self.claimed));
            self.events.push_back(match (result.outcome, judgement) {
                (ClaimVerdict::TooLate, _) => MatchEvent::ClaimTooLate { by_ms: result.lost_by_ms },
                (_, Some(Judgement::Unplayable(why))) => {
                    MatchEvent::UnplayableClaim { player: OWN, why }
                }
                // A rival's Set in the same Tick made this Claim unplayable.
                _ if !self.queued_moves.is_empty() && !self.variant().is_standard() => {
                    MatchEvent::ClaimTooLate { by_ms: None }
                }
                _ => MatchEvent::ClaimRejected,
            });
        }
    }

    pub(in crate::online) fn take_state(
        &mut self,
        state: RoundState,
    ) -> Result<(), InconsistentMessage> {
        if self.is_over() {
            return Ok(());
        }
        // Moves that were made while this device was away are applied without their events.
        let is_live = !std::mem::take(&mut self.is_catching_up);
        for made in std::mem::take(&mut self.queued_moves) {
            let event = self.apply(made)?;
            self.events.extend(event.filter(|_| is_live));
        }
        if self.moves_seen > MAX_MOVES
            || state.board.iter().flatten().any(|card| self.gone.contains(card))
        {
            return Err(InconsistentMessage);
        }
        let [before, after] =
            [&self.state, &state].map(|it| self.variant().places_in(it.board.len()));
        let grown = after.saturating_sub(before.max(self.record.setup.rules.first_deal()));
        if is_live && usize::from(self.state.deck_count.saturating_sub(state.deck_count)) > grown {
            self.events.push_back(MatchEvent::BoardRefilled);
        }
        if grown > 0 && (is_live || self.moves_seen == 0) {
            self.events.push_back(MatchEvent::BoardExpanded { cards: grown });
        }
        // Every message arrives late, so the later of the two clock readings is the more accurate.
        if let Ok(clock_ms) = u32::try_from(state.clock_ms) {
            if self.record.setup.mode.is_daily() {
                self.ahead = self.now.saturating_sub(millis(clock_ms));
            }
            (self.dealing, self.now) = (Default::default(), self.now.max(millis(clock_ms)));
            if state.paused_by.is_some() {
                self.now = millis(clock_ms);
            }
        }
        self.state = state;
        let sets = if self.seats[OWN.index()].hint.is_some() { self.sets() } else { Vec::new() };
        self.seats[OWN.index()]
            .forget_what_has_gone(|card| self.state.board.contains(&Some(card)), &sets);
        self.settle();
        Ok(())
    }

    fn apply(&mut self, made: Move) -> Result<Option<MatchEvent>, InconsistentMessage> {
        let player = self.id_of(made.player_id).ok_or(InconsistentMessage)?;
        let mut note =
            |command| self.record.commands.push(TimedCommand(made.at_ms.into(), player, command));
        self.moves_seen += 1;
        let Some(cards) = made.card_ids else {
            note(GameCommand::Concede);
            self.standings[player.index()].conceded = true;
            return Ok(None);
        };
        cards.into_iter().map(GameCommand::SelectCard).for_each(note);
        let variant = self.variant();
        let is_whole = cards.len() == variant.claim_size() && !cards.has_repeat();
        if !is_whole || cards.iter().any(|card| self.gone.contains(card)) {
            return Err(InconsistentMessage);
        }
        self.pending.retain(|pending| player != OWN || *pending != cards);
        Ok(Some(match variant.judge(cards, &self.claimed) {
            Judgement::Valid if self.claimed.len() < Match::MAX_SETS => {
                let board = self.state.board.iter().flatten().copied();
                let find_time = self.find_clock.take(player, cards, board, millis(made.at_ms));
                let streak = note_set(&mut self.seats, player, find_time);
                self.gone.extend(variant.leaving(cards, &self.claimed));
                self.claimed.push(ClaimedSet { player, cards });
                MatchEvent::SetClaimed { player, cards, streak }
            }
            Judgement::Valid | Judgement::Unplayable(_) => return Err(InconsistentMessage),
            Judgement::Flawed(flaw) => {
                self.seats[player.index()].missed(Some(cards));
                let penalty = self
                    .record
                    .setup
                    .rules
                    .penalty(self.state.scores.get(made.player_id).unwrap_or(0));
                MatchEvent::InvalidClaim { player, cards, flaw, penalty }
            }
        }))
    }

    /// Plays the whole deal again from its seed, and takes the result only if that agrees with it.
    pub(in crate::online) fn finish(&mut self, end: &RoundEnd) -> Result<(), InconsistentMessage> {
        if self.is_over() {
            return Ok(());
        }
        self.record.setup.seed = end.seed.map_or(0, |seed| seed.0);
        self.record.setup.dealt = end.dealt.iter().copied().take(Card::COUNT).collect();
        self.record.elapsed_ms = end.duration_ms.into();
        self.run = end.daily;
        let replayed =
            GameSession::replay(&self.record).map_err(|_| InconsistentMessage)?.snapshot();
        let scores = self.standings.iter().map(|standing| end.scores.get(standing.tag));
        let agrees = scores.eq(replayed.players.iter().map(|player| Some(player.score)));
        let result = replayed
            .result
            .filter(|_| agrees && replayed.board == self.state.board)
            .ok_or(InconsistentMessage)?;
        self.now = result.duration;
        self.result = Some(MatchResult { aided: self.is_aided, ..result });
        self.seats[OWN.index()].hint = None;
        self.rating = end.ratings.get(self.standings[OWN.index()].tag).filter(|_| self.is_seated);
        let is_ranked = self.record.setup.mode == Mode::Online(MatchKind::Ranked);
        self.unrated = end.unrated;
        self.is_rating_lost =
            is_ranked && self.is_seated && self.rating.is_none() && end.unrated.is_none();
        self.seats[OWN.index()].selection.clear();
        self.pending.clear();
        self.events.push_back(MatchEvent::MatchEnded);
        Ok(())
    }
}

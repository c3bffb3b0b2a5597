//! The match: the one place where cards move and scores change.

use std::{cmp::Reverse, time::Duration};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::{
    Board, BoardChange, Card, ClaimOutcome, ClaimedSet, Deck, GameRules, Penalty, Player, PlayerId,
    PlayerType, Rejection, SetResult, SetValidator, set_index::SetIndex,
};

/// How long the first deal takes. No clock runs meanwhile.
pub const DEAL_TIME: Duration = Duration::from_millis(1000);

/// Why a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchEndReason {
    /// The Deck is empty and the Board holds no Set.
    NoSetsLeft,
    /// Every player's clock reached zero.
    TimeUp,
    /// Too few players are left to go on, or all agreed to stop.
    Conceded,
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchEnd {
    /// Why.
    pub reason: MatchEndReason,
    /// The highest score wins, then the fewest penalties. More than one winner is a draw. A player
    /// who conceded is never among them.
    pub winners: Vec<PlayerId>,
}

/// A match with no players, or too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a match has 1 to {max} players, not {0}", max = Match::MAX_PLAYERS)]
pub struct PlayerCountError(pub usize);

/// A game of Set in progress. Until it ends, its Board always holds a Set.
#[derive(Clone, Debug)]
pub struct Match {
    rules: GameRules,
    deck: Deck,
    board: Board,
    index: SetIndex,
    players: ArrayVec<Player, { Self::MAX_PLAYERS }>,
    claimed: ArrayVec<ClaimedSet, { Card::COUNT / 3 }>,
    now: Duration,
    end: Option<MatchEnd>,
}

impl Match {
    /// The most players one match takes.
    pub const MAX_PLAYERS: usize = 8;

    /// Seats the players and deals, expanding until the Board holds a Set.
    pub fn new(
        rules: GameRules,
        players: &[PlayerType],
        deck: Deck,
    ) -> Result<Self, PlayerCountError> {
        if !(1..=Self::MAX_PLAYERS).contains(&players.len()) {
            return Err(PlayerCountError(players.len()));
        }
        let seat = |(id, &player_type)| Player::new(PlayerId(id), player_type, &rules);
        let mut game = Self {
            players: (0..).zip(players).map(seat).collect(),
            rules,
            deck,
            board: Board::empty(),
            index: SetIndex::default(),
            claimed: ArrayVec::new(),
            now: Duration::ZERO,
            end: None,
        };
        game.deal(0..rules.initial_board_size.cards());
        game.expand_until_playable();
        Ok(game)
    }

    /// Gives a player points before play begins.
    pub fn with_head_start(mut self, player: PlayerId, points: u32) -> Self {
        if let Some(player) = self.players.get_mut(player.index()) {
            player.score = points;
        }
        self
    }

    /// The rules it is played by.
    pub fn rules(&self) -> &GameRules {
        &self.rules
    }

    /// The undealt cards.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// The face-up cards.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Every Set on the Board, in no stated order.
    pub fn sets(&self) -> &[[Card; 3]] {
        self.index.sets()
    }

    /// The players, by id.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The Sets taken so far, oldest first.
    pub fn claimed_sets(&self) -> &[ClaimedSet] {
        &self.claimed
    }

    /// The match time. It stops when the match ends.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// How the match ended, once it has.
    pub fn end(&self) -> Option<&MatchEnd> {
        self.end.as_ref()
    }

    /// Moves the match time forward to `now`, or to the moment the last clock runs out.
    pub fn advance_to(&mut self, now: Duration) {
        if self.end.is_some() {
            return;
        }
        let playing = self.players.iter().filter(|player| !player.conceded);
        let last_deadline = playing.filter_map(|player| player.deadline).max();
        self.now = self.now.max(now.min(last_deadline.unwrap_or(now)));
        if last_deadline.is_some_and(|deadline| deadline <= self.now) {
            self.finish(MatchEndReason::TimeUp);
        }
    }

    /// Judges a Claim at the current match time.
    pub fn claim(&mut self, player: PlayerId, cards: [Card; 3]) -> ClaimOutcome {
        if let Some(refusal) = self.refuse(player, cards) {
            return refusal;
        }
        match SetValidator::validate(cards) {
            SetResult::Valid => ClaimOutcome::Valid(self.take(ClaimedSet { player, cards })),
            SetResult::Mixed(mixed) => {
                ClaimOutcome::Invalid { mixed, penalty: self.penalise(player) }
            }
        }
    }

    /// Treats a player as having made a wrong Claim, as when they call a Set and do not pick one.
    pub fn penalise(&mut self, player: PlayerId) -> Option<Penalty> {
        let player = self.players.get_mut(player.index()).filter(|_| self.end.is_none())?;
        let penalty = player.penalise(&self.rules, self.now);
        // The penalty may have emptied the last running clock.
        self.advance_to(self.now);
        penalty
    }

    /// Ends the match by common consent, on the scores as they stand.
    pub fn call_off(&mut self) {
        if self.end.is_none() {
            self.finish(MatchEndReason::Conceded);
        }
    }

    /// Takes a player out. The match ends when one player is left, or only AIs are.
    pub fn concede(&mut self, player: PlayerId) {
        let (None, Some(player)) = (&self.end, self.players.get_mut(player.index())) else {
            return;
        };
        player.conceded = true;
        let left = || self.players.iter().filter(|player| !player.conceded);
        if left().count() < 2 || left().all(|player| player.player_type == PlayerType::Ai) {
            self.finish(MatchEndReason::Conceded);
        }
        self.advance_to(self.now);
    }

    fn refuse(&self, player: PlayerId, cards @ [a, b, c]: [Card; 3]) -> Option<ClaimOutcome> {
        let rejection = match self.players.get(player.index()) {
            None => Rejection::UnknownPlayer,
            Some(_) if a == b || a == c || b == c => Rejection::RepeatedCard,
            // Before `MatchOver`, so that the loser of a race for the last Set is told so.
            Some(_) if !cards.iter().all(|&card| self.index.contains(card)) => {
                if cards.iter().all(|&card| self.deck.dealt().contains(&card)) {
                    return Some(ClaimOutcome::TooLate);
                }
                Rejection::NotDealt
            }
            Some(_) if self.end.is_some() => Rejection::MatchOver,
            Some(player) if !player.can_claim(self.now) => Rejection::PlayerCannotClaim,
            Some(_) => return None,
        };
        Some(ClaimOutcome::Rejected(rejection))
    }

    fn take(&mut self, set: ClaimedSet) -> BoardChange {
        let player = &mut self.players[set.player.index()];
        player.score = player.score.saturating_add(1);
        player.sets_found += 1;
        self.claimed.push(set);
        self.index.remove(set.cards);

        let holes = self.board.take(set.cards);
        let expanded = self.board.slot_count() > self.rules.initial_board_size.cards();
        let shrinks = self.rules.shrink_board && expanded;
        let refilled = !shrinks && self.deck.cards_remaining() > 0;
        if shrinks {
            self.board.shrink(holes);
        } else {
            self.deal(holes);
        }
        let expansions = self.expand_until_playable();
        BoardChange { refilled, expansions }
    }

    fn deal(&mut self, slots: impl IntoIterator<Item = usize>) {
        for slot in slots {
            let Some(card) = self.deck.draw() else { return };
            self.board.put(slot, card);
            self.index.insert(card);
        }
    }

    /// Expands until there is a Set, or ends the match. Returns the number of Expansions.
    fn expand_until_playable(&mut self) -> u8 {
        let mut expansions = 0;
        while self.sets().is_empty() {
            let slots = self.board.slot_count();
            if self.deck.cards_remaining() == 0 || slots == Board::MAX_SLOTS {
                self.finish(MatchEndReason::NoSetsLeft);
                break;
            }
            self.deal(slots..slots + 3);
            expansions += 1;
        }
        expansions
    }

    fn finish(&mut self, reason: MatchEndReason) {
        let standing = |player: &Player| (player.score, Reverse(player.penalties));
        let playing = || self.players.iter().filter(|player| !player.conceded);
        let best = playing().map(standing).max();
        let winners = playing().filter(|player| Some(standing(player)) == best);
        let winners = winners.map(|player| player.id).collect();
        self.end = Some(MatchEnd { reason, winners });
    }
}

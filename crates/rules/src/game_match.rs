//! The match: the one way to move cards and change scores.

use std::{cmp::Reverse, time::Duration};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::{
    Board, Card, CardGroup, ClaimOutcome, ClaimedSet, Deck, GameRules, Judgement, Penalty, Player,
    PlayerId, PlayerType, Rejection, Twist, dealer::Dealer,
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
pub struct Ending {
    /// Why the match ended.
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
    dealer: Dealer,
    players: ArrayVec<Player, { Self::MAX_PLAYERS }>,
    seen: Vec<Card>,
    now: Duration,
    end: Option<Ending>,
}

impl Match {
    /// The most players one match takes.
    pub const MAX_PLAYERS: usize = 8;
    /// The most Sets that one match can have: a Set-Chain that uses every card.
    pub const MAX_SETS: usize = 40;

    /// Seats the players and deals, expanding until the Board holds a Set. The deck has to suit the
    /// rules' [`Variant`](crate::Variant).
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
            dealer: Dealer::new(deck),
            seen: Vec::new(),
            now: Duration::ZERO,
            end: None,
        };
        game.dealer.first_deal(&rules);
        game.end_if_played_out();
        Ok(game)
    }

    /// Gives a player points before play begins.
    pub fn with_head_start(mut self, player: PlayerId, points: u32) -> Self {
        if let Some(player) = self.players.get_mut(player.index()) {
            player.score = points;
        }
        self
    }

    /// Bends a rule for a player before play begins.
    pub fn with_twist(mut self, player: PlayerId, twist: Option<Twist>) -> Self {
        if let Some(player) = self.players.get_mut(player.index()) {
            player.twist = twist;
        }
        self
    }

    /// The rules it is played by.
    pub fn rules(&self) -> &GameRules {
        &self.rules
    }

    /// The undealt cards.
    pub fn deck(&self) -> &Deck {
        &self.dealer.deck
    }

    /// The face-up cards.
    pub fn board(&self) -> &Board {
        &self.dealer.board
    }

    /// Everything on the Board that would score, in no stated order.
    #[inline]
    pub fn sets(&self) -> &[CardGroup] {
        self.dealer.claimable()
    }

    /// The players, by id.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The Sets taken so far, oldest first.
    pub fn claimed_sets(&self) -> &[ClaimedSet] {
        &self.dealer.claimed
    }

    /// Where the cards lie face down, those that wrong Claims have turned up, the latest last.
    /// Some may have left the Board since.
    pub fn seen(&self) -> &[Card] {
        &self.seen
    }

    /// The match time. It stops when the match ends.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// How the match ended, once it has.
    pub fn end(&self) -> Option<&Ending> {
        self.end.as_ref()
    }

    /// The match time at which the last clock runs out, in a timed match.
    pub fn last_deadline(&self) -> Option<Duration> {
        let playing = self.players.iter().filter(|player| !player.conceded);
        playing.filter_map(|player| player.deadline).max()
    }

    /// Moves the match time forward to `now`, or to the moment the last clock runs out.
    pub fn advance_to(&mut self, now: Duration) {
        if self.end.is_some() {
            return;
        }
        let last_deadline = self.last_deadline();
        self.now = self.now.max(now.min(last_deadline.unwrap_or(now)));
        if last_deadline.is_some_and(|deadline| deadline <= self.now) {
            self.finish(MatchEndReason::TimeUp);
        }
    }

    /// Judges a Claim at the current match time.
    #[inline]
    pub fn claim(&mut self, player: PlayerId, cards: impl Into<CardGroup>) -> ClaimOutcome {
        let set = ClaimedSet { player, cards: cards.into() };
        self.refuse(set).unwrap_or_else(|| self.judge(set))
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

    fn refuse(&self, ClaimedSet { player, cards }: ClaimedSet) -> Option<ClaimOutcome> {
        let rejection = match self.players.get(player.index()) {
            None => Rejection::UnknownPlayer,
            Some(_) if cards.len() != self.rules.variant.claim_size() => Rejection::CardCount,
            Some(_) if cards.has_repeat() => Rejection::RepeatedCard,
            // This comes before `MatchOver`, so that the loser of a race for the last Set is told so.
            Some(_) if !cards.iter().all(|&card| self.dealer.is_on_board(card)) => {
                if cards.iter().all(|card| self.deck().dealt().contains(card)) {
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

    fn judge(&mut self, set: ClaimedSet) -> ClaimOutcome {
        match self.rules.variant.judge(set.cards, self.claimed_sets()) {
            Judgement::Valid => {
                let player = &mut self.players[set.player.index()];
                player.score = player.score.saturating_add(1);
                player.sets_found += 1;
                let (twist, change) = (player.twist, self.dealer.take(set, &self.rules));
                if let Some(twist) = twist {
                    let Dealer { claimed, board, .. } = &mut self.dealer;
                    twist.apply(claimed, &mut self.players, board, self.now);
                }
                self.end_if_played_out();
                ClaimOutcome::Valid(change)
            }
            Judgement::Flawed(flaw) => {
                if self.rules.variant.is_face_down() {
                    self.seen.retain(|card| !set.cards.contains(card));
                    self.seen.extend(set.cards);
                }
                ClaimOutcome::Invalid { flaw, penalty: self.penalise(set.player) }
            }
            Judgement::Unplayable(why) => ClaimOutcome::Rejected(Rejection::Unplayable(why)),
        }
    }

    fn end_if_played_out(&mut self) {
        if self.sets().is_empty() {
            self.finish(MatchEndReason::NoSetsLeft);
        }
    }

    fn finish(&mut self, reason: MatchEndReason) {
        let standing = |player: &Player| (player.score, Reverse(player.penalties));
        let playing = || self.players.iter().filter(|player| !player.conceded);
        let best = playing().map(standing).max();
        let winners = playing().filter(|player| Some(standing(player)) == best);
        let winners = winners.map(|player| player.id).collect();
        self.end = Some(Ending { reason, winners });
    }
}

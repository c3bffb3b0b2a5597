//! The messages of one deal. Times are milliseconds of match time, which starts when the first
//! cards have landed.

use serde::{Deserialize, Serialize};
use set3d_rules::{Board, Card, CardGroup, GameRules, MatchEndReason};

use crate::{
    Identity, MatchKind, MemberId, Name, PerPlayer, PlayerTag, Unrated, daily::RunResult,
    lobby::all_differ,
};

/// The data of `match_start`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RoundStart {
    /// Which deal of this match it is, from 1.
    pub round: u32,
    /// Tells this deal from all others, so that a client counts it once.
    #[serde(default)]
    pub deal_id: Option<DealId>,
    /// How the players came together.
    pub kind: MatchKind,
    /// The preset that `rules` began as.
    pub preset: Name,
    /// The rules.
    pub rules: GameRules,
    /// Who was dealt in.
    pub players: Vec<Identity>,
    /// What they have done so far.
    pub moves: Vec<Move>,
    /// Whether it had ended before this client joined. Its `match_end` follows.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_over: bool,
}

impl RoundStart {
    pub(crate) fn is_sound(&self) -> bool {
        !self.players.is_empty() && all_differ(self.players.iter().map(|it| it.player_id))
    }
}

/// A Claim that was judged, right or wrong, or a concession. With the seed, the moves of a deal
/// are enough to play it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Move {
    /// The match time of the move.
    pub at_ms: u32,
    /// The player who made the move.
    pub player_id: PlayerTag,
    /// The cards of a Claim; `None` for a concession.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card_ids: Option<CardGroup>,
}

/// The data of `match_state`. A player without penalties, a deadline or a lock is left out of that map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RoundState {
    /// The card in each slot.
    pub board: Vec<Option<Card>>,
    /// Each player's score.
    pub scores: PerPlayer<u32>,
    /// How many cards are undealt.
    pub deck_count: u8,
    /// The match time. It is below zero while the first cards are dealt.
    pub clock_ms: i32,
    /// Wrong Claims that were penalised.
    #[serde(default, skip_serializing_if = "PerPlayer::is_empty")]
    pub penalties: PerPlayer<u32>,
    /// When each player's clock reaches zero.
    #[serde(default, skip_serializing_if = "PerPlayer::is_empty")]
    pub deadlines_ms: PerPlayer<u32>,
    /// When a player may claim again, after a lock-out, too many guesses or their handicap.
    #[serde(default, skip_serializing_if = "PerPlayer::is_empty")]
    pub locks_ms: PerPlayer<u32>,
    /// Who has stopped the clock, while it stands still.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paused_by: Option<MemberId>,
    /// Whether the pause is about to end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub resuming: bool,
}

impl RoundState {
    pub(crate) fn is_sound(&self) -> bool {
        self.board.len() <= Board::MAX_SLOTS
            && usize::from(self.deck_count) <= Card::COUNT
            && all_differ(self.board.iter().flatten())
    }
}

/// What came of a Claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClaimVerdict {
    /// A Set.
    Valid,
    /// Not a Set.
    Invalid,
    /// A rival took one of the cards first. There is no penalty.
    TooLate,
    /// Not judged. There is no penalty, and only the sender is told.
    Rejected,
}

/// The data of `match_claim_result`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ClaimResult {
    /// Who claimed; nobody, if it was a spectator.
    pub player_id: Option<PlayerTag>,
    /// The cards; none, if they could not be read.
    pub card_ids: Vec<Card>,
    /// What came of it.
    pub outcome: ClaimVerdict,
    /// Why it was invalid or rejected, in English.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The `seq` of the message that this answers, if that could be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim_seq: Option<u64>,
    /// When it was judged.
    #[serde(default)]
    pub at_ms: u32,
    /// If it was too late, by how much, once both players' round trips have been made up for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lost_by_ms: Option<u32>,
}

impl ClaimResult {
    /// The reason given for a message that is over a rate limit.
    pub const TOO_FAST: &str = "too fast";

    /// The Claim as a move, if it was judged.
    pub fn as_move(&self) -> Option<Move> {
        let judged = matches!(self.outcome, ClaimVerdict::Valid | ClaimVerdict::Invalid);
        let card_ids = Some(self.card_ids[..].try_into().ok().filter(|_| judged)?);
        Some(Move { at_ms: self.at_ms, player_id: self.player_id?, card_ids })
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.as_move().is_some()
            || matches!(self.outcome, ClaimVerdict::TooLate | ClaimVerdict::Rejected)
    }
}

/// The data of `match_end`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RoundEnd {
    /// Each player's score.
    pub scores: PerPlayer<u32>,
    /// Who won. More than one winner is a draw.
    pub winners: Vec<PlayerTag>,
    /// Why it ended.
    pub reason: MatchEndReason,
    /// How long it took.
    pub duration_ms: u32,
    /// The seed of the shuffle. It is withheld in the Daily Challenge, where others still play that deal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// If the seed is withheld, the cards in the order they were dealt, all of which the player has seen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dealt: Vec<Card>,
    /// In the Daily Challenge, the run as it has been stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<RunResult>,
    /// In a Ranked match, the ratings as they have been stored.
    #[serde(default, skip_serializing_if = "PerPlayer::is_empty")]
    pub ratings: PerPlayer<RatingChange>,
    /// In a Ranked match that does not count, why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unrated: Option<Unrated>,
}

/// A seed, written as a string because JavaScript's numbers cannot hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(#[serde(with = "crate::nakama::int64")] pub u64);

/// A deal's random id, written as a string like a [`Seed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DealId(#[serde(with = "crate::nakama::int64")] pub u64);

/// What a Ranked match did to a rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is what it says")]
pub struct RatingChange {
    pub before: i32,
    pub after: i32,
}

//! One finished match, as the history keeps it. The owner is the player whose save it is.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use set3d_protocol::MatchKind;
use set3d_rules::{MatchEndReason, PlayerId, Variant};
use set3d_session::{GameStateSnapshot, MatchSetup, Mode, SoloMode, is_guesswork};

use crate::data::GameData;

const COINS_A_SET: u32 = 2;
const COINS_A_WIN: u32 = 10;

/// What came of an attempt at a Campaign level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LevelResult {
    /// The level.
    pub number: u32,
    /// Stars earned: one for a win without guessing and, unless it was aided, one more for each of
    /// the level's goals.
    pub stars: u8,
    /// What the level pays if this is its first win.
    pub first_win_coins: u32,
    /// The cosmetic that a win unlocks.
    pub reward: Option<String>,
}

impl LevelResult {
    fn new(number: u32, is_won: bool, end: &GameStateSnapshot, data: &GameData) -> Self {
        let level = data.campaign.level(number);
        let goals = level.map_or(0, |it| it.goals_met(end).into_iter().map(u8::from).sum());
        let is_earned = is_won && !end.players[0].tally.is_guesswork(end.variant);
        Self {
            number,
            stars: if is_earned { 1 + goals } else { 0 },
            first_win_coins: level.map_or(0, |it| it.coins),
            reward: level.and_then(|it| it.reward.clone()),
        }
    }
}

/// How a match ended for the owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// Beat every rival.
    Won,
    /// Lost or conceded to a rival.
    Lost,
    /// Shared first place.
    Drawn,
    /// Alone, took every Set.
    Cleared,
    /// Alone, ran out of time or conceded.
    Stopped,
}

/// The owner's figures for one match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MatchSummary {
    /// When it ended, in milliseconds since 1970.
    pub ended_at: u64,
    /// The match's id, under which the match log has its record.
    pub id: String,
    /// The preset, if the match was played by exactly its rules.
    pub preset: Option<String>,
    /// The rivals' tier, if there were rivals outside the Campaign.
    pub tier: Option<String>,
    /// How it ended.
    pub outcome: Outcome,
    /// Everyone's score, the owner's first.
    pub scores: Vec<u32>,
    /// Sets found.
    pub sets: u32,
    /// Wrong Claims.
    pub misses: u32,
    /// The longest streak.
    pub best_streak: u32,
    /// The sum of the find times.
    pub find_time_ms: u64,
    /// How long the match took.
    pub duration_ms: u64,
    /// Whether a hint or the assist played a part, so that it sets no record.
    pub aided: bool,
    /// The Campaign level, if it was one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<LevelResult>,
    /// How the players came together, if it was online.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub online: Option<MatchKind>,
    /// The solo mode, if it was one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solo: Option<SoloMode>,
    /// After a placement run, the Campaign level that it opens.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub placed_at: Option<u32>,
    /// Whether it was a day's Puzzle or run, ranked or not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_daily: bool,
    /// Whether it was a ghost race. The cards may have been seen before, so it sets no record.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_race: bool,
    /// Whether it was a Daily whose cards had been played before, so that it earns nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_repeat: bool,
    /// The variant that was played.
    #[serde(default, skip_serializing_if = "Variant::is_standard")]
    pub variant: Variant,
}

impl MatchSummary {
    /// Summarizes a match for its first seat. `None` if it is not over, or was Pass & Play, where
    /// the owner's seat is unknown.
    pub fn new(
        id: String,
        ended_at: u64,
        setup: &MatchSetup,
        end: &GameStateSnapshot,
        data: &GameData,
    ) -> Option<Self> {
        let (result, owner) = (end.result.as_ref()?, end.players.first()?);
        let outcome = match (end.players.len(), &result.winners[..]) {
            (1, _) if result.reason == MatchEndReason::NoSetsLeft => Outcome::Cleared,
            (1, _) => Outcome::Stopped,
            (_, [PlayerId(0)]) => Outcome::Won,
            (_, [PlayerId(0), ..]) => Outcome::Drawn,
            _ => Outcome::Lost,
        };
        let level = match setup.mode {
            Mode::PassAndPlay(_) | Mode::Tutorial | Mode::Training | Mode::Review => return None,
            Mode::Free | Mode::Solo(_) | Mode::Daily | Mode::Online(_) | Mode::Race => None,
            Mode::Campaign { level } => {
                Some(LevelResult::new(level, outcome == Outcome::Won, end, data))
            }
        };
        let solo = if let Mode::Solo(mode) = setup.mode { Some(mode) } else { None };
        let pace = result.duration.checked_div(owner.score).unwrap_or(Duration::MAX);
        let is_placed = solo == Some(SoloMode::Placement)
            && result.reason != MatchEndReason::Conceded
            && !owner.tally.is_guesswork(end.variant);
        Some(Self {
            ended_at,
            id,
            preset: data
                .presets
                .get(&setup.preset)
                .filter(|it| it.rules.for_variant(setup.rules.variant) == setup.rules)
                .map(|it| it.name.clone())
                .filter(|_| !setup.mode.is_daily() && setup.mode != Mode::Race),
            solo,
            placed_at: is_placed.then(|| data.campaign.placement(pace)),
            is_repeat: false,
            is_race: setup.mode == Mode::Race,
            variant: setup.rules.variant,
            is_daily: setup.mode.is_daily(),
            tier: end
                .players
                .iter()
                .find_map(|player| player.tier.clone())
                .filter(|_| level.is_none()),
            outcome,
            scores: end.players.iter().map(|player| player.score).collect(),
            sets: owner.tally.find_times.len() as u32,
            misses: owner.tally.wrong_claims,
            best_streak: owner.tally.best_streak,
            find_time_ms: owner.tally.find_times.iter().sum::<Duration>().as_millis() as u64,
            duration_ms: result.duration.as_millis() as u64,
            aided: result.aided,
            level,
            online: if let Mode::Online(kind) = setup.mode { Some(kind) } else { None },
        })
    }

    /// Whether its Sets came of guessing, so that it earns nothing.
    pub fn is_guesswork(&self) -> bool {
        is_guesswork(self.variant, self.sets, self.misses)
    }

    /// Whether it was played without help or guessing, and not on a Daily's known cards.
    pub fn can_set_records(&self) -> bool {
        !self.aided && !self.is_repeat && !self.is_guesswork()
    }

    /// Whether it was an unaided win over the AI, with at least twice the score of any rival.
    pub fn is_rout(&self) -> bool {
        let [own, ref rivals @ ..] = self.scores[..] else { return false };
        let is_clear_win = self.outcome == Outcome::Won && self.can_set_records();
        is_clear_win && self.online.is_none() && own >= 5 && rivals.iter().all(|&it| it <= own / 2)
    }

    /// The coins that playing it earned, apart from a level's own.
    pub fn coins(&self) -> u32 {
        let won = matches!(self.outcome, Outcome::Won | Outcome::Cleared);
        let for_sets = self.sets.saturating_mul(COINS_A_SET);
        if self.is_guesswork() || self.is_repeat {
            0
        } else {
            for_sets.saturating_add(u32::from(won) * COINS_A_WIN)
        }
    }

    /// The mean time to find a Set, if any was found.
    pub fn mean_find_time(&self) -> Option<Duration> {
        Duration::from_millis(self.find_time_ms).checked_div(self.sets)
    }

    /// The preset whose best clear time this match competes for, if it does.
    pub fn clear_time_category(&self) -> Option<&str> {
        self.preset
            .as_deref()
            .filter(|_| self.outcome == Outcome::Cleared && self.can_set_records())
    }
}

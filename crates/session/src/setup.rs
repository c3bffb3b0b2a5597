//! Everything that is settled before a match starts.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    MatchKind,
    daily::{self, Day},
};
use set3d_rules::{Card, Deck, GameRules, PlayerId, PlayerType};

use crate::{AiDifficulty, Ghost};

/// The terms of a match. It copies values from the data files, so editing those does not affect it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MatchSetup {
    /// The way in which the match is played.
    #[serde(default)]
    pub mode: Mode,
    /// Decides the shuffle and the AI's choices.
    pub seed: u64,
    /// In place of a seed that a server keeps secret, the cards in the order they were dealt.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dealt: Vec<Card>,
    /// The name of the preset that `rules` began as.
    pub preset: String,
    /// The rules, overrides included.
    pub rules: GameRules,
    /// The players, in order of id.
    pub seats: Vec<Seat>,
    /// In a race, the run to beat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ghost: Option<Ghost>,
}

impl MatchSetup {
    /// The terms of an ordinary match.
    pub fn new(seed: u64, preset: impl Into<String>, rules: GameRules, seats: Vec<Seat>) -> Self {
        Self {
            mode: Mode::Free,
            seed,
            dealt: Vec::new(),
            preset: preset.into(),
            rules,
            seats,
            ghost: None,
        }
    }

    /// The terms of a day's unranked run.
    pub fn daily(day: Day, seat: Seat) -> Self {
        Self {
            mode: Mode::Daily,
            ..Self::new(day.offline_seed(), daily::PRESET, daily::rules(), vec![seat])
        }
    }

    pub(crate) fn deck(&self) -> Deck {
        // Only the standard game keeps its seed secret.
        match self.dealt.is_empty() || !self.rules.variant.is_standard() {
            true => self.rules.variant.deck(self.seed),
            false => Deck::stacked(&self.dealt),
        }
    }
}

/// A way to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// Alone or against AIs.
    #[default]
    Free,
    /// A level of the Campaign.
    Campaign {
        /// Its number.
        level: u32,
    },
    /// Several people at one device.
    PassAndPlay(Claiming),
    /// The Daily Challenge without a server, unranked.
    Daily,
    /// Refereed by a server.
    Online(MatchKind),
    /// Alone, against a [`Ghost`] on the same cards.
    Race,
    /// The tutorial.
    Tutorial,
    /// A drill.
    Training,
    /// A look back at a match that is over.
    Review,
}

impl Mode {
    /// Whether it is the Daily Challenge, ranked or not.
    pub fn is_daily(self) -> bool {
        matches!(self, Self::Daily | Self::Online(MatchKind::Daily))
    }

    /// Whether a player can ask for a hint.
    pub fn has_hints(self) -> bool {
        matches!(self, Self::Free | Self::Campaign { .. } | Self::Tutorial | Self::Training)
    }
}

/// How people at one device say whose Claim it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all_fields = "camelCase")]
pub enum Claiming {
    /// Everyone looks at once, and taps a zone of their own.
    TapZone,
    /// They take turns, and the last card makes the Claim.
    Automatic {
        /// The length of a turn.
        turn_sec: NonZeroU32,
    },
}

/// One player's place at the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Seat {
    /// The name to show.
    pub name: String,
    /// The id of the picture to show.
    pub avatar: String,
    /// Points to start with.
    #[serde(default)]
    pub head_start: u32,
    /// Online, the seat that the server gave it, which has the same colour on every device.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shown_as: Option<PlayerId>,
    /// How the computer plays this seat, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ai: Option<AiSeat>,
}

impl Seat {
    /// A seat for a person.
    pub fn human(name: impl Into<String>) -> Self {
        Self { name: name.into(), avatar: String::new(), head_start: 0, shown_as: None, ai: None }
    }

    /// A seat for the computer.
    pub fn ai(name: impl Into<String>, ai: AiSeat) -> Self {
        Self { ai: Some(ai), ..Self::human(name) }
    }

    /// Returns this seat with a picture.
    pub fn with_avatar(self, avatar: impl Into<String>) -> Self {
        Self { avatar: avatar.into(), ..self }
    }

    pub(crate) fn player_type(&self) -> PlayerType {
        if self.ai.is_some() { PlayerType::Ai } else { PlayerType::Human }
    }
}

/// How an AI plays in one match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AiSeat {
    /// The name of its tier.
    pub tier: String,
    /// Its usual play.
    pub difficulty: AiDifficulty,
    /// Its play while Rubber-band Assist holds it back; `None` if the assist is off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assisted: Option<AiDifficulty>,
}

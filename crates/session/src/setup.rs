//! Everything that is settled before a match starts.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    MatchKind,
    daily::{self, Day},
};
use set3d_rules::{Card, Deck, GameRules, PenaltyMode, PlayerId, PlayerType, Twist, Variant};

use crate::{AiDifficulty, Ghost, SetKind};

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
    /// The day whose cards these are, in a Daily that no server referees.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<Day>,
    /// The run to beat: a ghost's on the same cards, or the player's best on others.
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
            day: None,
            ghost: None,
        }
    }

    /// The terms of a day's Puzzle, or of its unranked run.
    pub fn daily(day: Day, game: DailyGame, seat: Seat) -> Self {
        let (seed, variant) = match game {
            DailyGame::Run => (day.offline_seed(), Variant::Standard),
            // With the run's seed, one Puzzle in forty would be the run's first Board.
            DailyGame::Puzzle => (!day.offline_seed(), Variant::Puzzle),
        };
        let rules = daily::rules().for_variant(variant);
        Self {
            mode: Mode::Daily,
            day: Some(day),
            ..Self::new(seed, daily::PRESET, rules, vec![seat])
        }
    }

    /// The terms of a solo mode: the printed game's rules, with no penalty.
    pub fn solo(mode: SoloMode, seed: u64, seat: Seat) -> Self {
        let rules = GameRules {
            penalty_mode: PenaltyMode::None,
            time_limit_seconds: mode.time_limit_sec(),
            shrink_board: true,
            ..GameRules::default()
        };
        Self { mode: Mode::Solo(mode), ..Self::new(seed, "", rules, vec![seat]) }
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
    /// Alone, by a mode's own rules.
    Solo(SoloMode),
    /// A level of the Campaign.
    Campaign {
        /// Its number.
        level: u32,
    },
    /// Several people at one device.
    PassAndPlay(Claiming),
    /// A day's Puzzle, or its run without a server.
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
    /// Zen.
    pub const ZEN: Self = Self::Solo(SoloMode::Zen);

    /// Sprint.
    pub const SPRINT: Self = Self::Solo(SoloMode::Sprint);

    /// Whether it is a day's Puzzle or run, ranked or not.
    pub fn is_daily(self) -> bool {
        matches!(self, Self::Daily | Self::Online(MatchKind::Daily))
    }

    /// Whether a player can ask for a hint.
    pub fn has_hints(self) -> bool {
        matches!(
            self,
            Self::Free | Self::ZEN | Self::Campaign { .. } | Self::Tutorial | Self::Training
        )
    }
}

/// A way to play alone that has rules of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SoloMode {
    /// The most Sets in a minute.
    Sprint,
    /// One Deck after another, with no clock.
    Zen,
    /// Two minutes that show which chapters of the Campaign the player would walk through.
    Placement,
}

impl SoloMode {
    /// How long it lasts, unless it is endless.
    pub fn time_limit_sec(self) -> Option<NonZeroU32> {
        NonZeroU32::new(match self {
            Self::Sprint => 60,
            Self::Zen => 0,
            Self::Placement => 120,
        })
    }
}

/// The two games that every day has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum DailyGame {
    /// Six Sets in twelve cards.
    Puzzle,
    /// A whole Deck.
    Run,
}

impl DailyGame {
    /// The one that is played in this variant.
    pub fn of(variant: Variant) -> Self {
        if variant.is_standard() { Self::Run } else { Self::Puzzle }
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
    /// The rule that is bent for this seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub twist: Option<Twist>,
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
        Self {
            name: name.into(),
            avatar: String::new(),
            head_start: 0,
            twist: None,
            shown_as: None,
            ai: None,
        }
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
    /// The kind of Set that it takes only when the Board has no other, and slowly then.
    #[serde(default, rename = "blindSpot", skip_serializing_if = "Option::is_none")]
    pub blind_spot: Option<SetKind>,
}

impl AiSeat {
    /// An AI that is never held back and has no blind spot.
    pub fn new(tier: impl Into<String>, difficulty: AiDifficulty) -> Self {
        Self { tier: tier.into(), difficulty, assisted: None, blind_spot: None }
    }
}

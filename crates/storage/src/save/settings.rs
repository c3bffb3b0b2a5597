//! The save's `settings`: what belongs to this device and never leaves it.

use serde::{Deserialize, Serialize};
use serde_json::json;
use set3d_protocol::recovery::HeldSeat;
use set3d_rules::{Board, GameRules, Variant};
use set3d_session::{Claiming, SoloMode};

use super::Ink;

/// The player's preferences.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Settings {
    /// The music's volume, from 0 to 1.
    pub music_volume: f64,
    /// The volume of the effects and the callouts, from 0 to 1.
    pub sfx_volume: f64,
    /// Whether a voice calls out Sets and results.
    pub voice_callouts: bool,
    /// Whether the inks are orange, blue and black.
    pub colorblind_mode: bool,
    /// The player's own three inks, in place of the standard or the colour-blind ones.
    pub own_inks: Option<[Ink; 3]>,
    /// Whether each ink has a mark of its own on the card.
    pub shape_assist: bool,
    /// How much of the table the cards take.
    pub card_size: CardSize,
    /// Whether the device or gamepad vibrates.
    pub haptics: bool,
    /// Where the camera is.
    pub camera_style: CameraStyle,
    /// Whether fades replace movement.
    pub reduced_motion: bool,
    /// Which way the cards lie.
    pub card_orientation: CardOrientation,
    /// Whether each card shows its key.
    pub key_labels: bool,
    /// The key of each slot.
    pub card_keys: [KeyBinding; Board::MAX_SLOTS],
    /// Whether a match hides its clock, apart from the last seconds of a time limit.
    pub hide_clock: bool,
    /// Whether a match hides its scores until the end.
    pub hide_scores: bool,
    /// Whether the game fills the screen.
    pub fullscreen: bool,
    /// How much work goes into each frame.
    pub graphics_quality: GraphicsQuality,
    /// The code of the language.
    pub language: String,
    /// The match set-up that the Play button starts.
    pub match_choices: MatchChoices,
    /// What was played last, unless it was what the Play button starts.
    pub last_played: Option<Pastime>,
    /// The last set-up of Pass & Play.
    pub pass_choices: PassChoices,
    /// The names in the last match of Pass & Play, and how many each has won since they came together.
    pub series: Vec<(String, u32)>,
    /// The servers that have been played on, and the rules of a new room.
    pub online_choices: OnlineChoices,
    /// Whether the tutorial has been offered.
    pub welcomed: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music_volume: 0.8,
            sfx_volume: 1.0,
            voice_callouts: true,
            colorblind_mode: false,
            own_inks: None,
            shape_assist: false,
            card_size: CardSize::Medium,
            haptics: true,
            camera_style: CameraStyle::TopDown,
            reduced_motion: false,
            card_orientation: CardOrientation::Auto,
            key_labels: false,
            card_keys: KeyBinding::defaults(),
            hide_clock: false,
            hide_scores: false,
            fullscreen: false,
            graphics_quality: GraphicsQuality::Auto,
            language: "en".into(),
            match_choices: MatchChoices::default(),
            last_played: None,
            pass_choices: PassChoices::default(),
            series: Vec::new(),
            online_choices: OnlineChoices::default(),
            welcomed: false,
        }
    }
}

impl Settings {
    /// The inks in use, in the order of the cards' colours.
    pub fn inks(&self) -> [Ink; 3] {
        let are_distinct = |[a, b, c]: &[Ink; 3]| a != b && b != c && a != c;
        let usual = if self.colorblind_mode { Ink::COLORBLIND } else { Ink::STANDARD };
        self.own_inks.filter(are_distinct).unwrap_or(usual)
    }

    /// These settings, with each one that differs between `before` and `after` taken from `after`.
    pub(super) fn with_changes(&self, before: &Self, after: &Self) -> Self {
        let (mut result, before, changed) = (json!(self), json!(before), json!(after));
        for (name, value) in result.as_object_mut().into_iter().flatten() {
            if changed[name] != before[name] {
                *value = changed[name].clone();
            }
        }
        serde_json::from_value(result).unwrap_or_else(|_| after.clone())
    }
}

/// How much of the table the cards take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CardSize {
    /// A compact Board, for less eye movement on a big screen.
    Small,
    /// The Board fills the space that the HUD leaves.
    Medium,
    /// The Board fills the space that the HUD leaves, with narrower gaps and bigger symbols.
    Large,
}

/// Where the camera is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CameraStyle {
    /// Above the table, with slight perspective.
    TopDown,
    /// Tilted, as seen from a seat at the table.
    Angled,
}

/// Which way the cards lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CardOrientation {
    /// Landscape in a wide window and portrait in a tall one.
    Auto,
    /// Long side across.
    Landscape,
    /// Long side upright.
    Portrait,
}

/// How much work goes into each frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GraphicsQuality {
    /// High on a GPU, low without one.
    Auto,
    /// Fast enough without a GPU.
    Low,
    /// Multisampling and finer materials.
    High,
}

/// A key, by its place on the keyboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyBinding {
    /// Its W3C UI Events code, such as `KeyQ`, which is the same in every layout.
    pub code: String,
    /// What is printed on it.
    pub label: String,
}

impl KeyBinding {
    /// One keyboard row for each row of the Board.
    pub fn defaults() -> [Self; Board::MAX_SLOTS] {
        b"1234QWERASDFZXCV7890U".map(char::from).map(|key| Self {
            code: format!("{}{key}", if key.is_ascii_digit() { "Digit" } else { "Key" }),
            label: key.into(),
        })
    }
}

/// The choices on the match set-up screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct MatchChoices {
    /// How many AIs; none for solo.
    pub opponents: usize,
    /// Their tier.
    pub tier: String,
    /// The preset.
    pub preset: String,
    /// The rules, if they have been changed from the preset's.
    pub overrides: Option<GameRules>,
    /// The variant that is played.
    pub variant: Variant,
    /// Whether Rubber-band Assist is on.
    pub assist: bool,
}

impl Default for MatchChoices {
    fn default() -> Self {
        Self {
            opponents: 1,
            tier: "Beginner".into(),
            preset: "tournament".into(),
            overrides: None,
            variant: Variant::Standard,
            assist: false,
        }
    }
}

/// Something that the main menu offers again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pastime {
    /// A match alone or against the AI.
    Match(MatchChoices),
    /// Sprint or Zen.
    Solo(SoloMode),
    /// The furthest open level of the Campaign.
    Campaign,
    /// Pass & Play, as it was last set up.
    PassAndPlay,
}

/// The choices on the Pass & Play screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct PassChoices {
    /// How many play.
    pub players: usize,
    /// Their names; empty until one is typed.
    pub names: [String; Self::MAX_PLAYERS],
    /// How they claim.
    pub claiming: Claiming,
    /// The preset.
    pub preset: String,
    /// The variant that is played.
    pub variant: Variant,
}

impl PassChoices {
    /// The most players: one for each edge of the device.
    pub const MAX_PLAYERS: usize = 4;
}

impl Default for PassChoices {
    fn default() -> Self {
        Self {
            players: 2,
            names: Default::default(),
            claiming: Claiming::TapZone,
            preset: "classic".into(),
            variant: Variant::Standard,
        }
    }
}

/// The choices on the online screens.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct OnlineChoices {
    /// The addresses of the last few servers that answered, the latest first.
    pub servers: Vec<String>,
    /// The address of the one server that gets the cloud save.
    pub home: Option<String>,
    /// The preset of a new room. If it is empty, the first preset is used.
    pub preset: String,
    /// Its rules, if they have been changed from the preset's.
    pub overrides: Option<GameRules>,
    /// The variant of a new room.
    pub variant: Variant,
    /// The address of a server and the player's seat there, for as long as they are in it. If it is
    /// still here at a launch, the game was killed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<(String, HeldSeat)>,
}

impl OnlineChoices {
    /// How many servers are remembered.
    pub const MAX_SERVERS: usize = 3;

    /// Puts a server first in the list.
    pub fn remember(&mut self, address: String) {
        self.servers.retain(|known| *known != address);
        self.servers.insert(0, address);
        self.servers.truncate(Self::MAX_SERVERS);
    }
}

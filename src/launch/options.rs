//! The match options, which have the same names and meanings on the command line and in a link.

use std::str::FromStr;

use set3d_rules::Variant;
use set3d_session::SoloMode;
use set3d_storage::{
    data::GameData,
    save::{MatchChoices, PassChoices},
};

use super::{ChoiceChanges, Intent, MAX_OPPONENTS};

/// A way to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModeName {
    Solo,
    Ai,
    Pass,
    Campaign,
    Daily,
    Online,
    Sprint,
    Zen,
    Puzzle,
}

impl ModeName {
    /// Each mode, its name, and what it is.
    pub const ALL: [(Self, &str, &str); 9] = [
        (Self::Solo, "solo", "Alone"),
        (Self::Ai, "ai", "Against the computer"),
        (Self::Pass, "pass", "Pass & Play, with Tap-Zones"),
        (Self::Campaign, "campaign", "The furthest open level of the Campaign"),
        (
            Self::Daily,
            "daily",
            "The Daily Challenge: ranked if there is a server, and otherwise unranked",
        ),
        (Self::Online, "online", "A Quick Match, on --server or the last server"),
        (Self::Sprint, "sprint", "The most Sets in 60 seconds"),
        (Self::Zen, "zen", "One deck after another, with no clock"),
        (Self::Puzzle, "puzzle", "Today's Daily Puzzle"),
    ];
}

impl FromStr for ModeName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|(_, name, _)| name.eq_ignore_ascii_case(text));
        found.map(|(mode, ..)| mode).ok_or_else(|| unknown("mode", text, Self::ALL.map(|it| it.1)))
    }
}

fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("there is no {kind} {name:?}; choose from {}", Vec::from_iter(known).join(", "))
}

/// What was asked for, before it is checked.
#[derive(Default)]
pub struct MatchOptions {
    pub mode: Option<ModeName>,
    pub preset: Option<String>,
    pub variant: Option<Variant>,
    pub ai: Option<String>,
    pub players: Option<u8>,
}

impl MatchOptions {
    /// What the options open. A mode starts from fixed choices, not the remembered ones, so
    /// that the same options always start the same match.
    pub fn intent(self, data: &GameData) -> Result<Intent, String> {
        self.check(data)?;
        let players =
            self.players.or((self.mode == Some(ModeName::Solo)).then_some(1)).map(usize::from);
        let changes = ChoiceChanges {
            preset: self.preset,
            variant: self.variant,
            tier: self.ai,
            opponents: players.map(|players| players - 1),
        };
        let usual = PassChoices::default();
        Ok(match self.mode {
            None => Intent::Menu(changes),
            Some(ModeName::Solo | ModeName::Ai) => {
                Intent::Match(changes.applied_to(MatchChoices {
                    preset: "classic".into(),
                    ..MatchChoices::default()
                }))
            }
            Some(ModeName::Pass) => Intent::PassAndPlay(PassChoices {
                players: players.unwrap_or(usual.players),
                preset: changes.preset.unwrap_or(usual.preset),
                variant: changes.variant.unwrap_or_default(),
                ..usual
            }),
            Some(ModeName::Campaign) => Intent::Campaign,
            Some(ModeName::Daily) => Intent::Daily,
            Some(ModeName::Online) => Intent::QuickMatch,
            Some(ModeName::Sprint) => Intent::Solo(SoloMode::Sprint),
            Some(ModeName::Zen) => Intent::Solo(SoloMode::Zen),
            Some(ModeName::Puzzle) => Intent::DailyPuzzle,
        })
    }

    /// Checks the options against each other and against the data files.
    fn check(&self, data: &GameData) -> Result<(), String> {
        use ModeName::*;
        let has_match_options = self.preset.is_some()
            || self.ai.is_some()
            || self.players.is_some()
            || self.variant.is_some_and(|it| !it.is_standard());
        Err(match self {
            Self { preset: Some(name), .. } if data.presets.get(name).is_none() => {
                unknown("preset", name, data.presets.all().iter().map(|it| &*it.name))
            }
            Self { ai: Some(name), .. } if data.tiers.get(name).is_none() => {
                unknown("tier", name, data.tiers.all().iter().map(|it| &*it.name))
            }
            &Self { players: Some(count), .. } if !(1..=1 + MAX_OPPONENTS).contains(&count.into()) => {
                format!("there can be 1 to {} players", 1 + MAX_OPPONENTS)
            }
            Self { mode: Some(Solo), players: Some(2..), .. } => "--mode solo has one player".into(),
            Self { mode: Some(Ai | Pass), players: Some(1), .. } => "this mode has 2 to 4 players".into(),
            Self { mode: Some(Campaign | Daily | Online | Sprint | Zen | Puzzle), .. } if has_match_options => {
                "this mode has its own players and rules: leave out --preset, --variant, --ai and --players".into()
            }
            _ => return Ok(()),
        })
    }
}

//! How the game is to start. The command line, a link and a phone each make a [`Launch`].

mod link;
mod options;

use bevy::prelude::*;
use set3d_rules::Variant;
use set3d_session::{
    Run, SoloMode,
    online::{Invitation, ServerAddress, Site},
};
use set3d_storage::{
    data::GameData,
    save::{MatchChoices, PassChoices},
};

pub use options::*;

/// The most opponents that a match on one device can have.
pub const MAX_OPPONENTS: usize = 3;

/// The smallest window that every screen fits, either way up.
pub const MIN_WINDOW_SIDE: u32 = 320;

/// All that an entry point decides, apart from the platform.
pub struct Launch {
    /// What to open.
    pub intent: Intent,
    /// The seed of the first deal, in place of a random one.
    pub seed: Option<u64>,
    /// The server to play online on, until the player chooses another.
    pub server: Option<ServerAddress>,
    /// The site that served this game to a browser.
    pub site: Option<Site>,
    /// The size of the window, in place of the device's usual one.
    pub window_size: Option<UVec2>,
    /// Whether to publish what is on screen, for scripts and tests.
    pub describe: bool,
    /// The data files.
    pub data: GameData,
    /// What was wrong in them, to tell the player.
    pub data_faults: Vec<String>,
    /// What was wrong in the link, to tell the player.
    pub link_fault: Option<String>,
}

impl Default for Launch {
    /// The main menu, with the built-in data.
    fn default() -> Self {
        Self::with_data_from(None)
    }
}

impl Launch {
    /// The main menu, with the data files in this folder in place of the built-in ones.
    pub fn with_data_from(dir: Option<&std::path::Path>) -> Self {
        let (data, faults) = GameData::load(dir);
        Self {
            intent: Intent::Menu(ChoiceChanges::default()),
            seed: None,
            server: None,
            site: None,
            link_fault: None,
            window_size: None,
            describe: false,
            data,
            data_faults: faults.iter().map(ToString::to_string).collect(),
        }
    }
}

/// What the game opens once it has loaded.
#[derive(Resource, Clone, Debug, PartialEq)]
pub enum Intent {
    /// The main menu, with these changes to what Play starts.
    Menu(ChoiceChanges),
    /// A match alone or against the AI.
    Match(MatchChoices),
    /// A match of Pass & Play.
    PassAndPlay(PassChoices),
    /// The furthest open level of the Campaign.
    Campaign,
    /// The Daily Challenge: ranked if there is a server, and otherwise unranked.
    Daily,
    /// Today's Puzzle.
    DailyPuzzle,
    /// Sprint or Zen.
    Solo(SoloMode),
    /// A Quick Match on the usual server.
    QuickMatch,
    /// A Private Room.
    Join(Invitation),
    /// A race against the ghost of this run.
    Race(Run),
    /// The unfinished match, paused.
    Continue,
}

/// Changes to some of the [`MatchChoices`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChoiceChanges {
    /// The name of a preset.
    pub preset: Option<String>,
    /// What is played.
    pub variant: Option<Variant>,
    /// The name of the opponents' tier. With one, there is at least one opponent.
    pub tier: Option<String>,
    /// How many opponents there are.
    pub opponents: Option<usize>,
}

impl ChoiceChanges {
    /// The choices, with these changes made.
    pub fn applied_to(&self, mut choices: MatchChoices) -> MatchChoices {
        if let Some(preset) = &self.preset {
            (choices.preset, choices.overrides) = (preset.clone(), None);
        }
        if let Some(tier) = &self.tier {
            (choices.tier, choices.opponents) = (tier.clone(), choices.opponents.max(1));
        }
        choices.variant = self.variant.unwrap_or(choices.variant);
        choices.opponents = self.opponents.unwrap_or(choices.opponents);
        choices
    }
}

//! Loads and validates the data files that designers edit. Names match in any letter case.

mod campaign;
mod catalogue;
mod error;
mod json;
mod looks;
mod presets;
mod source;
mod star_goal;
mod strings;
mod tiers;

use std::path::Path;

use serde_json::{Value, json};
use set3d_session::AiTiers;

pub use campaign::{Campaign, Level};
pub use catalogue::{Catalogue, Cosmetic, CosmeticKind, Price};
pub use error::DataError;
pub use looks::{BackLook, BackPattern, Rgb, Symbol, SymbolsLook, TableLook, TablePattern};
pub use presets::{Preset, Presets};
use source::Source;
pub use star_goal::{Measure, StarGoal};
pub use strings::{Language, LocalizationService};

/// The content of every data file.
#[derive(Clone, Debug, PartialEq)]
pub struct GameData {
    /// From `ai_difficulty.json`.
    pub tiers: AiTiers,
    /// From `game_rules_presets.json`.
    pub presets: Presets,
    /// From `cosmetics_catalogue.json`.
    pub catalogue: Catalogue,
    /// From `campaign.json`.
    pub campaign: Campaign,
    /// From `strings.json` and its translations.
    pub strings: LocalizationService,
}

impl GameData {
    /// Loads each file from `dir`, or takes the built-in one where `dir` has none.
    ///
    /// The data is always playable: a file with a mistake is passed over, and the mistake returned.
    pub fn load(dir: Option<&Path>) -> (Self, Vec<DataError>) {
        let mut source = Source::open(dir);
        let (tiers, presets) = (tiers::load(&mut source), presets::load(&mut source));
        let catalogue = catalogue::load(&mut source);
        let campaign =
            campaign::load(&mut source, &campaign::Context(&tiers, &presets, &catalogue));
        let data =
            Self { tiers, presets, catalogue, campaign, strings: strings::load(&mut source) };
        (data, source.into_faults())
    }

    /// The data in the shapes of its files, by file name less `.json`.
    pub fn to_json(&self) -> Value {
        json!({
            "ai_difficulty": tiers::to_json(&self.tiers),
            "game_rules_presets": self.presets.to_json(),
            "cosmetics_catalogue": self.catalogue.to_json(),
            "campaign": self.campaign.to_json(),
            "strings": self.strings.to_json(),
        })
    }
}

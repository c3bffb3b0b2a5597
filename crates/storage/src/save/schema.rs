//! The content of `set3d_save.json`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{MigrationRunner, Settings, Stats, Unread};
use crate::data::CosmeticKind;

/// Everything in the save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Save {
    /// The schema's version.
    pub version: u32,
    /// This device's preferences.
    pub settings: Settings,
    /// Who the player is.
    pub profile: Profile,
    /// How they have played.
    pub stats: Stats,
    /// The cosmetics they have bought or earned. Ids that this release does not know are kept.
    pub unlocked_cosmetics: Vec<String>,
    /// The cosmetics in use.
    pub equipped_cosmetics: EquippedCosmetics,
    /// How far they are in the Campaign.
    pub campaign_progress: CampaignProgress,
    /// The achievements that have been earned, each with the coins that it paid.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub achievements: BTreeMap<String, u32>,
    /// What was paid for each item that was bought.
    pub coins_paid: BTreeMap<String, u64>,
    /// The entry of `stats.installations` that this device adds to; empty until it first does.
    pub installation_id: String,
    /// What this release cannot read. [`Save::to_json`] puts it back.
    #[serde(skip)]
    pub unread: Unread,
}

impl Default for Save {
    fn default() -> Self {
        Self {
            version: MigrationRunner::default().current_version(),
            settings: Settings::default(),
            profile: Profile::default(),
            stats: Stats::default(),
            unlocked_cosmetics: Vec::new(),
            equipped_cosmetics: EquippedCosmetics::default(),
            campaign_progress: CampaignProgress::default(),
            achievements: BTreeMap::new(),
            coins_paid: BTreeMap::new(),
            installation_id: String::new(),
            unread: Unread::default(),
        }
    }
}

impl Save {
    /// The sections that every version has. A file without one of them is not a whole save.
    pub(super) const SECTIONS: [&str; 6] = [
        "settings",
        "profile",
        "stats",
        "unlockedCosmetics",
        "equippedCosmetics",
        "campaignProgress",
    ];

    /// At this many installations a copied save keeps its original's id, which bounds the save's size.
    const MAX_INSTALLATIONS: usize = 64;

    /// Counts later matches under a new id, because a copy of this save may be using the present one.
    pub(super) fn leave_installation(&mut self) {
        if self.stats.installations.len() < Self::MAX_INSTALLATIONS {
            self.installation_id.clear();
        }
    }
}

/// Moves a `changed_at` on to `now`, or past its last value if the clock has been set back.
pub(super) fn stamp(changed_at: &mut u64, now: u64) {
    *changed_at = now.max(changed_at.saturating_add(1));
}

/// The player's name and picture.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Profile {
    /// When it last changed, in milliseconds since 1970. As the first field, it makes a merge keep
    /// the later.
    pub changed_at: u64,
    /// The name as stored. [`Name`](set3d_protocol::Name) makes it fit to show.
    pub display_name: String,
    /// The picture.
    pub avatar_id: String,
    /// Whether the player has chosen the very name that a new save has.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub keeps_default_name: bool,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            changed_at: 0,
            display_name: "PlayerOne".into(),
            avatar_id: "default".into(),
            keeps_default_name: false,
        }
    }
}

/// The id of the cosmetic in use, of each kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct EquippedCosmetics {
    /// When they last changed, in milliseconds since 1970. As the first field, it makes a merge
    /// keep the later.
    pub changed_at: u64,
    /// The table.
    pub table_skin: String,
    /// The backs of the cards.
    pub card_back: String,
    /// The symbols.
    pub symbol_pack: String,
}

impl Default for EquippedCosmetics {
    fn default() -> Self {
        Self {
            changed_at: 0,
            table_skin: CosmeticKind::TableSkin.default_id().into(),
            card_back: CosmeticKind::CardBack.default_id().into(),
            symbol_pack: CosmeticKind::SymbolPack.default_id().into(),
        }
    }
}

/// The player's place in the Campaign.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct CampaignProgress {
    /// The furthest level that is open, counted from 1.
    pub current_level: u32,
    /// The levels that have been won.
    pub completed_levels: BTreeSet<u32>,
    /// The most stars won on each level.
    pub stars: BTreeMap<u32, u8>,
    /// What each level paid for its first win. It is kept by level so that a merge pays it once.
    pub coins_won: BTreeMap<u32, u32>,
}

impl Default for CampaignProgress {
    fn default() -> Self {
        Self {
            current_level: 1,
            completed_levels: BTreeSet::new(),
            stars: BTreeMap::new(),
            coins_won: BTreeMap::new(),
        }
    }
}

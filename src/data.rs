//! The data files as a resource.

use bevy::prelude::*;
use set3d_storage::data::GameData;

/// Tiers, presets, levels, cosmetics and strings.
#[derive(Resource, Deref)]
pub struct Data(pub GameData);

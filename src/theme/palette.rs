//! The interface's colours, named by role.

use bevy::prelude::*;
use set3d_rules::{Match, PlayerId};

/// A colour written as `0xRRGGBB`.
pub const fn hex(rgb: u32) -> Color {
    translucent(rgb, 1.0)
}

const fn translucent(rgb: u32, alpha: f32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::srgba(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, alpha)
}

pub const TEXT: Color = hex(0xF4F1E8);
pub const SECONDARY_TEXT: Color = hex(0xA9BDB6);
pub const DISABLED_TEXT: Color = hex(0x61766F);
/// Text on gold, or on a player's colour.
pub const DARK_TEXT: Color = hex(0x0B1F1C);

/// What lies on bare felt.
pub const PANEL: Color = translucent(0x0B1F1C, 0.82);
/// What may lie over cards. Blending is in linear light, where white glares through anything less.
pub const DIALOG: Color = hex(0x0B1F1C);
pub const BORDER: Color = hex(0x2C4B44);
/// A control inside a dialog.
pub const CONTROL: Color = hex(0x14302B);
pub const HOVERED: Color = hex(0x21473F);
pub const PRESSED: Color = hex(0x071614);

/// A card.
pub const PAPER: Color = hex(0xFBF8F1);

/// The bars of a chart that are not singled out.
pub const CHART: Color = hex(0x4C8F81);

pub const GOLD: Color = hex(0xF5C451);
pub const GOLD_HOVERED: Color = hex(0xFFD979);
pub const GOLD_PRESSED: Color = hex(0xD9A632);
pub const FOCUS: Color = hex(0xFFFFFF);
pub const WRONG: Color = hex(0xFF7A6E);
pub const HINT: Color = hex(0x5CF2E4);
/// The outline of the last Set in a chain.
pub const LINK: Color = hex(0x6FCFB8);

/// A player's own colour.
pub fn player(id: PlayerId) -> Color {
    const COLOURS: [u32; Match::MAX_PLAYERS] =
        [0x7CC4FF, 0xFFAB8A, 0xD2B0FF, 0x93E6B4, 0xFF9EC7, 0xE4E37A, 0xD5DCE0, 0xC9A47C];
    hex(COLOURS[id.index() % COLOURS.len()])
}

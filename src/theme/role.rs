//! What a widget is to a screen reader, where its other components do not tell.

use bevy::prelude::*;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// A page's title.
    Heading,
    /// Text that is read out whenever it changes.
    Status,
    /// A switch, and whether it is on.
    Switch(bool),
    /// A slider, at so many per cent.
    Slider(u8),
    /// A field for a name, rather than for a code or an address.
    ProseField,
}

//! The 3D table. It draws the snapshot, and decides nothing.

mod board;
mod camera;
mod card;
mod cascade;
mod deck;
mod flight;
mod found;
mod lamp;
mod layout;
mod marks;
mod physics;
mod piles;
mod showcase;
mod surface;
mod view;

use bevy::prelude::*;

pub use board::{BoardCards, SlotStop};
#[cfg(test)]
pub use card::{CARD_SIZE, CardView};
pub use card::{CardMaterial, CardPart, CardWarmUp};
pub use layout::{Area, TableLayout};
pub use showcase::Example;
pub use surface::SurfaceMaterial;

use crate::frames::AppSystems;

pub fn plugin(app: &mut App) {
    use TableSystems::*;
    app.init_resource::<Hover>();
    app.configure_sets(Update, (Frame, Arrange).chain().in_set(AppSystems::React));
    app.configure_sets(Update, (Pose, Fly, Draw).chain().in_set(AppSystems::Animate));
    app.add_plugins((
        layout::plugin,
        camera::plugin,
        lamp::plugin,
        marks::plugin,
        surface::plugin,
        card::plugin,
        flight::plugin,
        physics::plugin,
        deck::plugin,
        board::plugin,
        piles::plugin,
        found::plugin,
        cascade::plugin,
        showcase::plugin,
    ));
}

/// The slot under the mouse.
#[derive(Resource, Default, PartialEq)]
pub struct Hover(pub Option<usize>);

/// The table's work in a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum TableSystems {
    /// Points the camera.
    Frame,
    /// Sends each card to where the snapshot has it.
    Arrange,
    /// Works out where each card rests.
    Pose,
    /// Moves cards toward their rest.
    Fly,
    /// Hands each card's look to its meshes.
    Draw,
}

//! The cosmetics on the table: those that are equipped, or one that the Store is showing.

use bevy::prelude::*;
use set3d_storage::{
    data::{BackLook, Cosmetic, SymbolsLook, TableLook},
    save::EquippedCosmetics,
};

use crate::{data::Data, frames::AppSystems, saving::Progress};

pub fn plugin(app: &mut App) {
    app.init_resource::<Preview>().init_resource::<Appearance>();
    app.add_systems(Update, follow_choice.in_set(AppSystems::Play));
}

/// An item to show in place of the equipped one of its kind.
#[derive(Resource, Default)]
pub struct Preview(pub Option<Cosmetic>);

/// How the table is drawn.
#[derive(Resource)]
pub struct Appearance {
    of: EquippedCosmetics,
    pub table: TableLook,
    pub back: BackLook,
    pub symbols: SymbolsLook,
}

impl Appearance {
    fn new(of: EquippedCosmetics, data: &Data) -> Self {
        Self {
            table: data.catalogue.table(&of.table_skin),
            back: data.catalogue.back(&of.card_back),
            symbols: data.catalogue.symbols(&of.symbol_pack),
            of,
        }
    }
}

impl FromWorld for Appearance {
    fn from_world(world: &mut World) -> Self {
        Self::new(world.resource::<Progress>().save().equipped_cosmetics.clone(), world.resource())
    }
}

fn follow_choice(
    mut appearance: ResMut<Appearance>,
    preview: Res<Preview>,
    progress: Res<Progress>,
    data: Res<Data>,
) {
    let mut wanted = progress.save().equipped_cosmetics.clone();
    preview.0.iter().for_each(|item| wanted.set(item));
    if wanted != appearance.of {
        *appearance = Appearance::new(wanted, &data);
    }
}

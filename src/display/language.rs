//! Puts the strings, and the window's title, in the player's language.

use bevy::prelude::*;

use crate::{data::Data, frames::AppSystems, saving::Preferences};

pub fn plugin(app: &mut App) {
    let apply = apply_language.run_if(resource_changed::<Preferences>);
    app.add_systems(Update, apply.in_set(AppSystems::Input));
}

fn apply_language(
    preferences: Res<Preferences>,
    mut data: ResMut<Data>,
    mut window: Single<&mut Window>,
) {
    data.0.strings.set_language(&preferences.language);
    window.title = data.strings.get("ui.window_title").into();
}

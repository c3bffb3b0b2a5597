//! Remembers what was played last, for the main menu to offer again.

use bevy::prelude::*;
use set3d_session::SoloMode;
use set3d_storage::save::Pastime;

use super::StartMatch;
use crate::saving::Preferences;

pub fn plugin(app: &mut App) {
    app.add_observer(remember);
}

fn remember(start: On<StartMatch>, preferences: ResMut<Preferences>) {
    let pastime = match &*start {
        StartMatch::Usual => None,
        StartMatch::Chosen(choices) => {
            (*choices != preferences.match_choices).then(|| Pastime::Match(choices.clone()))
        }
        StartMatch::Level(_) | StartMatch::Solo(SoloMode::Placement) => Some(Pastime::Campaign),
        StartMatch::Solo(mode) => Some(Pastime::Solo(*mode)),
        StartMatch::PassAndPlay(_) => Some(Pastime::PassAndPlay),
        _ => return,
    };
    preferences.map_unchanged(|it| &mut it.last_played).set_if_neq(pastime);
}

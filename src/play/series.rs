//! Keeps the score of a series of Pass & Play matches.

use bevy::prelude::*;

use super::{Snapshot, has_ended};
use crate::{frames::AppSystems, navigation::Screen, saving::Preferences};

pub fn plugin(app: &mut App) {
    let count_win = count_win.run_if(has_ended).run_if(in_state(Screen::Match));
    app.add_systems(Update, count_win.in_set(AppSystems::React));
}

/// A series lasts for as long as the same names sit down. A draw is nobody's win.
fn count_win(snapshot: Res<Snapshot>, mut preferences: ResMut<Preferences>) {
    let Some(result) = snapshot.result.as_ref().filter(|_| snapshot.is_shared()) else { return };
    let names = snapshot.players.iter().map(|player| &player.name);
    if !preferences.series.iter().map(|(name, _)| name).eq(names.clone()) {
        preferences.series = names.map(|name| (name.clone(), 0)).collect();
    }
    if let [winner] = result.winners[..] {
        let (_, wins) = &mut preferences.series[winner.index()];
        *wins = wins.saturating_add(1);
    }
}

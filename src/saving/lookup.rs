//! Fetches a finished match's record without holding up a frame.

use bevy::prelude::*;
use set3d_storage::save::{Lookup, StoredMatch};

use super::Progress;
use crate::{
    AppSystems,
    screens::{self, Menu},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, answer.run_if(resource_exists::<Search>).in_set(AppSystems::Input));
}

#[derive(Resource)]
struct Search {
    lookup: Lookup,
    asked_in: Menu,
    then: fn(&mut World, StoredMatch),
}

/// Calls `then` with the match of this id, unless the player has moved on by the time it is found.
/// If there is no record of it, the player is told.
pub fn with_match(world: &mut World, id: String, then: fn(&mut World, StoredMatch)) {
    let lookup = world.resource::<Progress>().find_match(id);
    world.insert_resource(Search { lookup, asked_in: screens::in_sight(world), then });
}

fn answer(world: &mut World) {
    let Some(found) = world.resource::<Search>().lookup.get().cloned() else { return };
    let search = world.remove_resource::<Search>();
    match (search.filter(|it| it.asked_in == screens::in_sight(world)), found) {
        (Some(search), Some(stored)) => (search.then)(world, stored),
        (Some(_), None) => screens::tell(world, "notice.title", "review.no_record"),
        (None, _) => {}
    }
}

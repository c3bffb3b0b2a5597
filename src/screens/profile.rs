//! The player's name and picture.

use bevy::prelude::*;
use set3d_protocol::Name;
use set3d_storage::save::{Change, Profile, now_ms};

use super::{Menu, back, online, open, text_entry::ask_name};
use crate::{
    play::OWNER,
    saving::Progress,
    theme::{avatars, prelude::*},
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Profile, page);
}

fn profile(world: &World) -> &Profile {
    &world.resource::<Progress>().save().profile
}

/// The owner's name, fit to show whatever the save holds.
pub fn owner_name(world: &World) -> String {
    Some(String::from(Name::new(&profile(world).display_name)))
        .filter(|it| !it.is_empty())
        .unwrap_or(Profile::default().display_name)
}

/// The owner's name, once they have chosen one.
pub fn chosen_name(world: &World) -> Option<String> {
    Some(owner_name(world)).filter(|name| *name != Profile::default().display_name)
}

fn save(world: &mut World, change: Change) {
    world.resource_mut::<Progress>().apply(change);
}

pub fn rename(world: &mut World) {
    ask_name(world, chosen_name(world).unwrap_or_default(), |world, name| {
        save(world, Change::Name(name, now_ms()))
    });
}

fn page(world: &World) -> Widget {
    let (form, name) = (*world.resource(), owner_name(world));
    let (columns, size, width) =
        if form == Form::Short { (9, 48.0, 720.0) } else { (3, 72.0, 400.0) };
    let pictures = avatars().map(|(id, key)| {
        cell(avatar(id, &name, palette::player(OWNER), size), key, move |world| {
            save(world, Change::Avatar(id.into(), now_ms()))
        })
        .padding(0.0, GAP)
        // A picture is laid out large and scaled down, which would count toward the scrolling.
        .node(|node| node.overflow = Overflow::clip_y())
        .highlighted_if(move |world| profile(world).avatar_id == id)
    });
    let body = [
        grid(
            if form == Form::Short { 2 } else { 1 },
            [
                link("profile.name", Words::new(|world, _| owner_name(world)), rename),
                link("account.title", online::sync_state(), |world| open(world, Menu::Account)),
            ],
        )
        .gap(6.0),
        section("profile.picture", [grid(columns, pictures)]),
    ];
    dialog(
        form,
        "profile.title",
        width,
        [column(body).gap(GAP * 2.0)],
        [primary_button("ui.done", back)],
    )
}

//! The player's name and picture.

use bevy::prelude::*;
use set3d_storage::save::{Change, now_ms};

use super::{online, text_entry::ask_name};
use crate::{
    data::Data,
    navigation::{Menu, back, opens},
    play::OWNER,
    saving::Progress,
    theme::{avatars, prelude::*},
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Profile, page);
}

/// Asks for the player's name.
pub fn rename(progress: Res<Progress>, data: Res<Data>, mut commands: Commands) {
    let keep = |In(name): In<String>, mut progress: ResMut<Progress>| {
        progress.apply(Change::Name(name, now_ms()))
    };
    ask_name(&mut commands, &data, progress.chosen_name().unwrap_or_default(), keep);
}

fn page(form: Res<Form>, progress: Res<Progress>) -> Widget {
    let (form, name) = (*form, progress.owner_name());
    let (columns, size, width) =
        if form == Form::Short { (9, 48.0, 780.0) } else { (3, 72.0, 400.0) };
    let pictures = avatars().map(|(id, key)| {
        cell(
            avatar(id, &name, palette::player(OWNER), size),
            key,
            move |mut progress: ResMut<Progress>| {
                progress.apply(Change::Avatar(id.into(), now_ms()))
            },
        )
        .padding(0.0, GAP)
        // A picture is laid out large and scaled down, which would count toward the scrolling.
        .node(|node| node.overflow = Overflow::clip_y())
        .highlighted_if(move |world| world.resource::<Progress>().save().profile.avatar_id == id)
    });
    let body = [
        grid(
            if form == Form::Short { 3 } else { 1 },
            [
                link(
                    "profile.name",
                    Words::new(|world, _| world.resource::<Progress>().owner_name()),
                    rename,
                ),
                link("account.title", online::sync_state(), opens(Menu::Account)),
                link("transfer.title", Words::verbatim(""), opens(Menu::Transfer)),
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

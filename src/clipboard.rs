//! The system's clipboard. Bevy reaches a desktop's, but not a phone's.

use bevy::{clipboard::Clipboard, prelude::*};

use crate::phone::Handset;

/// What the game last put on the clipboard.
#[derive(Resource)]
struct Copied(String);

pub fn copy(world: &mut World, text: String) {
    if let Some(handset) = world.get_non_send::<Handset>() {
        handset.copy(&text);
    } else if world.resource_mut::<Clipboard>().set_text(&*text).is_err() {
        return;
    }
    world.insert_resource(Copied(text));
}

pub fn was_copied(world: &World, text: &str) -> bool {
    world.get_resource::<Copied>().is_some_and(|copied| copied.0 == text)
}

pub fn paste(world: &mut World) -> Option<String> {
    match world.get_non_send::<Handset>() {
        Some(handset) => handset.paste(),
        None => world.resource_mut::<Clipboard>().fetch_text().poll_result()?.ok(),
    }
}

//! A sentence or two, and OK.

use bevy::prelude::*;

use super::{Menu, back, open};
use crate::theme::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Message, page);
}

#[derive(Resource)]
struct Told(&'static str, Words);

/// Opens a message under the title of this key.
pub fn tell(world: &mut World, title: &'static str, words: impl Into<Words>) {
    world.insert_resource(Told(title, words.into()));
    open(world, Menu::Message);
}

fn page(world: &World) -> Widget {
    let words = Words::new(|world, _| world.resource::<Told>().1.read(world));
    let body = text(words.clone(), Style::BODY.centered()).readable(words);
    let ok = primary_button("ui.ok", back).with(AutoFocus);
    dialog(*world.resource(), world.resource::<Told>().0, 420.0, [body], [ok])
}

//! A sentence or two, and OK.

use bevy::prelude::*;

use crate::{
    navigation::{Menu, back, open_with},
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Message, page);
}

/// The key of the title, and the words under it.
#[derive(Resource)]
struct MessageText(&'static str, Words);

/// Opens a message under the title of this key.
pub fn tell(commands: &mut Commands, title: &'static str, words: impl Into<Words>) {
    open_with(commands, Menu::Message, MessageText(title, words.into()));
}

fn page(form: Res<Form>, message: Res<MessageText>) -> Widget {
    // Another message can take this one's place while it is open.
    let words = Words::new(|world, _| world.resource::<MessageText>().1.read(world));
    let body = text(words.clone(), Style::BODY.centered()).readable(words);
    dialog(*form, message.0, 420.0, [body], [primary_button("ui.ok", back).with(AutoFocus)])
}
